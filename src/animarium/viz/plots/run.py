"""This module plots a run: the paths among the items, and each agent's signals over time."""

from collections.abc import Mapping
from typing import Any

import numpy as np
from matplotlib.axes import Axes
from matplotlib.patches import Polygon, Rectangle

from animarium.core.shapes import OBSTACLE_SHADE, TRAIL_COLOUR, stone
from animarium.viz.plots.figures import Drawings, label, new_figure, plain
from animarium.viz.plots.signals import MAX_LEGEND, draw_signals, need_colour, needs_of
from animarium.viz.plots.views import draw_views
from animarium.viz.recorded import Columns, RecordedRun

DETAILED_AGENTS = 10


def plot_run(run: RecordedRun) -> Drawings:
    """Draw the paths with the first agent's signals, then the others' signals, and any views."""
    traced = {name: run.signals(name) for name in list(run.paths)[:DETAILED_AGENTS]}
    first, *others = [name for name, signals in traced.items() if signals] or [""]
    figure = new_figure(13.5 if first else 7, 7)
    halves = figure.subfigures(1, 2 if first else 1, squeeze=False)[0]
    axes = halves[0].subplots()
    _draw_arena(axes, run)
    _draw_paths(axes, run, traced)
    if first:
        draw_signals(halves[1], run, first, traced[first])
    yield "run", figure
    for name in others:
        draw_signals(figure := new_figure(7, 7), run, name, traced[name])
        yield f"signals/{name}", figure
    for name in traced:
        if views := run.views(name):
            yield f"views/{name}", draw_views(name, views)


def _draw_arena(axes: Axes, run: RecordedRun) -> None:
    length, width = run.world.size
    style, corner = "-" if run.world.boundary == "walls" else ":", (-length / 2, -width / 2)
    axes.add_patch(
        Rectangle(corner, length, width, fill=False, ls=style, lw=2, ec=stone(OBSTACLE_SHADE))
    )
    for field in run.layout.hills:
        edges = [
            middle + sign * side / 2
            for middle, side in ((field.x, field.length), (field.y, field.width))
            for sign in (-1, 1)
        ]
        axes.contourf(field.heights.T, extent=edges, origin="lower", cmap="Greens")
    for (x, y, _), (long, wide, _), colour in run.layout.obstacles.values():
        axes.add_patch(Rectangle((x - long / 2, y - wide / 2), long, wide, color=colour))
    for loose in run.objects_at(run.end).values():
        axes.add_patch(Polygon(loose.outline(), fc=loose.colour, ec="k", lw=0.5))
    groups = (list(run.items_at(run.end).values()), "o", ""), (run.taken(), "x", " eaten")
    for items, marker, note in groups:
        for name, kind in run.world.kinds.items():
            if places := [place for of_kind, *place in items if of_kind == name]:
                x, y = np.transpose(places)
                size = min(1000 * kind.radius, 150)
                axes.scatter(x, y, size, [kind.colour], marker=marker, label=name + note, zorder=3)
    axes.set(
        aspect="equal", xlim=(-0.52 * length, 0.52 * length), ylim=(-0.52 * width, 0.52 * width)
    )
    label(axes, "x (m)", "y (m)", run.label)


def _draw_paths(axes: Axes, run: RecordedRun, traced: Mapping[str, Columns]) -> None:
    """Draw the paths. That of a lone agent that has needs takes the colour of the greatest."""
    coloured = any(agent.colour for agent in run.agents.values())
    for number, (name, path) in enumerate(run.paths.items()):
        agent, signals = run.agents.get(name), traced.get(name, {})
        colour = (agent and agent.colour) or (TRAIL_COLOUR if coloured else f"C{number}")
        title = (agent and agent.label) or name
        stretches = [
            (np.ones(len(path["x"]), bool), colour, title * (len(run.paths) <= MAX_LEGEND))
        ]
        if needs := len(run.paths) == 1 and needs_of(signals):
            greatest = np.argmax(
                [np.interp(path["time"], signals["time"], v) for v in needs.values()], 0
            )
            stretches = [
                (greatest == i, need_colour(need, i), need) for i, need in enumerate(needs)
            ]
        wraps = np.hypot(np.diff(path["x"]), np.diff(path["y"])) > min(run.world.size) / 2
        for shown, ink, text in stretches:
            shown[1:] |= shown[:-1]  # up to the next stretch, with no gap
            x, y = (
                np.insert(np.where(shown, path[a], np.nan), 1 + np.flatnonzero(wraps), np.nan)
                for a in "xy"
            )
            axes.plot(
                x,
                y,
                lw=1 if len(run.paths) < 4 else 0.4,
                color=ink,
                label=text and plain(f" {text}"),
            )
        axes.plot(path["x"][0], path["y"][0], "s", color="k" if needs else colour, ms=5)
        if 1 < len(run.paths) <= MAX_LEGEND:
            start = path["x"][0], path["y"][0]
            axes.annotate(plain(title), start, (4, 4), textcoords="offset points", size="small")
    handles, texts = axes.get_legend_handles_labels()
    if entries := dict(zip(texts, handles, strict=True)):
        style: Any = {"loc": "outside lower center", "frameon": False, "fontsize": "small"}
        axes.figure.legend(entries.values(), entries, ncols=5, **style)
