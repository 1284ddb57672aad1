"""Photons come from the sun and from glowing cells. The first cell in a photon's way takes it."""

import math

from animarium.core.compiled import compiled
from animarium.core.compiled.splitmix import chance, uniform
from animarium.creatures.cells.arrays import (
    ABSORPTION,
    EMISSIONS,
    EMIT,
    FREE,
    GLOW,
    GLOW_ABSORBED,
    GLOW_EMITTED,
    LIGHT,
    MAX_RADIUS,
    RADIUS,
    STEP_SECONDS,
    STEPS,
    SUNLIGHT,
    THRESHOLD,
    TOP,
    Cells,
    Parameters,
    Singles,
    X,
    Y,
    Z,
)
from animarium.creatures.cells.engine.grid import Grid, row_of, stretch
from animarium.creatures.cells.engine.mechanics import ground_at

Triple = tuple[float, float, float]

WHITE = (1.0, 1.0, 1.0)
SUN_HEIGHT, SUN_SWING = 5.0, 1.0
"""The sun's height, and its swing along x, are in half-lengths of the field."""
GLOW_RANGE = 1.0
GLOW_CHANCE = 0.05
"""The largest cell emits with this chance per step, which scales with radius squared (Eq. 17)."""


@compiled
def worth(params: Parameters, traits: Singles, colour: Triple) -> float:
    """Return the energy that a cell gains from a photon (Eq. 6)."""
    gained = 0.0
    for part in range(3):
        gained += params.conversion[part] * colour[part] * traits[ABSORPTION + part]
    return gained


@compiled
def absorb(cells: Cells, params: Parameters, cell: int, colour: Triple, account: int) -> None:
    gained = worth(params, cells.traits[cell], colour)
    cells.energy[cell] += gained
    cells.ledger[account] += gained
    for part in range(3):
        cells.inputs[cell, LIGHT + part] = colour[part] / (colour[0] + colour[1] + colour[2])


@compiled
def first_hit(grid: Grid, params: Parameters, start: Triple, way: Triple, ignored: int) -> int:
    """Return the first cell between `start` and `start + way`, or FREE."""
    low_x, high_x = (
        start[X] + min(way[X], 0.0) - MAX_RADIUS,
        start[X] + max(way[X], 0.0) + MAX_RADIUS,
    )
    low_y, high_y = (
        start[Y] + min(way[Y], 0.0) - MAX_RADIUS,
        start[Y] + max(way[Y], 0.0) + MAX_RADIUS,
    )
    hit, nearest, squared = FREE, 1.0, way[X] ** 2 + way[Y] ** 2 + way[Z] ** 2
    for row in range(row_of(grid, params, low_y), row_of(grid, params, high_y) + 1):
        first, end = stretch(grid, params, row, low_x, high_x)
        for index in range(first, end):
            place = grid.places[index]
            dx, dy, dz = place[X] - start[X], place[Y] - start[Y], place[Z] - start[Z]
            along = dx * way[X] + dy * way[Y] + dz * way[Z]
            inside = along**2 - squared * (dx * dx + dy * dy + dz * dz - place[RADIUS] ** 2)
            if inside > 0 and along > 0 and grid.slots[index] != ignored:
                entry = (along - math.sqrt(inside)) / squared
                if entry < nearest:
                    hit, nearest = grid.slots[index], entry
    return hit


@compiled
def shine(cells: Cells, params: Parameters, grid: Grid, tallest: float) -> None:
    """Cast photons from a point sun that swings along x, so the ground beneath it gets most."""
    phase = math.tau * cells.counts[STEPS] * STEP_SECONDS / params.sun_period
    sun_x, sun_z = (
        SUN_SWING * params.half_x * math.sin(phase),
        SUN_HEIGHT * max(params.half_x, params.half_y),
    )
    drop, left = 1.5 * tallest + 2 * MAX_RADIUS, int(params.photons + chance(cells.random))
    while left:
        x, y = uniform(cells.random) * params.half_x, uniform(cells.random) * params.half_y
        slant_x, slant_y = (x - sun_x) / sun_z, y / sun_z
        spread = 1 + slant_x**2 + slant_y**2
        if chance(cells.random) * spread * math.sqrt(spread) < 1:
            left -= 1
            start = x - slant_x * drop, y - slant_y * drop, ground_at(params, x, y)[0] + drop
            cell = first_hit(grid, params, start, (slant_x * drop, slant_y * drop, -drop), FREE)
            if cell != FREE:
                absorb(cells, params, cell, WHITE, SUNLIGHT)


@compiled
def random_direction(cells: Cells) -> Triple:
    z, angle = uniform(cells.random), math.pi * uniform(cells.random)
    return math.sqrt(1 - z * z) * math.cos(angle), math.sqrt(1 - z * z) * math.sin(angle), z


@compiled
def glow(cells: Cells, params: Parameters, grid: Grid) -> None:
    """Let cells emit photons. Each costs its whole intensity, so none yields more than it cost."""
    for cell in range(cells.counts[TOP]):
        if not (cells.outputs[cell, EMIT] > THRESHOLD and cells.alive[cell]):
            continue
        place, traits = cells.place[cell], cells.traits[cell]
        colour = 1.0 * traits[GLOW], 1.0 * traits[GLOW + 1], 1.0 * traits[GLOW + 2]
        cost = colour[0] + colour[1] + colour[2]
        if (
            0 < cost < cells.energy[cell]
            and chance(cells.random) < GLOW_CHANCE * (place[RADIUS] / MAX_RADIUS) ** 2
        ):
            cells.energy[cell] -= cost
            cells.ledger[GLOW_EMITTED] += cost
            cells.counts[EMISSIONS] += 1
            x, y, z = random_direction(cells)
            way = GLOW_RANGE * x, GLOW_RANGE * y, GLOW_RANGE * z
            other = first_hit(
                grid, params, (1.0 * place[X], 1.0 * place[Y], 1.0 * place[Z]), way, cell
            )
            if other != FREE:
                absorb(cells, params, other, colour, GLOW_ABSORBED)
