"""These compiled pieces are shared by the networks."""

import math

from animarium.core.compiled import compiled
from animarium.core.kernels.base import Array


@compiled
def logistic(x: float) -> float:
    return 1 / (1 + math.exp(-x))


@compiled
def add_weighted(values: Array, weights: Array, at: int, totals: Array) -> int:
    """Add what each value sends to each total, by weights from `at` on, and return their end."""
    width = len(totals)
    for source in range(len(values)):
        value = values[source]
        if value:
            for target in range(width):
                totals[target] += value * weights[at + source * width + target]
    return at + len(values) * width
