"""Smell creatures in growing numbers, at one density."""

import math
from collections.abc import Iterator
from pathlib import Path

from measures import Measure, animarium, times_real_time


def _planar_flock(folder: Path, creatures: int, seconds: float) -> float:
    scale = creatures / 20
    side = 6 * math.sqrt(scale)
    changes = {"world.physics": "planar", "world.size": [side, side]}
    changes["world.items.food.count"] = round(16 * scale)
    for species in ("ruby", "sapphire"):
        changes |= {f"agents.{species}.count": creatures // 2, f"agents.{species}.trace": "false"}
    flags = [f"--set={path}={value}" for path, value in changes.items()]
    animarium("run", "flock", "--transport=direct", "--duration", seconds, "--out", folder, *flags)
    return times_real_time(folder)


def measure(folder: Path) -> Iterator[Measure]:
    _planar_flock(folder / "compile", 20, 20)
    animarium("run", "flock", "--duration=30", "--out", folder / "ros")
    yield Measure(
        "20 creatures on PyBullet, ros: times real time", times_real_time(folder / "ros"), 1
    )
    few, many = _planar_flock(folder / "200", 200, 20), _planar_flock(folder / "2000", 2000, 20)
    yield Measure("200 creatures on planar physics, direct: times real time", few, at_least=1)
    yield Measure("2,000 creatures on planar physics, direct: times real time", many, at_least=1)
    yield Measure("the cost of 2,000 over 200", few / many, at_most=15)
