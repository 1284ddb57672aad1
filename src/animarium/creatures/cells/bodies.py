"""A body is a group of bonded cells. These functions find bodies, count them and mix them."""

from collections import Counter
from collections.abc import Sequence
from typing import Any

import numpy as np
from numpy.typing import NDArray
from scipy import sparse
from scipy.sparse.csgraph import connected_components

from animarium.creatures.cells import arrays
from animarium.creatures.cells.arrays import BY_CELL, FREE, TOP, TRIBE, Cells

Slots = NDArray[np.int64]

SHAPES = {
    (0,): "single",
    (1, 1): "dumbbell",
    (1, 1, 2): "chain of three",
    (2, 2, 2): "triangle",
    (1, 1, 1, 3): "tripod",
    (1, 1, 2, 2): "chain of four",
    (3, 3, 3, 3): "tetrahedron",
    (1, 3, 3, 3, 4): "tetrahedron with a bud",
}
"""Each shape is named by the sorted numbers of bonds that its cells have."""


def bond_pairs(cells: Cells) -> Slots:
    partners = cells.partners[: cells.counts[TOP]]
    own, sockets = np.nonzero(partners > np.arange(len(partners))[:, None])
    return np.column_stack([own, partners[own, sockets]])


def body_numbers(cells: Cells) -> Slots:
    """Return a number for each slot in use, which the cells of one body share."""
    top, pairs = int(cells.counts[TOP]), bond_pairs(cells)
    links = sparse.coo_matrix((np.ones(len(pairs)), tuple(pairs.T)), (top, top))
    return np.asarray(connected_components(links, directed=False)[1], np.int64)


def bodies(cells: Cells) -> list[Slots]:
    """Return the slots of each body's cells, with the bodies in the order of their first slots."""
    labels, living = body_numbers(cells), np.flatnonzero(cells.alive)
    if not len(living):
        return []
    order = living[np.argsort(labels[living], kind="stable")]
    return list(np.split(order, 1 + np.flatnonzero(np.diff(labels[order]))))


def shape_of(cells: Cells, body: Slots) -> str:
    degrees = tuple(sorted(cells.degree[body].tolist()))
    loops = sum(degrees) // 2 - len(body) + 1
    return SHAPES.get(degrees, f"{'net' if loops else 'tree'} of {len(body)}")


def census(cells: Cells, tribes: Sequence[str]) -> list[dict[str, Any]]:
    """Count bodies by shape and by their first cell's founders, listing most cells first."""
    counts, examples = Counter[tuple[str, str]](), dict[tuple[str, str], Slots]()
    for body in bodies(cells):
        counts[kind := (shape_of(cells, body), tribes[cells.pedigree[body[0], TRIBE]])] += 1
        examples.setdefault(kind, body)
    rows = [
        {
            "shape": kind[0],
            "founders": kind[1],
            "bodies": count,
            "cells": count * len(examples[kind]),
            "example": int(examples[kind][0]),
        }
        for kind, count in counts.items()
    ]
    return sorted(rows, key=lambda row: (-row["cells"], row["example"]))


def mix(fields: Sequence[Cells], random: np.random.Generator) -> list[Cells]:
    """Shuffle bodies among fields. Each keeps its place, and a field its regulator and counts."""
    slots, book_length = fields[0].books.shape
    mixed = [arrays.make_cells(slots, book_length) for _ in fields]
    dealt: list[list[list[Slots]]] = [[[] for _ in fields] for _ in fields]
    sizes, everyone = (
        np.zeros(len(fields), int),
        [(n, b) for n, old in enumerate(fields) for b in bodies(old)],
    )
    for index in random.permutation(len(everyone)):
        source, body = everyone[index]
        if sizes[target := sizes.argmin()] + len(body) <= slots:
            dealt[target][source].append(body)
            sizes[target] += len(body)
    for new, before, arrivals in zip(mixed, fields, dealt, strict=True):
        for name in arrays.WHOLE_FIELD:
            getattr(new, name)[...] = getattr(before, name)
        new.counts[[TOP, arrays.LIVING, arrays.SPARE]] = 0
        for old, own in zip(fields, arrivals, strict=True):
            _move_in(new, old, np.concatenate([np.zeros(0, int), *own]))
        new.ledger[arrays.FOUNDED] += new.energy.sum() - before.energy.sum()
    return mixed


def _move_in(new: Cells, old: Cells, moving: Slots) -> None:
    slots, renumbered = new.counts[TOP] + np.arange(len(moving)), np.full(len(old.alive) + 1, FREE)
    for name in (*BY_CELL, "books"):
        getattr(new, name)[slots] = getattr(old, name)[moving]
    renumbered[moving] = slots
    new.partners[slots] = renumbered[old.partners[moving]]
    new.counts[[TOP, arrays.LIVING]] += len(moving)
