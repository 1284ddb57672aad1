"""Launches in a row on busy cores, each of which must exit by itself soon after its run."""

import os
import shutil
import subprocess
import sys
import time
from collections.abc import Iterator
from contextlib import ExitStack
from pathlib import Path

from measures import Measure

LAUNCHES = 50


def measure(folder: Path) -> Iterator[Measure]:
    ros2 = shutil.which("ros2", path=f"{Path(sys.executable).parent}:{os.environ['PATH']}")
    if not ros2:
        print("launches: skipped, for there is no `ros2`; see `make ros-tools`")
        return
    delays, failures = [], 0
    with ExitStack() as stack:
        for _ in range(os.cpu_count() or 1):
            busy = stack.enter_context(subprocess.Popen(["sh", "-c", "while :; do :; done"]))
            stack.callback(busy.kill)
        for out in (folder / str(number) for number in range(LAUNCHES)):
            words = "animarium", "forager.launch.py", "rviz:=false", "duration:=5", f"out:={out}"
            done = subprocess.run([ros2, "launch", *words], capture_output=True, text=True)
            delays.append(time.time() - (out / "summary.json").stat().st_mtime)
            if done.returncode or "[ERROR]" in done.stdout + done.stderr:
                failures += 1
                print(done.stdout, done.stderr)
    yield Measure(f"{LAUNCHES} launches on busy cores: failures", failures, at_most=0)
    yield Measure("the slowest of them: seconds from summary to exit", max(delays), at_most=3)
