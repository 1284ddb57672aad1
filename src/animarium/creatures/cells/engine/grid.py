"""For a round of steps, a grid holds the cells in order of place, with their neighbours and bonds.

A cell's *index* is its position in that order, and its *slot* is its row in the field's arrays.
A *strip* is a run of indices, so a band across the field, on which one thread works at a time.
"""

import math
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from animarium.core.compiled import inlined, simd
from animarium.core.compiled.sharing import ROW, Board, make_board
from animarium.creatures.cells.arrays import (
    EAT,
    EMIT,
    FUSE,
    MAX_RADIUS,
    READ,
    THRESHOLD,
    Integers,
    Parameters,
    Singles,
)
from animarium.creatures.cells.book import MAX_BONDS

SKIN = 0.06
"""Cells with a gap of under this many metres are neighbours. Others cannot touch in that round."""
BIN = 2 * MAX_RADIUS + SKIN
BORDER = 1
"""This many empty bins surround the field, so that no occupied bin lacks a neighbour."""
PAIRS_PER_SLOT = 32
"""This leaves room for the smallest cells, packed solid."""
AHEAD = 6
"""A loop asks for the rows of the cell this many turns ahead, which may have left the cache."""

VELOCITY, FORCE, RESPONSE, MOBILE, GROUND, SLOPE, MOTION = 4, 7, 10, 11, 12, 13, 15
"""These rows of `motion` follow x, y, z and the radius. Under a cell the ground is a plane."""
STRIP_CELLS, MAX_STRIPS = 1500, 64
"""A strip has at least this many cells, since one thread does all that crosses between strips."""
WITHIN, ACROSS = range(2)
"""A pair or a bond is listed under the strip of its first cell, on one of these two sides."""
START, END, PAIRS, BONDS, PHOTONS, STRAYS, WAITERS, STRIPS = 0, 1, 2, 4, 6, 7, 8, 9
"""These index `strips`: the indices that one holds, the lengths of its lists, and their number.

Pairs and bonds have a length for each side.
"""
GREEDY, GLOWING, READING, BUSY, NOW_BUSY = 1, 2, 4, 8, 16
"""These `flags` mark a cell that eats or fuses, glows, reads, or has work for its bonds.

The last is so once its outputs are new, and for as long as sending them changes something.
"""
FIRST, SECOND, SOCKET, ITS = range(4)
"""A bond is two indices, and the socket of each."""
NEAR = 4
"""A sunbeam is the x and y at which it lands, its slants along them, and an index near there."""


class Grid(NamedTuple):
    """A grid follows from a field's arrays, so it is never saved."""

    columns: int
    rows: int
    starts: Integers
    """This holds the index at which each square bin starts, and then the number of cells."""
    slots: Integers
    bins: Integers
    motion: Singles
    flags: NDArray[np.uint8]
    touched: NDArray[np.uint8]
    settled: NDArray[np.uint8]
    energy: NDArray[np.float64]
    """These seven are by index. By slot, threads would write to the same cache lines."""
    due: Integers
    """Here each strip has room for a list of its cells or its sunbeams."""
    index_of: Integers
    pairs: NDArray[np.uint32]
    chosen: NDArray[np.uint32]
    """Here is room to list the pairs that touch, or the bonds that are busy."""
    bonds: Integers
    lengths: Singles
    """This is each bond's natural length.

    In these four, a strip's list starts at its first index, times the room for each cell.
    """
    photons: NDArray[np.float64]
    """The first strip lists the sunbeams of each step."""
    strays: Integers
    """For each strip, these are the photons that struck a cell of another: its index and theirs."""
    strips: NDArray[np.int64]
    counts: NDArray[np.int64]
    ledgers: NDArray[np.float64]
    randoms: NDArray[np.uint64]
    """Each strip has its own of these, which are joined with the field's after every step."""
    tallest: Singles
    """In each strip, no cell reached higher than this above the ground when the round began."""
    board: Board
    upkeep_shares: NDArray[np.float64]
    """A cell spends this share of its energy in this step, indexed by its number of bonds."""


@inlined
def count_strips(living: int) -> int:
    """Return the number of strips. It follows from the cells alone, so threads change nothing."""
    strips = 1
    while 2 * strips * STRIP_CELLS <= living and strips < MAX_STRIPS:
        strips *= 2
    return strips


