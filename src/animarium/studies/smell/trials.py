"""These trials run `flock` on planar physics, and measure the flocks."""

from collections.abc import Mapping
from typing import Any

import numpy as np
from scipy.spatial.distance import cdist

from animarium.api import Simulation, simulate
from animarium.core.seeds import stream
from animarium.creatures.smell.controller import SmellController
from animarium.creatures.smell.odours import examples
from animarium.creatures.smell.sensors import Nose
from animarium.creatures.smell.settings import DriveSettings, NoseSettings

SPECIES = ("ruby", "sapphire")
HUNGRY = 0.2
"""A creature stays fed if its energy is never below this once the flocks have settled."""


def _running(seed: int, both: Mapping[str, Any], seconds: float, **changes: Any) -> Simulation:
    """Start `flock`. `both` are changes to every agent."""
    changes = {"world.physics": "planar"} | changes
    changes |= {f"agents.{name}.{path}": v for name in SPECIES for path, v in both.items()}
    return simulate("flock", seed=seed, duration=seconds, overrides=changes)


def flocking_trial(seed: int, changes: Mapping[str, Any], seconds: float) -> dict[str, float]:
    """Return the means of the flocking measures over the last two thirds of a run."""
    with _running(seed, changes, seconds) as simulation:
        simulation.step(seconds / 3)
        world = simulation.world
        species = np.array([result["species"] for result in simulation.results().values()])
        same = species[:, None] == species
        own, other, energies, contacts = [], [], [], 0
        for _ in simulation.steps():
            contacts += sum(name in world.bodies for _, name in world.contacts) // 2
            if world.tick % 10 == 0:
                distances = cdist(*[world.poses()[:, :2]] * 2) + np.diag([np.inf] * len(species))
                own.append(np.where(same, distances, np.inf).min(axis=1))
                other.append(np.where(same, np.inf, distances).min(axis=1))
                energies.append([r["drives"]["energy"] for r in simulation.results().values()])
    return {
        "nearest_own": float(np.mean(own)),
        "nearest_other": float(np.mean(other)),
        "contacts": contacts,
        "fed": float((np.min(energies, axis=0) >= HUNGRY).mean()),
    }


def following_trial(seed: int, leaves: bool) -> float:
    """Return the metres that five sated creatures move towards far food that a sixth leaves for."""
    ring = [[-3 + 0.4 * np.cos(a), 0.4 * np.sin(a), a] for a in np.arange(6) * np.pi / 3]
    turns = stream(seed, "headings").uniform(-np.pi, np.pi, 6)
    agents: list[dict[str, Any]] = [
        {"name": f"member_{n}", "body": "khepera", "pose": [float(x), float(y), float(turns[n])],
         "controller": {"type": "smell"}, "sensors": {"drives": {"energy": 1, "upkeep": 0}}}
        for n, (x, y, _) in enumerate(ring)
    ]  # fmt: skip
    if leaves:
        agents[0]["controller"] = {"type": "smell", "grouping": 0}
        agents[0]["sensors"] = {
            "drives": {"energy": 0},
            "nose": {"smells": {"food": {"range": 9, "intensity": 20}}},
        }
    food = [{"kind": "food", "at": [3, 0], "magnitude": 5}]
    with _running(
        seed, {}, 60, agents=agents, **{"world.items": food, "world.size": [7, 7]}
    ) as simulation:
        before = simulation.world.poses()[1:, 0].mean()
        simulation.step(60)
        return float(simulation.world.poses()[1:, 0].mean() - before)


def _share_right(simulation: Simulation) -> float:
    """Return the share of fresh odours for which the creatures get all four signs right."""
    shares = []
    for name, body in simulation.world.bodies.items():
        stage = simulation.stage(name)
        nose, drives = body.agent.sensors["nose"], body.agent.sensors["drives"]
        assert isinstance(stage, SmellController)
        assert isinstance(nose, NoseSettings) and isinstance(drives, DriveSettings)
        odours, truth = examples(nose, drives.species, 1, stream(0, "examination"))
        unseen = cdist(odours, _worlds_odours(simulation, name)).min(axis=1) > 0
        predicted = np.sign(stage.expects(odours)[:, :-1])
        shares.append((predicted == truth).all(axis=1)[unseen].mean())
    return float(np.mean(shares))


def _worlds_odours(simulation: Simulation, name: str) -> Any:
    nose = simulation.world.bodies[name].sensors["sensors/nose"]
    assert isinstance(nose, Nose)
    return nose.air.odours[0]


def learning_trial(seed: int, changes: Mapping[str, Any], minutes: int) -> dict[str, Any]:
    """Return the accuracy after each minute of learning, and the meals of a third as long again."""

    def eaten() -> float:
        return float(sum(result["eaten"] for result in simulation.results().values()))

    with _running(seed, changes, 80 * minutes) as simulation:
        simulation.step()
        curve = [_share_right(simulation)]
        for minute in range(1, minutes + 1):
            simulation.step(60 * minute - simulation.time)
            curve.append(_share_right(simulation))
        before = eaten()
        simulation.step(20 * minutes)
        return {"curve": curve, "eaten": eaten() - before}
