"""This module draws the paper's Figs. 7 to 10 from our runs."""

from collections.abc import Mapping, Sequence

import numpy as np
from matplotlib.figure import Figure

from animarium.scenario.world import BUILT_IN_KINDS
from animarium.studies.forager.observation import Life
from animarium.viz.plots.evolution import draw_histories, draw_scores
from animarium.viz.plots.figures import label, new_figure
from animarium.viz.recorded import Columns

FRUIT, POISON = (BUILT_IN_KINDS[kind]["colour"] for kind in ("fruit", "poison"))
WINDOW = 300
"""This many control steps are shown around the hardest reversal before poison."""


def evolution(
    histories: Mapping[str, Sequence[Columns]], fruit: Mapping[str, Sequence[float]]
) -> Figure:
    figure = new_figure(12, 4.5)
    left, right = figure.subplots(1, 2)
    draw_histories(left, histories, "mean")
    draw_scores(right, fruit, "champion's fruit on unseen layouts")
    return figure


def behaviour(life: Life, wary: Life) -> Figure:
    figure, series = new_figure(12, 5), life.series
    path, motors = figure.subplots(1, 2, width_ratios=(2, 3))
    path.plot(series["x"], series["y"], lw=0.7)
    for kind, colour in (("fruit", FRUIT), ("poison", POISON)):
        eaten = [(item.x, item.y) for _, item in life.eaten if item.kind == kind]
        left = [(item.x, item.y) for item in life.left if item.kind == kind]
        for places, marker, name in ((eaten, "x", f"{kind} eaten"), (left, "o", kind)):
            x, y = np.reshape(places, (-1, 2)).T
            path.scatter(x, y, 22, [colour], marker=marker, label=name, zorder=3)
    path.set(aspect="equal", xlim=(-2, 2), ylim=(-2, 2))
    path.legend(
        ncols=4, loc="upper center", bbox_to_anchor=(0.5, -0.12), fontsize="x-small", frameon=False
    )
    label(path, "x (m)", "y (m)", "(a) path")
    series = wary.series
    start = max(0, int((series["poison"] * series["forward"]).argmin()) - WINDOW // 2)
    time, poison, forward = (
        series[n][start : start + WINDOW] for n in ("time", "poison", "forward")
    )
    motors.plot(time, poison, color=POISON, label="nearest poison's closeness")
    motors.plot(time, 10 * forward, "k:", label="forward motor x 10")
    motors.axhline(0, color="grey", lw=0.5)
    motors.legend(frameon=False)
    label(motors, "time (s)", "", "(b) meeting poison")
    return figure


def approach(life: Life) -> Figure:
    figure = new_figure(8, 4.5)
    axes = figure.subplots()
    axes.axhspan(-10, 10, color="gold", alpha=0.2, lw=0, label="field of the middle sensor")
    for distance, bearing in life.approaches():
        axes.plot(distance, bearing, color=FRUIT, lw=0.7, alpha=0.7)
    axes.set(xlim=(0.6, 0.15), ylim=(-50, 50))
    axes.legend(frameon=False)
    label(axes, "distance to the fruit (m)", "its bearing (degrees, left positive)")
    return figure


def modulation(life: Life) -> Figure:
    figure, series = new_figure(10, 6), life.series
    panels = figure.subplots(3, sharex=True)
    for axes, names in zip(
        panels, (["exhaustion"], ["modulation"], ["forward", "right"]), strict=True
    ):
        for name in names:
            axes.plot(series["time"], series[name], lw=0.8, label=name)
        for step, item in life.eaten:
            axes.axvline(
                series["time"][step - 1],
                color=BUILT_IN_KINDS[item.kind]["colour"],
                lw=0.5,
                alpha=0.5,
            )
    label(panels[0], "", "energy sense")
    label(panels[1], "", "mean |gate|")
    label(panels[2], "time (s)", "motor outputs")
    panels[2].legend(frameon=False, ncols=2)
    return figure
