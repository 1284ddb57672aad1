"""The cell engine against PyBullet spheres, on two threads, at ten times the size, and for long."""

import math
import os
import subprocess
import sys
import time
from collections.abc import Iterator
from pathlib import Path

import numpy as np
import psutil
from measures import Measure, own_memory

from animarium.creatures.cells.arrays import EVENTS
from animarium.creatures.cells.field import CellField
from animarium.creatures.cells.settings import CellSettings
from animarium.world.bullet.client import BulletClient, pybullet

CELLS = 4000
SETTLING, WINDOW, TURN, PAIRS = 2500, 1500, 300, 101


def _settled(cells: int) -> CellField:
    """Half of the founders eat, fuse and glow, so that every mechanism is at work."""
    founders = [
        {"name": book, "book": book, "count": cells // 5} for book in ("tetrahedron", "omnivore")
    ]
    settings = CellSettings.model_validate(
        {"founders": founders, "population": cells, "max_cells": 2 * cells}
    )
    side = 32 * math.sqrt(cells / CELLS)
    field = CellField(settings, (side, side), 0)
    field.advance(SETTLING)
    return field


def _steps_per_second(*fields: CellField) -> list[float]:
    """They take turns, so that a change in the machine's load falls on all alike."""
    befores, seconds = [field.statistics() for field in fields], [0.0] * len(fields)
    for _ in range(WINDOW // TURN):
        for number, field in enumerate(fields):
            began = time.process_time()
            field.advance(TURN)
            seconds[number] += time.process_time() - began
    for field, before in zip(fields, befores, strict=True):
        after = field.statistics()
        assert all(after[event] > before[event] for event in EVENTS), (before, after)
        assert abs(after["cells"] / field.params.target - 1) < 0.05, after
    return [WINDOW / own for own in seconds]


def _gain_from_a_second_thread(field: CellField) -> float:
    """The median of pairs of turns, by the clock on the wall."""
    gains = []
    for _ in range(PAIRS):
        seconds = []
        for field.threads in (2, 1):
            began = time.perf_counter()
            field.advance(TURN)
            seconds.append(time.perf_counter() - began)
        gains.append(seconds[1] / seconds[0])
    return float(np.median(gains))


def _bullet_steps_per_second(field: CellField) -> float:
    """The same spheres in the same places, as rigid bodies with nothing else to do."""
    bullet, (spheres, _, _, ground) = BulletClient(), field.shapes()
    bullet.setGravity(0, 0, -9.8)
    bullet.setTimeStep(0.01)
    rows, columns = ground.shape
    shape = bullet.createCollisionShape(
        pybullet.GEOM_HEIGHTFIELD,
        heightfieldData=ground.T.ravel().tolist(),
        numHeightfieldRows=rows,
        numHeightfieldColumns=columns,
    )
    bullet.createMultiBody(0, shape, basePosition=(0, 0, np.ptp(ground) / 2))
    ball = bullet.createCollisionShape(pybullet.GEOM_SPHERE, radius=0.15)
    for place in spheres[:, :3].tolist():
        bullet.createMultiBody(1, ball, basePosition=place, useMaximalCoordinates=True)
    moments = []
    for _ in range(2):  # the first lets them settle
        for _ in range(50):
            bullet.stepSimulation()
        moments.append(time.process_time())
    bullet.disconnect()
    return 50 / (moments[1] - moments[0])


def _memory_growth() -> float:
    """From the 100,000th step to the millionth, in a field a twentieth of the size."""
    field, resident = _settled(CELLS // 20), []
    for steps in (100_000, 900_000):
        field.advance(steps)
        resident.append(own_memory(psutil.Process()))
    assert not field.extinct
    return resident[1] / resident[0]


def _compiling_seconds(folder: Path) -> float:
    """A first run's CPU time less a second's, with a cache of its own."""
    command = [
        sys.executable,
        "-m",
        "animarium",
        "run",
        "cells",
        "--duration=0.2",
        "--transport=direct",
    ]
    spent = [sum(psutil.Process().cpu_times()[2:4])]
    for run in ("first", "second"):
        own = os.environ | {"XDG_CACHE_HOME": str(folder / "cache")}
        subprocess.run(
            [*command, f"--out={folder / run}"], env=own, check=True, capture_output=True
        )
        spent.append(sum(psutil.Process().cpu_times()[2:4]))
    return float(-np.diff(spent, 2)[0])


def measure(folder: Path) -> Iterator[Measure]:
    yield Measure("CPU seconds of compiling in a first run", _compiling_seconds(folder))
    field = _settled(CELLS)
    ours, large = _steps_per_second(field, _settled(10 * CELLS))
    theirs = _bullet_steps_per_second(field)
    yield Measure("4,000 cells: steps per CPU second", ours)
    yield Measure("as many PyBullet spheres: steps per CPU second", theirs)
    yield Measure("cells over spheres", ours / theirs, at_least=180)
    yield Measure("two threads over one", _gain_from_a_second_thread(field), at_least=1.5)
    yield Measure("the cost of 40,000 cells over 4,000", ours / large, at_most=16)
    yield Measure(
        "resident memory after a million steps, over that after 100,000",
        _memory_growth(),
        at_most=1.02,
    )
