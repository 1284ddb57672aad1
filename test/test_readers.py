"""Every kind of input file, as people save it and as accidents leave it."""

import json
import re
from collections.abc import Callable
from operator import attrgetter
from pathlib import Path
from typing import NamedTuple

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from mocap import walk_bvh

from animarium.control.q_learning import PolicyFile
from animarium.core.documents import dump_yaml, parse_yaml, read_text
from animarium.core.errors import InputError
from animarium.core.resources import share_folder
from animarium.core.settings import Origin, parse
from animarium.creatures.cells.settings import BookFile
from animarium.creatures.forager.genome_file import GenomeFile
from animarium.creatures.human.mocap.bvh import read_bvh
from animarium.hardware.profile import load_profile
from animarium.scenario.files import load_scenario
from animarium.scenario.genome_files import WeightsFile


class Reader(NamedTuple):
    name: str
    text: str
    read: Callable


def shipped(path, read):
    return Reader(Path(path).name, (share_folder() / "config" / path).read_text(), read)


def named(kind, *content):
    return lambda path: attrgetter(*content)(parse(kind, str(path), "", Origin(Path())))


READERS = {
    "scenario": shipped("scenarios/mixed.yaml", load_scenario),
    "flock": shipped("scenarios/flock.yaml", load_scenario),
    "cells": shipped("scenarios/cells.yaml", load_scenario),
    "profile": shipped("robots/epuck.yaml", load_profile),
    "genome": shipped(
        "brains/forager.json", named(GenomeFile, "content.senses", "content.chromosomes")
    ),
    "weights": shipped(
        "brains/aggregation.json", named(WeightsFile, "content.weights", "content.settings")
    ),
    "policy": shipped("policies/crab.json", named(PolicyFile, "values")),
    "book": shipped("books/omnivore.yaml", named(BookFile, "specimen")),
    "clip": Reader(
        "walk.bvh",
        walk_bvh(every=8),
        lambda path: read_bvh(read_text(path), path.name).positions.tolist(),
    ),
}
DOCUMENTS = [kind for kind in READERS if kind != "clip"]
NUMBER = r"(?<=[\s\[])-?\d+(\.\d+)?(?=[,\s\]}])"
BOMB = "a0: &a0 [x]\n" + "".join(f"a{n + 1}: &a{n + 1} [*a{n}, *a{n}]\n" for n in range(99))


def with_exponent(number):
    return f"{int(number[0].replace('.', ''))}e-{len(number[1] or '.') - 1}"


SPELLINGS = {
    "trailing spaces": lambda text: text.replace("\n", "  \n"),
    "blank lines at both ends": lambda text: f"\n{text}\n\n",
    "no last newline": str.rstrip,
    "1.0 for 1": lambda text: re.sub(NUMBER, lambda number: repr(float(number[0])), text),
    "1 for 1.0": lambda text: re.sub(NUMBER, lambda n: re.sub(r"\.0+$", "", n[0]), text),
    "1e-3": lambda text: re.sub(NUMBER, with_exponent, text),
}
ODD_VALUES = st.sampled_from(
    [None, True, -1, 0, 0.5, 1e300, 10**30, "", "é", "0", [], {}, [[]], [None], [1, 2], {"a": 1}]
)


def read(kind, content, folder="."):
    reader = READERS[kind]
    (path := Path(folder, reader.name)).parent.mkdir(exist_ok=True)
    path.write_bytes(content if isinstance(content, bytes) else content.encode())
    return reader.read(path)


def read_or_refuse(kind, content):
    try:
        read(kind, content)
    except InputError as error:
        assert READERS[kind].name in str(error) and "\n" not in str(error)


@pytest.mark.parametrize("kind", READERS)
@settings(max_examples=12)
@given(
    spellings=st.lists(st.sampled_from(list(SPELLINGS)), max_size=2, unique=True),
    newline=st.sampled_from(["\n", "\r\n", "\r"]),
    encoding=st.sampled_from(["utf-8", "utf-8-sig", "utf-16"]),
    folder=st.sampled_from(["plain", "mes données", "50% #1 [new]"]),
)
def test_the_way_it_was_saved_does_not_matter(kind, spellings, newline, encoding, folder):
    text = clean = READERS[kind].text
    for spelling in spellings:
        text = SPELLINGS[spelling](text)
    content = text.replace("\n", newline).encode(encoding)
    if encoding == "utf-16" and kind not in ("scenario", "flock", "cells", "profile"):
        with pytest.raises(InputError, match="save it as UTF-8"):
            read(kind, content, folder)
    else:
        assert read(kind, content, folder) == read(kind, clean)


