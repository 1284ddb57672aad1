"""A task is what a scenario asks evolution to do. Any process can build it and score genomes."""

import json
import time
from collections import Counter
from collections.abc import Sequence
from functools import lru_cache
from itertools import islice
from statistics import fmean
from typing import Any, NamedTuple

import numpy as np

from animarium import __version__
from animarium.core.errors import InputError, RunError
from animarium.core.kernels.base import Indices
from animarium.core.settings import Origin, parse
from animarium.evolution.encodings.base import Population
from animarium.evolution.forager.foraging import judge_foraging
from animarium.evolution.genetic import first_population
from animarium.evolution.sides import find_sides
from animarium.evolution.trials import (
    Cast,
    LifeResults,
    in_batches,
    lives_in,
    one_by_one,
    trial_scenario,
    with_controller,
)
from animarium.runtime.simulation import simulate
from animarium.scenario.schema import Scenario


class Request(NamedTuple):
    """A request asks for the fitness of some genomes of one side."""

    task: str
    """This is the text from `describe_task`."""
    genomes: Population
    seeds: Sequence[Sequence[int]]
    """Each genome has a trial for each of its own scenario seeds."""
    keep_lives: bool = False
    side: int = 0
    rivals: Population | None = None
    pairings: Indices | None = None
    """In co-evolution, each trial of each genome meets the rival at this row."""

    def part(self, rows: slice) -> "Request":
        pairings = None if self.pairings is None else self.pairings[rows]
        return self._replace(genomes=self.genomes[rows], seeds=self.seeds[rows], pairings=pairings)


class Scores(NamedTuple):
    fitness: list[float | None]
    """Each genome has the mean over its trials, or None if it cannot live."""
    steps: int
    cpu_seconds: float
    plain_seconds: Counter[str]
    """The parts that have no kernel took these shares of the CPU seconds."""
    lives: list[list[LifeResults]]
    """These are each genome's lives, if they were asked for."""


class Task:
    """Building one checks all of its input."""

    def __init__(self, scenario: Scenario, added_senses: bool = True) -> None:
        self.settings, self.scenario = scenario.evolution, trial_scenario(scenario)
        self.batched = self.scenario.world.physics == "planar"
        """The engine then runs the trials, many at once."""
        self.sides = find_sides(self.scenario, added_senses)
        self._check_wiring()

    def _check_wiring(self) -> None:
        """Build one simulation, with genomes that fit in place of the scenario's."""
        scenario, random = self.scenario, np.random.default_rng(0)
        few = self.settings.changed(population=10, elites=0)
        for agent, _, encoding, _, founder in self.sides:
            samples = (first_population(few, encoding, founder, random) for _ in range(100))
            viable = (genome for own in samples for genome in own[encoding.viable(own)])
            if (genome := next(viable, None)) is None:
                raise InputError(encoding.barren)
            scenario = with_controller(scenario, agent.name, encoding.controller(genome))
        simulate(scenario).close()

    def _casts(self, request: Request, viable: Indices) -> dict[str, Cast]:
        own, trials = self.sides[request.side], [len(request.seeds[row]) for row in viable]
        chosen = np.arange(len(viable)).repeat(trials)
        casts = {own.agent.name: Cast(own.encoding, request.genomes[viable], chosen)}
        if request.rivals is not None and request.pairings is not None:
            other, met = self.sides[1 - request.side], request.pairings[viable].ravel()
            casts[other.agent.name] = Cast(other.encoding, request.rivals, met)
        return casts

    def score(self, request: Request) -> Scores:
        started, side, plain = time.thread_time(), self.sides[request.side], Counter[str]()
        viable = np.flatnonzero(side.encoding.viable(request.genomes))
        casts, seeds = (
            self._casts(request, viable),
            [s for n in viable.tolist() for s in request.seeds[n]],
        )
        if self.batched:
            summaries = in_batches(self.scenario, casts, side.agent.name, seeds, plain)
        else:
            summaries = one_by_one(self.scenario, casts, side.members, seeds)
        rates = {name: s.agent.controller.rate for s in self.sides for name in s.members}
        fitness: list[float | None] = [None] * len(request.genomes)
        kept: list[list[LifeResults]] = [[] for _ in fitness]
        steps = 0
        for row in viable.tolist():
            lives = []
            for summary in islice(summaries, len(request.seeds[row])):
                steps += sum(round(summary["agents"][n]["lifespan"] * r) for n, r in rates.items())
                lives += lives_in(summary, side.members)
            fitness[row], kept[row] = fmean(map(side.fitness, lives)), lives * request.keep_lives
        return Scores(fitness, steps, time.thread_time() - started, plain, kept)

    def report(self, scores: Scores, side: int = 0) -> dict[str, Any]:
        """Return the mean results of some lives, with the foraging verdict where that applies."""
        if not (lives := [life for own in scores.lives for life in own]):
            return {}
        rows = [
            life
            | {f"ate_{kind}": count for kind, count in life["ate"].items()}
            | {f"{name}_{k}": v for name, rule in life["rules"].items() for k, v in rule.items()}
            for life in lives
        ]
        means = {"fitness": fmean(map(self.sides[side].fitness, lives))}
        for key in dict.fromkeys(key for row in rows for key in row):
            if all(isinstance(row.get(key, 0), int | float) for row in rows):
                means[key] = fmean(row.get(key, 0) for row in rows)
        return means | judge_foraging(self.scenario.world, self.sides[side].agent, means)


def describe_task(scenario: Scenario, added_senses: bool = True) -> str:
    """Return a text from which any process can build the task. Replicates share it."""
    document = scenario.model_copy(update={"seed": 0}).document()
    return json.dumps([__version__, document, sorted(scenario.own_types), added_senses])


@lru_cache(maxsize=64)
def load_task(description: str) -> Task:
    version, document, own_types, added_senses = json.loads(description)
    if version != __version__:
        raise RunError(f"a worker has Animarium {__version__}, but this run needs {version}")
    origin = Origin(known_types=frozenset(own_types))
    return Task(parse(Scenario, document, "", origin), added_senses)


def score_piece(request: Request) -> Scores:
    """Score a request. Executors run this, and may repeat it when a worker is lost."""
    return load_task(request.task).score(request)
