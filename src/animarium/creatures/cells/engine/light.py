"""Photons come from the sun and from glowing cells. The first cell in a photon's way takes it."""

import math

from animarium.core.compiled import inlined, simd
from animarium.core.compiled.splitmix import chance, uniform
from animarium.creatures.cells.arrays import (
    ABSORPTION,
    EMISSIONS,
    FREE,
    GLOW,
    GLOW_ABSORBED,
    GLOW_EMITTED,
    LIGHT,
    LIVING,
    MAX_RADIUS,
    RADIUS,
    STEP_SECONDS,
    STEPS,
    SUNLIGHT,
    Cells,
    Parameters,
    Singles,
    X,
    Y,
    Z,
)
from animarium.creatures.cells.engine.grid import GLOWING, SKIN, Grid, ground_at, lanes, line_of

Triple = tuple[float, float, float]

WHITE = (1.0, 1.0, 1.0)
SUN_HEIGHT, SUN_SWING = 5.0, 1.0
"""The sun's height, and its swing along x, are in half-lengths of the field."""
GLOW_RANGE = 1.0
GLOW_CHANCE = 0.05
"""The largest cell emits with this chance per step, which scales with radius squared (Eq. 17)."""


@inlined
def worth(params: Parameters, traits: Singles, colour: Triple) -> float:
    """Return the energy that a cell gains from a photon (Eq. 6)."""
    gained = 0.0
    for part in range(3):
        gained += params.conversion[part] * colour[part] * traits[ABSORPTION + part]
    return gained


@inlined
def absorb(cells: Cells, params: Parameters, cell: int, colour: Triple, account: int) -> None:
    gained = worth(params, cells.traits[cell], colour)
    cells.energy[cell] += gained
    cells.ledger[account] += gained
    cells.settled[cell] = 0
    for part in range(3):
        cells.inputs[cell, LIGHT + part] = colour[part] / (colour[0] + colour[1] + colour[2])


@inlined
def first_hit(grid: Grid, params: Parameters, start: Triple, way: Triple, ignored: int) -> int:
    """Return the first cell between `start` and `start + way` but the one at `ignored`, or FREE."""
    margin, motion, spread = MAX_RADIUS + SKIN / 2, grid.motion, simd.spread
    west = line_of(start[X] + min(way[X], 0.0) - margin, params.half_x, grid.columns)
    east = line_of(start[X] + max(way[X], 0.0) + margin, params.half_x, grid.columns)
    south = line_of(start[Y] + min(way[Y], 0.0) - margin, params.half_y, grid.rows)
    north = line_of(start[Y] + max(way[Y], 0.0) + margin, params.half_y, grid.rows)
    hit, nearest, squared = FREE, 1.0, way[X] ** 2 + way[Y] ** 2 + way[Z] ** 2
    for row in range(south * grid.columns, (north + 1) * grid.columns, grid.columns):
        end = grid.starts[row + east + 1]
        for first in range(grid.starts[row + west], end, simd.WIDTH):
            dx = lanes(motion, X, first) - spread(start[X])
            dy = lanes(motion, Y, first) - spread(start[Y])
            dz, radius = lanes(motion, Z, first) - spread(start[Z]), lanes(motion, RADIUS, first)
            along = dx * spread(way[X]) + dy * spread(way[Y]) + dz * spread(way[Z])
            inside = along * along - spread(squared) * (
                dx * dx + dy * dy + dz * dz - radius * radius
            )
            struck = simd.at_most(spread(0), simd.smaller(inside, along))
            struck &= (1 << min(end - first, simd.WIDTH)) - 1
            while struck:
                lane, struck = simd.first_lane(struck), struck & (struck - 1)
                entry = (simd.lane(along, lane) - math.sqrt(simd.lane(inside, lane))) / squared
                if entry < nearest and first + lane != ignored:
                    hit, nearest = grid.slots[first + lane], entry
    return hit


@inlined
def shine(cells: Cells, params: Parameters, grid: Grid) -> None:
    """Cast photons from a point sun that swings along x, so the ground beneath it gets most."""
    phase = math.tau * cells.counts[STEPS] * STEP_SECONDS / params.sun_period
    sun_x, sun_z = (
        SUN_SWING * params.half_x * math.sin(phase),
        SUN_HEIGHT * max(params.half_x, params.half_y),
    )
    drop, left = 1.5 * grid.tallest[0] + 2 * MAX_RADIUS, int(params.photons + chance(cells.random))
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


@inlined
def random_direction(cells: Cells) -> Triple:
    z, angle = uniform(cells.random), math.pi * uniform(cells.random)
    return math.sqrt(1 - z * z) * math.cos(angle), math.sqrt(1 - z * z) * math.sin(angle), z


@inlined
def glow(cells: Cells, params: Parameters, grid: Grid) -> None:
    """Let cells emit photons. Each costs its whole intensity, so none yields more than it cost."""
    for index in range(cells.counts[LIVING]):
        if not grid.flags[index] & GLOWING:
            continue
        cell, place = grid.slots[index], grid.motion[:, index]
        if chance(cells.random) >= GLOW_CHANCE * (place[RADIUS] / MAX_RADIUS) ** 2:
            continue
        traits = cells.traits[cell]
        colour = 1.0 * traits[GLOW], 1.0 * traits[GLOW + 1], 1.0 * traits[GLOW + 2]
        cost = colour[0] + colour[1] + colour[2]
        if 0 < cost < cells.energy[cell]:
            cells.energy[cell] -= cost
            cells.ledger[GLOW_EMITTED] += cost
            cells.counts[EMISSIONS] += 1
            x, y, z = random_direction(cells)
            way = GLOW_RANGE * x, GLOW_RANGE * y, GLOW_RANGE * z
            other = first_hit(
                grid, params, (1.0 * place[X], 1.0 * place[Y], 1.0 * place[Z]), way, index
            )
            if other != FREE:
                absorb(cells, params, other, colour, GLOW_ABSORBED)
