"""One evolution from one seed, and the folder that records it."""

import time
from collections.abc import Generator
from pathlib import Path
from typing import Any

import numpy as np

from animarium import __version__
from animarium.core.errors import InputError, RunError
from animarium.core.seeds import stream, stream_seed
from animarium.core.storage import check_unused, csv_text, write_atomically, write_json
from animarium.evolution import checkpoint, genetic
from animarium.evolution.checkpoint import Checkpoint
from animarium.evolution.genetic import Fitness, Population
from animarium.evolution.scheduler import Process, Request
from animarium.evolution.task import Scores, describe_task, load_task
from animarium.scenario.files import write_scenario
from animarium.scenario.own_code import own_sources
from animarium.scenario.schema import Scenario

FORMAT = 1
SAVE_SECONDS = 1.0


class Evolution:
    """Building one checks its input and reads its checkpoint, but writes nothing."""

    def __init__(self, scenario: Scenario, folder: Path, command: str, resume: bool) -> None:
        self.scenario, self.folder, self.settings = scenario, folder, scenario.evolution
        self._description = describe_task(scenario)
        self.task = task = load_task(self._description)
        self._length = sum(task.encoding.chromosomes)
        self.summary: dict[str, Any] = {}
        self._started, self._save_at = False, 0.0
        self.state = Checkpoint(scenario.document(), command, own_sources(scenario.own_types))
        if resume and (folder / checkpoint.NAME).exists():
            setting = task.encoding.replaces
            replaced = setting and f"agents.{task.agent.name}.controller.{setting}"
            self.state = Checkpoint.read(folder, scenario, replaced, self._length) or self.state
        else:
            check_unused(folder, f"holds no {checkpoint.NAME} to resume" if resume else None)
        if len(self.state.history) > self.settings.generations:
            raise InputError(
                f"{folder} already has {len(self.state.history)} generations; --generations is "
                f"the total, and {self.settings.generations} is fewer"
            )

    def process(self) -> Process:
        state = self.state
        state.write(self.folder)  # first, so that whatever a kill leaves can be resumed
        write_scenario(self.scenario, self.folder)
        self._started = True
        for generation in range(len(state.history), self.settings.generations):
            population = self._breed(generation)
            shared = self._seeds("generation", generation, count=self.settings.trials)
            seeds = [
                shared if self.settings.shared_layouts else [stream_seed(s, i) for s in shared]
                for i in range(len(population))
            ]
            scores = yield Request(self._description, population, seeds)
            fitness = _with_stillborn(scores)
            row = generation, float(fitness.max()), float(fitness.mean()), scores.steps
            state.history, state.population = [*state.history, row], population
            state.fitness, state.cpu_seconds = fitness, state.cpu_seconds + scores.cpu_seconds
            if time.monotonic() >= self._save_at:
                self.save("running")
        champion, test = yield from self._choose_champion()
        self.save("generations", champion, test)

    def _breed(self, generation: int) -> Population:
        random, state = stream(self.scenario.seed, "breeding", generation), self.state
        if generation == 0:
            return genetic.first_population(self.settings, self._length, self.task.founder, random)
        lengths = self.task.encoding.chromosomes
        return genetic.breed(self.settings, state.population, state.fitness, lengths, random)

    def _seeds(self, *purpose: str | int, count: int) -> list[int]:
        return [stream_seed(self.scenario.seed, *purpose, trial) for trial in range(count)]

    def _choose_champion(self) -> Generator[Request, Scores, tuple[Population, dict[str, Any]]]:
        """The best finalist on fresh layouts, and its results on yet others."""
        settings, state = self.settings, self.state
        finalists = state.population[genetic.ranking(state.fitness)[: settings.finalists]]
        seeds = self._seeds("validation", count=settings.validation_trials)
        scores = yield Request(self._description, finalists, [seeds] * len(finalists))
        if all(fitness is None for fitness in scores.fitness):
            raise RunError("no finalist can live; evolve with more genes or a larger population")
        alive_first = [-np.inf if fitness is None else fitness for fitness in scores.fitness]
        champion = finalists[int(np.argmax(alive_first))]
        seeds = self._seeds("test", count=settings.test_trials)
        copies = np.tile(champion, (len(seeds), 1))
        scores = yield Request(self._description, copies, [[seed] for seed in seeds], True)
        return champion, self.task.report(scores.outcomes)

    def stop(self, ended: str) -> None:
        """Record how far an unfinished evolution has come."""
        if self._started and self.summary.get("ended") != "generations":
            self.save(ended)

    def save(
        self, ended: str, champion: Population | None = None, test: dict[str, Any] | None = None
    ) -> None:
        """Without a champion, the latest generation's best stands in for one."""
        state, generations = self.state, len(self.state.history)
        state.write(self.folder)
        header = ("generation", "best", "mean", "steps")
        write_atomically(self.folder / "history.csv", csv_text([header, *state.history]))
        if generations:
            evolved = {
                "command": f"{state.command} --generations {generations}",
                "seed": self.scenario.seed,
                "version": __version__,
                "validated": champion is not None,
            }
            best = state.population[np.argmax(state.fitness)] if champion is None else champion
            document = self.task.encoding.champion(best.tobytes()) | {"evolved": evolved}
            write_json(self.folder / "champion.json", document)
        self.summary = {
            "format": FORMAT,
            "version": __version__,
            "ended": ended,
            "agent": self.task.agent.name,
            "seed": self.scenario.seed,
            "generations": generations,
            "steps": sum(row[3] for row in state.history),
            "cpu_seconds": state.cpu_seconds,
            "compiled": self.task.slow_because is None,
            **({} if test is None else {"test": test}),
        }
        write_json(self.folder / "summary.json", self.summary)
        self._save_at = time.monotonic() + SAVE_SECONDS


def _with_stillborn(scores: Scores) -> Fitness:
    """A genome that cannot live scores 0, or as low as the worst that can."""
    floor = min([0.0, *(fitness for fitness in scores.fitness if fitness is not None)])
    return np.array([floor if fitness is None else fitness for fitness in scores.fitness])
