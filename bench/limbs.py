"""The creatures that move by torque, against PyBullet's own steps, and over ROS."""

import time
from collections.abc import Iterator
from pathlib import Path
from statistics import median
from typing import Any

from measures import Measure, times_real_time

from animarium import api
from animarium.world.bullet.client import pybullet

SHARES = {"crab": 0.15, "worm_terrain": 0.2, "worm_obstacle": 0.2, "worm_stairs": 0.2, "human": 0.3}
SECONDS = {"crab": 90}
"""The others are on the move for their first 20."""
ROUNDS = 3


def _run(scenario: str, transport: str, folder: Path) -> tuple[float, float]:
    """Return a run's times real time, and how fast its steps of PyBullet alone would have gone."""
    step, spent, seconds = pybullet.stepSimulation, 0.0, SECONDS.get(scenario, 20)

    def timed_step(**client: Any) -> None:
        nonlocal spent
        began = time.perf_counter()
        step(**client)
        spent += time.perf_counter() - began

    pybullet.stepSimulation = timed_step
    try:
        api.run(scenario, duration=seconds, transport=transport, out=folder)
    finally:
        pybullet.stepSimulation = step
    return times_real_time(folder), seconds / spent


def measure(folder: Path) -> Iterator[Measure]:
    for scenario in (*SHARES, "mixed"):
        _run(scenario, "direct", folder / f"{scenario}_compile")
        rounds = [
            [_run(scenario, way, folder / f"{scenario}_{way}_{n}") for way in ("direct", "ros")]
            for n in range(ROUNDS)
        ]
        ratios = [(direct, direct / alone, ros / direct) for (direct, alone), (ros, _) in rounds]
        speed, share, kept = map(median, zip(*ratios, strict=True))
        yield Measure(f"{scenario}, direct: times real time", speed)
        yield Measure(f"{scenario}, direct: over PyBullet alone", share, SHARES.get(scenario))
        yield Measure(f"{scenario}: ros over direct", kept, 0.5)
