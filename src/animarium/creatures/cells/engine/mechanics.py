"""Cells collide, eat and fuse on contact, and move over the ground."""

import math

import numpy as np

from animarium.core.compiled import compiled
from animarium.creatures.cells.arrays import (
    BITES,
    EAT,
    FUSE,
    LIVING,
    MASS,
    RADIUS,
    STEP_SECONDS,
    THRESHOLD,
    TOP,
    TOUCH,
    Cells,
    Parameters,
    X,
    Y,
    Z,
)
from animarium.creatures.cells.book import MAX_BONDS
from animarium.creatures.cells.engine.bonds import pull, separation
from animarium.creatures.cells.engine.grid import Grid
from animarium.creatures.cells.engine.heredity import fuse

STIFFNESS = 1000.0
GRAVITY = 9.8
KEPT_SPEED = 0.96
"""A cell keeps this share of its speed in each step."""
MAX_SPEED = 8.0
"""This limits the speed along each axis, so that a crush cannot fling cells through one another."""


@compiled
def _meet(cells: Cells, params: Parameters, cell: int, other: int) -> None:
    cells.inputs[cell, TOUCH] = 1
    advantage, appetite = cells.degree[cell] - cells.degree[other], cells.outputs[cell, EAT]
    if appetite > 0 and advantage > 0 and params.predation:
        bite = min(appetite * advantage / MAX_BONDS, cells.energy[other])
        cells.energy[cell] += bite
        cells.energy[other] -= bite
        cells.counts[BITES] += 1
    if cells.outputs[cell, FUSE] > THRESHOLD and params.fusion:
        fuse(cells, cell, other)


@compiled
def _collide_with(
    cells: Cells, params: Parameters, grid: Grid, index: int, first: int, end: int
) -> None:
    places = grid.places
    x, y, z, radius = places[index, X], places[index, Y], places[index, Z], places[index, RADIUS]
    for near in range(np.uint32(first), np.uint32(end)):
        dx, dy, dz, reach = (
            places[near, X] - x,
            places[near, Y] - y,
            places[near, Z] - z,
            places[near, RADIUS] + radius,
        )
        if dx * dx + dy * dy + dz * dz < reach * reach:
            cell, other, distance = (
                grid.slots[index],
                grid.slots[near],
                separation(places, index, near)[3],
            )
            push = STIFFNESS * (distance - reach) / distance
            pull(grid.forces, cell, other, push * dx, push * dy, push * dz)
            _meet(cells, params, cell, other)
            _meet(cells, params, other, cell)


@compiled
def collide(cells: Cells, params: Parameters, grid: Grid) -> None:
    """Collide each pair once, searching a cell's bin, the next, and three in the next row."""
    for index in range(cells.counts[LIVING]):
        own, starts = grid.bins[index], grid.starts
        _collide_with(cells, params, grid, index, index + 1, starts[own + 2])
        _collide_with(
            cells,
            params,
            grid,
            index,
            starts[own + grid.columns - 1],
            starts[own + grid.columns + 2],
        )


@compiled
def ground_at(params: Parameters, x: float, y: float) -> tuple[float, float, float]:
    """Return the ground's height at a point, and its slopes along x and y."""
    ground = params.ground
    per_x, per_y = (
        (ground.shape[0] - 1) / (2 * params.half_x),
        (ground.shape[1] - 1) / (2 * params.half_y),
    )
    u, v = (x + params.half_x) * per_x, (y + params.half_y) * per_y
    i, j = min(max(int(u), 0), ground.shape[0] - 2), min(max(int(v), 0), ground.shape[1] - 2)
    u, v, corner = u - i, v - j, ground[i, j]
    along_x, along_y = ground[i + 1, j] - corner, ground[i, j + 1] - corner
    twist = ground[i + 1, j + 1] - corner - along_x - along_y
    height = corner + along_x * u + (along_y + twist * u) * v
    return height, (along_x + twist * v) * per_x, (along_y + twist * u) * per_y


@compiled
def _limited(speed: float) -> float:
    return min(max(speed * KEPT_SPEED, -MAX_SPEED), MAX_SPEED)


@compiled
def move(cells: Cells, params: Parameters, grid: Grid) -> float:
    """Apply the forces, clear them, and return the greatest height of a cell above the ground."""
    tallest = 0.0
    for cell in range(cells.counts[TOP]):
        if not cells.alive[cell]:
            continue
        place, velocity, force = cells.place[cell], cells.velocity[cell], grid.forces[cell]
        height, slope_x, slope_y = ground_at(params, place[X], place[Y])
        support = STIFFNESS * max(height + place[RADIUS] - place[Z], 0.0)
        response = STEP_SECONDS / cells.traits[cell, MASS]
        vx = velocity[X] + response * (force[X] - support * slope_x)
        vy = velocity[Y] + response * (force[Y] - support * slope_y)
        vz = velocity[Z] + response * (force[Z] + support) - GRAVITY * STEP_SECONDS
        sliding = max(
            1 - params.friction * support * response / (math.sqrt(vx * vx + vy * vy) + 1e-9), 0.0
        )
        force[X] = force[Y] = force[Z] = 0
        free = 1.0 * (cells.pinned[cell] == 0)
        velocity[X], velocity[Y] = _limited(vx * sliding * free), _limited(vy * sliding * free)
        velocity[Z] = _limited(vz * free)
        place[X] = min(max(place[X] + velocity[X] * STEP_SECONDS, -params.half_x), params.half_x)
        place[Y] = min(max(place[Y] + velocity[Y] * STEP_SECONDS, -params.half_y), params.half_y)
        place[Z] += velocity[Z] * STEP_SECONDS
        tallest = max(tallest, place[Z] + place[RADIUS] - height)
    return tallest
