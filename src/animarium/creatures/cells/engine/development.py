"""Cells develop by their Books' actions: expand, connect, disconnect and transition."""

import numpy as np
from numpy.typing import NDArray

from animarium.core.compiled import compiled, inlined, simd
from animarium.core.compiled.splitmix import chance
from animarium.creatures.cells import book as reader
from animarium.creatures.cells.arrays import (
    ADVANCE,
    BIAS,
    BIRTHS,
    BOOK_LENGTH,
    FREE,
    GENERATION,
    IDLE,
    INTEGRAL,
    MARKER,
    MASS,
    MAX_RADIUS,
    OUTPUT_WEIGHTS,
    PARTIAL_COPY,
    PORTS,
    POSITION,
    RADIUS,
    SINCE,
    TRAITS,
    UNSOUGHT,
    WAITING,
    Cells,
    Parameters,
    Singles,
    X,
    Y,
)
from animarium.creatures.cells.book import CONNECT, DISCONNECT, EXPAND, MAX_BONDS, NOWHERE, Text
from animarium.creatures.cells.engine.bonds import REACH, bind, separation, socket_of, unbind
from animarium.creatures.cells.engine.grid import AHEAD, READING, WAITERS, Grid, indices, line_of
from animarium.creatures.cells.engine.heredity import mutate_book, note_change
from animarium.creatures.cells.engine.light import WHITE, random_direction, worth
from animarium.creatures.cells.engine.metabolism import birth_cost
from animarium.creatures.cells.engine.slots import next_slot

PATIENCE = 10
"""A cell waits this many readings to be disconnected. For a connection it waits for ever."""
ZERO_WEIGHT = 2048
MASS_STEP, RADIUS_STEP = 1 / 32, 0.002
LEAST_MASS, LEAST_RADIUS = 0.5, MAX_RADIUS - 63 * RADIUS_STEP
RESERVE = 2.0
"""After a birth, a parent must have this many times the energy at which cells die."""
BUDDING_DISTANCE = 1.02
"""A new cell appears at this many times the sum of the two radii from its parent."""


@compiled
def read_traits(book: Text, record: int, traits: Singles) -> None:
    for trait in range(MASS):
        traits[trait] = reader.pair(book, record + 2 * trait, 1) / 4095
    traits[MASS] = LEAST_MASS + MASS_STEP * book[(record + 2 * MASS) % len(book)]
    traits[TRAITS - 1] = LEAST_RADIUS + RADIUS_STEP * book[(record + 2 * MASS + 1) % len(book)]


@compiled
def read_weights(book: Text, record: int, weights: NDArray[np.int16]) -> None:
    position = (record + reader.TRAIT_CHARACTERS) % len(book)
    for index in range(len(weights)):
        if index < OUTPUT_WEIGHTS or (index - OUTPUT_WEIGHTS) % PORTS < reader.OUTPUTS:
            if position + 2 < len(book):  # which spares two divisions
                weights[index] = 64 * book[position] + book[position + 1] - ZERO_WEIGHT
            else:
                weights[index] = reader.pair(book, position, 1) - ZERO_WEIGHT
            position += 2


@inlined
def quicken(cells: Cells, cell: int, body: Text, record: int, marker: int, advance: int) -> None:
    """Create a cell in a free slot. It has no bond, place, energy, Book or pedigree yet."""
    read_traits(body, record, cells.traits[cell])
    read_weights(body, record, cells.weights[cell])
    cells.alive[cell], cells.place[cell, RADIUS] = True, cells.traits[cell, TRAITS - 1]
    for port in range(PORTS):
        cells.inputs[cell, port], cells.outputs[cell, port] = port == BIAS, 0
    for socket in range(MAX_BONDS):
        cells.partners[cell, socket] = FREE
    for axis in range(3):
        cells.velocity[cell, axis] = 0
    cells.settled[cell] = 0
    reading = cells.reading[cell]
    reading[MARKER], reading[ADVANCE], reading[POSITION], reading[WAITING] = (
        marker,
        advance,
        UNSOUGHT,
        IDLE,
    )


