"""The speeds of the simulators that ours is measured against. Each runs in a process of its own."""

import subprocess
import sys
from importlib.util import find_spec
from pathlib import Path


def _numbers(python: str, script: str, env: dict[str, str] | None) -> list[float]:
    command = [python, str(Path(__file__).with_name(script))]
    done = subprocess.run(command, capture_output=True, text=True, env=env)
    return [float(speed) for speed in done.stdout.split()]


def enki() -> list[float]:
    """Return Enki's steps per CPU second among 30 objects and among 45, or else nothing."""
    if not (speeds := _numbers("/usr/bin/python3", "enki_epuck.py", {})):
        print("Enki was not measured: install Debian's python3-enki2")
    return speeds


def vmas() -> list[float]:
    """Return the environment steps of VMAS per CPU second, or else nothing."""
    if not (find_spec("vmas") and (speeds := _numbers(sys.executable, "vmas_lidar.py", None))):
        print("VMAS was not measured: pip install vmas")
        return []
    return speeds
