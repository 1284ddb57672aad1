"""This planner descends a harmonic potential in joint space, which has no local minimum."""

from collections.abc import Callable, Sequence
from functools import lru_cache
from itertools import product

import numpy as np
from numpy.typing import NDArray
from scipy import ndimage, sparse
from scipy.sparse.linalg import spsolve

from animarium.core.compiled.vectors import Floats

Clearance = Callable[[Floats], Floats]
"""This gives the metres from the body to the nearest obstacle, per row of joint positions."""
Mask = NDArray[np.bool_]
Cell = tuple[int, ...]

CELLS = 64
MARGINS = (0.06, 0.04, 0.025, 0.015)
"""A path keeps this many metres from obstacles: the first margin that leaves a way through."""
CHECKS_PER_CELL = 4
SMOOTHINGS = (30, 8, 2, 0)


@lru_cache(maxsize=4)
def _laplacian(shape: tuple[int, ...]) -> sparse.csr_matrix:
    laplacian = sparse.csr_matrix((1, 1))
    for size in reversed(shape):
        along = sparse.diags([-1.0, 2.0, -1.0], [-1, 0, 1], (size, size))
        laplacian = sparse.kronsum(laplacian, along)
    return laplacian.tocsr()


def harmonic(free: Mask, goal: Mask) -> Floats:
    """Return one minus the harmonic potential: 1 on the goal, 0 on obstacles and beyond the grid.

    Far from the goal the potential is within rounding of 1, while its complement keeps its digits.
    """
    unknown, values = (free & ~goal).ravel(), goal.ravel().astype(float)
    rows = _laplacian(free.shape)[unknown]
    if unknown.any():
        system = rows[:, unknown].tocsc()
        values[unknown] = spsolve(system, -(rows @ values), permc_spec="MMD_AT_PLUS_A")
    return values.reshape(free.shape)


def descend(complement: Floats, start: Cell) -> list[Cell]:
    """Return the cells of the potential's steepest descent, never cutting an obstacle's corner."""
    padded = np.pad(complement, 1)
    steps = np.array([step for step in product((-1, 0, 1), repeat=len(start)) if any(step)])
    lengths, values = np.linalg.norm(steps, axis=1), padded.ravel()
    beside = steps * np.array(padded.strides) // padded.itemsize  # as offsets among `values`
    offsets, path = (
        beside.sum(axis=1),
        [np.ravel_multi_index(tuple(np.add(start, 1)), padded.shape)],
    )
    while True:
        near = values[path[-1] + offsets] - values[path[-1]]
        slopes = near / lengths * values[path[-1] + beside].all(axis=1)
        if slopes[best := slopes.argmax()] <= 0:
            cells = np.transpose(np.unravel_index(path, padded.shape)) - 1
            return list(map(tuple, cells.tolist()))
        path.append(path[-1] + offsets[best])


def plan_path(
    clearance: Clearance,
    limits: Floats,
    start: Floats,
    goals: Sequence[Floats],
    margins: Sequence[float] = MARGINS,
) -> Floats | None:
    """Return rows of joint positions from the start to a goal, or None if none lead there.

    `limits` has a row of lower and upper for each joint.
    """
    if not goals:
        return None
    axes = [np.linspace(lower, upper, CELLS) for lower, upper in limits]
    grid = np.stack(np.meshgrid(*axes, indexing="ij"), axis=-1)
    room = clearance(grid.reshape(-1, len(axes))).reshape(grid.shape[:-1])
    start_room = clearance(start[None])[0]
    for margin in margins:
        free = room > margin
        if (first := _entry(clearance, grid, free, start)) is None:
            continue
        regions, _ = ndimage.label(free)
        free = regions == regions[first]
        ends = {
            cell: goal
            for goal in goals
            if clearance(goal[None])[0] > margins[-1]
            and (cell := _entry(clearance, grid, free, goal))
        }
        if ends:
            target = np.zeros_like(free)
            target[tuple(np.transpose(list(ends)))] = True
            cells = descend(harmonic(free, target), first)
            rough = np.array([start, *(grid[cell] for cell in cells), ends[cells[-1]]])
            least = 0.7 * min(margin, start_room, clearance(rough[-1:])[0])
            for passes in SMOOTHINGS:
                if clearance(_subdivided(path := _smoothed(rough, passes))).min() >= least:
                    return path
    return None


def _entry(clearance: Clearance, grid: Floats, free: Mask, point: Floats) -> Cell | None:
    """Return a nearby free cell, if the straight way to it is little tighter than at its ends."""
    spacing = np.abs(grid[(1,) * free.ndim] - grid[(0,) * free.ndim])
    distances = np.where(free, np.linalg.norm((grid - point) / spacing, axis=-1), np.inf)
    for index in np.argsort(distances, axis=None, kind="stable")[:8]:
        cell = tuple(map(int, np.unravel_index(index, free.shape)))
        room = clearance(np.linspace(point, grid[cell], 3 * CHECKS_PER_CELL))
        if distances[cell] < 3 and room.min() >= min(room[0], 0.9 * room[0], 0.9 * room[-1]):
            return cell
    return None


def _smoothed(path: Floats, passes: int) -> Floats:
    path = path.copy()
    for _ in range(passes):
        path[1:-1] = (path[:-2] + 2 * path[1:-1] + path[2:]) / 4
    return path


def _subdivided(path: Floats) -> Floats:
    between = np.linspace(path[:-1], path[1:], CHECKS_PER_CELL + 1)
    return between.reshape(-1, path.shape[1])


def follow(path: Floats, speed: float, time: float) -> tuple[Floats, Floats, bool]:
    """Return position, velocity and whether the path has ended, easing about a mean `speed`."""
    lengths = np.concatenate([[0], np.cumsum(np.linalg.norm(np.diff(path, axis=0), axis=1))])
    duration = max(lengths[-1] / speed, 0.5)

    def at(moment: float) -> Floats:
        part = min(moment / duration, 1)
        along = lengths[-1] * part**2 * (3 - 2 * part)
        return np.array([np.interp(along, lengths, joint) for joint in path.T])

    ahead = 0.1
    return at(time), (at(time + ahead) - at(time)) / ahead, time >= duration
