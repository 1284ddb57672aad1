"""Whether a world's memory stays flat over ROS, through resets, meals and a simulated hour."""

import csv
import time
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

import psutil
from measures import Measure, own_memory, running

from animarium.ros.client import RemoteWorld

FLAT = 1.02
RESETS, HOUR, MEALS = 200, 3600, 5000


@contextmanager
def _paused(*arguments: str) -> Iterator[tuple[RemoteWorld, psutil.Process]]:
    with running("run", *arguments, "--paused", "--duration=1e6") as run, RemoteWorld() as world:
        while not world.present:
            assert run.poll() is None
            time.sleep(0.1)
        yield world, psutil.Process(run.pid)


def _resets(scenario: str, folder: Path) -> Measure:
    with _paused(scenario, f"--out={folder / scenario}") as (world, process):
        resident = []
        for count in (RESETS // 10, RESETS):
            for _ in range(count):
                world.step(0.5)
                world.reset()
            resident.append(own_memory(process))
    name = f"{scenario}: memory after {RESETS} more resets, over that after {RESETS // 10}"
    return Measure(name, resident[1] / resident[0], at_most=FLAT)


def _hour(folder: Path) -> Iterator[Measure]:
    """In an orchard with no poison, and with a mouth wide enough for thousands of meals."""
    changes = (
        "world.items=[{kind: fruit, count: 60}]",
        "agents.khepera.sensors.energy.mouth_reach=0.6",
    )
    flags = [f"--set={change}" for change in changes]
    with _paused("forager", *flags, f"--out={folder}") as (world, process):
        resident = []
        for seconds in (HOUR // 12, HOUR):
            for _ in range(seconds // 60):
                world.step(60)
            resident.append(own_memory(process))
    with (folder / "events.csv").open() as file:
        meals = [float(row["time"]) for row in csv.DictReader(file) if row["event"] == "ate"]
    yield Measure("items eaten in a simulated hour", sum(t > HOUR // 12 for t in meals), MEALS)
    yield Measure("memory after that hour, over before it", resident[1] / resident[0], at_most=FLAT)


def measure(folder: Path) -> Iterator[Measure]:
    yield _resets("forager", folder)
    yield _resets("mixed", folder)
    yield from _hour(folder / "hour")
