"""Bonds between cells are springs that also act as muscles, nerves and channels for energy."""

import math

from animarium.core.compiled import compiled
from animarium.creatures.cells.arrays import (
    ENERGY,
    FREE,
    LENGTH,
    RADIUS,
    SIGNAL,
    THRESHOLD,
    TOP,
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

STIFFNESS = 500.0
REACH, LONGEST = 1.95, 1.10
"""Cells connect within REACH, and a bond rests at up to LONGEST, times the sum of their radii."""
BREAKING = 2.0
"""A bond breaks when it is stretched to this many times its natural length."""
MUSCLE_STEP = 0.002
"""Each end of a bond can change its natural length by this many metres in a step."""
TRANSPORT_SHARE = 0.03
"""At full output, a cell sends this share of its energy down a bond in each step."""
MAX_COUPLING = 4.0


@compiled
def separation(place: Singles, cell: int, other: int) -> tuple[float, float, float, float]:
    """Return the x, y and z offset to the other cell, and the distance, which is never zero."""
    dx, dy, dz = (
        place[other, X] - place[cell, X],
        place[other, Y] - place[cell, Y],
        place[other, Z] - place[cell, Z],
    )
    return dx, dy, dz, max(math.sqrt(dx * dx + dy * dy + dz * dz), 1e-6)


@compiled
def pull(forces: Singles, cell: int, other: int, x: float, y: float, z: float) -> None:
    """Add a force to one cell, and the opposite force to the other."""
    forces[cell, X] += x
    forces[cell, Y] += y
    forces[cell, Z] += z
    forces[other, X] -= x
    forces[other, Y] -= y
    forces[other, Z] -= z


@compiled
def socket_of(cells: Cells, cell: int, other: int) -> int:
    """Return the index of a cell's bond to `other`, or with FREE of its first unused one."""
    for socket in range(MAX_BONDS):
        if cells.partners[cell, socket] == other:
            return socket
    return FREE


@compiled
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


@compiled
def _vacate(cells: Cells, cell: int, socket: int) -> None:
    cells.partners[cell, socket] = FREE
    cells.degree[cell] -= 1
    for port in (SIGNAL, LENGTH, ENERGY):
        cells.inputs[cell, port + socket] = 0


@compiled
def unbind(cells: Cells, cell: int, socket: int) -> None:
    _vacate(cells, cells.partners[cell, socket], cells.sockets[cell, socket])
    _vacate(cells, cell, socket)


@compiled
def _send(cells: Cells, params: Parameters, cell: int, socket: int, other: int, its: int) -> float:
    """Send a cell's outputs along a bond, and return the change of length that it asks for."""
    outputs, inputs = cells.outputs[cell], cells.inputs[other]
    signal, muscle, flow = (
        outputs[SIGNAL + socket],
        outputs[LENGTH + socket],
        outputs[ENERGY + socket],
    )
    coupling = cells.couplings[other, its]
    inputs[SIGNAL + its], inputs[LENGTH + its], inputs[ENERGY + its] = (
        signal * coupling,
        muscle,
        flow,
    )
    cells.couplings[other, its] = min(
        max(coupling + params.delta_s * signal, -MAX_COUPLING), MAX_COUPLING
    )
    if flow > 0:
        sent = TRANSPORT_SHARE * flow * cells.energy[cell]
        cells.energy[cell] -= sent
        cells.energy[other] += sent
        cells.ledger[TRANSPORTED] += sent
        cells.counts[TRANSPORTS] += 1
    return MUSCLE_STEP if muscle > THRESHOLD else -MUSCLE_STEP if muscle < -THRESHOLD else 0.0


@compiled
def work_bonds(cells: Cells, params: Parameters, forces: Singles) -> None:
    place = cells.place
    for cell in range(cells.counts[TOP]):
        for socket in range(MAX_BONDS if cells.degree[cell] else 0):
            other = cells.partners[cell, socket]
            if other <= cell:
                continue
            its = cells.sockets[cell, socket]
            rest = cells.rest_lengths[cell, socket] + _send(cells, params, cell, socket, other, its)
            rest += _send(cells, params, other, its, cell, socket)
            rest = min(max(rest, 0.0), LONGEST * (place[cell, RADIUS] + place[other, RADIUS]))
            cells.rest_lengths[cell, socket] = cells.rest_lengths[other, its] = rest
            dx, dy, dz, distance = separation(place, cell, other)
            if distance > BREAKING * rest:
                unbind(cells, cell, socket)
            else:
                tension = STIFFNESS * (distance - rest) / distance
                pull(forces, cell, other, tension * dx, tension * dy, tension * dz)
