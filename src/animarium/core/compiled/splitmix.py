"""These functions draw random numbers inside compiled code, by SplitMix64."""

import math

import numpy as np
from numpy.typing import NDArray

from animarium.core.compiled import compiled, inlined


@compiled
def uniform(state: NDArray[np.uint64]) -> float:
    """Return a number within ±1. Unlike NumPy's, this generator can be seeded in compiled code."""
    state[0] += np.uint64(0x9E3779B97F4A7C15)
    word = state[0]
    word = (word ^ (word >> np.uint64(30))) * np.uint64(0xBF58476D1CE4E5B9)
    word = (word ^ (word >> np.uint64(27))) * np.uint64(0x94D049BB133111EB)
    return float((word ^ (word >> np.uint64(31))) >> np.uint64(11)) / 2.0**52 - 1


@compiled
def chance(state: NDArray[np.uint64]) -> float:
    """Return a number from 0 up to 1."""
    return (uniform(state) + 1) / 2


@inlined
def below(state: NDArray[np.uint64], count: int) -> int:
    return int(chance(state) * count)


@compiled
def normal_pair(state: NDArray[np.uint64]) -> tuple[float, float]:
    """Return two independent standard normal numbers, by Marsaglia's polar method."""
    while True:
        x, y = uniform(state), uniform(state)
        square = x * x + y * y
        if 0 < square < 1:
            scale = math.sqrt(-2 * math.log(square) / square)
            return x * scale, y * scale
