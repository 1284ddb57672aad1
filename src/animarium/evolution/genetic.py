"""This is the canonical genetic algorithm, on rows of bytes or of real numbers."""

from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

from animarium.evolution.encodings.base import Encoding, Genome, Population
from animarium.scenario.evolution import EvolutionSettings

Fitness = NDArray[np.float64]
BITS_PER_REAL = 32
"""For the chance of a mutation, a real number counts as this many bits."""


def first_population(
    settings: EvolutionSettings,
    encoding: Encoding,
    founder: Genome | None,
    random: np.random.Generator,
) -> Population:
    """Return random genomes, or else the founder and mutants of it."""
    shape = settings.population, encoding.length
    if founder is None and encoding.real:
        return random.normal(0, settings.sigma, shape)
    if founder is None:
        return random.integers(0, 256, shape, np.uint8)
    population = np.tile(founder, (settings.population, 1))
    mutate(population[1:], settings, random)
    return population


def ranking(fitness: Fitness) -> NDArray[np.intp]:
    """Return the indices, best first. Ties keep their order."""
    return np.argsort(-fitness, kind="stable")


def breed(
    settings: EvolutionSettings,
    population: Population,
    fitness: Fitness,
    chromosomes: Sequence[int],
    random: np.random.Generator,
) -> Population:
    """Return the next generation. `chromosomes` holds the length of each."""
    children = len(population) - settings.elites
    pairs = -(-children // 2)
    mothers, fathers = population[roulette(fitness, 2 * pairs, random).reshape(2, pairs)]
    start = 0
    for length in chromosomes:
        part = slice(start, start := start + length)
        cross(mothers[:, part], fathers[:, part], settings.crossover, random)
    offspring = np.concatenate([mothers, fathers])[:children]
    mutate(offspring, settings, random)
    return np.concatenate([population[ranking(fitness)[: settings.elites]], offspring])


def roulette(fitness: Fitness, count: int, random: np.random.Generator) -> NDArray[np.int64]:
    """Draw in proportion to fitness, counted from the worst if any is negative."""
    shares = fitness - min(fitness.min(), 0)
    return random.choice(len(shares), count, p=shares / shares.sum() if shares.any() else None)


def cross(
    first: Population, second: Population, chance: float, random: np.random.Generator
) -> None:
    """Swap, in place, what follows one point of each pair. The point may fall inside a gene."""
    (pairs, length), real = first.shape, first.dtype != np.uint8
    end = length if real else 8 * length
    points = np.where(random.random(pairs) < chance, random.integers(1, max(end, 2), pairs), end)
    if real:
        tail = np.arange(length) >= points[:, None]
        first[tail], second[tail] = second[tail], first[tail]
        return
    kept_bits = np.clip(points[:, None] - 8 * np.arange(length), 0, 8)
    difference = (first ^ second) & (0xFF >> kept_bits).astype(np.uint8)
    first ^= difference
    second ^= difference


def mutate(
    population: Population, settings: EvolutionSettings, random: np.random.Generator
) -> None:
    """Flip some bits, or add normal noise to some real numbers, in place."""
    bits, chance = 8 * population.size, settings.mutation
    if population.dtype != np.uint8:
        hit = random.random(population.shape) >= (1 - chance) ** BITS_PER_REAL
        population[hit] += random.normal(0, settings.mutation_sigma, np.count_nonzero(hit))
        return
    flipped = random.choice(bits, random.binomial(bits, chance), replace=False, shuffle=False)
    rows, columns = np.divmod(flipped // 8, population.shape[1])
    np.bitwise_xor.at(population, (rows, columns), (0x80 >> flipped % 8).astype(np.uint8))
