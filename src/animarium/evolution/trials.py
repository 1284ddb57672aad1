"""A trial is one run of a scenario with evolved controllers, in a batch or else on its own."""

import math
from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from typing import Any, NamedTuple

import numpy as np

from animarium.core.kernels.base import Indices
from animarium.core.stage import PartSettings
from animarium.evolution.encodings.base import Encoding, Population
from animarium.runtime.engine.batch import Batch
from animarium.runtime.simulation import simulate
from animarium.scenario.agents import STAGES
from animarium.scenario.schema import Scenario
from animarium.scenario.world import DEFAULT_PHYSICS_RATE

LifeResults = dict[str, Any]
"""A life is an agent's results, and its `name`, `group`, `agents` and `rules`."""
Summary = dict[str, Any]
"""A summary holds the `agents` and any `rules` of one trial, as summary.json does."""
ROWS = 1024
"""A batch holds about this many bodies. More would fall out of the processor's cache."""
SLOTS = 2**22
"""Nor does it hold many more items or weights than this, which bounds its memory."""


class Cast(NamedTuple):
    """A cast gives an agent or a group one of these genomes in each trial."""

    encoding: Encoding
    genomes: Population
    chosen: Indices


def on_physics(scenario: Scenario, physics: str) -> Scenario:
    """Return the scenario on this physics, at a rate that suits all of its parts."""
    if (world := scenario.world).physics == physics:
        return scenario
    parts = [
        part
        for agent in scenario.agents
        for part in (*map(agent.stage, STAGES), *agent.fitted_sensors.values())
    ]
    rate = math.lcm(DEFAULT_PHYSICS_RATE[physics], *(part.rate for part in (*parts, *world.rules)))
    return scenario.model_copy(update={"world": world.changed(physics=physics, rate=rate)})


def trial_scenario(scenario: Scenario) -> Scenario:
    """Return the scenario on the physics, and for the time, that its `evolution` asks for."""
    moved = on_physics(scenario, scenario.evolution.physics)
    return moved.model_copy(update={"duration": scenario.evolution.lifetime})


def with_controller(scenario: Scenario, name: str, controller: PartSettings) -> Scenario:
    """Return the scenario with this controller in an agent, or in every member of a group."""
    agents = tuple(
        agent.model_copy(update={"controller": controller}) if agent.name == name else agent
        for agent in scenario.agents
    )
    return scenario.model_copy(update={"agents": agents})


def lives_in(summary: Summary, members: Sequence[str]) -> list[LifeResults]:
    """Return the lives of these agents, as a fitness function sees them."""
    agents = summary["agents"]
    shared = {"group": [agents[n] for n in members], "rules": {}, **summary}
    return [{**agents[name], "name": name, **shared} for name in members]


def live(scenario: Scenario, members: Sequence[str], seed: int) -> Summary:
    """Run one trial on its own, until its time is up or all of these agents are dead."""
    with simulate(scenario, seed=seed) as simulation:
        bodies = [simulation.world.bodies[name] for name in members]
        while any(body.alive for body in bodies) and not simulation.done:
            simulation.step()
        return simulation.summary()


def one_by_one(
    scenario: Scenario, casts: Mapping[str, Cast], members: Sequence[str], seeds: Sequence[int]
) -> Iterator[Summary]:
    """Run a trial for each seed, each in a simulation of its own."""
    for trial, seed in enumerate(seeds):
        for name, (encoding, genomes, chosen) in casts.items():
            scenario = with_controller(scenario, name, encoding.controller(genomes[chosen[trial]]))
        yield live(scenario, members, seed)


def in_batches(
    scenario: Scenario,
    casts: Mapping[str, Cast],
    watched: str,
    seeds: Sequence[int],
    plain_seconds: Counter[str],
) -> Iterator[Summary]:
    """Run a trial for each seed on the engine, and add up the time of parts with no kernel."""
    bodies = len(scenario.members())
    slots = sum(items.count for items in scenario.world.items)
    slots += bodies * max(cast.encoding.length for cast in casts.values())
    count = math.ceil(len(seeds) * max(bodies / ROWS, slots / SLOTS))
    for part in np.array_split(np.arange(len(seeds)), min(count, len(seeds))) if seeds else ():
        brains = {n: c.encoding.brains(c.genomes, c.chosen[part]) for n, c in casts.items()}
        batch = Batch(scenario, len(part), brains)
        batch.live([seeds[trial] for trial in part], [watched])
        plain_seconds.update(batch.plain_seconds())
        yield from batch.summaries()
