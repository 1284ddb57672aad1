"""Trials on the general path: any controller, on any physics, through the `direct` transport."""

import math
from collections.abc import Sequence
from typing import Any

from animarium.core.stage import PartSettings
from animarium.evolution.encodings import Encoding
from animarium.evolution.genetic import Population
from animarium.runtime.simulation import simulate
from animarium.scenario.agents import STAGES
from animarium.scenario.schema import Scenario
from animarium.scenario.world import DEFAULT_PHYSICS_RATE

LifeResults = dict[str, Any]
"""One life, as summary.json reports an agent."""
Seeds = Sequence[Sequence[int]]
"""Per genome, the scenario seed of each of its trials."""


def trial_scenario(scenario: Scenario) -> Scenario:
    """The scenario on the physics, and for the time, that its `evolution` section asks for."""
    world, physics = scenario.world, scenario.evolution.physics
    if world.physics != physics:
        parts = [
            part
            for agent in scenario.agents
            for part in (*map(agent.stage, STAGES), *agent.fitted_sensors.values())
        ]
        rate = math.lcm(
            DEFAULT_PHYSICS_RATE[physics], *(part.rate for part in (*parts, *world.rules))
        )
        world = world.changed(physics=physics, rate=rate)
    return scenario.model_copy(update={"world": world, "duration": scenario.evolution.lifetime})


def with_controller(scenario: Scenario, name: str, controller: PartSettings) -> Scenario:
    """The scenario with this controller in the agent, or in every member of the group, `name`."""
    agents = tuple(
        agent.model_copy(update={"controller": controller}) if agent.name == name else agent
        for agent in scenario.agents
    )
    return scenario.model_copy(update={"agents": agents})


def live(scenario: Scenario, name: str, seed: int) -> LifeResults:
    """One life of an agent, which ends with its death or with the scenario."""
    with simulate(scenario, seed=seed) as simulation:
        body = simulation.world.bodies[name]
        while body.alive and not simulation.done:
            simulation.step()
        return simulation.results()[name]


class SimulatedTrials:
    def __init__(self, scenario: Scenario, name: str, encoding: Encoding) -> None:
        self._scenario, self._name, self._encoding = scenario, name, encoding

    def run(self, genomes: Population, seeds: Seeds) -> list[list[LifeResults] | None]:
        outcomes: list[list[LifeResults] | None] = []
        for genome, row in zip(genomes, seeds, strict=True):
            if (controller := self._encoding.controller(genome.tobytes())) is None:
                outcomes.append(None)
            else:
                scenario = with_controller(self._scenario, self._name, controller)
                outcomes.append([live(scenario, self._name, seed) for seed in row])
        return outcomes
