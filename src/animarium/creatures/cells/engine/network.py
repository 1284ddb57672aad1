"""Each cell has a neural network with one hidden layer of eight, which fills one SIMD vector."""

import numpy as np
from numpy.typing import NDArray

from animarium.core.compiled import inlined, simd, unsigned
from animarium.creatures.cells.arrays import (
    BIAS,
    LIGHT,
    OUTPUT_WEIGHTS,
    PORTS,
    READ,
    TOUCH,
    Cells,
    Singles,
)
from animarium.creatures.cells.book import HIDDEN
from animarium.creatures.cells.engine.grid import BUSY, NOW_BUSY, Grid, flags_of, indices

WEIGHT_UNIT = 1 / 256
AHEAD, LINE = 3, 32
"""Weights are fetched this many cells ahead. A cache line holds the second number of them."""
SATURATED = 4.97
"""The rational approximation of tanh reaches 1 at this input."""


@inlined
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


@inlined
def _weighted(inputs: Singles, weights: NDArray[np.int16], first: int, end: int) -> simd.Lanes:
    total = simd.spread(0)
    for port in range(first, end):
        total += simd.spread(inputs[port]) * simd.load_shorts(weights, port * HIDDEN)
    return total


@inlined
def _output(weights: NDArray[np.int16], hidden: simd.Lanes, first: int) -> simd.Lanes:
    total = simd.spread(0)
    for neuron in range(HIDDEN):
        row = simd.load_shorts(weights, OUTPUT_WEIGHTS + neuron * PORTS + first)
        total += simd.spread(simd.lane(hidden, neuron)) * row
    return _activate(total)


@inlined
def _run(cells: Cells, cell: int) -> None:
    """Run one network. A cell without bonds skips the inputs and outputs that belong to bonds."""
    weights, inputs, outputs = cells.weights[cell], cells.inputs[cell], cells.outputs[cell]
    total = _weighted(inputs, weights, LIGHT, BIAS + 1)
    if cells.degree[cell]:
        # In two halves, so that neither waits for the other's additions.
        half = _weighted(inputs, weights, 0, LIGHT // 2)
        total += half + _weighted(inputs, weights, LIGHT // 2, LIGHT)
    hidden = _activate(total)
    for first in range(0, PORTS, simd.WIDTH):
        needed = cells.degree[cell] or first + simd.WIDTH > READ
        simd.store(outputs, first, _output(weights, hidden, first) if needed else simd.spread(0))


@inlined
def think(cells: Cells, grid: Grid, strip: int) -> None:
    """Run each network whose inputs have changed. Light and touch last for one step."""
    start, end = indices(grid, strip)
    due, count, size = grid.due[strip], 0, cells.weights.shape[1]
    for index in range(unsigned(start), unsigned(end)):
        flags = grid.flags[index]
        grid.flags[index] = flags & (BUSY - 1) | BUSY * (flags >= NOW_BUSY)
        due[unsigned(count)] = index
        count += grid.settled[index] != 1 + grid.touched[index]
    for turn in range(count):
        coming = grid.slots[due[min(turn + AHEAD, count - 1)]]
        for line in range(0, size + LINE - 1, LINE):
            simd.prefetch(cells.weights, coming * size + line)
        for port in (0, PORTS - 1):
            simd.prefetch(cells.inputs, coming * PORTS + port)
            simd.prefetch(cells.outputs, coming * PORTS + port)
        index = unsigned(due[turn])
        cell, touch = unsigned(grid.slots[index]), grid.touched[index]
        cells.inputs[cell, TOUCH], grid.settled[index] = touch, 1 + touch
        _run(cells, cell)
        grid.flags[index], cells.inputs[cell, TOUCH] = flags_of(cells.outputs, cell), 0
        for port in range(LIGHT, TOUCH):
            if cells.inputs[cell, port]:
                cells.inputs[cell, port] = grid.settled[index] = 0
    for index in range(unsigned(start), unsigned(end)):
        grid.touched[index] = 0
