"""What a scenario asks evolution to do, and the piece of work that a worker is handed."""

import json
import time
from functools import lru_cache
from statistics import fmean
from typing import Any, NamedTuple

import numpy as np

from animarium import __version__
from animarium.core.errors import InputError, RunError, unknown
from animarium.core.settings import Origin, parse
from animarium.evolution.encodings import Encoding, SettingsEncoding
from animarium.evolution.fitness import load_fitness
from animarium.evolution.forager.encoding import NetworkEncoding
from animarium.evolution.forager.foraging import food_times_lifespan, judge_foraging
from animarium.evolution.forager.trials import CompiledTrials, why_not_compiled
from animarium.evolution.genetic import Population, first_population
from animarium.evolution.trials import (
    LifeResults,
    Seeds,
    SimulatedTrials,
    trial_scenario,
    with_controller,
)
from animarium.runtime.simulation import Simulation
from animarium.scenario.schema import Scenario


class Scores(NamedTuple):
    fitness: list[float | None]
    """The mean over each genome's trials; None for one that cannot live."""
    steps: int
    cpu_seconds: float
    outcomes: list[LifeResults]
    """Every life in order, if they were asked for."""


class Task:
    """Building one checks all of its input."""

    def __init__(self, scenario: Scenario) -> None:
        self.settings = settings = scenario.evolution
        agents = {agent.name: agent for agent in scenario.agents if agent.count is None}
        name = settings.agent or next(iter(agents), "")
        if name not in agents:
            raise InputError(f"evolution.agent: {unknown('lone agent', name, agents)}")
        self.agent = agents[name]
        self.scenario = trial_scenario(scenario)
        encoding = SettingsEncoding if settings.parameters else NetworkEncoding
        self.encoding: Encoding = encoding(self.agent, settings)
        own = settings.fitness
        self.fitness = load_fitness(own) if own else food_times_lifespan(self.agent)
        self.founder = self.encoding.read(settings.start_from) if settings.start_from else None
        self._check_wiring()
        self.slow_because = why_not_compiled(self.scenario)
        self.trials: CompiledTrials | SimulatedTrials = (
            SimulatedTrials(self.scenario, name, self.encoding)
            if self.slow_because
            else CompiledTrials(self.scenario)
        )

    def _check_wiring(self) -> None:
        """Build one simulation, with a genome that fits in place of the scenario's."""
        samples = first_population(
            self.settings.changed(population=1000, elites=0),
            sum(self.encoding.chromosomes),
            self.founder,
            np.random.default_rng(0),
        )
        for genome in samples:
            if controller := self.encoding.controller(genome.tobytes()):
                with Simulation(with_controller(self.scenario, self.agent.name, controller)):
                    return
        raise InputError(self.encoding.barren)

    def score(self, genomes: Population, seeds: Seeds, keep_outcomes: bool = False) -> Scores:
        started = time.thread_time()
        lives = self.trials.run(genomes, seeds)
        fitness = [row and fmean(map(self.fitness, row)) for row in lives]
        outcomes = [life for row in lives for life in row or ()]
        steps = sum(round(life["lifespan"] * self.agent.controller.rate) for life in outcomes)
        kept = outcomes if keep_outcomes else []
        return Scores(fitness, steps, time.thread_time() - started, kept)  # type: ignore[arg-type]

    def report(self, lives: list[LifeResults]) -> dict[str, Any]:
        """Mean results, with the foraging verdict where that applies."""
        if not lives:
            return {}
        means = {"fitness": fmean(map(self.fitness, lives))}
        for key, value in lives[0].items():
            if isinstance(value, int | float):
                means[key] = fmean(life[key] for life in lives)
        for kind in lives[0]["ate"]:
            means[f"ate_{kind}"] = fmean(life["ate"].get(kind, 0) for life in lives)
        return means | judge_foraging(self.scenario.world, self.agent, means)


def describe_task(scenario: Scenario) -> str:
    """Text from which any process can build the task. Replicates share it."""
    document = scenario.model_copy(update={"seed": 0}).document()
    return json.dumps([__version__, document, sorted(scenario.own_types)])


@lru_cache(maxsize=64)
def load_task(description: str) -> Task:
    version, document, own_types = json.loads(description)
    if version != __version__:
        raise RunError(f"a worker has Animarium {__version__}, but this run needs {version}")
    return Task(parse(Scenario, document, "", Origin(known_types=frozenset(own_types))))


def score_piece(description: str, genomes: Population, seeds: Seeds, keep: bool) -> Scores:
    """What executors run. It is pure, so it may be repeated when a worker is lost."""
    return load_task(description).score(genomes, seeds, keep)
