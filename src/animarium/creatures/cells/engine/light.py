"""Photons come from the sun and from glowing cells. The first cell in a photon's way takes it."""

import math

import numpy as np
from numpy.typing import NDArray

from animarium.core.compiled import inlined, simd, unsigned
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
from animarium.creatures.cells.engine.grid import (
    AHEAD,
    GLOWING,
    NEAR,
    PHOTONS,
    SKIN,
    STRAYS,
    Grid,
    ground_at,
    indices,
    lanes,
    line_of,
)

Triple = tuple[float, float, float]

WHITE = (1.0, 1.0, 1.0)
SUN = -1
"""A photon's source is this, or the index of a glowing cell."""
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
def _colour(cells: Cells, grid: Grid, source: int) -> Triple:
    if source == SUN:
        return WHITE
    traits = cells.traits[grid.slots[source]]
    return 1.0 * traits[GLOW], 1.0 * traits[GLOW + 1], 1.0 * traits[GLOW + 2]


@inlined
def _absorb(
    cells: Cells, params: Parameters, grid: Grid, strip: int, index: int, source: int
) -> None:
    cell, colour = grid.slots[index], _colour(cells, grid, source)
    gained = worth(params, cells.traits[cell], colour)
    grid.energy[index] += gained
    grid.ledgers[strip, SUNLIGHT if source == SUN else GLOW_ABSORBED] += gained
    grid.settled[index] = 0
    for part in range(3):
        cells.inputs[cell, LIGHT + part] = colour[part] / (colour[0] + colour[1] + colour[2])


@inlined
def first_hit(grid: Grid, params: Parameters, start: Triple, way: Triple, ignored: int) -> int:
    """Return the first index between `start` and `start + way` other than `ignored`, or FREE."""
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
                    hit, nearest = first + lane, entry
    return hit


@inlined
def _strike(
    cells: Cells, params: Parameters, grid: Grid, strip: int, index: int, source: int
) -> None:
    """Give a photon to the cell at an index, or keep it for later if that is in another strip."""
    start, end = indices(grid, strip)
    if start <= index < end:
        _absorb(cells, params, grid, strip, index, source)
    elif index != FREE:
        stray = grid.strays[strip, grid.strips[strip, STRAYS]]
        stray[0], stray[1] = index, source
        grid.strips[strip, STRAYS] += 1


@inlined
def deliver_strays(cells: Cells, params: Parameters, grid: Grid, strip: int) -> None:
    """Give out the photons that left a strip. Networks see them in the next step."""
    for stray in range(grid.strips[strip, STRAYS]):
        index, source = grid.strays[strip, stray, 0], grid.strays[strip, stray, 1]
        _absorb(cells, params, grid, strip, index, source)
    grid.strips[strip, STRAYS] = 0


@inlined
def aim_sunbeams(cells: Cells, params: Parameters, grid: Grid) -> None:
    """Aim photons from a point sun that swings along x, so the ground beneath it gets most."""
    phase, random = (
        math.tau * cells.counts[STEPS] * STEP_SECONDS / params.sun_period,
        grid.randoms[0],
    )
    sun_x, sun_z = (
        SUN_SWING * params.half_x * math.sin(phase),
        SUN_HEIGHT * max(params.half_x, params.half_y),
    )
    count, grid.strips[0, PHOTONS] = 0, int(params.photons + chance(random))
    while count < grid.strips[0, PHOTONS]:
        x, y = uniform(random) * params.half_x, uniform(random) * params.half_y
        slant_x, slant_y = (x - sun_x) / sun_z, y / sun_z
        spread = 1 + slant_x**2 + slant_y**2
        if chance(random) * spread * math.sqrt(spread) < 1:
            beam, count = grid.photons[count], count + 1
            beam[0], beam[1], beam[2], beam[3] = x, y, slant_x, slant_y
            row = line_of(y, params.half_y, grid.rows) * grid.columns
            own = row + line_of(x, params.half_x, grid.columns)
            beam[NEAR] = min(grid.starts[own], cells.counts[LIVING] - 1)


@inlined
def shine(cells: Cells, params: Parameters, grid: Grid, strip: int) -> None:
    """Cast the sunbeams that land in a strip."""
    drop, (first, end) = 1.5 * grid.tallest[0] + 2 * MAX_RADIUS, indices(grid, strip)
    due, count = grid.due[strip], 0
    for photon in range(grid.strips[0, PHOTONS]):
        due[count] = photon
        count += (first <= grid.photons[photon, NEAR]) & (grid.photons[photon, NEAR] < end)
    for turn in range(count):
        near = int(grid.photons[due[min(turn + AHEAD, count - 1)], NEAR])
        for row in (X, Y, Z, RADIUS):
            simd.prefetch(grid.motion, row * grid.motion.shape[1] + near)
        beam = grid.photons[due[turn]]
        x, y, slant_x, slant_y = beam[0], beam[1], beam[2], beam[3]
        start = x - slant_x * drop, y - slant_y * drop, ground_at(params, x, y)[0] + drop
        hit = first_hit(grid, params, start, (slant_x * drop, slant_y * drop, -drop), FREE)
        _strike(cells, params, grid, strip, hit, SUN)


@inlined
def random_direction(random: NDArray[np.uint64]) -> Triple:
    z, angle = uniform(random), math.pi * uniform(random)
    return math.sqrt(1 - z * z) * math.cos(angle), math.sqrt(1 - z * z) * math.sin(angle), z


@inlined
def glow(cells: Cells, params: Parameters, grid: Grid, strip: int) -> None:
    """Let cells emit photons. Each costs its whole intensity, so none yields more than it cost."""
    random, (first, end) = grid.randoms[strip], indices(grid, strip)
    for index in range(first, end):
        if not grid.flags[unsigned(index)] & GLOWING:
            continue
        place = grid.motion[:, index]
        if chance(random) >= GLOW_CHANCE * (place[RADIUS] / MAX_RADIUS) ** 2:
            continue
        colour = _colour(cells, grid, index)
        cost = colour[0] + colour[1] + colour[2]
        if 0 < cost < grid.energy[index]:
            grid.energy[index] -= cost
            grid.ledgers[strip, GLOW_EMITTED] += cost
            grid.counts[strip, EMISSIONS] += 1
            x, y, z = random_direction(random)
            way = GLOW_RANGE * x, GLOW_RANGE * y, GLOW_RANGE * z
            hit = first_hit(
                grid, params, (1.0 * place[X], 1.0 * place[Y], 1.0 * place[Z]), way, index
            )
            _strike(cells, params, grid, strip, hit, index)
