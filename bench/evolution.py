"""Evolution's speed beside Enki and PyBullet, and how it scales."""

import json
import os
import time
from collections.abc import Iterator
from pathlib import Path
from unittest import mock

from measures import Measure, animarium
from rivals import beside_enki

from animarium import api


def _summary(folder: Path) -> dict[str, float]:
    return json.loads((folder / "summary.json").read_text())


def measure(folder: Path) -> Iterator[Measure]:
    with mock.patch.dict(os.environ, NUMBA_CACHE_DIR=str(folder / "cache")):
        cold, warm = (
            animarium("evolve", "forager", "--generations=1", "--out", folder / name).cpu
            for name in ("cold", "warm")
        )
    yield Measure("a first evolution: CPU seconds of compiling", cold - warm, at_most=30)

    api.evolve("forager", folder / "compile", generations=1)
    costs = []

    def default() -> float:
        costs.append(animarium("evolve", "forager", "--out", folder / "default"))
        return _summary(folder / "default")["steps"] / costs[0].cpu

    yield beside_enki("a whole default evolution", default, 60)
    yield Measure("a whole default evolution: seconds", costs[0].wall)

    small = {"population": 10, "elites": 2, "trials": 1, "lifetime": 30, "finalists": 1}
    small |= {"validation_trials": 1, "test_trials": 1, "physics": "bullet"}
    changes = {f"evolution.{name}": value for name, value in small.items()}
    bullet = api.evolve("forager", folder / "bullet", generations=3, overrides=changes).summary
    on_bullet = bullet["steps"] / bullet["cpu_seconds"]
    yield Measure("the same task on PyBullet: control steps per CPU second", on_bullet)

    walls = []
    for workers in (1, 2):
        flags = "--replicates=6", "--generations=40", f"--workers={workers}"
        walls.append(animarium("evolve", "forager", *flags, "--out", folder / f"w{workers}").wall)
    yield Measure("6 replicates of 40 generations: two workers over one", walls[0] / walls[1], 1.7)

    seconds = []
    for population in (100, 1000):
        changes = {"evolution.population": population}
        started = time.process_time()
        api.evolve("forager", folder / f"p{population}", generations=30, overrides=changes)
        seconds.append(time.process_time() - started)
    yield Measure(
        "30 generations: CPU time of 1,000 genomes over 100", seconds[1] / seconds[0], at_most=12
    )
