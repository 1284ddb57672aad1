"""An evolution runs from one seed, and keeps a folder that records it."""

import time
from collections import Counter
from collections.abc import Generator, Sequence
from pathlib import Path
from typing import Any

import numpy as np

from animarium import __version__
from animarium.core.errors import InputError, RunError
from animarium.core.seeds import stream, stream_seed
from animarium.core.storage import check_unused, csv_text, write_atomically, write_json
from animarium.evolution import checkpoint, rivals
from animarium.evolution.checkpoint import Checkpoint
from animarium.evolution.encodings.base import Genome, Population
from animarium.evolution.genetic import Fitness
from animarium.evolution.scheduler import Process
from animarium.evolution.searches import SEARCHES, Lineage
from animarium.evolution.task import Request, Scores, describe_task, load_task
from animarium.scenario.files import write_scenario
from animarium.scenario.own_code import own_sources
from animarium.scenario.schema import Scenario

FORMAT = 1
SAVE_SECONDS = 1.0
CHAMPIONS = ("champion.json", "opponent.json")
HISTORY = ("generation", "best", "mean", "steps", "opponent_best", "opponent_mean")


def layouts(seed: int, count: int, *purpose: str | int) -> list[int]:
    """Return the scenario seeds of some trials."""
    return [stream_seed(seed, *purpose, trial) for trial in range(count)]


def generation_layouts(scenario: Scenario, generation: int, genomes: int) -> list[list[int]]:
    """Return the scenario seeds of each genome's trials in one generation."""
    shared = layouts(scenario.seed, scenario.evolution.trials, "generation", generation)
    if scenario.evolution.shared_layouts:
        return [shared] * genomes
    return [[stream_seed(seed, genome) for seed in shared] for genome in range(genomes)]


def with_stillborn(scores: Scores) -> Fitness:
    """Return the fitness, where a genome that cannot live gets 0, or the worst if that is lower."""
    floor = min([0.0, *(fitness for fitness in scores.fitness if fitness is not None)])
    return np.array([floor if fitness is None else fitness for fitness in scores.fitness])