@inlined
def _record(cells: Cells, cell: int) -> tuple[Text, int]:
    """Return a cell's Book, and where the record starts if it stands at an expansion."""
    reading = cells.reading[cell]
    return cells.books[cell, : reading[BOOK_LENGTH]], reading[POSITION] + 3


@inlined
def _inherit(
    cells: Cells, params: Parameters, grid: Grid, strip: int, cell: int, child: int
) -> None:
    """Give a new cell its part of the Book, and its pedigree."""
    book, record = _record(cells, cell)
    start, length = reader.copied_range(book, record)
    copy, rest = cells.books[child], book[start:]
    for index in range(min(length, len(rest))):
        copy[index] = rest[index]
    for index in range(len(rest), length):
        copy[index] = book[index - len(rest)]
    cells.reading[child, BOOK_LENGTH], cells.taxon[child] = length, cells.taxon[cell]
    for index in range(cells.pedigree.shape[1]):
        cells.pedigree[child, index] = cells.pedigree[cell, index] + (index == GENERATION)
    for entry in range(cells.ancestry.shape[1]):
        for index in range(cells.ancestry.shape[2]):
            cells.ancestry[child, entry, index] = cells.ancestry[cell, entry, index]
    if length < len(book):
        note_change(cells, grid, strip, child, PARTIAL_COPY)
    if chance(grid.randoms[strip]) < params.beta:
        mutate_book(cells, grid, strip, child)


@inlined
def _bud(cells: Cells, params: Parameters, grid: Grid, strip: int, cell: int) -> int:
    """Bud a cell and return it, or FREE if the energy, a free socket or a free slot is lacking."""
    wanted, reserve = cells.buds[cell], RESERVE * params.death_energy
    poor = cells.energy[cell] < reserve + params.least_endowment * params.death_energy
    if poor and wanted[1]:
        return FREE
    (book, record), child = _record(cells, cell), next_slot(cells, grid, strip)
    if child == FREE or cells.degree[cell] == MAX_BONDS:
        return FREE
    traits = cells.traits[child]
    if not wanted[1]:
        read_traits(book, record, traits)
        wanted[0], wanted[1] = worth(params, traits, WHITE), traits[TRAITS - 1]
    cost = birth_cost(params, cells.regulator[INTEGRAL], wanted[0], wanted[1])
    if poor or cells.energy[cell] - cost < reserve:
        return FREE
    wanted[1] = 0
    advance = book[(record + reader.CHILD_ADVANCE) % len(book)]
    quicken(cells, child, book, record, reader.pair(book, record + reader.CHILD_MARKER, 2), advance)
    cells.energy[cell] -= cost
    cells.energy[child] = cost
    distance = BUDDING_DISTANCE * (cells.place[cell, RADIUS] + cells.place[child, RADIUS])
    x, y, z = random_direction(grid.randoms[strip])
    for axis, offset in enumerate((x, y, abs(z))):  # upward, since the ground is below
        cells.place[child, axis] = cells.place[cell, axis] + distance * offset
    bind(cells, cell, child)
    grid.counts[strip, BIRTHS] += 1
    return child


@inlined
def _connect(cells: Cells, params: Parameters, grid: Grid, cell: int, start: int, end: int) -> bool:
    """Bond a cell to the nearest cell in reach that is also waiting to connect."""
    place, chosen, nearest = cells.place[cell], FREE, np.inf
    span = REACH * (place[RADIUS] + MAX_RADIUS)
    west = line_of(place[X] - span, params.half_x, grid.columns)
    east = line_of(place[X] + span, params.half_x, grid.columns)
    south = line_of(place[Y] - span, params.half_y, grid.rows)
    north = line_of(place[Y] + span, params.half_y, grid.rows)
    first, last = south * grid.columns + west, north * grid.columns + east
    if grid.starts[first] < start or grid.starts[last + 1] > end:
        return False
    for row in range(south * grid.columns, (north + 1) * grid.columns, grid.columns):
        for other in grid.slots[grid.starts[row + west] : grid.starts[row + east + 1]]:
            if (
                cells.reading[other, WAITING] == CONNECT
                and other != cell
                and cells.degree[other] < MAX_BONDS
            ):
                distance = separation(cells.place, cell, other)[3]
                reach = REACH * (place[RADIUS] + cells.place[other, RADIUS])
                if distance < min(reach, nearest) and socket_of(cells, cell, other) == FREE:
                    chosen, nearest = other, distance
    if chosen != FREE:
        bind(cells, cell, chosen)
        cells.reading[cell, WAITING] = cells.reading[chosen, WAITING] = IDLE
    return True


