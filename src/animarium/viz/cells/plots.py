"""This module plots a field's population, bonds, energy transport and colour over time."""

from collections import defaultdict
from pathlib import Path
from typing import Any

import numpy as np
from matplotlib.figure import Figure

from animarium.core.state import explaining_damage
from animarium.runtime.tables import POPULATION
from animarium.viz.cells.descent import descent
from animarium.viz.cells.portraits import portraits
from animarium.viz.cells.stored import stored_phylogeny
from animarium.viz.plots.figures import Drawings, label, new_figure, plain
from animarium.viz.recorded import as_columns, read_rows

PANELS = {
    "cells": "cells",
    "bonds": "bonds",
    "transported": "energy transported per step",
    "colour": "mean absorption of red, green and blue",
    "a": "A",
    "book_length": "mean length of a Book",
}


def plot_cells(folder: Path, summary: dict[str, Any]) -> Drawings:
    """Draw the population, and descent and bodies once there have been surveys."""
    phylogeny, figures = stored_phylogeny(folder), {"population": _population(folder, summary)}
    if len(phylogeny.sizes) > 1:
        figures["descent"] = descent(phylogeny)
    if phylogeny.samples:
        figures["bodies"] = portraits(phylogeny)
    yield from figures.items()


def _population(folder: Path, summary: dict[str, Any]) -> Figure:
    """Draw a line for each field of an evolution or each tribe of a run."""
    figure, by_field = new_figure(12, 8), defaultdict(list)
    panels = dict(zip(PANELS, figure.subplots(3, 2, sharex=True).flat, strict=True))
    with explaining_damage(path := folder / POPULATION):
        for row in read_rows(path, summary.get("episode_starts", {}).get(POPULATION, 0)):
            by_field[row.get("field")].append(row)
        for number, (field, rows) in enumerate(by_field.items()):
            columns, style = as_columns(rows, rows[0]), {"color": f"C{number}", "lw": 1}
            steps = columns["steps"]
            panels["cells"].plot(
                steps, columns["cells"], label=f"field {field}" if field else "all", **style
            )
            for name in ("bonds", "a", "book_length"):
                panels[name].plot(steps, columns[name], **style)
            panels["transported"].plot(
                steps[1:], np.diff(columns["transported"]) / np.diff(steps), **style
            )
            for colour, ink in (("red", "C3"), ("green", "C2"), ("blue", "C0")):
                panels["colour"].plot(steps, columns[f"absorbs_{colour}"], color=ink, lw=1)
            tribes = [name for name in columns if name.startswith("cells/")]
            for name in tribes if field is None and len(tribes) > 1 else ():
                panels["cells"].plot(
                    steps,
                    columns[name],
                    lw=1,
                    label=plain(name.partition("/")[2]),
                    color=f"C{1 + tribes.index(name)}",
                )
    for name, axes in panels.items():
        axes.ticklabel_format(useOffset=False)
        label(axes, "step" * (name in ("a", "book_length")), "", PANELS[name])
    if by_field:
        panels["cells"].legend(frameon=False)
    return figure
