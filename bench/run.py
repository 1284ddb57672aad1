"""The speed targets: `python bench/run.py [NAME]...`. Exits with 1 if one is missed."""

import os
import sys
import tempfile
from importlib import import_module
from pathlib import Path

BENCHMARKS = (
    "transports",
    "crowds",
    "launches",
    "evolution",
    "engine",
    "flocks",
    "limbs",
    "cells",
    "lab",
    "classroom",
    "startup",
    "soak",
)


def main(names: list[str]) -> int:
    if strangers := set(names) - set(BENCHMARKS):
        sys.exit(f"unknown: {', '.join(strangers)}; accepted: {', '.join(BENCHMARKS)}")
    os.environ["ROS_AUTOMATIC_DISCOVERY_RANGE"] = "LOCALHOST"
    os.environ["ROS_DOMAIN_ID"] = str(50 + os.getpid() % 50)
    missed = False
    for name in names or BENCHMARKS:
        with tempfile.TemporaryDirectory() as folder:
            for measure in import_module(name).measure(Path(folder)):
                print(measure, flush=True)
                missed |= not measure.met
    return int(missed)


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
