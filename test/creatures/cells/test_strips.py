import numpy as np
import pytest
from fields import field_of
from scipy.spatial import KDTree

from animarium.core.state import pack
from animarium.creatures.cells import bodies
from animarium.creatures.cells.arrays import EVENTS, FLOWS, WAITING
from animarium.creatures.cells.book import CONNECT
from animarium.creatures.cells.engine import grid as grids

FOUNDERS = [{"name": name, "book": name, "count": 1250} for name in ("tetrahedron", "omnivore")]


def crowd(**settings):
    own = {"population": 7000, "max_cells": 8000, "mutation": {"alpha": 1e-4, "beta": 0.3}}
    return field_of(*FOUNDERS, side=36.0, **own | settings)


@pytest.fixture(scope="module")
def grown():
    field = crowd()
    field.advance(600)
    assert field.grid.strips[0, grids.STRIPS] == 4
    return field


def listed(field, kind, side):
    grid = field.grid
    rows = (grid.pairs if kind == grids.PAIRS else grid.bonds)[side]
    parts = [rows[slice(*grids.listed(grid, strip, kind, side)), :2] for strip in range(4)]
    return sorted(map(sorted, grid.slots[np.concatenate(parts)].tolist()))


@pytest.mark.parametrize("threads", [2, 3])
def test_any_number_of_threads_gives_the_same_bytes(grown, threads):
    field = crowd(threads=threads)
    field.advance(600)
    assert pack(field.save()) == pack(grown.save())


def test_strips_can_be_saved_within_a_round(grown):
    whole, parts = crowd(), crowd(threads=2)
    for field in (whole, parts):
        field.restore(grown.save())
    whole.advance(42)
    for _ in range(6):
        parts.advance(7)
        parts.restore(parts.save())
    assert pack(parts.save()) == pack(whole.save())


def test_the_ledger_balances_over_all_strips(grown):
    found = grown.statistics()
    assert all(found[name] for name in EVENTS)
    assert found["cells"] == 2500 + found["births"] - found["deaths"]
    gains, losses = (sum(found[name] for name in flows) for flows in (FLOWS[:4], FLOWS[4:7]))
    assert gains - losses == pytest.approx(found["energy"], abs=1e-9 * gains)


def test_every_pair_and_bond_is_listed_once_within_or_across_strips(grown):
    (field := crowd()).restore(grown.save())
    cells, bonds = field.cells, sorted(map(sorted, bodies.bond_pairs(field.cells).tolist()))
    living, place = np.flatnonzero(cells.alive), cells.place.copy()
    pairs = living[KDTree(place[living, :3]).query_pairs(grids.BIN, output_type="ndarray")]
    one, other = place[pairs[:, 0]], place[pairs[:, 1]]
    gaps = np.linalg.norm((one - other)[:, :3], axis=1) - one[:, 3] - other[:, 3]
    field.advance(1)
    for kind, expected in ((grids.PAIRS, pairs[gaps <= grids.SKIN].tolist()), (grids.BONDS, bonds)):
        within, across = listed(field, kind, grids.WITHIN), listed(field, kind, grids.ACROSS)
        assert across and sorted(within + across) == sorted(expected)


def test_cells_connect_across_strips(grown):
    (field := crowd()).restore(grown.save())
    field.advance(9)
    cells, grid = field.cells, field.grid
    before = {frozenset(pair) for pair in bodies.bond_pairs(cells).tolist()}
    neighbours = {frozenset(pair) for pair in listed(field, grids.PAIRS, grids.ACROSS)}
    for pair in neighbours - before:
        cells.reading[list(pair), WAITING] = CONNECT
    field.advance(1)
    made = {frozenset(pair) for pair in bodies.bond_pairs(cells).tolist()} - before
    assert len(made & neighbours) >= grid.strips[0, grids.STRIPS]


def test_strips_fill_the_last_slots_and_no_more():
    field = crowd(population=None, a=3, max_cells=3300, threads=2)
    field.advance(400)
    field.restore(field.save())  # which checks that the slots fit together
    assert 3290 <= field.statistics()["cells"] <= 3300
