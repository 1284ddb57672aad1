"""This module draws a forager's network from its genome."""

from pathlib import Path

import numpy as np
from matplotlib.axes import Axes
from matplotlib.patches import FancyArrowPatch

from animarium.core.errors import InputError
from animarium.core.settings import Origin, parse
from animarium.creatures.forager.controller import NeuromodulatedSettings, grow, neuron_names
from animarium.viz.plots.figures import plain


def draw_network(axes: Axes, genome: Path) -> None:
    """Draw the network at birth: senses on the left, motors on the right, the rest on a ring."""
    controller = {"type": "neuromodulated", "genome": genome.name}
    settings = parse(NeuromodulatedSettings, controller, "", Origin(genome.parent))
    try:
        network = grow(settings)
    except ValueError as error:
        raise InputError(str(error)) from None
    names = neuron_names(network.counts, settings.genome.content.senses)
    senses, hidden, modulatory = network.counts.tolist()
    angles = np.linspace(0, 2 * np.pi, hidden + modulatory, endpoint=False) + 0.3
    places = [
        *((-2.0, y) for y in np.linspace(1.1, -1.1, senses)),
        *zip(np.cos(angles), np.sin(angles), strict=True),
        (2.0, 0.4),
        (2.0, -0.4),
    ]
    for source, target in np.argwhere(network.synapses):
        weight = float(network.weights[source, target])
        start, end = places[source], places[senses + target]
        if start == end:
            start, end = (start[0] - 0.06, start[1] + 0.05), (end[0] + 0.06, end[1] + 0.05)
        loop = source == senses + target
        arrow = FancyArrowPatch(
            start, end, arrowstyle="-|>", mutation_scale=9, shrinkA=0 if loop else 9,
            shrinkB=0 if loop else 9, connectionstyle=f"arc3,rad={-1.8 if loop else 0.08}",
            color="C3" if weight > 0 else "C0", lw=0.3 + 4 * abs(weight),
            alpha=min(1, 0.2 + 1.5 * abs(weight)), ls=":" if source >= senses + hidden else "-",
        )  # fmt: skip
        axes.add_patch(arrow)
    for index, (name, (x, y)) in enumerate(zip(names, places, strict=True)):
        gating = name.startswith("modulatory/")
        axes.scatter(
            x,
            y,
            260,
            "gold" if gating else "white",
            marker="D" if gating else "o",
            edgecolors="k",
            zorder=3,
        )
        if index < senses:
            sign = "+" if network.signs[index] > 0 else "\N{MINUS SIGN}"
            axes.text(x, y, sign, ha="center", va="center", zorder=4)
        if abs(x) == 2:
            axes.text(1.06 * x, y, plain(name), ha="left" if x > 0 else "right", va="center")
    axes.set(xlim=(-2.7, 2.8), ylim=(-1.3, 1.3))
    axes.set_title(
        "Weights at birth: red excites, blue inhibits. Diamonds modulate, along dotted lines.",
        fontsize="medium",
    )
    axes.set_axis_off()
