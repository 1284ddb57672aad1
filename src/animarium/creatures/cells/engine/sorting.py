"""These functions fill the grid as a round found the field, and copy it back after some steps."""

from animarium.core.compiled import inlined, simd, unsigned
from animarium.creatures.cells.arrays import (
    MASS,
    RADIUS,
    STEP_SECONDS,
    TOP,
    Cells,
    Parameters,
    X,
    Y,
    Z,
)
from animarium.creatures.cells.book import MAX_BONDS
from animarium.creatures.cells.engine.grid import (
    ACROSS,
    AHEAD,
    BONDS,
    FIRST,
    GROUND,
    ITS,
    MOBILE,
    PAIRS,
    PAIRS_PER_SLOT,
    RESPONSE,
    SECOND,
    SKIN,
    SLOPE,
    SOCKET,
    STRIPS,
    VELOCITY,
    WITHIN,
    Grid,
    flags_of,
    ground_at,
    indices,
    lanes,
    line_of,
)


@inlined
def sort(cells: Cells, params: Parameters, grid: Grid) -> None:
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
def gather(cells: Cells, params: Parameters, grid: Grid, strip: int) -> None:
    """Copy a strip's cells into the grid, at the places where the round found them."""
    motion, tallest, (start, end) = grid.motion, 0.0, indices(grid, strip)
    for index in range(start, end):
        cell, coming = unsigned(grid.slots[index]), grid.slots[min(index + AHEAD, end - 1)]
        for rows in (cells.anchor, cells.place, cells.traits, cells.velocity):
            simd.prefetch(rows, coming * rows.shape[1])
        simd.prefetch(cells.energy, coming)
        simd.prefetch(cells.pinned, coming)
        x, y, z = cells.anchor[cell, X], cells.anchor[cell, Y], cells.anchor[cell, Z]
        motion[X, index], motion[Y, index], motion[Z, index] = x, y, z
        motion[RADIUS, index] = radius = cells.place[cell, RADIUS]
        height, slope_x, slope_y = ground_at(params, x, y)
        motion[GROUND, index] = height + radius - slope_x * x - slope_y * y
        motion[SLOPE + X, index], motion[SLOPE + Y, index] = slope_x, slope_y
        motion[RESPONSE, index] = STEP_SECONDS / cells.traits[cell, MASS]
        motion[MOBILE, index] = cells.pinned[cell] == 0
        grid.energy[index], grid.settled[index] = cells.energy[cell], cells.settled[cell]
        grid.flags[index] = (
            cells.flags[cell] if cells.settled[cell] else flags_of(cells.outputs, cell)
        )
        tallest = max(tallest, z + radius - height)
    grid.tallest[strip] = tallest


@inlined
def list_pairs(grid: Grid, strip: int) -> None:
    """List each pair once, searching a cell's bin, the next, and three in the next row."""
    motion, starts, (start, stop) = grid.motion, grid.starts, indices(grid, strip)
    within = across = start * PAIRS_PER_SLOT
    for index in range(start, stop):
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
                while near and max(within, across) < stop * PAIRS_PER_SLOT:
                    other, near = first + simd.first_lane(near), near & (near - 1)
                    if other < stop:
                        grid.pairs[WITHIN, within, 0], grid.pairs[WITHIN, within, 1] = index, other
                        within += 1
                    else:
                        grid.pairs[ACROSS, across, 0], grid.pairs[ACROSS, across, 1] = index, other
                        across += 1
    grid.strips[strip, PAIRS + WITHIN] = within - start * PAIRS_PER_SLOT
    grid.strips[strip, PAIRS + ACROSS] = across - start * PAIRS_PER_SLOT


@inlined
def list_bonds(cells: Cells, grid: Grid, strip: int) -> None:
    """List the bonds whose cell in the lower slot is in this strip, in the order of those slots."""
    (start, end), sizes = indices(grid, strip), grid.strips[strip, BONDS:]
    sizes[WITHIN] = sizes[ACROSS] = count = 0
    bonded = grid.due[strip]
    for cell in range(unsigned(cells.counts[TOP])):  # with no branch, since none could be predicted
        bonded[unsigned(count)] = cell
        count += (unsigned(grid.index_of[cell] - start) < end - start) * min(cells.degree[cell], 1)
    for turn in range(count):
        cell, coming = bonded[turn], bonded[min(turn + AHEAD, count - 1)] * MAX_BONDS
        simd.prefetch(cells.partners, coming)
        simd.prefetch(cells.sockets, coming)
        simd.prefetch(cells.rest_lengths, coming)
        for socket in range(MAX_BONDS):
            other = cells.partners[cell, socket]
            if other > cell:
                side = WITHIN if start <= grid.index_of[other] < end else ACROSS
                bond = grid.bonds[side, start * MAX_BONDS + sizes[side]]
                bond[FIRST], bond[SECOND] = grid.index_of[cell], grid.index_of[other]
                bond[SOCKET], bond[ITS] = socket, cells.sockets[cell, socket]
                grid.lengths[side, start * MAX_BONDS + sizes[side]] = cells.rest_lengths[
                    cell, socket
                ]
                sizes[side] += 1


@inlined
def catch_up(cells: Cells, grid: Grid, strip: int) -> None:
    """Put a strip's cells where they now are."""
    start, end = indices(grid, strip)
    for index in range(start, end):
        cell = unsigned(grid.slots[index])
        for axis in range(3):
            grid.motion[axis, index] = cells.place[cell, axis]
            grid.motion[VELOCITY + axis, index] = cells.velocity[cell, axis]


@inlined
def copy_back(cells: Cells, grid: Grid, part: int) -> None:
    """Copy the grid to one part of the field's slots, of which there are as many as strips."""
    top, parts = cells.counts[TOP], grid.strips[part, STRIPS]
    for cell in range(top * part // parts, top * (part + 1) // parts):
        if cells.alive[cell]:
            index = unsigned(grid.index_of[cell])
            cells.flags[cell], cells.settled[cell] = grid.flags[index], grid.settled[index]
            cells.energy[cell] = grid.energy[index]
            for axis in range(3):
                cells.place[cell, axis] = grid.motion[axis, index]
                cells.velocity[cell, axis] = grid.motion[VELOCITY + axis, index]
