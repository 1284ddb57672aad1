"""These compiled pieces are shared by the networks."""

import math

import numpy as np

from animarium.core.compiled import compiled
from animarium.core.kernels.base import Array

NARROW = 12


@compiled
def logistic(x: float) -> float:
    return 1 / (1 + math.exp(-x))


@compiled
def add_weighted(values: Array, weights: Array, at: int, totals: Array) -> int:
    """Add what each value sends to each total, by weights from `at` on, and return their end."""
    width = len(totals)
    # A narrow layer is summed in registers, and a wide one in vectors. The order is the same.
    for target in range(width * (width <= NARROW)):
        total = totals[target]
        for source in range(len(values)):
            total += values[source] * weights[np.uintp(at + source * width + target)]
        totals[target] = total
    for source in range(len(values) * (width > NARROW)):
        value, row = values[source], weights[at + source * width :]
        for target in range(width):
            totals[target] += value * row[target]
    return at + len(values) * width
