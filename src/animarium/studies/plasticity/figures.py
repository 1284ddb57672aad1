"""These are the figures of the plasticity study."""

from collections.abc import Mapping

import numpy as np
from matplotlib.figure import Figure

from animarium.studies.plasticity.choices import Life
from animarium.viz.plots.figures import confidence, label, new_figure

SHOWN = 4
"""Of the gates and of the weights, this many that vary most are drawn."""


def comparison(scores: Mapping[str, Mapping[str, list[float]]]) -> Figure:
    figure = new_figure(9, 3.4)
    for axes, (task, brains) in zip(figure.subplots(1, len(scores)), scores.items(), strict=True):
        for place, own in enumerate(brains.values()):
            axes.plot(place + np.linspace(-0.2, 0.2, len(own)), own, ".", color="0.6")
            axes.errorbar(place, *confidence(own), fmt="o", color="C0", capsize=5)
        axes.set_xticks(range(len(brains)), list(brains))
        label(axes, "", "good choices less bad ones", task)
    return figure


def around_swap(lives: Mapping[str, Life]) -> Figure:
    """Draw a column for each life: its choices, the gates that they open, and the weights."""
    figure = new_figure(11, 6)
    columns = figure.subplots(3, len(lives), sharex=True, sharey="row", height_ratios=(1, 2, 2)).T
    for (top, middle, bottom), (name, life) in zip(columns, lives.items(), strict=True):
        for large, marker in ((True, "o"), (False, "x")):
            own = [choice for choice in life.choices if choice.large == large]
            reward = f"{'large' if large else 'small'} reward"
            top.plot([c.time for c in own], [c.left for c in own], marker, label=reward)
        top.set_yticks((0, 1), ("right", "left"))
        top.set_ylim(-0.4, 1.4)
        for axes, series in ((middle, np.tanh(life.modulation / 2)), (bottom, life.weights)):
            axes.plot(life.times, series[:, np.argsort(-series.std(axis=0))[:SHOWN]], lw=0.9)
        for axes in (top, middle, bottom):
            axes.axvline(life.swap, color="black", ls="--", lw=1)
        label(top, "", "arm", f"{name}; the rewards swap at the dashed line")
        label(middle, "", "gates, tanh(m / 2)")
        label(bottom, "seconds", "weights")
    columns[0][0].legend(frameon=False, loc="center left", ncols=2)
    return figure
