"""These trials run `flock`, and measure the flocks."""

from collections.abc import Mapping
from typing import Any

import numpy as np
from scipy.spatial.distance import cdist

from animarium.api import Simulation, Velocity, simulate
from animarium.core.seeds import stream
from animarium.creatures.smell.controller import SmellController
from animarium.creatures.smell.odours import examples
from animarium.creatures.smell.sensors import Nose
from animarium.creatures.smell.settings import DriveSettings, NoseSettings
from animarium.scenario.files import load_scenario

SPECIES = ("ruby", "sapphire")
HUNGRY = 0.2
"""A creature stays fed if its energy is never below this once the flocks have settled."""
STILL, WALL_BAND = 0.02, 0.3
"""A creature is still below this many m/s, and by a wall with its centre within these metres."""
LEAVING_SECONDS = 40.0


def _running(seed: int, both: Mapping[str, Any], seconds: float, **changes: Any) -> Simulation:
    """Start `flock`, by default on planar physics. `both` are changes to every agent."""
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


def travel_trial(
    seed: int, physics: str, both: Mapping[str, Any], seconds: float
) -> dict[str, float]:
    """Return how the creatures move, and where they are, over the last two thirds of a run."""
    with _running(seed, both, seconds, **{"world.physics": physics}) as simulation:
        simulation.step(seconds / 3)
        places = np.array([simulation.world.poses()[:, :2] for _ in simulation.steps()])
        to_walls = (np.divide(simulation.world.settings.size, 2) - np.abs(places)).min(axis=2)
    speeds = np.linalg.norm(np.diff(places, axis=0), axis=2) * len(places) / (seconds * 2 / 3)
    shares = {"still": speeds < STILL, "speed": speeds, "by_a_wall": to_walls < WALL_BAND}
    return {name: float(values.mean()) for name, values in shares.items()}


def following_trial(seed: int, speed: float, changes: Mapping[str, Any]) -> float:
    """Return the metres that five sated creatures go after a sixth, which is driven eastward."""
    ruby = load_scenario("flock", {f"agents.ruby.{k}": v for k, v in changes.items()}).agents[0]
    own = {key: ruby.document()[key] for key in ("controller", "sensors")}
    own["sensors"]["drives"] |= {"energy": 1, "upkeep": 0}
    turns = stream(seed, "headings").uniform(-np.pi, np.pi, 6) * (np.arange(6) > 0)
    ring = 0.4 * np.exp(2j * np.pi * np.arange(6) / 6) - 2
    agents = [
        {"name": f"member_{n}", "body": "khepera", "pose": [at.real, at.imag, turn], **own}
        for n, (at, turn) in enumerate(zip(ring.tolist(), turns.tolist(), strict=True))
    ]
    agents[0]["controller"] = {"type": "external", "watchdog": 2 * LEAVING_SECONDS}
    world: dict[str, Any] = {"world.items": [], "world.size": [10, 10]}
    with _running(seed, {}, LEAVING_SECONDS, agents=agents, **world) as simulation:
        simulation.command("member_0", cmd_vel=Velocity(speed))
        before = simulation.world.poses()[1:, 0].mean()
        simulation.step(LEAVING_SECONDS)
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
