"""Cells push one another, pull on their bonds and move over the ground, all in float32."""

import numpy as np

from animarium.core.compiled import inlined, simd, unsigned
from animarium.core.compiled.simd import Lanes, larger, smaller, spread
from animarium.creatures.cells.arrays import (
    BITES,
    EAT,
    FUSE,
    RADIUS,
    STEP_SECONDS,
    THRESHOLD,
    Cells,
    Parameters,
    Singles,
    X,
    Y,
    Z,
)
from animarium.creatures.cells.book import MAX_BONDS
from animarium.creatures.cells.engine.bonds import BREAKING, unbind
from animarium.creatures.cells.engine.grid import (
    BONDS,
    FIRST,
    FORCE,
    GREEDY,
    GROUND,
    MOBILE,
    PAIRS,
    RESPONSE,
    SECOND,
    SLOPE,
    SOCKET,
    VELOCITY,
    Grid,
    indices,
    lanes,
    listed,
)
from animarium.creatures.cells.engine.heredity import fuse

STIFFNESS, BOND_STIFFNESS = np.float32(1000), np.float32(500)
GRAVITY = 9.8
KEPT_SPEED = 0.96
"""A cell keeps this share of its speed in each step."""
MAX_SPEED = 8.0
"""This limits the speed along each axis, so that a crush cannot fling cells through one another."""
_TINY = np.float32(1e-6)

Offset = tuple[np.float32, np.float32, np.float32, np.float32]


@inlined
def _offset(motion: Singles, one: int, other: int) -> Offset:
    """Return x, y and z from one cell to another, and the squared distance."""
    dx, dy = motion[X, other] - motion[X, one], motion[Y, other] - motion[Y, one]
    dz = motion[Z, other] - motion[Z, one]
    return dx, dy, dz, dx * dx + dy * dy + dz * dz


@inlined
def _spring(
    motion: Singles, one: int, other: int, offset: Offset, rest: np.float32, stiffness: np.float32
) -> None:
    """Add the forces of a spring between two cells."""
    pull = stiffness - stiffness * rest / max(np.sqrt(offset[3]), _TINY)
    for axis in range(3):
        motion[FORCE + axis, one] += pull * offset[axis]
        motion[FORCE + axis, other] -= pull * offset[axis]


@inlined
def _meet(cells: Cells, params: Parameters, grid: Grid, strip: int, one: int, other: int) -> None:
    cell, neighbour = unsigned(grid.slots[one]), unsigned(grid.slots[other])
    advantage, appetite = cells.degree[cell] - cells.degree[neighbour], cells.outputs[cell, EAT]
    if appetite > 0 and advantage > 0 and params.predation:
        bite = min(appetite * advantage / MAX_BONDS, grid.energy[other])
        grid.energy[one] += bite
        grid.energy[other] -= bite
        grid.counts[strip, BITES] += 1
    if cells.outputs[cell, FUSE] > THRESHOLD and params.fusion:
        fuse(cells, grid, strip, cell, neighbour)


@inlined
def collide(cells: Cells, params: Parameters, grid: Grid, strip: int, side: int) -> None:
    """Push apart the neighbours that touch, and let them eat and fuse."""
    start, end = listed(grid, strip, PAIRS, side)
    motion, pairs, touching, count = grid.motion, grid.pairs[side, start:], grid.chosen[start:], 0
    for pair in range(end - start):  # with no branch, since none could be predicted
        one, other = pairs[pair, 0], pairs[pair, 1]
        reach, touching[unsigned(count)] = motion[RADIUS, one] + motion[RADIUS, other], pair
        count += _offset(motion, one, other)[3] < reach * reach
    for contact in range(count):
        one, other = pairs[touching[contact], 0], pairs[touching[contact], 1]
        reach = motion[RADIUS, one] + motion[RADIUS, other]
        _spring(motion, one, other, _offset(motion, one, other), reach, STIFFNESS)
        grid.touched[one] = grid.touched[other] = 1
        for _ in range(2 if (grid.flags[one] | grid.flags[other]) & GREEDY else 0):
            _meet(cells, params, grid, strip, one, other)
            one, other = other, one


@inlined
def stretch(cells: Cells, grid: Grid, strip: int, side: int) -> None:
    """Let each bond pull, or break. A broken one stays in the list, with no socket."""
    start, end = listed(grid, strip, BONDS, side)
    bonds, lengths = grid.bonds[side, start:], grid.lengths[side, start:]
    for bond in range(end - start):
        one, other = unsigned(bonds[bond, FIRST]), unsigned(bonds[bond, SECOND])
        if bonds[bond, SOCKET] >= 0:
            offset, rest = _offset(grid.motion, one, other), lengths[bond]
            if offset[3] >= np.float32(BREAKING**2) * rest * rest:
                unbind(cells, grid.slots[one], bonds[bond, SOCKET])
                bonds[bond, SOCKET], grid.settled[one], grid.settled[other] = -1, 0, 0
            else:
                _spring(grid.motion, one, other, offset, rest, BOND_STIFFNESS)


@inlined
def _within(values: Lanes, bound: float) -> Lanes:
    return smaller(larger(values, spread(-bound)), spread(bound))


@inlined
def _go(motion: Singles, axis: int, first: int, speed: Lanes, bound: float) -> None:
    at, length = axis * motion.shape[1] + first, motion.shape[1]
    speed = _within(speed * lanes(motion, MOBILE, first) * spread(KEPT_SPEED), MAX_SPEED)
    simd.store(motion, at, _within(simd.load(motion, at) + speed * spread(STEP_SECONDS), bound))
    simd.store(motion, at + VELOCITY * length, speed)
    simd.store(motion, at + FORCE * length, spread(0))


@inlined
def move(params: Parameters, grid: Grid, strip: int) -> None:
    """Apply the forces and clear them, for eight cells at a time."""
    motion, (start, end) = grid.motion, indices(grid, strip)
    for n in range(start, end, simd.WIDTH):
        slope_x, slope_y = lanes(motion, SLOPE + X, n), lanes(motion, SLOPE + Y, n)
        floor = (
            lanes(motion, GROUND, n) + slope_x * lanes(motion, X, n) + slope_y * lanes(motion, Y, n)
        )
        support = spread(STIFFNESS) * larger(floor - lanes(motion, Z, n), spread(0))
        response = lanes(motion, RESPONSE, n)
        vx = response * (lanes(motion, FORCE + X, n) - support * slope_x)
        vy = response * (lanes(motion, FORCE + Y, n) - support * slope_y)
        vz = response * (lanes(motion, FORCE + Z, n) + support) - spread(GRAVITY * STEP_SECONDS)
        vx, vy = vx + lanes(motion, VELOCITY + X, n), vy + lanes(motion, VELOCITY + Y, n)
        grip = spread(params.friction) * support * response
        sliding = larger(
            spread(1) - grip / (simd.root(vx * vx + vy * vy) + spread(1e-9)), spread(0)
        )
        _go(motion, X, n, vx * sliding, params.half_x)
        _go(motion, Y, n, vy * sliding, params.half_y)
        _go(motion, Z, n, vz + lanes(motion, VELOCITY + Z, n), np.inf)
