"""This module watches a champion from outside: what it sensed and did, and where things were."""

import math
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from statistics import fmean
from typing import Any

import numpy as np
from numpy.typing import NDArray

from animarium.api import simulate
from animarium.evolution.task import Request, Task
from animarium.evolution.trials import LifeResults, live, trial_scenario
from animarium.scenario.files import load_scenario
from animarium.scenario.schema import Scenario
from animarium.world.items import Item

AGENT = "khepera"
CONTROLLER = f"agents.{AGENT}.controller"
EYE_AHEAD = 0.07
NEAR_POISON = 0.6
"""Above this closeness the robot counts as facing poison."""
APPROACH = (0.15, 0.6)
"""The bearing of a fruit is measured within this many metres of the eye."""

Series = NDArray[np.float64]


@dataclass(frozen=True)
class Life:
    series: dict[str, Series]
    """Each series has one value per control step."""
    eaten: list[tuple[int, Item]]
    """Each item that was eaten is listed with its step."""
    left: list[Item]

    def approaches(self) -> list[tuple[Series, Series]]:
        """Return each fruit's distances, and leftward bearings in degrees, on the way to it."""
        x, y, yaw = (self.series[name] for name in ("x", "y", "yaw"))
        found, start = [], 0
        for step, item in self.eaten:
            dx, dy = item.x - x - EYE_AHEAD * np.cos(yaw), item.y - y - EYE_AHEAD * np.sin(yaw)
            distance = np.hypot(dx, dy)
            start = max(start, *np.flatnonzero(distance[:step] > APPROACH[1]) + 1, 0)
            bearing = np.degrees((np.arctan2(dy, dx) - yaw + math.pi) % math.tau - math.pi)
            steps = start + np.flatnonzero(distance[start:step] >= APPROACH[0])
            if item.kind == "fruit" and len(steps) > 1:
                found.append((distance[steps], bearing[steps]))
            start = step
        return found


def with_brain(brain: str, **evolution: Any) -> Scenario:
    """Return the shipped scenario with this genome's text, and these `evolution` settings."""
    changes = {f"evolution.{name}": value for name, value in evolution.items()}
    genome = {"name": "champion.json", "text": brain}
    return load_scenario("forager", changes | {f"{CONTROLLER}.genome": genome})


def watch(brain: str, seed: int, lifetime: float) -> Life:
    scenario = trial_scenario(with_brain(brain, lifetime=lifetime))
    with simulate(scenario, seed=seed) as simulation:
        world = simulation.world
        series: dict[str, list[float]] = defaultdict(list)
        eaten, items = [], dict(world.items)
        while not simulation.done:
            row = dict(
                zip(("time", "x", "y", "yaw"), (world.time, *simulation.pose(AGENT)), strict=True)
            )
            world.items.changed.clear()
            simulation.step()
            for slot in sorted(world.items.changed):
                eaten.append((len(series["time"]) + 1, items[slot]))
                items[slot] = world.items[slot]
            percept = simulation.signals(AGENT)["percept"].columns()
            activity, gates = (simulation.view(AGENT, name) for name in ("activity", "modulation"))
            row |= {
                "poison": max(
                    value for name, value in percept.items() if name.startswith("poison")
                ),
                "exhaustion": percept["exhaustion"],
                "forward": activity["motor/forward"],
                "right": activity["motor/right"],
                "modulation": fmean(abs(math.tanh(m / 2)) for m in gates.values),
            }
            for name, value in row.items():
                series[name].append(value)
    return Life({name: np.array(v) for name, v in series.items()}, eaten, list(items.values()))


def mean_results(brain: str, seeds: Sequence[int], plasticity: str = "modulated") -> dict[str, Any]:
    """Return a genome's mean results over many lives, with the foraging verdict."""
    scenario = with_brain(brain)
    agent = scenario.agents[0]
    controller: Any = agent.controller.changed(plasticity=plasticity)
    agents = (agent.model_copy(update={"controller": controller}),)
    task = Task(scenario.model_copy(update={"agents": agents}))
    genomes = np.frombuffer(b"".join(controller.genome.content.chromosomes), np.uint8)[None]
    return task.report(task.score(Request("", genomes, [seeds], keep_lives=True)))


def life_on(physics: str, brain: str, seed: int, lifetime: float) -> LifeResults:
    scenario = trial_scenario(with_brain(brain, physics=physics, lifetime=lifetime))
    return dict(live(scenario, [AGENT], seed)["agents"][AGENT])


def habits(brain: str, seeds: Sequence[int], lifetime: float) -> dict[str, float]:
    """Measure how a champion behaves, over the lives of the first three seeds."""
    lives = [watch(brain, seed, lifetime) for seed in seeds[:3]]
    series = {
        name: np.concatenate([life.series[name] for life in lives]) for name in lives[0].series
    }
    facing, backing = series["poison"] > NEAR_POISON, series["forward"] < 0
    bearings = [abs(b) for life in lives for _, bearings in life.approaches() for b in bearings]
    return {
        "backing_at_poison": float(backing[facing].mean()) if facing.any() else 0.0,
        "backing_otherwise": float(backing[~facing].mean()) if not facing.all() else 0.0,
        "approach_bearing": float(np.median(bearings)) if bearings else math.nan,
        "modulation": float(series["modulation"].mean()),
        "modulation_with_exhaustion": _correlation(series["modulation"], series["exhaustion"]),
        "modulation_with_forward": _correlation(series["modulation"], series["forward"]),
        "fruit_intact": mean_results(brain, seeds)["ate_fruit"],
        "fruit_frozen": mean_results(brain, seeds, "frozen")["ate_fruit"],
    }


def _correlation(first: Series, second: Series) -> float:
    return float(np.corrcoef(first, second)[0, 1]) if first.std() and second.std() else 0.0
