"""This module draws a forager's network from its genome."""

from pathlib import Path

import numpy as np
from matplotlib.axes import Axes
from matplotlib.patches import FancyArrowPatch
from matplotlib.path import Path as Curve

from animarium.core.errors import InputError
from animarium.core.settings import Origin, parse
from animarium.creatures.forager.controller import NeuromodulatedSettings, grow, neuron_names
from animarium.viz.plots.figures import plain
from animarium.world.geometry import Floats


def ring(senses: int, inner: int) -> Floats:
    """Return places on a circle: senses on the left, then the others, and two motors on the right.

    A curve between two of them that bends inward can then pass through no third.
    """
    upper = (inner + 1) // 2
    slots = [*range(senses - 1, -1, -1), *range(senses, senses + upper)]
    slots += [*range(senses + upper + 2, senses + inner + 2), senses + upper, senses + upper + 1]
    angles = np.pi - 2 * np.pi * (np.array(slots) - (senses - 1) / 2) / len(slots)
    return np.column_stack([np.cos(angles), np.sin(angles)])


def synapse_curve(start: Floats, end: Floats) -> Floats:
    """Return the points of a cubic Bézier curve. One to the same neuron loops on the inside."""
    side = 0.12 * np.array([-start[1], start[0]]) * np.array_equal(start, end)
    inward = 0.72 if side.any() else 0.8 - 0.2 * np.linalg.norm(end - start)
    return np.array([start, inward * start + side, inward * end - side, end])


def draw_network(axes: Axes, genome: Path) -> None:
    """Draw the network at birth, with its neurons on a ring."""
    controller = {"type": "neuromodulated", "genome": genome.name}
    settings = parse(NeuromodulatedSettings, controller, "", Origin(genome.parent))
    try:
        network = grow(settings)
    except ValueError as error:
        raise InputError(str(error)) from None
    names = neuron_names(network.counts, settings.genome.content.senses)
    senses, hidden, modulatory = network.counts.tolist()
    places, size = ring(senses, hidden + modulatory), min(16, 330 / len(names))
    for source, target in np.argwhere(network.connected()):
        weight, gating = float(network.weights[source, target]), source >= senses + hidden
        curve = synapse_curve(places[source], places[senses + target])
        curve[-1] *= 1 - size / 330  # so that its head ends at the neuron's rim
        arrow = FancyArrowPatch(
            path=Curve(curve, [Curve.MOVETO, *[Curve.CURVE4] * 3]),
            arrowstyle="-|>", mutation_scale=9, color="C3" if weight > 0 else "C0",
            lw=(1.3 if gating else 0.3) + 3 * abs(weight), ls=(0, (2, 1)) if gating else "-",
            alpha=1 if gating else min(0.8, 0.2 + 1.2 * abs(weight)), zorder=2 if gating else 1,
        )  # fmt: skip
        axes.add_patch(arrow)
    for index, (name, (x, y)) in enumerate(zip(names, places, strict=True)):
        fill, marker = ("C1", "D") if name.startswith("modulatory/") else ("white", "o")
        axes.scatter(x, y, size**2, fill, marker=marker, edgecolors="k", zorder=3)
        if index < senses:
            sign = "+" if network.signs[index] > 0 else "\N{MINUS SIGN}"
            axes.text(x, y, sign, ha="center", va="center", zorder=4)
        axes.text(
            1.1 * x, 1.1 * y, plain(name), ha="left" if x > 0 else "right", va="center", size=8
        )
    axes.set(xlim=(-1.6, 1.6), ylim=(-1.2, 1.2), aspect="equal")
    axes.set_title(
        "Weights at birth: red excites, blue inhibits. Diamonds modulate, along dashes.",
        fontsize="medium",
    )
    axes.set_axis_off()
