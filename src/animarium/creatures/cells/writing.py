"""This module turns a readable description of a creature into a Book, its genome."""

from collections.abc import Mapping

import numpy as np
from numpy.typing import NDArray

from animarium.core.errors import InputError
from animarium.creatures.cells.arrays import MASS, OUTPUT_WEIGHTS, PORTS, Singles
from animarium.creatures.cells.book import ACTIONS, ALPHABET, HIDDEN, INPUTS, OUTPUTS
from animarium.creatures.cells.description import (
    INPUT_NAMES,
    OUTPUT_NAMES,
    STOP,
    CellKind,
    Description,
    Specimen,
    WrittenCell,
)
from animarium.creatures.cells.engine.development import (
    LEAST_MASS,
    LEAST_RADIUS,
    MASS_STEP,
    RADIUS_STEP,
    ZERO_WEIGHT,
)
from animarium.creatures.cells.engine.network import WEIGHT_UNIT

FILLER = "A"
END = "the end"


def spelt(number: int) -> str:
    """Return the two characters that spell a marker, or any number of twelve bits."""
    return ALPHABET[number // 64] + ALPHABET[number % 64]


def body_text(traits: Singles, weights: NDArray[np.int16]) -> str:
    """Return the characters that encode a cell's traits and weights in an expansion's record."""
    own = np.concatenate(
        [
            weights[:OUTPUT_WEIGHTS],
            weights[OUTPUT_WEIGHTS:].reshape(HIDDEN, PORTS)[:, :OUTPUTS].ravel(),
        ]
    )
    mass, radius = traits[MASS:].tolist()
    return "".join(
        [
            *(spelt(round(4095 * fraction)) for fraction in traits[:MASS].tolist()),
            ALPHABET[round((mass - LEAST_MASS) / MASS_STEP)],
            ALPHABET[round((radius - LEAST_RADIUS) / RADIUS_STEP)],
            *(spelt(min(weight + ZERO_WEIGHT, 4095)) for weight in own.tolist()),
        ]
    )


def _body_of(kind: CellKind) -> str:
    inward, outward = np.zeros((INPUTS, HIDDEN)), np.zeros((HIDDEN, PORTS))

    def meant(port: str, names: tuple[str, ...]) -> list[int]:
        return [index for index, name in enumerate(names) if port in (name, name.partition("/")[0])]

    # A port of one bond overrides that of all six.
    for neuron, row in enumerate(kind.hidden.values()):
        for port in sorted(row):
            inward[meant(port, INPUT_NAMES), neuron] = row[port]
    for port in sorted(kind.outputs):
        for name, weight in kind.outputs[port].items():
            outward[list(kind.hidden).index(name), meant(port, OUTPUT_NAMES)] = weight
    weights = np.rint(np.concatenate([inward.ravel(), outward.ravel()]) / WEIGHT_UNIT).astype(
        np.int16
    )
    return body_text(
        np.array([*kind.absorption, *kind.glow, kind.mass, kind.radius], np.float32), weights
    )


def _book(
    description: Description, bodies: Mapping[str, str], markers: Mapping[str, str]
) -> tuple[str, dict[str, int]]:
    """Return the Book's text, and the index at which each marker is meant to stand."""
    names = [step.name or str(index) for index, step in enumerate(description.steps)]
    following = dict(zip(names, [*names[1:], END], strict=False))

    def spaced(name: str) -> str:
        return FILLER.join(markers[name])

    text, places = "", {STOP: -1}
    for name, step in zip(names, description.steps, strict=True):
        places[name] = len(text)
        text += markers[name] + ALPHABET[16 * ACTIONS.index(step.do)]
        if step.cell and step.child:
            first, last = step.inherits or (names[0], names[-1])
            text += (
                bodies[step.cell]
                + spaced(first)
                + spaced(following[last])
                + spaced(step.child)
                + FILLER
            )
        text += spaced(step.then or (STOP if name == names[-1] else following[name])) + FILLER
    return text + markers[END], places | {END: len(text)}


def write(description: Description) -> Specimen:
    """Return a description's specimen, trying markers in order until each first occurs in place."""
    bodies = {name: _body_of(kind) for name, kind in description.kinds.items()}
    names = [*(step.name or str(index) for index, step in enumerate(description.steps)), END, STOP]
    used = "".join(bodies.values())
    unused = (
        marker
        for n in range(4096)
        if (marker := spelt((4095 - 67 * n) % 4096)) not in used and FILLER not in marker
    )
    markers, wrong = dict[str, str](), names
    while wrong:
        if len(fresh := dict(zip(wrong, unused, strict=False))) < len(wrong):
            raise InputError("its steps cannot all be given markers; use fewer steps or kinds")
        text, places = _book(description, bodies, markers := markers | fresh)
        wrong = [name for name in names if (text + text[0]).find(markers[name]) != places[name]]
    start = names[0] if description.steps else STOP
    founder = WrittenCell(book=text, bookmarker=markers[start], body=next(iter(bodies.values())))
    return Specimen(label=description.label, cells=(founder,))
