"""A survey counts a field's cells by type, and samples the body of the commonest."""

from collections.abc import Container
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from animarium.core.state import State
from animarium.creatures.cells.arrays import ANCESTORS, CHANGES, STEPS, TRIBE, Cells
from animarium.creatures.cells.bodies import body_numbers
from animarium.creatures.cells.specimens import lift

PERIOD = 1000
"""A field is surveyed once in this many steps."""
SIZES = (1, 2, 3, 4, 5, 9, 17, 65)
"""Bodies are classed by size, and each class starts at one of these numbers of cells."""
COMMON = 0.02
"""The commonest type is sampled if it has this share of a field's cells."""

Numbers = NDArray[np.int64]


class Survey(NamedTuple):
    step: int
    types: Numbers
    """Each living type has a row: its number, its parent's, its step of birth, and its cells."""
    sizes: Numbers
    """This many cells are in the bodies of each class of `SIZES`."""
    samples: dict[int, State]
    """This holds a specimen's document under the number of its type, or nothing."""


def founding_type(tribe: Numbers | int) -> Numbers | int:
    """Return the number of the founders' type. Any other has the random id of its last change."""
    return tribe + 1


def survey(cells: Cells, sampled: Container[int] = ()) -> Survey:
    """Survey a field, and mark each cell with its type so that the next survey knows its parent."""
    living = np.flatnonzero(cells.alive)
    founders, changes = (
        founding_type(cells.pedigree[living, TRIBE]),
        cells.pedigree[living, CHANGES],
    )
    latest = cells.ancestry[living, (changes - 1) % ANCESTORS]
    own = np.where(changes, latest[:, 0], founders)
    parents = np.where(cells.taxon[living], cells.taxon[living], founders)
    cells.taxon[living] = own
    numbers, first, counts = np.unique(own, return_index=True, return_counts=True)
    bodies = body_numbers(cells)[living]
    sizes, samples = np.bincount(bodies)[bodies], {}
    commonest = int(numbers[counts.argmax()]) if len(living) else 0
    if commonest and counts.max() >= COMMON * len(living) and commonest not in sampled:
        typical = _typical(np.flatnonzero(own == commonest), sizes)
        samples[commonest] = lift(cells, int(living[typical]), "").document()
    return Survey(
        int(cells.counts[STEPS]),
        np.column_stack([numbers, parents[first], latest[first, 1], counts]),
        np.bincount(np.digitize(sizes, SIZES) - 1, minlength=len(SIZES)),
        samples,
    )


def _typical(members: Numbers, sizes: Numbers) -> int:
    """Return a member whose body is grown, being above the median, yet small enough to keep."""
    ordered = members[np.argsort(sizes[members], kind="stable")]
    return int(ordered[min(3 * len(ordered) // 4, max((sizes[members] < SIZES[-1]).sum() - 1, 0))])