@pytest.mark.parametrize("spelling", SPELLINGS)
@pytest.mark.parametrize("kind", READERS)
def test_nor_does_the_spelling_of_numbers_and_blanks(kind, spelling):
    assert read(kind, SPELLINGS[spelling](READERS[kind].text)) == read(kind, READERS[kind].text)


@pytest.mark.parametrize(
    ("kind", "right", "wrong"),
    [
        ("scenario", "kind: fruit", "kind: Fruit"),
        ("scenario", "kind: stairs", "kind: Stairs"),
        ("scenario", "body: khepera", "body: Khepera"),
        ("scenario", "type: beca", "type: BeCA"),
        ("flock", "species: sapphire", "species: Sapphire"),
        ("cells", "physics: cells", "physics: CELLS"),
        ("cells", "book: tetrahedron", "book: Tetrahedron"),
        ("profile", "type: Twist", "type: twist"),
        ("genome", '"neuromodulated"', '"Neuromodulated"'),
        ("book", "do: expand", "do: Expand"),
    ],
)
def test_a_name_in_another_letter_case_gives_the_same(kind, right, wrong):
    text = READERS[kind].text
    assert right in text and read(kind, text.replace(right, wrong)) == read(kind, text)


@pytest.mark.parametrize(("right", "wrong"), [("name: roger", "name: Roger"), ("world:", "World:")])
def test_a_key_or_an_agent_in_another_case_is_answered_with_the_right_one(right, wrong):
    with pytest.raises(InputError, match=f"did you mean '{re.findall(r'[a-z]+', right)[-1]}'"):
        read("scenario", READERS["scenario"].text.replace(right, wrong, 1))


def test_a_kind_in_another_case_is_that_kind_unless_both_are_defined():
    changes = {"world.kinds.FRUIT.radius": 0.05, "world.items.Poison.count": 3}
    lower = {path.lower(): value for path, value in changes.items()}
    assert load_scenario("Forager", changes) == load_scenario("forager", lower)
    with pytest.raises(InputError, match="'Fruit' and 'fruit' differ only in case"):
        read("scenario", "world: {kinds: {Fruit: {radius: 1}, fruit: {radius: 2}}}")


def test_a_clip_has_no_letter_case():
    text = READERS["clip"].text
    assert read("clip", text.upper()) == read("clip", text.lower()) == read("clip", text)


@pytest.mark.parametrize("kind", DOCUMENTS)
def test_a_repeated_key_and_a_newer_format_are_named(kind):
    text = READERS[kind].text
    (line,) = re.findall(r'"?format"?: 1,?\n', text)
    with pytest.raises(InputError, match="'format' appears twice"):
        read(kind, text.replace(line, line + line))
    with pytest.raises(InputError, match="newer Animarium"):
        read(kind, text.replace(line, line.replace("format", "novelty") + line.replace("1", "2")))


@pytest.mark.parametrize("kind", READERS)
@pytest.mark.parametrize(
    "content",
    [" " * (17 * 2**20), "[" * 100_000, BOMB],
    ids=["large", "deep", "aliases"],
)
def test_input_past_the_limits_is_refused(kind, content):
    with pytest.raises(InputError, match=r"limit|too deeply|line 1"):
        read(kind, content)


@pytest.mark.parametrize("kind", READERS)
@settings(max_examples=25)
@given(st.data())
def test_damaged_bytes_are_read_or_refused_by_name(kind, data):
    content = READERS[kind].text.encode()
    start = data.draw(st.integers(0, len(content)))
    end = start + data.draw(st.sampled_from([0, 1, 20, len(content)]))
    read_or_refuse(kind, content[:start] + data.draw(st.binary(max_size=3)) + content[end:])


def places(tree):
    keys = tree if isinstance(tree, dict) else range(len(tree)) if isinstance(tree, list) else ()
    for key in keys:
        yield tree, key
        yield from places(tree[key])


@pytest.mark.parametrize("kind", DOCUMENTS)
@given(st.integers(0, 10_000), ODD_VALUES)
def test_any_value_in_any_place_is_read_or_refused_by_name(kind, place, value):
    document = parse_yaml(READERS[kind].text, kind)
    holder, key = (every := list(places(document)))[place % len(every)]
    holder[key] = value
    read_or_refuse(kind, (json.dumps if "json" in READERS[kind].name else dump_yaml)(document))
