"""For a round of steps, cells are sorted by place, and their neighbours and bonds are listed.

A cell's *index* is its position in that order, and its *slot* is its row in the field's arrays.
"""

import math
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from animarium.core.compiled import inlined, simd, unsigned
from animarium.creatures.cells.arrays import (
    EAT,
    EMIT,
    FUSE,
    LIVING,
    MASS,
    MAX_RADIUS,
    RADIUS,
    READ,
    STEP_SECONDS,
    THRESHOLD,
    TOP,
    Cells,
    Integers,
    Parameters,
    Singles,
    X,
    Y,
    Z,
)
from animarium.creatures.cells.book import MAX_BONDS

SKIN = 0.06
"""Cells with a gap of under this many metres are neighbours. Others cannot touch in that round."""
BIN = 2 * MAX_RADIUS + SKIN
BORDER = 1
"""This many empty bins surround the field, so that no occupied bin lacks a neighbour."""
PAIRS_PER_SLOT = 32
"""This leaves room for the smallest cells, packed solid."""

VELOCITY, FORCE, RESPONSE, MOBILE, GROUND, SLOPE, MOTION = 4, 7, 10, 11, 12, 13, 15
"""These rows of `motion` follow x, y, z and the radius. Under a cell the ground is a plane."""
PAIRS, BONDS = range(2)
"""These index `sizes`."""
GREEDY, GLOWING, READING, BUSY, NOW_BUSY = 1, 2, 4, 8, 16
"""These `flags` mark a cell that eats or fuses, glows, reads, or has work for its bonds.

The last is so once its outputs are new, and for as long as sending them changes something.
"""
FIRST, SECOND, SOCKET, ITS = range(4)
"""A bond is two indices, and the socket of each."""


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
    """These five are by index."""
    due: Integers
    """Here is room for a list of indices."""
    index_of: Integers
    pairs: NDArray[np.uint32]
    touching: NDArray[np.uint32]
    """Here is room to list the pairs that touch."""
    bonds: Integers
    sizes: NDArray[np.int64]
    tallest: Singles
    """No cell reached higher than this above the ground when the round began."""
    upkeep_shares: NDArray[np.float64]
    """A cell spends this share of its energy in this step, indexed by its number of bonds."""


