"""Many agents over ROS: how long they take to start, to step and to exit."""

import json
import time
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

from measures import Measure, animarium, running, times_real_time

SECONDS = 3


class Timing(NamedTuple):
    start: float
    exit: float
    whole: float
    speed: float


def _timed(folder: Path, count: int) -> Timing:
    bots = {
        "name": "bot",
        "count": count,
        "body": "khepera",
        "controller": {"type": "neuromodulated"},
    }
    world = {"physics": "planar", "size": [12, 12], "items": [{"kind": "fruit", "count": 100}]}
    (scenario := folder / f"{count}.yaml").write_text(
        json.dumps({"world": world, "agents": [bots]})
    )
    out, began = folder / str(count), time.time()
    with running("run", str(scenario), f"--duration={SECONDS}", f"--out={out}") as run:
        assert run.wait() == 0
        ended = time.time()
    # The scenario is written once every node is connected, and the summary last of all.
    started, finished = ((out / name).stat().st_mtime for name in ("scenario.yaml", "summary.json"))
    return Timing(started - began, ended - finished, ended - began, times_real_time(out))


def measure(folder: Path) -> Iterator[Measure]:
    animarium("run", "forager", "--duration=1", "--set=world.physics=planar", "--out", folder / "a")
    half, full = _timed(folder, 50), _timed(folder, 100)
    yield Measure("100 planar foragers over ros: times real time", full.speed, at_least=1)
    yield Measure("100 planar foragers over ros: seconds to start", full.start, at_most=20)
    yield Measure("100 planar foragers over ros: seconds to exit", full.exit, at_most=3)
    yield Measure(
        "100 over 50 foragers: time from start to exit", full.whole / half.whole, at_most=2.5
    )
