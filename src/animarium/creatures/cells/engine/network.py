"""Each cell has a neural network with one hidden layer of eight, which fills one SIMD vector."""

import numpy as np
from numpy.typing import NDArray

from animarium.core.compiled import compiled, simd
from animarium.creatures.cells.arrays import (
    BIAS,
    LIGHT,
    OUTPUT_WEIGHTS,
    PORTS,
    READ,
    TOP,
    TOUCH,
    Cells,
    Singles,
)
from animarium.creatures.cells.book import HIDDEN

WEIGHT_UNIT = 1 / 256
SATURATED = 4.97
"""The rational approximation of tanh reaches 1 at this input."""


@compiled
def _activate(total: simd.Lanes) -> simd.Lanes:
    """Return tanh to 1e-4 by Lambert's fraction, since the library's would not vectorise."""
    x = simd.smaller(total * simd.spread(WEIGHT_UNIT), simd.spread(SATURATED))
    x = simd.larger(x, simd.spread(-SATURATED))
    square, first = x * x, simd.spread(135135)
    above = ((square + simd.spread(378)) * square + simd.spread(17325)) * square + first
    below = (
        (simd.spread(28) * square + simd.spread(3150)) * square + simd.spread(62370)
    ) * square + first
    return x * above / below


@compiled
def _weighted(inputs: Singles, weights: NDArray[np.int16], first: int, end: int) -> simd.Lanes:
    total = simd.spread(0)
    for port in range(first, end):
        total += simd.spread(inputs[port]) * simd.load_shorts(weights, port * HIDDEN)
    return total


@compiled
def _output(weights: NDArray[np.int16], hidden: simd.Lanes, first: int) -> simd.Lanes:
    total = simd.spread(0)
    for neuron in range(HIDDEN):
        row = simd.load_shorts(weights, OUTPUT_WEIGHTS + neuron * PORTS + first)
        total += simd.spread(simd.lane(hidden, neuron)) * row
    return _activate(total)


@compiled
def think(cells: Cells) -> None:
    """Run each cell's network, then clear its light and touch inputs, which last for one step.

    A cell without bonds skips the inputs and outputs that belong to bonds.
    """
    for cell in range(cells.counts[TOP]):
        if not cells.alive[cell]:
            continue
        weights, inputs, outputs = cells.weights[cell], cells.inputs[cell], cells.outputs[cell]
        total = _weighted(inputs, weights, LIGHT, BIAS + 1)
        if cells.degree[cell]:
            # In two halves, so that neither waits for the other's additions.
            total += _weighted(inputs, weights, 0, LIGHT // 2) + _weighted(
                inputs, weights, LIGHT // 2, LIGHT
            )
        hidden = _activate(total)
        for first in range(0, PORTS, simd.WIDTH):
            needed = cells.degree[cell] or first + simd.WIDTH > READ
            simd.store(
                outputs, first, _output(weights, hidden, first) if needed else simd.spread(0)
            )
        for port in range(LIGHT, TOUCH + 1):
            inputs[port] = 0
