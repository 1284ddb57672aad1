"""Mutation and fusion change a cell's Book, and each change is recorded in its ancestry."""

from animarium.core.compiled import inlined
from animarium.core.compiled.splitmix import below, chance
from animarium.creatures.cells.arrays import (
    ANCESTORS,
    BOOK_LENGTH,
    CHANGES,
    DELETION,
    FUSION,
    FUSIONS,
    INSERTION,
    MARKER,
    MUTATIONS,
    POSITION,
    STEPS,
    SUBSTITUTION,
    TOP,
    UNSOUGHT,
    Cells,
    Parameters,
)
from animarium.creatures.cells.engine.grid import Grid

BOOKMARKER_SHARE = 0.05
"""This share of the mutations that strike a living cell change its Bookmarker, not its Book."""
INDEL_SHARE = 0.1
"""This share of a Book's mutations insert or delete a character, half of them each."""


@inlined
def note_change(cells: Cells, grid: Grid, strip: int, cell: int, kind: int) -> None:
    entry = cells.ancestry[cell, cells.pedigree[cell, CHANGES] % ANCESTORS]
    entry[0], entry[1] = below(grid.randoms[strip], 2**48), cells.counts[STEPS]
    entry[2], entry[3] = kind, cells.reading[cell, BOOK_LENGTH]
    cells.pedigree[cell, CHANGES] += 1
    cells.reading[cell, POSITION] = UNSOUGHT


@inlined
def mutate_book(cells: Cells, grid: Grid, strip: int, cell: int) -> None:
    book, length, random = cells.books[cell], cells.reading[cell, BOOK_LENGTH], grid.randoms[strip]
    draw, position, kind = chance(random), below(random, length), SUBSTITUTION
    if length == 0 or (draw < INDEL_SHARE / 2 and length < len(book)):
        for index in range(length, position, -1):
            book[index] = book[index - 1]
        kind, length = INSERTION, length + 1
    elif draw > 1 - INDEL_SHARE / 2:
        for index in range(position, length - 1):
            book[index] = book[index + 1]
        kind, length = DELETION, length - 1
    if kind != DELETION:
        book[position] = below(random, 64)
    cells.reading[cell, BOOK_LENGTH] = length
    grid.counts[strip, MUTATIONS] += 1
    note_change(cells, grid, strip, cell, kind)


@inlined
def irradiate(cells: Cells, params: Parameters, grid: Grid) -> None:
    """Mutate each cell of the whole field with the probability `alpha`."""
    random = grid.randoms[0]
    for _ in range(int(params.alpha * cells.counts[TOP] + chance(random))):
        cell = below(random, cells.counts[TOP])
        if not cells.alive[cell]:
            continue
        if chance(random) < BOOKMARKER_SHARE:
            cells.reading[cell, MARKER] ^= (1 + below(random, 63)) << (6 * below(random, 2))
            cells.reading[cell, POSITION] = UNSOUGHT
            grid.counts[0, MUTATIONS] += 1
        else:
            mutate_book(cells, grid, 0, cell)


@inlined
def fuse(cells: Cells, grid: Grid, strip: int, cell: int, other: int) -> None:
    """Append the other cell's Book to this cell's, as far as there is room."""
    length = cells.reading[cell, BOOK_LENGTH]
    room, added = cells.books[cell, length:], cells.books[other]
    count = min(len(room), cells.reading[other, BOOK_LENGTH])
    if count > 0:
        for index in range(count):
            room[index] = added[index]
        cells.reading[cell, BOOK_LENGTH] += count
        grid.counts[strip, FUSIONS] += 1
        note_change(cells, grid, strip, cell, FUSION)
