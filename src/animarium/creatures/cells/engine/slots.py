"""New cells take the free slots in one order: the spare ones from the last, and then unused ones.

Strips take turns in that order, so that each can bud without asking the others.
"""

from animarium.core.compiled import inlined
from animarium.creatures.cells.arrays import BIRTHS, FREE, LIVING, SPARE, TOP, Cells
from animarium.creatures.cells.book import MAX_BONDS
from animarium.creatures.cells.engine.grid import STRIPS, Grid


@inlined
def _free_slot(cells: Cells, turn: int) -> int:
    """Return the slot at a place in that order, or FREE if there are too few."""
    spare = cells.counts[SPARE]
    slot = cells.spare[spare - 1 - turn] if turn < spare else cells.counts[TOP] + turn - spare
    return int(slot) if slot < len(cells.alive) else FREE


@inlined
def next_slot(cells: Cells, grid: Grid, strip: int) -> int:
    """Return the slot that a strip's next cell will take, or FREE if there is none."""
    return _free_slot(cells, strip + grid.counts[strip, BIRTHS] * grid.strips[strip, STRIPS])


@inlined
def take_slot(cells: Cells) -> int:
    """Take the first free slot, which must exist, for a cell that comes from outside."""
    slot = _free_slot(cells, 0)
    cells.counts[SPARE if cells.counts[SPARE] else TOP] += -1 if cells.counts[SPARE] else 1
    cells.counts[LIVING] += 1
    return slot


@inlined
def count_births(cells: Cells, grid: Grid, strips: int) -> None:
    """Take the slots of this round's new cells. Those that a strip passed over become spare."""
    turns = 0
    for strip in range(strips):
        cells.counts[LIVING] += grid.counts[strip, BIRTHS]
        turns = max(turns, strip + (grid.counts[strip, BIRTHS] - 1) * strips + 1)
    spare, top = cells.counts[SPARE], cells.counts[TOP]
    kept, unused = max(spare - turns, 0), max(turns - spare, 0)
    for place in range(kept, spare + unused):
        slot = cells.spare[place] if place < spare else top + place - spare
        if not cells.alive[slot]:
            cells.spare[kept], kept = slot, kept + 1
            for socket in range(MAX_BONDS):
                cells.partners[slot, socket] = FREE
    cells.counts[SPARE], cells.counts[TOP] = kept, top + unused
