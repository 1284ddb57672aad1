"""This module draws the body of each type that has been a field's commonest."""

import math

import numpy as np
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.patches import Circle

from animarium.creatures.cells.arrays import TRAITS
from animarium.creatures.cells.book import encode
from animarium.creatures.cells.descent.phylogeny import Phylogeny
from animarium.creatures.cells.description import Specimen
from animarium.creatures.cells.engine.development import read_traits
from animarium.viz.cells.descent import portrayed
from animarium.viz.plots.figures import new_figure

COLUMNS = 6
LEAST_REACH = 0.6
"""A portrait shows at least this many metres to each side, so that small bodies share a scale."""


def _draw(axes: Axes, specimen: Specimen) -> None:
    """Draw a body from the side on which it is broadest."""
    places = np.array([cell.at for cell in specimen.cells])
    places -= places.mean(axis=0)
    places = places @ np.linalg.svd(places)[2].T
    traits = np.zeros(TRAITS, np.float32)
    for cell in np.argsort(places[:, 2]):
        read_traits(encode(specimen.cells[cell].body), 0, traits)
        colour = tuple((1 - traits[:3]).tolist())
        axes.add_patch(Circle(places[cell, :2], float(traits[-1]), fc=colour, ec="0.3"))
    for bond in specimen.bonds:
        axes.plot(*places[list(bond), :2].T, color="C1", lw=1.5)
    reach = max(np.abs(places[:, :2]).max() + 0.2, LEAST_REACH)
    axes.set(xlim=(-reach, reach), ylim=(-reach, reach), aspect="equal")


def portraits(phylogeny: Phylogeny) -> Figure:
    marks = portrayed(phylogeny)
    columns, rows = min(len(marks), COLUMNS), math.ceil(len(marks) / COLUMNS)
    figure = new_figure(2 * columns, 2.3 * rows)
    for place, (number, (letter, _)) in enumerate(marks.items(), 1):
        own, axes = phylogeny.types[number], figure.add_subplot(rows, columns, place)
        _draw(axes, phylogeny.specimen(own.id))
        axes.set_title(f"{letter}: step {own.born:,}\ntype {own.id}", size=9)
        axes.set_axis_off()
    return figure
