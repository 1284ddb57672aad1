"""The canonical genetic algorithm on arrays of bits. A genome is one row of bytes."""

from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

from animarium.scenario.evolution import EvolutionSettings

Population = NDArray[np.uint8]
Fitness = NDArray[np.float64]


def first_population(
    settings: EvolutionSettings, length: int, founder: bytes | None, random: np.random.Generator
) -> Population:
    """Random genomes of `length` bytes, or else the founder and mutants of it."""
    if founder is None:
        return random.integers(0, 256, (settings.population, length), np.uint8)
    population = np.tile(np.frombuffer(founder, np.uint8), (settings.population, 1))
    mutate(population[1:], settings.mutation, random)
    return population


def ranking(fitness: Fitness) -> NDArray[np.intp]:
    """Indices, best first; ties keep their order."""
    return np.argsort(-fitness, kind="stable")


def breed(
    settings: EvolutionSettings,
    population: Population,
    fitness: Fitness,
    chromosomes: Sequence[int],
    random: np.random.Generator,
) -> Population:
    """The next generation. `chromosomes` holds the length of each, in bytes."""
    children = len(population) - settings.elites
    pairs = -(-children // 2)
    mothers, fathers = population[roulette(fitness, 2 * pairs, random).reshape(2, pairs)]
    start = 0
    for length in chromosomes:
        part = slice(start, start := start + length)
        cross(mothers[:, part], fathers[:, part], settings.crossover, random)
    offspring = np.concatenate([mothers, fathers])[:children]
    mutate(offspring, settings.mutation, random)
    return np.concatenate([population[ranking(fitness)[: settings.elites]], offspring])


def roulette(fitness: Fitness, count: int, random: np.random.Generator) -> NDArray[np.int64]:
    """Draw in proportion to fitness, counted from the worst if any is negative."""
    shares = fitness - min(fitness.min(), 0)
    return random.choice(len(shares), count, p=shares / shares.sum() if shares.any() else None)


def cross(
    first: Population, second: Population, chance: float, random: np.random.Generator
) -> None:
    """Swap, in place, what follows one point of each pair. The point may fall inside a gene."""
    pairs, length = first.shape
    points = np.where(
        random.random(pairs) < chance, random.integers(1, 8 * length, pairs), 8 * length
    )
    kept_bits = np.clip(points[:, None] - 8 * np.arange(length), 0, 8)
    difference = (first ^ second) & (0xFF >> kept_bits).astype(np.uint8)
    first ^= difference
    second ^= difference


def mutate(population: Population, chance: float, random: np.random.Generator) -> None:
    """Flip each bit, in place, with this chance."""
    bits = 8 * population.size
    flipped = random.choice(bits, random.binomial(bits, chance), replace=False, shuffle=False)
    rows, columns = np.divmod(flipped // 8, population.shape[1])
    np.bitwise_xor.at(population, (rows, columns), (0x80 >> flipped % 8).astype(np.uint8))
