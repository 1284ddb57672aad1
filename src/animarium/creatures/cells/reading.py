"""This module turns any Book, a cell's genome, into a readable description of what it does."""

from typing import Any

import numpy as np

from animarium.creatures.cells import book as reader
from animarium.creatures.cells.arrays import GLOW, MASS, OUTPUT_WEIGHTS, PORTS, TRAITS
from animarium.creatures.cells.book import (
    ACTIONS,
    ALPHABET,
    EXPAND,
    HIDDEN,
    NOWHERE,
    Text,
    encode,
    pair,
)
from animarium.creatures.cells.description import (
    BOND_PORTS,
    FORMAT,
    INPUT_NAMES,
    OUTPUT_NAMES,
    STOP,
    WrittenCell,
)
from animarium.creatures.cells.engine.development import read_traits, read_weights
from animarium.creatures.cells.engine.network import WEIGHT_UNIT

MAX_STEPS = 200
Moment = tuple[bytes, int, int]
"""A moment is the state of a cell's reading: its Book, its Bookmarker and its Advance."""


def _by_port(names: tuple[str, ...], values: list[Any]) -> dict[str, Any]:
    """Return the non-zero values by port, naming a bond's port once if all six bonds agree."""
    ports = dict(zip(names, values, strict=False))
    for port in BOND_PORTS:
        own = [name for name in names if name.startswith(f"{port}/")]
        if all(ports[name] == ports[own[0]] for name in own):
            ports = {
                port if name == own[0] else name: v
                for name, v in ports.items()
                if name not in own[1:]
            }
    return {name: value for name, value in ports.items() if value}


def _kind(text: Text, record: int) -> dict[str, Any]:
    traits, whole = (
        np.zeros(TRAITS, np.float32),
        np.zeros(OUTPUT_WEIGHTS + HIDDEN * PORTS, np.int16),
    )
    read_traits(text, record, traits)
    read_weights(text, record, whole)
    inward, outward = np.split(whole * WEIGHT_UNIT, [OUTPUT_WEIGHTS])
    inward, outward = inward.reshape(-1, HIDDEN).T, outward.reshape(HIDDEN, PORTS)
    used = {f"h{n}": n for n in range(HIDDEN) if inward[n].any() or outward[n].any()}
    heard = [
        {name: column[n] for name, n in used.items() if column[n]} for column in outward.T.tolist()
    ]
    values = [round(value, 5) for value in traits.tolist()]
    return {
        "absorption": values[:GLOW],
        "glow": values[GLOW:MASS],
        "mass": values[MASS],
        "radius": values[-1],
        "hidden": {name: _by_port(INPUT_NAMES, inward[n].tolist()) for name, n in used.items()},
        "outputs": _by_port(OUTPUT_NAMES, heard),
    }


def read(cell: WrittenCell) -> tuple[dict[str, Any], list[str]]:
    """Describe every step that a cell or its offspring can reach, with notes on where each is.

    A cell that gets part of the Book is followed in that part, so writing the description gives
    a creature that does the same, from another text.
    """
    kinds, notes, moments = [_kind(encode(cell.body), 0)], list[str](), list[Moment]()

    def name_of(text: Text, marker: int, advance: int) -> str:
        if reader.find(text, marker) == NOWHERE:
            return STOP
        if (moment := (text.tobytes(), marker, advance)) not in moments:
            if len(moments) == MAX_STEPS:
                notes.append(f"it has more than {MAX_STEPS} steps; the rest are cut to `{STOP}`")
                return STOP
            moments.append(moment)
        return f"s{moments.index(moment)}"

    name_of(encode(cell.book), pair(encode(cell.bookmarker), 0, 1), ALPHABET.index(cell.advance))
    steps = []
    for number, (content, marker, advance) in enumerate(moments):
        text = np.frombuffer(content, np.uint8).copy()
        position = reader.find(text, marker)
        action, record = reader.action_at(text, position), position + 3
        step = {"name": f"s{number}", "do": ACTIONS[action]}
        note = f"s{number} is at character {position + 1} of {len(text)}"
        if action == EXPAND:
            if (kind := _kind(text, record)) not in kinds:
                kinds.append(kind)
            start, length = reader.copied_range(text, record)
            marker, own = (
                pair(text, record + reader.CHILD_MARKER, 2),
                text[(record + reader.CHILD_ADVANCE) % len(text)],
            )
            step |= {
                "cell": f"k{kinds.index(kind)}",
                "child": name_of(np.roll(text, -start)[:length], marker, int(own)),
            }
            note += f", and copies {length} from character {start + 1}" * (length < len(text))
        steps.append(
            step | {"then": name_of(text, *reader.read_on(text, position, advance, reader.RECORD))}
        )
        notes.append(note)
    described = {
        "format": FORMAT,
        "kinds": {f"k{n}": kind for n, kind in enumerate(kinds)},
        "steps": steps,
    }
    return described, list(dict.fromkeys(notes))
