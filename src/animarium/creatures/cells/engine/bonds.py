"""Bonds between cells are springs that also act as muscles, nerves and channels for energy."""

import math

import numpy as np

from animarium.core.compiled import inlined, unsigned
from animarium.creatures.cells.arrays import (
    ENERGY,
    FREE,
    LENGTH,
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
    BONDS,
    BUSY,
    FIRST,
    ITS,
    NOW_BUSY,
    SECOND,
    SOCKET,
    Grid,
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
    cells: Cells, params: Parameters, cell: int, socket: int, other: int, its: int
) -> tuple[float, bool]:
    """Send a cell's outputs along a bond.

    Return the change of length that it asks for, and whether sending them again would do anything.
    """
    outputs, inputs, coupling = cells.outputs, cells.inputs, cells.couplings[other, its]
    signal, muscle = outputs[cell, SIGNAL + socket], outputs[cell, LENGTH + socket]
    flow, heard = outputs[cell, ENERGY + socket], signal * coupling
    if (
        (inputs[other, SIGNAL + its] != heard)
        | (inputs[other, LENGTH + its] != muscle)
        | (inputs[other, ENERGY + its] != flow)
    ):
        inputs[other, SIGNAL + its], inputs[other, LENGTH + its] = heard, muscle
        inputs[other, ENERGY + its], cells.settled[other] = flow, 0
    learnt = coupling + params.delta_s * signal
    cells.couplings[other, its] = min(max(learnt, -MAX_COUPLING), MAX_COUPLING)
    if flow > 0:
        sent = TRANSPORT_SHARE * flow * cells.energy[cell]
        cells.energy[cell] -= sent
        cells.energy[other] += sent
        cells.ledger[TRANSPORTED] += sent
        cells.counts[TRANSPORTS] += 1
    change = MUSCLE_STEP if muscle > THRESHOLD else -MUSCLE_STEP if muscle < -THRESHOLD else 0.0
    return change, (flow > 0) | (cells.couplings[other, its] != coupling)


@inlined
def converse(cells: Cells, params: Parameters, grid: Grid) -> None:
    """Work the nerve, channel and muscle of each bond, unless that would change nothing."""
    bonds, flags = grid.bonds, grid.flags
    for bond in range(grid.sizes[BONDS]):
        first, second = unsigned(bonds[bond, FIRST]), unsigned(bonds[bond, SECOND])
        if (flags[first] | flags[second]) & BUSY and bonds[bond, SOCKET] >= 0:
            cell, socket = unsigned(grid.slots[first]), unsigned(bonds[bond, SOCKET])
            other, its = unsigned(grid.slots[second]), unsigned(bonds[bond, ITS])
            change, busy = _send(cells, params, cell, socket, other, its)
            more, busier = _send(cells, params, other, its, cell, socket)
            before = cells.rest_lengths[cell, socket]
            longest = LONGEST * (cells.place[cell, RADIUS] + cells.place[other, RADIUS])
            rest = np.float32(min(max(before + (change + more), 0.0), longest))
            cells.rest_lengths[cell, socket] = cells.rest_lengths[other, its] = rest
            flags[first] |= NOW_BUSY * (busy | busier | (rest != before))
