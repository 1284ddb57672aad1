"""A field's arrays are saved here, and checked on loading before compiled code trusts them."""

import numpy as np

from animarium.core.state import State, restore_array
from animarium.creatures.cells import arrays
from animarium.creatures.cells.arrays import (
    BOOK_LENGTH,
    BY_CELL,
    FREE,
    LIVING,
    SPARE,
    TOP,
    WHOLE_FIELD,
    Cells,
)
from animarium.creatures.cells.book import MAX_BONDS

_STALE = ("traits", "weights", "inputs", "outputs", "ancestry")
"""A dead cell's rows in these arrays are saved as zeros: they would only swell the file."""


def save(cells: Cells) -> State:
    """Return a field's state for saving, with each Book stored once however many cells have it."""
    top, numbers = int(cells.counts[TOP]), dict[bytes, int]()
    lengths = (cells.reading[:top, BOOK_LENGTH] * cells.alive[:top]).tolist()
    own = [
        numbers.setdefault(cells.books[cell, :n].tobytes(), len(numbers))
        for cell, n in enumerate(lengths)
    ]
    state = {name: getattr(cells, name)[:top].copy() for name in BY_CELL}
    for name in _STALE:
        state[name][~state["alive"]] = 0
    return state | {
        **{name: getattr(cells, name).copy() for name in WHOLE_FIELD},
        "spare": cells.spare[: cells.counts[SPARE]].copy(),
        "library": np.frombuffer(b"".join(numbers), np.uint8),
        "library_ends": np.cumsum([len(book) for book in numbers], dtype=int),
        "book_numbers": np.array(own, int),
    }


def restore(state: State, slots: int, book_length: int, tribes: int) -> Cells:
    cells = arrays.make_cells(slots, book_length)
    for name in WHOLE_FIELD:
        restore_array(getattr(cells, name), state[name])
    top = int(cells.counts[TOP])
    state = {"anchor": state["place"][:, :3], "taxon": np.zeros(top, np.int64)} | state  # format 1
    for name in BY_CELL:
        restore_array(getattr(cells, name)[:top], state[name])
    restore_array(cells.spare[: cells.counts[SPARE]], state["spare"])
    library = np.split(state["library"], state["library_ends"])
    for cell in np.flatnonzero(cells.alive).tolist():
        restore_array(
            cells.books[cell, : cells.reading[cell, BOOK_LENGTH]],
            library[state["book_numbers"][cell]],
        )
    if not (
        0 <= top <= slots and state["library"].max(initial=0) < 64 and _is_sound(cells, tribes)
    ):
        raise ValueError("the cells do not fit together")
    return cells


def _is_sound(cells: Cells, tribes: int) -> bool:
    top, living = int(cells.counts[TOP]), np.flatnonzero(cells.alive)
    bonded = cells.partners[:top] != FREE
    own, sockets = np.nonzero(bonded)
    others, theirs = cells.partners[own, sockets], cells.sockets[own, sockets]
    length, _, advance, position = cells.reading[living, :4].T
    numbers = (
        cells.place,
        cells.anchor,
        cells.velocity,
        cells.energy,
        cells.rest_lengths,
        cells.regulator,
    )
    return bool(
        cells.counts[LIVING] == len(living)
        and min(cells.counts.min(), advance.min(initial=0), cells.pedigree.min()) >= 0
        and np.array_equal(
            np.sort(cells.spare[: cells.counts[SPARE]]), np.flatnonzero(~cells.alive[:top])
        )
        and np.array_equal(bonded.sum(axis=1), cells.degree[:top])
        and ((others >= 0) & (others < top) & (theirs >= 0) & (theirs < MAX_BONDS)).all()
        and cells.alive[others].all()
        and np.array_equal(cells.partners[others, theirs], own)
        and (
            (position >= arrays.UNSOUGHT) & (position < length) & (length <= cells.books.shape[1])
        ).all()
        and cells.pedigree[living, arrays.TRIBE].max(initial=-1) < tribes
        and (cells.traits[living, arrays.MASS :] > 0).all()
        and all(np.isfinite(array).all() for array in numbers)
    )
