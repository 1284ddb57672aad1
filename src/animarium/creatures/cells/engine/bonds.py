"""Bonds between cells are springs that also act as muscles, nerves and channels for energy."""

import math

import numpy as np

from animarium.core.compiled import inlined, simd, unsigned
from animarium.creatures.cells.arrays import (
    ENERGY,
    FREE,
    LENGTH,
    PORTS,
    RADIUS,
    SIGNAL,
    THRESHOLD,
    TRANSPORTED,
    TRANSPORTS,
    Cells,
    Parameters,
    Singles,
    X,
    Y,
    Z,
)
from animarium.creatures.cells.book import MAX_BONDS
from animarium.creatures.cells.engine.grid import (
    AHEAD,
    BONDS,
    BUSY,
    FIRST,
    ITS,
    NOW_BUSY,
    PAIRS,
    SECOND,
    SOCKET,
    Grid,
    listed,
)

REACH, LONGEST = 1.95, 1.10
"""Cells connect within REACH, and a bond rests at up to LONGEST, times the sum of their radii."""
BREAKING = 2.0
"""A bond breaks when it is stretched to this many times its natural length."""
MUSCLE_STEP = 0.002
"""Each end of a bond can change its natural length by this many metres in a step."""
TRANSPORT_SHARE = 0.03
"""At full output, a cell sends this share of its energy down a bond in each step."""
MAX_COUPLING = 4.0

End = tuple[int, int, int]
"""One end of a bond is a cell's index, slot and socket."""


@inlined
def separation(place: Singles, cell: int, other: int) -> tuple[float, float, float, float]:
    """Return the x, y and z offset to the other cell, and the distance, which is never zero."""
    dx, dy, dz = (
        place[other, X] - place[cell, X],
        place[other, Y] - place[cell, Y],
        place[other, Z] - place[cell, Z],
    )
    return dx, dy, dz, max(math.sqrt(dx * dx + dy * dy + dz * dz), 1e-6)


@inlined
def socket_of(cells: Cells, cell: int, other: int) -> int:
    """Return the index of a cell's bond to `other`, or with FREE of its first unused one."""
    for socket in range(MAX_BONDS):
        if cells.partners[cell, socket] == other:
            return socket
    return FREE


@inlined
def bind(cells: Cells, first: int, second: int) -> None:
    """Join two cells with a bond. Both must have a socket free."""
    length = min(
        separation(cells.place, first, second)[3],
        cells.place[first, RADIUS] + cells.place[second, RADIUS],
    )
    one, two = socket_of(cells, first, FREE), socket_of(cells, second, FREE)
    for cell, socket, other, its in ((first, one, second, two), (second, two, first, one)):
        cells.partners[cell, socket], cells.sockets[cell, socket] = other, its
        cells.rest_lengths[cell, socket], cells.couplings[cell, socket] = length, 1
        cells.degree[cell] += 1
        cells.settled[cell] = 0


@inlined
def _vacate(cells: Cells, cell: int, socket: int) -> None:
    cells.partners[cell, socket] = FREE
    cells.degree[cell] -= 1
    cells.settled[cell] = 0
    for port in (SIGNAL, LENGTH, ENERGY):
        cells.inputs[cell, port + socket] = 0


@inlined
def unbind(cells: Cells, cell: int, socket: int) -> None:
    _vacate(cells, cells.partners[cell, socket], cells.sockets[cell, socket])
    _vacate(cells, cell, socket)


@inlined
def _send(
    cells: Cells, params: Parameters, grid: Grid, strip: int, source: End, target: End
) -> tuple[float, bool]:
    """Send a cell's outputs along a bond.

    Return the change of length that it asks for, and whether sending them again would do anything.
    """
    (sender, cell, socket), (receiver, other, its) = source, target
    outputs, inputs, coupling = cells.outputs, cells.inputs, cells.couplings[other, its]
    signal, muscle = outputs[cell, SIGNAL + socket], outputs[cell, LENGTH + socket]
    flow, heard = outputs[cell, ENERGY + socket], signal * coupling
    if (
        (inputs[other, SIGNAL + its] != heard)
        | (inputs[other, LENGTH + its] != muscle)
        | (inputs[other, ENERGY + its] != flow)
    ):
        inputs[other, SIGNAL + its], inputs[other, LENGTH + its] = heard, muscle
        inputs[other, ENERGY + its], grid.settled[receiver] = flow, 0
    learnt = np.float32(min(max(coupling + params.delta_s * signal, -MAX_COUPLING), MAX_COUPLING))
    if learnt != coupling:  # A needless write would take the cache line from another thread.
        cells.couplings[other, its] = learnt
    if flow > 0:
        sent = TRANSPORT_SHARE * flow * grid.energy[sender]
        grid.energy[sender] -= sent
        grid.energy[receiver] += sent
        grid.ledgers[strip, TRANSPORTED] += sent
        grid.counts[strip, TRANSPORTS] += 1
    change = MUSCLE_STEP if muscle > THRESHOLD else -MUSCLE_STEP if muscle < -THRESHOLD else 0.0
    return change, (flow > 0) | (learnt != coupling)


@inlined
def converse(cells: Cells, params: Parameters, grid: Grid, strip: int, side: int) -> None:
    """Work the nerve, channel and muscle of each bond, unless that would change nothing."""
    start, end = listed(grid, strip, BONDS, side)
    bonds, flags, count = grid.bonds[side, start:], grid.flags, 0
    due = grid.chosen[listed(grid, strip, PAIRS, side)[0] :]
    for bond in range(end - start):
        either = flags[unsigned(bonds[bond, FIRST])] | flags[unsigned(bonds[bond, SECOND])]
        due[unsigned(count)] = bond
        count += (either & BUSY > 0) & (bonds[bond, SOCKET] >= 0)
    for turn in range(count):
        coming = bonds[due[min(turn + AHEAD, count - 1)]]
        for end in (FIRST, SECOND):
            cell, socket = unsigned(grid.slots[coming[end]]), coming[SOCKET + end]
            for port in (SIGNAL + socket, ENERGY + socket):
                simd.prefetch(cells.inputs, cell * PORTS + port)
                simd.prefetch(cells.outputs, cell * PORTS + port)
            simd.prefetch(cells.couplings, cell * MAX_BONDS + socket)
        ends = bonds[due[turn]]
        first, second = unsigned(ends[FIRST]), unsigned(ends[SECOND])
        cell, socket = unsigned(grid.slots[first]), unsigned(ends[SOCKET])
        other, its = unsigned(grid.slots[second]), unsigned(ends[ITS])
        near, far = (first, cell, socket), (second, other, its)
        change, busy = _send(cells, params, grid, strip, near, far)
        more, busier = _send(cells, params, grid, strip, far, near)
        before = grid.lengths[side, start + due[turn]]
        longest = LONGEST * (grid.motion[RADIUS, first] + grid.motion[RADIUS, second])
        rest = np.float32(min(max(before + (change + more), 0.0), longest))
        if rest != before:
            cells.rest_lengths[cell, socket] = cells.rest_lengths[other, its] = rest
            grid.lengths[side, start + due[turn]] = rest
        flags[first] |= NOW_BUSY * (busy | busier | (rest != before))
