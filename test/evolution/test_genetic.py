import numpy as np
import pytest

from animarium.evolution import genetic
from animarium.scenario.evolution import EvolutionSettings


@pytest.fixture
def random():
    return np.random.default_rng(0)


def test_mutation_flips_every_bit_equally_often(random):
    population = np.zeros((4000, 8), np.uint8)
    genetic.mutate(population[1:], EvolutionSettings(mutation=0.1), random)
    assert not population[0].any()
    assert np.unpackbits(population, axis=1).mean(axis=0) == pytest.approx([0.1] * 64, abs=0.02)


def test_crossover_swaps_what_follows_one_bit(random):
    zeros, ones = np.zeros((2000, 3), np.uint8), np.full((2000, 3), 255, np.uint8)
    genetic.cross(zeros, ones, 0.6, random)
    bits = np.unpackbits(zeros, axis=1).astype(int)
    assert (zeros ^ ones == 255).all()
    assert (np.diff(bits, axis=1) >= 0).all()
    assert set(bits.sum(axis=1)) == set(range(24))
    assert bits.any(axis=1).mean() == pytest.approx(0.6, abs=0.04)


@pytest.mark.parametrize(
    ("fitness", "shares"),
    [([0, 1, 3], [0, 0.25, 0.75]), ([-2, -1, 1], [0, 0.25, 0.75]), ([0, 0, 0], [1 / 3] * 3)],
)
def test_roulette_draws_in_proportion(random, fitness, shares):
    drawn = genetic.roulette(np.array(fitness, float), 10_000, random)
    assert np.bincount(drawn, minlength=3) / 10_000 == pytest.approx(shares, abs=0.02)


def test_elites_survive_and_the_algorithm_climbs(random):
    settings = EvolutionSettings(population=31, elites=2, mutation=0.01)
    population, best = random.integers(0, 256, (31, 8), np.uint8), []
    for _ in range(150):
        ones = np.unpackbits(population, axis=1).sum(axis=1).astype(float)
        best.append(ones.max())
        population = genetic.breed(settings, population, ones, (3, 5), random)
    assert population.shape == (31, 8)
    assert best == sorted(best)
    assert best[-1] >= 60 > best[0]


def test_real_numbers_cross_whole_and_mutate_by_normal_noise(random):
    zeros, ones = np.zeros((2000, 4)), np.ones((2000, 4))
    genetic.cross(zeros, ones, 1, random)
    assert (zeros + ones == 1).all() and set(zeros.sum(axis=1)) == {1, 2, 3}
    genetic.mutate(mutants := np.zeros((5000, 8)), EvolutionSettings(mutation_sigma=0.3), random)
    assert np.mean(mutants != 0) == pytest.approx(1 - 0.994**32, abs=0.01)
    assert mutants[mutants != 0].std() == pytest.approx(0.3, abs=0.01)
