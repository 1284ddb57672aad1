"""An evaluator scores vectors of real numbers in a scenario, for a search of the caller's own."""

from collections.abc import Mapping
from contextlib import ExitStack
from pathlib import Path
from typing import Any, Self

import numpy as np
from numpy.typing import ArrayLike

from animarium import __version__
from animarium.core.errors import InputError, RunError, brief
from animarium.core.kernels.base import Array
from animarium.core.settings import Origin, parse
from animarium.core.storage import write_json
from animarium.evolution.evolution import generation_layouts, layouts, with_stillborn
from animarium.evolution.executors import Workers, open_workers
from animarium.evolution.scheduler import Process, run_all
from animarium.evolution.sides import evolving_agents
from animarium.evolution.task import Request, Scores, describe_task, load_task
from animarium.evolution.trials import LifeResults
from animarium.scenario.evolution import EvolutionSettings
from animarium.scenario.files import load_scenario
from animarium.scenario.genome_files import LARGEST_WEIGHT, BrainFile
from animarium.scenario.overrides import with_flags

_PER_SIDE = ("fitness", "parameters", "start_from")


def _one_side(settings: EvolutionSettings, agent: str | None) -> EvolutionSettings:
    """Return settings in which one side has a real genome, and any other stays as it is."""
    own: dict[str, Any] = {} if agent is None else {"agent": agent}
    if agent is not None and agent == settings.opponent:
        own |= {key: getattr(settings, f"opponent_{key}") for key in _PER_SIDE}
    alone: Any = {"opponent_fitness": None, "opponent_parameters": {}, "opponent_start_from": None}
    search = {"algorithm": "cma", "population": 4, "elites": 0}
    return settings.changed(**own, **alone, **search, opponent=None)


class Evaluator:
    """Call it with vectors for their fitness. Close it, or use it in a `with` block."""

    def __init__(
        self,
        scenario: str | Path,
        *,
        seed: int | None = None,
        overrides: Mapping[str, Any] | None = None,
        agent: str | None = None,
        workers: int = 1,
        cluster: str | None = None,
    ) -> None:
        loaded = load_scenario(scenario, with_flags(overrides, seed=seed))
        settings = _one_side(loaded.evolution, agent)
        if not settings.agent and loaded.evolution.opponent:
            settings = settings.changed(agent=evolving_agents(loaded)[0].name)
        self._scenario = loaded.model_copy(update={"evolution": settings})
        self._description = describe_task(self._scenario)
        self._task = load_task(self._description)
        self._encoding = self._task.sides[0].encoding
        self.size = self._encoding.length
        """Each vector has this many numbers."""
        self.steps = 0
        """The agents that it scores have taken this many control steps so far."""
        self.calls = 0
        """The layouts of a call follow from the seed and from this number."""
        self._resources = ExitStack()
        self._workers: Workers | None = self._resources.enter_context(
            open_workers(workers, cluster)
        )

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *failure: Any) -> None:
        self._workers = None
        self._resources.__exit__(*failure)

    def close(self) -> None:
        """End the workers."""
        self.__exit__(None, None, None)

    def _checked(self, vectors: ArrayLike, dimensions: int) -> Array:
        wanted = f"(n, {self.size})" if dimensions == 2 else f"({self.size},)"
        try:
            own = np.array(vectors, float)
        except (TypeError, ValueError):
            problem = f"found {brief(vectors)}; should be numbers, of the shape {wanted}"
            raise InputError(f"vectors: {problem}") from None
        if own.ndim != dimensions or own.shape[-1] != self.size:
            hint = ". For one vector, pass [vector]" * (own.shape == (self.size,))
            raise InputError(f"vectors: found the shape {own.shape}; should be {wanted}{hint}")
        for at in np.argwhere(~(abs(own) <= LARGEST_WEIGHT)).tolist():
            raise InputError(
                f"vectors{at}: found {own[tuple(at)]}; should be a finite number within "
                f"±{LARGEST_WEIGHT:g}"
            )
        return own

    def _score(self, request: Request) -> Scores:
        answers = []

        def ask() -> Process:
            answers.append((yield request))

        if self._workers is None:
            raise RunError("the evaluator is closed")
        run_all([ask()], self._workers, lambda: None)
        self.steps += answers[0].steps
        return answers[0]

    def _generation(self, vectors: ArrayLike, keep_lives: bool) -> Scores:
        genomes = self._checked(vectors, 2)
        seeds = generation_layouts(self._scenario, self.calls, len(genomes))
        scores = self._score(Request(self._description, genomes, seeds, keep_lives))
        self.calls += 1
        return scores

    def __call__(self, vectors: ArrayLike) -> Array:
        """Return each vector's mean fitness over `evolution.trials` new layouts."""
        return with_stillborn(self._generation(vectors, False))

    def run(self, vectors: ArrayLike) -> tuple[Array, list[list[LifeResults]]]:
        """Return what a call returns, and each vector's lives as its fitness function saw them."""
        scores = self._generation(vectors, True)
        return with_stillborn(scores), scores.lives

    def test(self, vector: ArrayLike) -> dict[str, Any]:
        """Return one vector's mean results on test layouts, which no call meets."""
        seeds = layouts(self._scenario.seed, self._scenario.evolution.test_trials, "test")
        copies = np.tile(self._checked(vector, 1), (len(seeds), 1))
        request = Request(self._description, copies, [[seed] for seed in seeds], True)
        return self._task.report(self._score(request))

    def save(self, vector: ArrayLike, path: str | Path) -> Path:
        """Write a vector as a genome file, for `controller.genome`."""
        evolved = {"seed": self._scenario.seed, "version": __version__}
        document = self._encoding.champion(self._checked(vector, 1))
        write_json(Path(path), document | {"evolved": evolved})
        return Path(path)

    def load(self, path: str | Path) -> Array:
        """Return the vector in a genome file, or in the shipped genome of that name."""
        return self._encoding.read(parse(BrainFile, str(path), "", Origin(Path())))
