"""This module draws who descended from whom: a Muller plot, the tree, and the sizes of bodies."""

from collections import defaultdict
from collections.abc import Iterator
from itertools import pairwise
from typing import Any

import matplotlib as mpl
import numpy as np
from matplotlib.axes import Axes
from matplotlib.figure import Figure

from animarium.creatures.cells.descent.phylogeny import LIVING, NONE, Phylogeny
from animarium.creatures.cells.descent.survey import SIZES
from animarium.viz.plots.figures import label, new_figure

GREY = (0.75, 0.75, 0.75, 1.0)


def portrayed(phylogeny: Phylogeny) -> dict[int, tuple[str, Any]]:
    """Return a letter and a colour for each type whose body was kept, in order of birth."""
    ordered = sorted(phylogeny.samples, key=lambda number: phylogeny.types[number].born)
    colours = mpl.colormaps["viridis"]
    # Neighbours in time get distant colours, so that their bands stand apart.
    return {n: (chr(ord("A") + i), colours(i * 0.38 % 1)) for i, n in enumerate(ordered)}


def _walk(phylogeny: Phylogeny) -> Iterator[tuple[int, bool]]:
    """Yield each notable type as a walk round the tree enters it, and again as it leaves."""
    children = defaultdict(list)
    for number in sorted(phylogeny.notable, key=lambda number: phylogeny.types[number].born):
        children[phylogeny.notable_ancestor(number)].append(number)
    stack = [(number, True) for number in children[NONE]]
    while stack:
        yield (top := stack.pop())
        if top[1]:
            stack += [(top[0], False), *((child, True) for child in children[top[0]])]


def _muller(axes: Axes, phylogeny: Phylogeny) -> None:
    """A type's band is split in two, around the bands of its descendants."""
    steps, marks, order = list(phylogeny.sizes), portrayed(phylogeny), list(_walk(phylogeny))
    halves = np.array([[phylogeny.notable[n][step] / 2 for step in steps] for n, _ in order])
    shares = halves / np.maximum(halves.sum(axis=0), 1)
    hues = {NONE: GREY}
    for number, _ in order:  # one with no portrait is a paler shade of its ancestor's colour
        hues[number] = (
            marks[number][1] if number in marks else hues[phylogeny.notable_ancestor(number)]
        )
    colours = [(*hues[n][:3], 1 if n in marks else 0.55 + n % 4 / 10) for n, _ in order]
    axes.stackplot(steps, shares, colors=colours, linewidth=0)
    for (number, entering), own, top in zip(order, shares, shares.cumsum(axis=0), strict=True):
        if entering and number in marks and own.any():
            at, box = own.argmax(), {"boxstyle": "round,pad=0.1", "fc": "white", "lw": 0}
            place = steps[at], top[at] - own[at] / 2
            axes.text(*place, marks[number][0], ha="center", va="center", size="small", bbox=box)
    axes.set_ylim(0, 1)
    label(axes, "", "share of cells", "Muller plot: each notable type lies within its ancestor")


def _tree(axes: Axes, phylogeny: Phylogeny) -> None:
    marks, last = portrayed(phylogeny), max(phylogeny.sizes)
    rows = {n: row for row, n in enumerate(n for n, entering in _walk(phylogeny) if entering)}
    for number, row in rows.items():
        own = phylogeny.types[number]
        end = last if own.extinct == LIVING else own.extinct
        letter, colour = marks.get(number, ("", GREY))
        axes.plot((own.born, end), (row, row), color=colour, lw=2.5 if letter else 1)
        axes.annotate(letter, (end, row), (3, 0), textcoords="offset points", va="center", size=8)
        if (parent := phylogeny.notable_ancestor(number)) != NONE:
            corner = (phylogeny.types[parent].born, own.born, own.born)
            axes.plot(corner, (rows[parent], rows[parent], row), color="0.5", lw=0.4, zorder=1)
    axes.set_yticks([])
    label(axes, "", "", "The tree of notable types, each from its birth to its extinction")


def _sizes(axes: Axes, phylogeny: Phylogeny) -> None:
    names = [f"{low}" + f" to {high - 1}" * (high > low + 1) for low, high in pairwise(SIZES)]
    colours = mpl.colormaps["cividis"](np.linspace(0, 1, len(SIZES)))
    cells = np.array(list(phylogeny.sizes.values())).T
    axes.stackplot(list(phylogeny.sizes), cells, labels=[*names, f"{SIZES[-1]}+"], colors=colours)
    axes.legend(title="cells in body", frameon=False, loc="center left", bbox_to_anchor=(1, 0.5))
    label(axes, "step", "cells", "Cells by the size of their bodies")


def descent(phylogeny: Phylogeny) -> Figure:
    figure = new_figure(12, 11)
    panels = figure.subplots(3, 1, sharex=True)
    for axes, draw in zip(panels, (_muller, _tree, _sizes), strict=True):
        draw(axes, phylogeny)
    panels[-1].set_xlim(0, 1.02 * max(phylogeny.sizes))
    return figure
