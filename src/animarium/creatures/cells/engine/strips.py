"""A field is cut into strips, each of which counts and draws random numbers by itself."""

import numpy as np

from animarium.core.compiled import inlined
from animarium.core.compiled.sharing import divide
from animarium.core.compiled.splitmix import below
from animarium.creatures.cells.arrays import BIRTHS, LIVING, Cells
from animarium.creatures.cells.engine.grid import END, START, STRIPS, Grid, count_strips

_LINE = 64
"""A strip starts at a multiple of this, so that two never share a vector or a line of flags."""


@inlined
def cut(cells: Cells, grid: Grid) -> int:
    """Divide the living cells evenly, and return the number of strips."""
    living = cells.counts[LIVING]
    strips = count_strips(living)
    for strip in range(strips):
        grid.strips[strip, STRIPS] = strips
        grid.strips[strip, START] = living * strip // strips // _LINE * _LINE
        grid.strips[strip, END] = living * (strip + 1) // strips // _LINE * _LINE
    grid.strips[strips - 1, END] = living
    divide(grid.board, strips)
    return strips


@inlined
def deal_seeds(cells: Cells, grid: Grid, strips: int) -> None:
    """Seed each strip from the field's generator, which the first strip then carries on."""
    for strip in range(1, strips):
        grid.randoms[strip, 0] = np.uint64(below(cells.random, 2**52))
    grid.randoms[0, 0] = cells.random[0]


@inlined
def join_totals(cells: Cells, grid: Grid, strips: int) -> None:
    """Add the strips' events and flows to the field's, always in the same order."""
    cells.random[0] = grid.randoms[0, 0]
    for strip in range(strips):
        for event in range(BIRTHS, len(cells.counts)):
            cells.counts[event] += grid.counts[strip, event]
            grid.counts[strip, event] = 0
        for flow in range(len(cells.ledger)):
            cells.ledger[flow] += grid.ledgers[strip, flow]
            grid.ledgers[strip, flow] = 0
