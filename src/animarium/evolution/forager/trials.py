"""Setting up the compiled loop from a scenario, for the scenarios that it can run."""

import math
from typing import Any

import numpy as np

from animarium.core.seeds import stream_seed
from animarium.creatures.forager.controller import NeuromodulatedSettings
from animarium.creatures.forager.genome import GENE_BYTES, PARAMETERS
from animarium.creatures.forager.network import Network
from animarium.creatures.forager.sensors import Energy, Eye
from animarium.evolution.forager import loop
from animarium.evolution.genetic import Population
from animarium.evolution.trials import LifeResults, Seeds
from animarium.robot.wheels import find_wheels
from animarium.scenario.schema import Scenario
from animarium.world.items import Layout
from animarium.world.sensors.rangefinders import Proximity
from animarium.world.snapshot import build_world

_PARTS = {
    "sensors/eye": "eye",
    "sensors/energy": "energy",
    "sensors/proximity": "proximity",
    "perception": "forager",
    "controller": "neuromodulated",
    "servo": "wheels",
}


def why_not_compiled(scenario: Scenario) -> str | None:
    """What in a trial's scenario the compiled loop lacks, if anything."""
    agent, *others = scenario.members()
    parts = {role: agent.stage(role) for role in ("perception", "controller", "servo")}
    parts |= {f"sensors/{name}": sensor for name, sensor in agent.sensors.items() if sensor}
    reasons = {
        "settings are evolved": bool(scenario.evolution.parameters),
        "the physics is PyBullet": scenario.world.physics != "planar",
        "there are several agents": bool(others),
        "the parts are not the forager's": {n: part.type for n, part in parts.items()} != _PARTS,
        "the rates differ": any(part.rate != scenario.world.rate for part in parts.values()),
        "there are rules": bool(scenario.world.rules),
        "there is noise": any(getattr(part, "noise", 0) for part in parts.values()),
        "the pose is random": agent.pose == "random",
    }
    return next((reason for reason, holds in reasons.items() if holds), None)


class CompiledTrials:
    def __init__(self, scenario: Scenario) -> None:
        world = build_world(scenario)
        (body,) = world.bodies.values()
        robot, controller = body.agent.body.robot, body.agent.controller
        eye, energy, ring = (body.sensors[f"sensors/{n}"] for n in ("eye", "energy", "proximity"))
        assert isinstance(eye, Eye) and isinstance(energy, Energy) and isinstance(ring, Proximity)
        assert isinstance(controller, NeuromodulatedSettings)
        self._rate, self._kinds = scenario.world.rate, world.items.kinds
        self._listed = {items.kind for items in scenario.world.items}
        self._senses = len(eye.settings.readings) + 1
        scattered = np.zeros(len(world.items.layout.x), np.bool_)
        scattered[: len(world.items)] = [
            items.at is None for items in scenario.world.items for _ in range(items.count)
        ]
        self._habitat = loop.Habitat(
            world.arena,
            body.pose,
            world.items.layout,
            scattered,
            np.array([kind.respawn for kind in scenario.world.kinds.values()]),
            math.ceil(round(scenario.duration * self._rate, 6)),
        )
        self._creature = loop.Creature(
            robot.radius,
            robot.height,
            find_wheels(robot)[1],
            eye.optics,
            energy.rule.mouth,
            energy.rule.costs,
            ring.directions,
            ring.height - robot.bottom,
            ring.reach,
            controller.params,
            controller.motors,
        )

    def run(self, genomes: Population, seeds: Seeds) -> list[list[LifeResults] | None]:
        genes = genomes.shape[1] // GENE_BYTES - len(PARAMETERS)
        scratch = loop.Scratch(
            Network.allocate(genes, self._senses),
            Layout(*(array.copy() for array in self._habitat.items)),  # type: ignore[arg-type]
            np.zeros((1, len(self._habitat.start))),
            np.zeros(self._senses),
            np.zeros(len(self._creature.rays), np.float32),
        )
        streams = {seed: stream_seed(seed, "world", "items") for row in seeds for seed in set(row)}
        layouts = np.array([[streams[seed] for seed in row] for row in seeds], np.uint64)
        outcomes = np.zeros((*layouts.shape, loop.ATE + len(self._kinds)))
        words = np.ascontiguousarray(genomes).view(">u4").astype(np.uint32)
        loop.live_all(self._habitat, self._creature, scratch, words, layouts, outcomes)
        return [
            [self._outcome(row) for row in rows] if rows[0][loop.STEPS] else None
            for rows in outcomes.tolist()
        ]

    def _outcome(self, row: list[float]) -> dict[str, Any]:
        counts = zip(self._kinds, row[loop.ATE :], strict=True)
        return {
            "alive": row[loop.ENERGY] > 0,
            "lifespan": row[loop.STEPS] / self._rate,
            "distance": row[loop.DISTANCE],
            "ate": {kind: int(count) for kind, count in counts if kind in self._listed},
            "collisions": int(row[loop.COLLISIONS]),
            "energy": row[loop.ENERGY],
        }
