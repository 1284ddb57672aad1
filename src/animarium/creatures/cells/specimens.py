"""These functions put a creature into a field, lift one out, and trace a cell's lineage."""

from typing import Any

import numpy as np

from animarium.core.errors import InputError
from animarium.creatures.cells import arrays
from animarium.creatures.cells.arrays import (
    ADVANCE,
    BOOK_LENGTH,
    IDLE,
    MARKER,
    RADIUS,
    WAITING,
    Cells,
    Parameters,
    Z,
)
from animarium.creatures.cells.bodies import body_numbers, bond_pairs
from animarium.creatures.cells.book import ACTIONS, ALPHABET, decode, encode, pair
from animarium.creatures.cells.description import Specimen, WrittenCell
from animarium.creatures.cells.engine.bonds import bind
from animarium.creatures.cells.engine.development import quicken
from animarium.creatures.cells.engine.grid import ground_at
from animarium.creatures.cells.engine.light import WHITE, worth
from animarium.creatures.cells.engine.metabolism import birth_cost
from animarium.creatures.cells.engine.slots import take_slot
from animarium.creatures.cells.writing import body_text, spelt

ENDOWMENT = 2.0
"""A released cell starts with this many times the energy that its birth would cost."""


def release(
    cells: Cells,
    params: Parameters,
    specimen: Specimen,
    x: float,
    y: float,
    tribe: int,
    pinned: bool,
) -> None:
    """Place a specimen on the ground at x, y. The field must have free slots for its cells."""
    slots = []
    for written in specimen.cells:
        marker, advance = pair(encode(written.bookmarker), 0, 1), ALPHABET.index(written.advance)
        slots.append(cell := take_slot(cells))
        quicken(cells, cell, encode(written.body), 0, marker, advance)
        cells.books[cell, : len(written.book)] = encode(written.book)
        cells.reading[cell, BOOK_LENGTH] = len(written.book)
        cells.reading[cell, WAITING] = ACTIONS.index(written.waiting) if written.waiting else IDLE
        cells.reading[cell, arrays.SINCE], cells.ancestry[cell], cells.pedigree[cell] = (
            0,
            0,
            (tribe, 0, 0),
        )
        cells.place[cell, :3] = np.add(written.at, (x, y, 0))
        bud = worth(params, cells.traits[cell], WHITE), float(cells.place[cell, RADIUS])
        cells.energy[cell] = ENDOWMENT * birth_cost(params, cells.regulator[arrays.INTEGRAL], *bud)
    places = cells.place[slots].tolist()
    cells.place[slots, Z] += max(
        ground_at(params, x, y)[0] + radius - z for x, y, z, radius in places
    )
    cells.anchor[slots], cells.taxon[slots] = cells.place[slots, :3], 0
    for first, second in specimen.bonds:
        bind(cells, slots[first], slots[second])
    cells.pinned[slots[0]] = pinned * cells.energy[slots[0]]
    cells.ledger[arrays.FOUNDED] += cells.energy[slots].sum()


def _check_alive(cells: Cells, cell: int) -> None:
    if not (0 <= cell < len(cells.alive) and cells.alive[cell]):
        raise InputError(
            f"no living cell has the number {cell}; the census gives an example of each shape"
        )


def lift(cells: Cells, cell: int, label: str) -> Specimen:
    """Return a cell's body as a specimen with that cell first, without energies or couplings."""
    _check_alive(cells, cell)
    labels = body_numbers(cells)
    body = np.flatnonzero(labels == labels[cell]).tolist()
    numbers = {
        slot: number for number, slot in enumerate(sorted(body, key=lambda slot: slot != cell))
    }
    written = []
    for slot in numbers:
        reading, (x, y, z) = (
            cells.reading[slot].tolist(),
            (cells.place[slot] - cells.place[cell])[:RADIUS].tolist(),
        )
        fields = {
            "book": decode(cells.books[slot, : reading[BOOK_LENGTH]]),
            "bookmarker": spelt(reading[MARKER]),
            "advance": ALPHABET[reading[ADVANCE]],
            "body": body_text(cells.traits[slot], cells.weights[slot]),
            "waiting": None if reading[WAITING] == IDLE else ACTIONS[reading[WAITING]],
            "at": (round(x, 4), round(y, 4), round(z, 4)),
        }
        written.append(WrittenCell.model_validate(fields))
    bonds = tuple((numbers[a], numbers[b]) for a, b in bond_pairs(cells).tolist() if a in numbers)
    return Specimen(label=label, cells=tuple(written), bonds=bonds)


def lineage(cells: Cells, cell: int) -> list[dict[str, Any]]:
    """Return the latest changes to a cell's Book, newest first, and how many cells share each."""
    _check_alive(cells, cell)
    changes, names = int(cells.pedigree[cell, arrays.CHANGES]), cells.ancestry[cells.alive, :, 0]
    rows = []
    for number in range(changes, max(changes - arrays.ANCESTORS, 0), -1):
        name, step, kind, length = cells.ancestry[cell, (number - 1) % arrays.ANCESTORS].tolist()
        shared = int((names == name).any(axis=1).sum())
        rows.append(
            {
                "change": number,
                "step": step,
                "kind": arrays.CHANGE_KINDS[kind],
                "book_length": length,
                "shared_by": shared,
            }
        )
    return rows
