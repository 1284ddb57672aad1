"""A search proposes each generation of one side, by the genetic algorithm or by CMA-ES."""

import warnings
from dataclasses import dataclass, field
from typing import Any

import numpy as np
from threadpoolctl import threadpool_limits

from animarium.core.errors import InputError
from animarium.core.seeds import stream
from animarium.evolution import genetic
from animarium.evolution.encodings.base import Population
from animarium.evolution.genetic import Fitness
from animarium.evolution.sides import Side
from animarium.scenario.evolution import EvolutionSettings
from animarium.scenario.genome_files import LARGEST_WEIGHT

FULL_COVARIANCE = 1000
"""With more numbers than this, CMA-ES keeps only their variances, or its memory would explode."""


def _nothing() -> Population:
    return np.zeros((0, 0))


@dataclass(frozen=True)
class Lineage:
    """A lineage is all that is stored about one side. Its search follows from it and the seed."""

    population: Population = field(default_factory=_nothing)
    fitness: Fitness = field(default_factory=lambda: np.zeros(0))
    """These two are of the latest generation."""
    past_fitness: Fitness = field(default_factory=_nothing)
    """For CMA-ES, each generation has a row here."""
    hall: Population = field(default_factory=_nothing)
    """In co-evolution, the hall of fame holds the best genome of each generation."""

    def after(
        self, population: Population, fitness: Fitness, settings: EvolutionSettings
    ) -> "Lineage":
        """Return the lineage with one more generation."""
        past, hall = self.past_fitness, self.hall
        if settings.algorithm == "cma":
            past = np.vstack([past, fitness]) if len(past) else fitness[None]
        if settings.opponent:
            best = population[np.argmax(fitness)]
            hall = np.vstack([hall, best]) if len(hall) else best[None]
        return Lineage(population, fitness, past, hall)


class GeneticSearch:
    def __init__(self, settings: EvolutionSettings, side: Side, seed: int, *name: str) -> None:
        self.settings, self.side, self._stream = settings, side, (seed, "breeding", *name)

    def random(self, generation: int) -> np.random.Generator:
        return stream(self._stream[0], *self._stream[1:], generation)  # type: ignore[arg-type]

    def ask(self, generation: int, lineage: Lineage) -> Population:
        """Return the generation that follows the lineage's latest."""
        encoding, random = self.side.encoding, self.random(generation)
        if generation == 0:
            return genetic.first_population(self.settings, encoding, self.side.founder, random)
        parents = lineage.population, lineage.fitness
        return genetic.breed(self.settings, *parents, encoding.chromosomes, random)

    def finalists(self, lineage: Lineage) -> Population:
        """Return the genomes among which the champion is chosen."""
        return lineage.population[genetic.ranking(lineage.fitness)[: self.settings.finalists]]


class CmaSearch(GeneticSearch):
    """The `cma` package has no state but a pickle, so a resumed search is told its past again."""

    def __init__(self, settings: EvolutionSettings, side: Side, seed: int, *name: str) -> None:
        super().__init__(settings, side, seed, *name)
        self._strategy: Any = None
        self._told, self._asked = 0, list[Any]()

    def _start(self) -> None:
        import cma

        founder, length = self.side.founder, self.side.encoding.length
        mean = np.zeros(max(length, 2))  # the package needs two dimensions
        mean[:length] = 0 if founder is None else founder
        options = {
            "popsize": self.settings.population,
            "CMA_diagonal": length > FULL_COVARIANCE,
            # Every draw must come from our stream. These would use NumPy's global one.
            "CMA_mirrors": 0,
            "AdaptSigma": cma.sigma_adaptation.CMAAdaptSigmaCSA,
            "seed": np.nan,
            "randn": lambda *shape: self._random.standard_normal(shape),
            "verbose": -9,
        }
        self._strategy = cma.CMAEvolutionStrategy(mean, self.settings.sigma, options)

    def _genomes(self, vectors: Any) -> Population:
        own = np.array(vectors)[:, : self.side.encoding.length]
        return own.clip(-LARGEST_WEIGHT, LARGEST_WEIGHT)

    def _draw(self) -> None:
        self._random = self.random(self._told)
        self._asked = self._strategy.ask()

    def ask(self, generation: int, lineage: Lineage) -> Population:
        # Threads would only spin on matrices this small, and their number changes the rounding.
        with warnings.catch_warnings(action="ignore"), threadpool_limits(1, "blas"):
            if self._strategy is None:
                self._start()
                self._draw()
            for fitness in lineage.past_fitness[self._told : generation]:
                last, self._told = self._genomes(self._asked), self._told + 1
                if self._told == generation and not np.array_equal(last, lineage.population):
                    raise InputError(
                        "CMA-ES does not retrace its steps here, so the processor or the version "
                        "of `cma` or NumPy has changed. Evolve into a new --out, with "
                        "evolution.start_from set to this champion.json"
                    )
                self._strategy.tell(self._asked, (-fitness).tolist())
                self._draw()
        return self._genomes(self._asked)

    def finalists(self, lineage: Lineage) -> Population:
        """Return the mean of the distribution too, which under noise beats most of its samples."""
        self.ask(len(lineage.past_fitness), lineage)
        return np.vstack([self._genomes([self._strategy.mean]), super().finalists(lineage)])


SEARCHES = {"ga": GeneticSearch, "cma": CmaSearch}
