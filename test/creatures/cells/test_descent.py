import csv
from pathlib import Path

import numpy as np
import pytest
from fields import field_of
from phylotrackpy import systematics

from animarium.core.errors import InputError
from animarium.core.state import pack, unpack
from animarium.creatures.cells.descent import phylogeny as module
from animarium.creatures.cells.descent.phylogeny import LIVING, Phylogeny
from animarium.creatures.cells.descent.survey import Survey


def surveyed(step, *types):
    cells = sum(row[3] for row in types)
    return [Survey(step, np.array(types).reshape(-1, 4), np.array([cells] + [0] * 7), {})]


@pytest.fixture(scope="module")
def evolved():
    settings = {"population": 250, "mutation": {"alpha": 1e-4, "beta": 0.2}, "fusion": False}
    field, phylogeny = field_of({"book": "tetrahedron", "count": 40}, **settings), Phylogeny(["a"])
    for survey in field.advance_surveying(20_000, phylogeny.samples):
        phylogeny.add([survey])
    return field, phylogeny


def test_forks_and_notable_types_stay_and_the_rest_go():
    tree = Phylogeny(["a"])
    tree.add(surveyed(1000, (1, 1, 0, 90), (10, 1, 400, 1), (11, 1, 500, 1), (12, 1, 600, 8)))
    tree.add(surveyed(2000, (1, 1, 0, 97), (20, 10, 1100, 1), (21, 10, 1200, 1), (22, 11, 1300, 1)))
    assert {n: (t.parent, t.born, t.extinct) for n, t in tree.types.items()} == {
        1: (0, 0, LIVING),
        10: (1, 400, 2000),
        12: (1, 600, 2000),
        20: (10, 1100, LIVING),
        21: (10, 1200, LIVING),
        22: (1, 1300, LIVING),
    }
    assert tree.notable == {1: {1000: 92, 2000: 100}, 12: {1000: 8}}
    tree.add(surveyed(3000))
    assert set(tree.types) == {1, 12} and tree.types[1].extinct == 3000


def test_memory_stays_flat_and_no_cell_leaves_the_history(monkeypatch):
    monkeypatch.setattr(module, "MOST_NOTABLE", 10)
    monkeypatch.setattr(module, "MOST_ROWS", 20)
    tree, parent = Phylogeny(["a"]), 1
    for number in range(2, 500):
        tree.add(surveyed(1000 * number, (number, parent, 1000 * number - 1, 50)))
        parent = number
    assert len(tree.types) <= 11 and 10 <= len(tree.sizes) <= 20
    assert {sum(own[step] for own in tree.notable.values()) for step in tree.sizes} == {50}


def test_a_type_is_one_book_and_descends_from_what_its_cells_remember(evolved):
    field, tree = evolved
    cells, books, checked = field.cells, {}, 0
    for cell in np.flatnonzero(cells.alive):
        book, number = cells.books[cell, : cells.reading[cell, 0]].tobytes(), int(cells.taxon[cell])
        assert books.setdefault(number, book) == book
        ancestors = set()
        while number:
            ancestors.add(number)
            number = tree.types[number].parent
        remembered = set(cells.ancestry[cell, :, 0].tolist())
        assert cells.pedigree[cell, 2] > 8 or ancestors - {1} <= remembered
        checked += len(ancestors) > 2
    assert checked > 50 and sum(own.cells for own in tree.types.values()) == cells.alive.sum()


def test_a_library_for_the_alife_standard_reads_the_table(evolved):
    _, tree = evolved
    Path("phylogeny.csv").write_text(tree.table())
    theirs = systematics.Systematics(lambda organism: organism)
    theirs.load_from_file("phylogeny.csv", "id", False, False)
    read = theirs.get_active_taxa() | theirs.get_ancestor_taxa() | theirs.get_outside_taxa()
    parents = {t.get_id(): t.get_parent().get_id() if t.get_parent() else 0 for t in read}
    assert parents == {t.id: t.parent and tree.types[t.parent].id for t in tree.types.values()}
    rows = list(csv.DictReader(tree.table().splitlines()))
    assert all(float(row["origin_time"]) < float(row["destruction_time"]) for row in rows)


def test_it_is_saved_whole_and_a_wrong_type_is_answered_with_the_right_ones(evolved):
    _, tree = evolved
    (again := Phylogeny(["a"])).restore(unpack(pack(tree.save()), ""))
    first = min(tree.types[number].id for number in tree.samples)
    assert pack(again.save()) == pack(tree.save()) and again.specimen(first).cells
    with pytest.raises(InputError, match=f"these types have one: {first}"):
        again.specimen(10**6)