def make_grid(params: Parameters, slots: int) -> Grid:
    columns, rows = (
        math.ceil(2 * half / BIN) + 2 * BORDER for half in (params.half_x, params.half_y)
    )
    # An odd number of cache lines keeps the rows from competing for one place in the cache.
    length = 16 * ((slots // 16 + 2) | 1)
    strips, photons = count_strips(slots), int(params.photons) + 1
    return Grid(
        columns=columns,
        rows=rows,
        starts=np.zeros(columns * rows + 2, np.int32),
        slots=np.zeros(slots, np.int32),
        bins=np.zeros(slots, np.int32),
        motion=simd.aligned_zeros((MOTION, length)),
        flags=np.zeros(slots, np.uint8),
        touched=np.zeros(slots, np.uint8),
        settled=np.zeros(slots, np.uint8),
        energy=np.zeros(slots),
        due=np.zeros((strips, max(slots, photons) + 1), np.int32),
        index_of=np.zeros(slots, np.int32),
        pairs=np.zeros((2, PAIRS_PER_SLOT * slots, 2), np.uint32),
        chosen=np.zeros(PAIRS_PER_SLOT * slots, np.uint32),
        bonds=np.zeros((2, MAX_BONDS * slots, ITS + 1), np.int32),
        lengths=np.zeros((2, MAX_BONDS * slots), np.float32),
        photons=np.zeros((photons, NEAR + 1)),
        strays=np.zeros((strips, photons + slots, 2), np.int32),
        strips=np.zeros((strips, ROW), np.int64),
        counts=np.zeros((strips, ROW), np.int64),
        ledgers=np.zeros((strips, ROW)),
        randoms=np.zeros((strips, ROW), np.uint64),
        tallest=np.zeros(strips, np.float32),
        board=make_board(strips),
        upkeep_shares=np.zeros(MAX_BONDS + 1),
    )


@inlined
def indices(grid: Grid, strip: int) -> tuple[int, int]:
    """Return the first index of a strip, and the one after its last."""
    return grid.strips[strip, START], grid.strips[strip, END]


@inlined
def listed(grid: Grid, strip: int, kind: int, side: int) -> tuple[int, int]:
    """Return where a strip's PAIRS or BONDS on one side start, and where they end."""
    first = grid.strips[strip, START] * (PAIRS_PER_SLOT if kind == PAIRS else MAX_BONDS)
    return first, first + grid.strips[strip, kind + side]


@inlined
def line_of(coordinate: float, half: float, count: int) -> int:
    """Return the row or column of bins that holds a coordinate."""
    return min(max(int((coordinate + half) * (1 / BIN)) + BORDER, BORDER), count - 1 - BORDER)


@inlined
def lanes(motion: Singles, row: int, index: int) -> simd.Lanes:
    """Return one row of `motion` for the cells from an index on."""
    return simd.load(motion, row * motion.shape[1] + index)


@inlined
def ground_at(params: Parameters, x: float, y: float) -> tuple[float, float, float]:
    """Return the ground's height at a point, and its slopes along x and y."""
    ground = params.ground
    per_x = (ground.shape[0] - 1) / (2 * params.half_x)
    per_y = (ground.shape[1] - 1) / (2 * params.half_y)
    u, v = (x + params.half_x) * per_x, (y + params.half_y) * per_y
    i, j = min(max(int(u), 0), ground.shape[0] - 2), min(max(int(v), 0), ground.shape[1] - 2)
    u, v, corner = u - i, v - j, ground[i, j]
    along_x, along_y = ground[i + 1, j] - corner, ground[i, j + 1] - corner
    twist = ground[i + 1, j + 1] - corner - along_x - along_y
    height = corner + along_x * u + (along_y + twist * u) * v
    return height, (along_x + twist * v) * per_x, (along_y + twist * u) * per_y


@inlined
def flags_of(outputs: Singles, cell: int) -> int:
    greedy = (outputs[cell, EAT] > 0) | (outputs[cell, FUSE] > THRESHOLD)
    glowing, reading = outputs[cell, EMIT] > THRESHOLD, outputs[cell, READ] >= 0
    return int(BUSY + GREEDY * greedy + GLOWING * glowing + READING * reading)
