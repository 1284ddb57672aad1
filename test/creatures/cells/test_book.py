import numpy as np
import pytest
import yaml
from fields import book, field_of
from hypothesis import given
from hypothesis import strategies as st

from animarium.core.errors import InputError
from animarium.core.settings import parse
from animarium.creatures.cells import book as reader
from animarium.creatures.cells import reading, storage
from animarium.creatures.cells.book import ACTIONS, ALPHABET, encode, pair
from animarium.creatures.cells.description import Description, WrittenCell
from animarium.creatures.cells.settings import BookFile
from animarium.creatures.cells.writing import spelt, write

texts = st.text(ALPHABET, max_size=1500) | st.text("AQgw", max_size=40)
markers = st.text(ALPHABET, min_size=2, max_size=2)


def step(text, advance=0, record=7):
    """From the Bookmarker EF: the first character, its action, the new Bookmarker and Advance."""
    position = reader.find(encode(text), pair(encode("EF"), 0, 1))
    marker, advance = reader.read_on(encode(text), position, advance, record)
    return (
        text[position + 2],
        ACTIONS[reader.action_at(encode(text), position)],
        spelt(marker),
        ALPHABET[advance],
    )


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        pytest.param("ABCDEFGHIJKLMN", ("G", "expand"), id="tables I and III"),
        pytest.param("CDEFAHIJKabcdefg", ("A", "expand", "df"), id="table IV"),
        pytest.param("ABCDEFQdefg", ("Q", "connect", "df"), id="table V"),
        pytest.param("ABCDEFgdefg", ("g", "disconnect", "df"), id="table VI"),
        pytest.param("ABCDEFwdefg", ("w", "transition", "df"), id="table VII"),
        pytest.param("CDEFAHIJKabcEeFghi", ("A", "expand", "EF"), id="table VIII"),
    ],
)
def test_the_papers_tables(text, expected):
    assert step(text)[: len(expected)] == expected


def test_table_two_and_the_example_of_advance():
    groups = ("ABCDEFGHIJKLMNOP", "QRSTUVWXYZabcdef", "ghijklmnopqrstuv", "wxyz0123456789+-")
    assert [{step("EF" + c)[1] for c in group} for group in groups] == [{name} for name in ACTIONS]
    assert step("CDEFAHIJKabcEeFghi", advance=2)[2:] == ("Fh", "i")


@given(texts, markers, st.integers(0, 1500))
def test_a_marker_is_found_where_it_first_stands(text, marker, where):
    for own in (text, text[:where] + marker + text[where:]):
        assert reader.find(encode(own), pair(encode(marker), 0, 1)) == (own + own[:1]).find(marker)


@given(texts, markers, st.integers(0, 99))
def test_any_string_is_a_book_that_lives_within_bounds_and_can_be_read(text, marker, seed):
    cell = {
        "book": text,
        "bookmarker": (text[seed % len(text) :] + text + marker)[:2] if text else marker,
    }
    limits = {"max_cells": 30, "max_book_length": 1600, "death_energy": 0.05, "sunlight": 100}
    field = field_of(
        {"book": book(cells=[cell]), "count": 5},
        side=2.0,
        seed=seed,
        mutation={"alpha": 0.05, "beta": 1},
        **limits,
    )
    field.advance(400)
    assert field.statistics()["cells"] <= 30 and field.cells.reading[:, 0].max() <= 1600
    storage.restore(field.save(), 30, 1600, 1)  # which checks that everything fits together
    described, _ = reading.read(WrittenCell.model_validate(cell))
    assert parse(Description, described, "").kinds


@pytest.mark.parametrize("name", ["tetrahedron", "omnivore", "protected", "reticulate"])
def test_reading_a_book_and_writing_it_again_gives_the_same_creature(name):
    (cell,) = BookFile.model_validate(name).specimen.cells
    described, _ = reading.read(cell)
    (again,) = write(parse(Description, yaml.safe_load(yaml.safe_dump(described)), "")).cells
    assert reading.read(again)[0] == described and again.body == cell.body
    lives = [
        field_of(
            {"book": book(cells=[c.document()]), "count": 9},
            fusion=False,
            mutation={"alpha": 0, "beta": 0},
        )
        for c in (cell, again)
    ]
    for field in lives:
        field.advance(1500)
    assert (
        np.array_equal(lives[0].shapes().spheres, lives[1].shapes().spheres)
        and lives[0].statistics()["births"]
    )


@pytest.mark.parametrize(
    ("document", "message"),
    [
        (
            {"kinds": {"a": {}}, "steps": [{"do": "connect", "then": "nowhere"}]},
            "unknown step 'nowhere'",
        ),
        ({"kinds": {"a": {}}, "steps": [{"do": "expand"}]}, "needs a `cell`"),
        ({"kinds": {"a": {"hidden": {"h": {"tuch": 1}}}}, "steps": []}, "did you mean 'touch'"),
        ({"cells": [{"book": "AB?", "bookmarker": "AB"}]}, "character 3 is '\\?'"),
        ({"cells": [{"book": "", "bookmarker": "AB"}], "bonds": [[0, 1]]}, "should join two cells"),
    ],
)
def test_a_bad_book_file_is_explained(document, message):
    with pytest.raises(InputError, match=f"book.yaml: .*{message}"):
        parse(BookFile, book(**document), "")
