"""The grid sorts cells into square bins, row by row, so that neighbours lie in memory order."""

import math
from typing import NamedTuple

import numpy as np

from animarium.core.compiled import compiled
from animarium.creatures.cells.arrays import (
    MAX_RADIUS,
    TOP,
    Cells,
    Integers,
    Parameters,
    Singles,
    X,
    Y,
)
from animarium.creatures.cells.book import MAX_BONDS

BIN = 2 * MAX_RADIUS
BORDER = 1
"""This many empty bins surround the field, so that no occupied bin lacks a neighbour."""


class Grid(NamedTuple):
    """A grid holds the bins and forces, which are rebuilt at each step and so never saved."""

    columns: int
    rows: int
    starts: Integers
    """This holds the index in `slots` at which each bin starts, and then the number of cells."""
    slots: Integers
    places: Singles
    bins: Integers
    """`places` and `bins` hold each cell's place and bin, in the order of `slots`."""
    bin_of_slot: Integers
    forces: Singles
    upkeep_shares: Singles
    """A cell spends this share of its energy in this step, indexed by its number of bonds."""


def make_grid(params: Parameters, slots: int) -> Grid:
    columns, rows = (
        math.ceil(2 * half / BIN) + 2 * BORDER for half in (params.half_x, params.half_y)
    )
    order, bins, bin_of_slot = (np.zeros(slots, np.int32) for _ in range(3))
    places, forces = np.zeros((slots, 4), np.float32), np.zeros((slots, 3), np.float32)
    return Grid(
        columns,
        rows,
        np.zeros(columns * rows + 2, np.int32),
        order,
        places,
        bins,
        bin_of_slot,
        forces,
        np.zeros(MAX_BONDS + 1, np.float32),
    )


@compiled
def _line(coordinate: float, half: float, count: int) -> int:
    return min(max(int((coordinate + half) * (1 / BIN)) + BORDER, BORDER), count - 1 - BORDER)


@compiled
def column_of(grid: Grid, params: Parameters, x: float) -> int:
    return _line(x, params.half_x, grid.columns)


@compiled
def row_of(grid: Grid, params: Parameters, y: float) -> int:
    return _line(y, params.half_y, grid.rows)


@compiled
def stretch(
    grid: Grid, params: Parameters, row: int, low_x: float, high_x: float
) -> tuple[int, int]:
    """Return the range of `slots` that lies in one row of bins, between two values of x."""
    first = row * grid.columns
    return grid.starts[first + column_of(grid, params, low_x)], grid.starts[
        first + column_of(grid, params, high_x) + 1
    ]


@compiled
def sort(cells: Cells, params: Parameters, grid: Grid) -> None:
    starts, place = grid.starts, cells.place
    starts[:] = 0
    for cell in range(cells.counts[TOP]):
        if cells.alive[cell]:
            own = row_of(grid, params, place[cell, Y]) * grid.columns + column_of(
                grid, params, place[cell, X]
            )
            grid.bin_of_slot[cell] = own
            starts[own + 2] += 1
    total = 0
    for index in range(len(starts)):
        total += starts[index]
        starts[index] = total
    for cell in range(cells.counts[TOP]):
        if cells.alive[cell]:
            own = grid.bin_of_slot[cell]
            index = starts[own + 1]
            starts[own + 1], grid.slots[index], grid.bins[index] = index + 1, cell, own
            for column in range(4):
                grid.places[index, column] = place[cell, column]
