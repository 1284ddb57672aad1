"""This module plots the recorded views of one agent's inner state, with a panel for each."""

from collections.abc import Mapping

import numpy as np
from matplotlib.figure import Figure

from animarium.viz.plots.figures import COLOURS, label, new_figure, plain
from animarium.viz.recorded import Columns

NAMED_ROWS = 30


def draw_views(agent: str, views: Mapping[str, Columns]) -> Figure:
    """Draw a few values as lines, and many as the rows of a map."""
    figure = new_figure(9, 0.6 + 2.6 * len(views))
    panels = figure.subplots(len(views), sharex=True, squeeze=False)[:, 0]
    for axes, (view, table) in zip(panels, views.items(), strict=True):
        (_, *names), (time, *rows) = map(plain, table), table.values()
        if len(rows) <= len(COLOURS):
            lines = [axes.plot(time, row, lw=0.9)[0] for row in rows]
            place = {"loc": "center left", "bbox_to_anchor": (1, 0.5)}
            axes.legend(lines, names, frameon=False, fontsize="x-small", **place)
        else:
            top = np.abs(np.array(rows)[np.isfinite(rows)]).max(initial=1e-9)
            extent = time[0], max(time[-1], time[0] + 0.1), len(rows) - 0.5, -0.5
            image = axes.imshow(
                rows,
                "RdBu_r",
                vmin=-top,
                vmax=top,
                extent=extent,
                aspect="auto",
                interpolation="nearest",
            )
            figure.colorbar(image, ax=axes)
            step = -(-len(rows) // NAMED_ROWS)
            axes.set_yticks(range(0, len(rows), step), names[::step], fontsize=5)
        label(axes, "", "", view)
    panels[-1].set_xlabel(f"time (s), {agent}")
    return figure