def make_grid(params: Parameters, slots: int) -> Grid:
    columns, rows = (
        math.ceil(2 * half / BIN) + 2 * BORDER for half in (params.half_x, params.half_y)
    )
    # An odd number of cache lines keeps the rows from competing for one place in the cache.
    length = 16 * ((slots // 16 + 2) | 1)
    return Grid(
        columns=columns,
        rows=rows,
        starts=np.zeros(columns * rows + 2, np.int32),
        slots=np.zeros(slots, np.int32),
        bins=np.zeros(slots, np.int32),
        motion=simd.aligned_zeros((MOTION, length)),
        flags=np.zeros(slots, np.uint8),
        touched=np.zeros(slots, np.uint8),
        due=np.zeros(slots + 1, np.int32),
        index_of=np.zeros(slots, np.int32),
        pairs=np.zeros((PAIRS_PER_SLOT * slots, 2), np.uint32),
        touching=np.zeros(PAIRS_PER_SLOT * slots, np.uint32),
        bonds=np.zeros((MAX_BONDS * slots // 2, ITS + 1), np.int32),
        sizes=np.zeros(BONDS + 1, np.int64),
        tallest=np.zeros(1, np.float32),
        upkeep_shares=np.zeros(MAX_BONDS + 1),
    )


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


@inlined
def _sort(cells: Cells, params: Parameters, grid: Grid) -> None:
    starts, anchor = grid.starts, cells.anchor
    for index in range(len(starts)):
        starts[index] = 0
    for cell in range(cells.counts[TOP]):
        if cells.alive[cell]:
            own = line_of(anchor[cell, Y], params.half_y, grid.rows) * grid.columns
            own += line_of(anchor[cell, X], params.half_x, grid.columns)
            grid.index_of[cell] = own
            starts[own + 2] += 1
    total = 0
    for index in range(len(starts)):
        total += starts[index]
        starts[index] = total
    for cell in range(cells.counts[TOP]):
        if cells.alive[cell]:
            own = grid.index_of[cell]
            index = starts[own + 1]
            starts[own + 1], grid.slots[index], grid.bins[index] = index + 1, cell, own
            grid.index_of[cell] = index


@inlined
def _list_pairs(grid: Grid, living: int) -> None:
    """List each pair once, searching a cell's bin, the next, and three in the next row."""
    motion, starts, count = grid.motion, grid.starts, 0
    for index in range(living):
        own = grid.bins[index]
        x, y = simd.spread(motion[X, index]), simd.spread(motion[Y, index])
        z, size = simd.spread(motion[Z, index]), simd.spread(motion[RADIUS, index] + SKIN)
        for row in range(2):
            end = starts[own + row * grid.columns + 2]
            for first in range(
                starts[own + grid.columns - 1] if row else index + 1, end, simd.WIDTH
            ):
                dx, dy = lanes(motion, X, first) - x, lanes(motion, Y, first) - y
                dz, reach = lanes(motion, Z, first) - z, lanes(motion, RADIUS, first) + size
                near = simd.at_most(dx * dx + dy * dy + dz * dz, reach * reach)
                near &= (1 << min(end - first, simd.WIDTH)) - 1
                while near and count < len(grid.pairs):
                    grid.pairs[count, 0], grid.pairs[count, 1] = (
                        index,
                        first + simd.first_lane(near),
                    )
                    near, count = near & (near - 1), count + 1
    grid.sizes[PAIRS] = count


@inlined
def _list_bonds(cells: Cells, grid: Grid) -> None:
    bonds, count = grid.bonds, 0
    for cell in range(cells.counts[TOP]):
        for socket in range(MAX_BONDS if cells.degree[cell] else 0):
            other = cells.partners[cell, socket]
            if other > cell:
                bonds[count, FIRST], bonds[count, SECOND] = (
                    grid.index_of[cell],
                    grid.index_of[other],
                )
                bonds[count, SOCKET], bonds[count, ITS] = socket, cells.sockets[cell, socket]
                count += 1
    grid.sizes[BONDS] = count


@inlined
def fill(cells: Cells, params: Parameters, grid: Grid) -> None:
    """Fill the grid as the round found it, and then put the cells where they now are."""
    _sort(cells, params, grid)
    motion, living, tallest = grid.motion, cells.counts[LIVING], 0.0
    for index in range(living):
        cell = unsigned(grid.slots[index])
        x, y, z = cells.anchor[cell, X], cells.anchor[cell, Y], cells.anchor[cell, Z]
        motion[X, index], motion[Y, index], motion[Z, index] = x, y, z
        motion[RADIUS, index] = radius = cells.place[cell, RADIUS]
        height, slope_x, slope_y = ground_at(params, x, y)
        motion[GROUND, index] = height + radius - slope_x * x - slope_y * y
        motion[SLOPE + X, index], motion[SLOPE + Y, index] = slope_x, slope_y
        motion[RESPONSE, index] = STEP_SECONDS / cells.traits[cell, MASS]
        motion[MOBILE, index] = cells.pinned[cell] == 0
        grid.flags[index] = (
            cells.flags[cell] if cells.settled[cell] else flags_of(cells.outputs, cell)
        )
        tallest = max(tallest, z + radius - height)
    _list_pairs(grid, living)
    _list_bonds(cells, grid)
    for index in range(living):
        for axis in range(3):
            motion[axis, index] = cells.place[grid.slots[index], axis]
            motion[VELOCITY + axis, index] = cells.velocity[grid.slots[index], axis]
    grid.tallest[0] = tallest


@inlined
def empty(cells: Cells, grid: Grid) -> None:
    """Copy the places, velocities and flags back to the field's arrays."""
    for index in range(cells.counts[LIVING]):
        cell = unsigned(grid.slots[index])
        cells.flags[cell] = grid.flags[index]
        for axis in range(3):
            cells.place[cell, axis] = grid.motion[axis, index]
            cells.velocity[cell, axis] = grid.motion[VELOCITY + axis, index]