class Evolution:
    """Building one checks its input and reads its checkpoint, but writes nothing."""

    def __init__(self, scenario: Scenario, folder: Path, command: str, resume: bool) -> None:
        self.scenario, self.folder, self.settings = scenario, folder, scenario.evolution
        resuming = resume and (folder / checkpoint.NAME).exists()
        stored = Checkpoint.read(folder) if resuming else None
        self.state = stored or Checkpoint(
            scenario.document(), command, own_sources(scenario.own_types)
        )
        self._description = describe_task(scenario, self.state.added_senses)
        self.task = load_task(self._description)
        self.summary: dict[str, Any] = {}
        self._started, self._save_at = False, 0.0
        if stored:
            stored.check(folder, scenario, self.task)
        elif not resuming:
            check_unused(folder, f"holds no {checkpoint.NAME} to resume" if resume else None)
        if len(self.state.history) > self.settings.generations:
            raise InputError(
                f"{folder} already has {len(self.state.history)} generations; --generations is "
                f"the total, and {self.settings.generations} is fewer"
            )
        self._searches = [
            SEARCHES[self.settings.algorithm](self.settings, side, scenario.seed, *name)
            for side, name in zip(self.task.sides, ((), ("opponent",)), strict=False)
        ]

    def process(self) -> Process:
        self.state.write(self.folder)  # first, so that whatever a kill leaves can be resumed
        write_scenario(self.scenario, self.folder)
        self._started = True
        for generation in range(len(self.state.history), self.settings.generations):
            yield from self._live_through(generation)
            if time.monotonic() >= self._save_at:
                self.save("running")
        champions = []
        for side in range(len(self._searches)):
            champions.append((yield from self._choose_champion(side)))
        tests = []
        for side, champion in enumerate(champions):
            tests.append((yield from self._test(side, champion, champions[side - 1])))
        if self.settings.opponent:
            halls = [lineage.hall for lineage in self.state.lineages]
            seeds = layouts(self.scenario.seed, self.settings.trials, "tournament")
            rows = yield from rivals.tournament(self._description, self.task.sides, halls, seeds)
            write_atomically(self.folder / "tournament.csv", csv_text([rivals.COLUMNS, *rows]))
        self.save("generations", champions, tests)

    def _request(
        self, side: int, genomes: Population, seeds: Sequence[Sequence[int]], hall: Population
    ) -> Request:
        request = Request(self._description, genomes, seeds, side=side)
        if not self.settings.opponent:
            return request
        random = stream(seeds[0][0], "rivals", side)
        return rivals.against(request, hall, self.task.sides[1 - side], random)

    def _live_through(self, generation: int) -> Process:
        state, before = self.state, self.state.lineages or [Lineage()] * len(self._searches)
        populations = [
            s.ask(generation, old) for s, old in zip(self._searches, before, strict=True)
        ]
        seeds = generation_layouts(self.scenario, generation, self.settings.population)
        after, spent = [], []
        for side, population in enumerate(populations):
            hall = before[side - 1].hall if generation else populations[side - 1]
            spent.append((yield self._request(side, population, seeds, hall)))
            after.append(before[side].after(population, with_stillborn(spent[-1]), self.settings))
        best, mean, *opponents = (float(f(own.fitness)) for own in after for f in (np.max, np.mean))
        row = generation, best, mean, sum(scores.steps for scores in spent), *opponents
        state.history, state.lineages = [*state.history, row], after
        for scores in spent:
            state.cpu_seconds += scores.cpu_seconds
            state.plain_seconds = dict(Counter(state.plain_seconds) + scores.plain_seconds)

    def _choose_champion(self, side: int) -> Generator[Request, Scores, Genome]:
        """Return the finalist that does best on fresh layouts."""
        lineages = self.state.lineages
        finalists = self._searches[side].finalists(lineages[side])
        seeds = [layouts(self.scenario.seed, self.settings.validation_trials, "validation")]
        hall = lineages[side - 1].hall
        scores = yield self._request(side, finalists, seeds * len(finalists), hall)
        if all(fitness is None for fitness in scores.fitness):
            raise RunError("no finalist can live; evolve with more genes or a larger population")
        alive_first = [-np.inf if fitness is None else fitness for fitness in scores.fitness]
        champion: Genome = finalists[int(np.argmax(alive_first))]
        return champion

    def _test(
        self, side: int, champion: Genome, rival: Genome
    ) -> Generator[Request, Scores, dict[str, Any]]:
        """Return a champion's mean results on unseen layouts, against any other side's champion."""
        seeds = [[seed] for seed in layouts(self.scenario.seed, self.settings.test_trials, "test")]
        request = self._request(side, np.tile(champion, (len(seeds), 1)), seeds, rival[None])
        return self.task.report((yield request._replace(keep_lives=True)), side)

    def stop(self, ended: str) -> None:
        """Record how far an unfinished evolution has come."""
        if self._started and self.summary.get("ended") != "generations":
            self.save(ended)

    def save(
        self, ended: str, champions: Sequence[Genome] = (), tests: Sequence[dict[str, Any]] = ()
    ) -> None:
        """Write the folder. Without champions, the latest generation's best stand in for them."""
        state, generations, sides = self.state, len(self.state.history), self.task.sides
        state.write(self.folder)
        header = HISTORY[: 2 + 2 * len(sides)]
        write_atomically(self.folder / "history.csv", csv_text([header, *state.history]))
        evolved = {
            "command": f"{state.command} --generations {generations}",
            "seed": self.scenario.seed,
            "version": __version__,
            "validated": bool(champions),
        }
        best = champions or [own.population[np.argmax(own.fitness)] for own in state.lineages]
        for side, genome, name in zip(sides, best, CHAMPIONS, strict=False):
            write_json(self.folder / name, side.encoding.champion(genome) | {"evolved": evolved})
        self.summary = {
            "format": FORMAT,
            "version": __version__,
            "ended": ended,
            **{key: s.agent.name for key, s in zip(("agent", "opponent"), sides, strict=False)},
            "seed": self.scenario.seed,
            "generations": generations,
            "steps": sum(row[3] for row in state.history),
            "cpu_seconds": state.cpu_seconds,
            "compiled": self.task.batched and not state.plain_seconds,
            "without_kernel": self.plain_shares,
            **dict(zip(("test", "opponent_test"), tests, strict=False)),
        }
        write_json(self.folder / "summary.json", self.summary)
        self._save_at = time.monotonic() + SAVE_SECONDS

    @property
    def plain_shares(self) -> dict[str, float]:
        """These are the parts that have no kernel, each with its share of the CPU time."""
        state = self.state
        return {name: seconds / state.cpu_seconds for name, seconds in state.plain_seconds.items()}
