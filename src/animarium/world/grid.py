"""A grid finds the points near a place, so that a crowd costs time in proportion to its size."""

import math
from typing import Final

import numpy as np
from numpy.typing import NDArray

from animarium.core.compiled import compiled
from animarium.world.geometry import Arena

Grid = tuple[NDArray[np.int64], NDArray[np.int64], NDArray[np.int64]]
"""A grid is each cell's first point, each point's next in its cell, and room for an answer."""
FOUND: Final = 2
END = -1
FEW = 32
"""Fewer points than this share one cell."""
SLACK = 1e-3
"""A search goes this many metres further than asked, so that rounding loses no point."""


def make_grid(points: int) -> Grid:
    side = 1 if points < FEW else math.isqrt(points)
    links, found = np.zeros((2, points), np.int64)
    return np.zeros((side, side), np.int64), links, found


@compiled
def _line(place: float, half: float, side: int) -> int:
    return math.floor((place + half) * (side / (2 * half)))


@compiled
def _cell(grid: Grid, arena: Arena, x: float, y: float) -> tuple[int, int]:
    side = len(grid[0])
    if side == 1:
        return 0, 0
    column, line = _line(x, arena.half_x, side), _line(y, arena.half_y, side)
    return min(max(column, 0), side - 1), min(max(line, 0), side - 1)


@compiled
def insert(grid: Grid, arena: Arena, point: int, x: float, y: float) -> None:
    """Add a point, unless it is at NaN."""
    if not math.isnan(x):
        cell = _cell(grid, arena, x, y)
        grid[1][point], grid[0][cell] = grid[0][cell], point


@compiled
def withdraw(grid: Grid, arena: Arena, point: int, x: float, y: float) -> None:
    """Take out the point that was inserted at this place."""
    heads, links, _ = grid
    cell = _cell(grid, arena, x, y)
    before = heads[cell]
    if before == point:
        heads[cell] = links[point]
        return
    while links[before] != point:
        before = links[before]
    links[before] = links[point]


@compiled
def clear(grid: Grid) -> None:
    grid[0][:] = END


@compiled
def _span(place: float, reach: float, half: float, side: int, wraps: bool) -> tuple[int, int]:
    """Return the first line of cells within reach of a place, and how many there are."""
    if side == 1:
        return 0, 1
    low, high = _line(place - reach - SLACK, half, side), _line(place + reach + SLACK, half, side)
    if wraps:
        return low % side, min(high - low + 1, side)
    low, high = min(max(low, 0), side - 1), min(max(high, 0), side - 1)
    return low, high - low + 1


@compiled
def near(grid: Grid, arena: Arena, x: float, y: float, reach: float) -> int:
    """List in `grid[FOUND]` every point within reach, and some others, and return their number."""
    heads, links, found = grid
    side, count = len(heads), 0
    left, columns = _span(x, reach, arena.half_x, side, arena.wraps)
    bottom, lines = _span(y, reach, arena.half_y, side, arena.wraps)
    for column in range(left, left + columns):
        for line in range(bottom, bottom + lines):
            point = heads[column - side * (column >= side), line - side * (line >= side)]
            while point != END:
                found[count], point = point, links[point]
                count += 1
    return count


@compiled
def fill_with_bodies(grid: Grid, arena: Arena, poses: NDArray[np.float64]) -> None:
    """Make the grid hold these poses, and nothing else."""
    clear(grid)
    for point in range(len(poses)):
        insert(grid, arena, point, poses[point, 0], poses[point, 1])
