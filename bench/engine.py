"""The engine's speed away from the default evolution, beside Enki and VMAS."""

import math
import time
import tracemalloc
from collections.abc import Iterator
from functools import partial
from pathlib import Path
from statistics import fmean
from tempfile import mkdtemp
from typing import Any

import numpy as np
from measures import Measure
from rivals import beside_enki, vmas

from animarium import api

EXAMPLES = Path(__file__).parents[1] / "examples"
MLP, GARDEN = EXAMPLES / "networks/forager.yaml", EXAMPLES / "braitenberg/garden.yaml"
KHEPERA = "agents.khepera"
NOISE = {f"{KHEPERA}.sensors.{name}.noise": 0.01 for name in ("eye", "proximity")}
NOISE |= {f"{KHEPERA}.servo.noise": 0.05, f"{KHEPERA}.pose": "random"}
NUMPY = {f"{KHEPERA}.controller": {"type": "user_parts:NumpyNetwork"}}
EVOLUTIONS: dict[str, tuple[Any, dict[str, Any], int]] = {
    "noise and random poses": ("forager", NOISE, 25),
    "mlp under cma": (MLP, {}, 25),
    "a user's NumPy network": (MLP, NUMPY, 15),
    "a user's rule with a kernel": (
        "forager",
        {"world.rules": [{"type": "user_parts:Homing"}]},
        15,
    ),
}


def _evolution(folder: Path, scenario: Any, changes: dict[str, Any], generations: int) -> float:
    """Return the control steps per CPU second of a whole evolution, after one to compile it."""
    for count in (1, generations):
        started = time.process_time()
        done = api.evolve(scenario, mkdtemp(dir=folder), generations=count, overrides=changes)
    return done.summary["steps"] / (time.process_time() - started)


def _vector_steps(boxes: int) -> float:
    around = np.exp(1j * np.linspace(0, math.tau, boxes, endpoint=False)) * 1.3
    changes = {
        f"{KHEPERA}.sensors.laser": {"type": "laser", "rays": 32},
        "world.obstacles": [{"at": [z.real, z.imag], "size": [0.2] * 3} for z in around.tolist()],
    }
    envs, random = api.make_vector_env("forager", 512, overrides=changes), np.random.default_rng(0)
    envs.reset(seed=0)
    for steps in (20, 2400):
        started = time.process_time()
        for _ in range(steps):
            envs.step(random.uniform(-1, 1, (512, 2)))
    return 512 * steps / (time.process_time() - started)


def _lone_steps() -> float:
    started = time.process_time()
    with api.simulate(GARDEN, overrides={"world.physics": "planar"}) as sim:
        sim.step(60)
        return 10 * sim.time / (time.process_time() - started)


def _swarm_seconds(folder: Path, count: int) -> float:
    """Return the seconds that 30 simulated ones take, with five agents per square metre."""
    senses = {name: {"type": name} for name in ("eye", "energy")}
    bots = {"name": "bot", "count": count, "body": "khepera", "trace": False, "sensors": senses}
    changes = {
        "world": {"physics": "planar", "size": [math.sqrt(count / 5)] * 2},
        "world.items": [{"kind": "fruit", "count": count}],
        "agents": [bots | {"controller": {"type": "mlp"}}],
    }
    out = mkdtemp(dir=folder)
    done = api.run("forager", duration=30, overrides=changes, transport="direct", out=out)
    return done.summary["wall_seconds"]


def _peak_memory(lifetime: float) -> int:
    with api.Evaluator(MLP, overrides={"evolution.lifetime": lifetime}) as evaluate:
        tracemalloc.start()
        evaluate(np.zeros((100, evaluate.size)))
        peak = tracemalloc.get_traced_memory()[1]
        tracemalloc.stop()
    return peak


def _against(name: str, speed: float, rival: str, speeds: list[float], target: float) -> Measure:
    if not speeds:
        return Measure(f"{name}: steps per CPU second", speed)
    return Measure(f"{name} ({speed:,.0f}) over {rival}", speed / max(speeds), at_least=target)


def measure(folder: Path) -> Iterator[Measure]:
    for name, (scenario, changes, target) in EVOLUTIONS.items():
        yield beside_enki(name, partial(_evolution, folder, scenario, changes, 20), target)
    yield beside_enki(
        "pursuit, in agent-steps", partial(_evolution, folder, "pursuit", {}, 150), 15
    )

    yield beside_enki("512 environments", partial(_vector_steps, 0), 10)
    yield _against("the same among 8 boxes", _vector_steps(8), "VMAS", vmas(), 10)

    bounds = {"evolution.parameters": {"speed": [0.1, 0.5]}, "evolution.lifetime": 30}
    speed = _evolution(folder, GARDEN, bounds | {"evolution.test_trials": 1}, 3)
    alone = [_lone_steps() for _ in range(3)]
    yield _against("a stage with no kernel", speed, "one life at a time", alone, 5)

    _, *few = (_swarm_seconds(folder, count) for count in (50, 500, 500))
    many = []

    def crowd() -> float:
        many.append(_swarm_seconds(folder, 5000))
        return 5000 * 300 / many[0]

    yield beside_enki("a live run of 5,000", crowd, 2)
    few += [_swarm_seconds(folder, 500) for _ in range(2)]
    yield Measure("the cost of 5,000 agents over 500", many[0] / fmean(few), at_most=12)
    short, long = _peak_memory(30), _peak_memory(300)
    yield Measure("peak memory of lives of 300 s over 30 s", long / short, at_most=1.05)
