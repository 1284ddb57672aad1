"""The speeds of the simulators that ours is measured against. Each runs in a process of its own."""

import subprocess
import sys
from collections.abc import Callable
from importlib.util import find_spec
from pathlib import Path
from statistics import fmean

from measures import Measure


def _numbers(python: str, script: str, env: dict[str, str] | None) -> list[float]:
    command = [python, str(Path(__file__).with_name(script))]
    done = subprocess.run(command, capture_output=True, text=True, env=env)
    return [float(speed) for speed in done.stdout.split()]


def enki() -> list[float]:
    """Return Enki's steps per CPU second among 30 objects, or else nothing."""
    if not (speeds := _numbers("/usr/bin/python3", "enki_epuck.py", {})):
        print("Enki was not measured: install Debian's python3-enki2")
    return speeds


def beside_enki(name: str, measure: Callable[[], float], target: float) -> Measure:
    """Enki runs just before and just after, since a shared machine's speed drifts."""
    before, speed = enki(), measure()
    if not before:
        return Measure(f"{name}: steps per CPU second", speed)
    usual = fmean(before + enki())
    return Measure(f"{name} ({speed:,.0f}) over Enki ({usual:,.0f})", speed / usual, target)


def vmas() -> list[float]:
    """Return the environment steps of VMAS per CPU second, or else nothing."""
    if not (find_spec("vmas") and (speeds := _numbers(sys.executable, "vmas_lidar.py", None))):
        print("VMAS was not measured: pip install vmas")
        return []
    return speeds
