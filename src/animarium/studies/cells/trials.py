"""These trials repeat the paper's experiments on single fields."""

from typing import Any

import numpy as np

from animarium.core.documents import dump_yaml, parse_yaml
from animarium.core.shapes import CellShapes
from animarium.creatures.cells.bodies import bodies, shape_of
from animarium.creatures.cells.field import CellField
from animarium.creatures.cells.settings import BookFile, CellSettings
from animarium.scenario.files import load_scenario

UNCHANGING = {"mutation": {"alpha": 0, "beta": 0}, "fusion": False}
TRIBES = ("protected", "unprotected")
COMPETITION_A, COMPETITION_SIDE = 1.3, 12.0
TRANSPORT_A, TRANSPORT_SIDE = 2.0, 12.0
ROW_STEPS = 250
FOUNDERS = 0.28
"""Each tribe starts with this many cells per square metre."""


def founder_trial(seed: int) -> bool:
    """Return whether a lone founder builds a tetrahedron, from which an offspring then parts."""
    founders = [{"book": "tetrahedron", "at": [0, 0]}]
    field, built = (
        CellField(CellSettings.model_validate({"founders": founders}), (32.0, 32.0), seed),
        False,
    )
    while 0 < field.statistics()["cells"] < 16 and field.statistics()["steps"] < 20_000:
        field.advance(10)
        shapes = [shape_of(field.cells, body) for body in bodies(field.cells)]
        if built and "single" in shapes and len(shapes) > 1:
            return True
        built |= any(shape.startswith("tetrahedron") for shape in shapes)
    return False


def unprotected_book() -> dict[str, str]:
    """Return the shipped `protected`, with its protector step passed over."""
    document = parse_yaml(BookFile.model_validate("protected").text, "protected")
    (step,) = (step for step in document["steps"] if step.get("name") == "protect")
    step["do"] = "transition"
    del step["cell"], step["child"]
    return {"name": "unprotected.yaml", "text": dump_yaml(document)}


def shipped_settings() -> CellSettings:
    settings = load_scenario("cells").world.cells
    assert isinstance(settings, CellSettings)
    return settings


def competition_trial(
    seed: int, steps: int, side: float, changes: dict[str, Any]
) -> list[dict[str, int]]:
    """Return each tribe's green cells over time, in the shipped economy with these changes."""
    founders = [
        {"name": name, "book": book, "count": round(FOUNDERS * side**2)}
        for name, book in zip(TRIBES, ("protected", unprotected_book()), strict=True)
    ]
    own = UNCHANGING | {"founders": founders, "population": None, "a": COMPETITION_A} | changes
    field = CellField(
        CellSettings.model_validate(shipped_settings().document() | own), (side, side), seed
    )
    cells, rows = field.cells, []
    for step in range(0, steps + 1, ROW_STEPS):
        green = cells.alive & (cells.traits[:, 0] > 0.5)  # which leaves out the protectors
        counts = np.bincount(cells.pedigree[green, 0], minlength=len(TRIBES)).tolist()
        rows.append({"step": step} | dict(zip(TRIBES, counts, strict=True)))
        if not min(counts):
            break
        field.advance(ROW_STEPS)
    return rows


def _dark_field(seed: int, delta_s: float) -> CellField:
    founders = [{"book": "reticulate", "at": [0, 0], "pinned": True}]
    settings = {
        "founders": founders,
        "population": None,
        "a": TRANSPORT_A,
        "dark": True,
        "relief": 0,
    }
    return CellField(
        CellSettings.model_validate(UNCHANGING | settings | {"delta_s": delta_s}),
        (TRANSPORT_SIDE,) * 2,
        seed,
    )


def transport_trial(seed: int, delta_s: float, steps: int) -> tuple[dict[str, Any], CellShapes]:
    """Grow a fed body. As in the paper, one for a negative delta-s grows under its opposite."""
    field = _dark_field(seed, abs(delta_s))
    field.advance(steps)
    if delta_s < 0:
        grown, field = field.save(), _dark_field(seed, delta_s)
        field.restore(grown)
        field.advance(steps // 20)
    found = bodies(field.cells)
    row = {"delta_s": delta_s, "seed": seed, "cells": field.statistics()["cells"]}
    return row | {"body": len(found[0]), "fragments": len(found) - 1}, field.shapes()


def regulation_trial(seed: int, population: int, steps: int) -> dict[str, Any]:
    """Measure the second half of a run in which a tenth of the founders eat, fuse and glow."""
    founders = [
        {"name": b, "book": b, "count": population // n}
        for b, n in (("tetrahedron", 10), ("omnivore", 90))
    ]
    side = 32 * (population / 4000) ** 0.5
    field = CellField(
        CellSettings.model_validate({"founders": founders, "population": population}),
        (side, side),
        seed,
    )
    field.advance(steps // 2)
    before, errors = field.statistics(), []
    for _ in range(steps // 20):
        field.advance(10)
        errors.append(abs(int(field.cells.alive.sum()) / population - 1))
    events = {
        name: field.statistics()[name] - before[name] for name in ("mutations", "bites", "fusions")
    }
    return {"seed": seed, "worst_error": max(errors)} | events