@inlined
def _disconnect(cells: Cells, cell: int) -> None:
    for socket in range(MAX_BONDS):
        other = cells.partners[cell, socket]
        if other != FREE and cells.reading[other, WAITING] == DISCONNECT:
            unbind(cells, cell, socket)
            cells.reading[cell, WAITING] = cells.reading[other, WAITING] = IDLE
            return
    cells.reading[cell, SINCE] += 1
    if cells.reading[cell, SINCE] >= PATIENCE:
        cells.reading[cell, WAITING] = IDLE


@inlined
def _next_action(cells: Cells, cell: int) -> int:
    """Return the action at a cell's Bookmarker, or IDLE if its Book lacks that."""
    reading, (book, _) = cells.reading[cell], _record(cells, cell)
    if reading[POSITION] == UNSOUGHT:
        reading[POSITION], cells.buds[cell, 1] = reader.find(book, reading[MARKER]), 0
    if reading[POSITION] == NOWHERE:
        return IDLE
    return EXPAND if cells.buds[cell, 1] else reader.action_at(book, reading[POSITION])


@inlined
def _read_on(cells: Cells, cell: int, action: int) -> None:
    """Take the Bookmarker that follows an action. A cell that must wait reads no more till then."""
    reading, (book, _) = cells.reading[cell], _record(cells, cell)
    if action in (CONNECT, DISCONNECT):
        reading[WAITING], reading[SINCE] = action, 0
    position, advance = reading[POSITION], reading[ADVANCE]
    marker, reading[ADVANCE] = reader.read_on(book, position, advance, reader.RECORD)
    if marker != reading[MARKER]:
        reading[MARKER], reading[POSITION] = marker, UNSOUGHT


@inlined
def _reach_out(
    cells: Cells, params: Parameters, grid: Grid, cell: int, start: int, end: int
) -> bool:
    """Let a cell connect or disconnect, or return False if it must look beyond these indices."""
    if cells.reading[cell, WAITING] == CONNECT and cells.degree[cell] < MAX_BONDS:
        return _connect(cells, params, grid, cell, start, end)
    if cells.reading[cell, WAITING] == DISCONNECT:
        for other in cells.partners[cell]:
            if other != FREE and not start <= grid.index_of[other] < end:
                return False
        _disconnect(cells, cell)
    return True


@inlined
def develop(cells: Cells, params: Parameters, grid: Grid, strip: int) -> None:
    """Let each cell of a strip act on its Book, and list those that wait at the strip's edge."""
    (start, end), waiters = indices(grid, strip), 0
    for index in range(start, end):
        coming = grid.slots[min(index + AHEAD, end - 1)]
        simd.prefetch(cells.reading, coming * cells.reading.shape[1])
        simd.prefetch(cells.buds, coming * cells.buds.shape[1])
        simd.prefetch(cells.energy, coming)
        cell = np.int64(grid.slots[index]).item()
        if cells.reading[cell, WAITING] == IDLE and grid.flags[index] & READING:
            action = _next_action(cells, cell)
            child = _bud(cells, params, grid, strip, cell) if action == EXPAND else FREE
            if child != FREE:
                _inherit(cells, params, grid, strip, cell, child)
                grid.index_of[child] = index
            if child != FREE or action > EXPAND:
                _read_on(cells, cell, action)
        if not _reach_out(cells, params, grid, cell, start, end):
            grid.due[strip, waiters], waiters = cell, waiters + 1
    grid.strips[strip, WAITERS] = waiters


@inlined
def reach_across(cells: Cells, params: Parameters, grid: Grid, strip: int) -> None:
    """Let the cells at a strip's edge connect or disconnect, while no other thread is at work."""
    for waiter in range(grid.strips[strip, WAITERS]):
        cell = np.int64(grid.due[strip, waiter]).item()
        _reach_out(cells, params, grid, cell, np.int64(0).item(), len(grid.slots))
