"""This module plots one agent over time: its ethogram, if it has one, and a panel per topic."""

import re
from collections import defaultdict
from collections.abc import Sequence
from typing import Any

import numpy as np
from matplotlib.axes import Axes
from matplotlib.figure import Figure, SubFigure

from animarium.viz.plots.figures import label, plain
from animarium.viz.recorded import Columns, RecordedRun

MAX_LEGEND = 8
NEED = "need/"
_NEED_COLOURS = {"fatigue": "C3", "thirst": "C0", "hunger": "C2"}
_PANELS = {
    "joint_commands": ("motors (SI units)", "(.*)"),
    "sensors/eye": ("eye: distance to what it sees (m)", "(.*)"),
    "sensors/energy": ("energy", "(.*)"),
    "sensors/proximity": ("proximity: range from the centre (m)", "(.*)"),
    "sensors/sight": ("sight: strength", "(.*)/strength"),
    "sensors/medium": ("internal medium", "(.*)"),
    "sensors/nose": ("nose: distance to each smell (m)", "(.*)/distance"),
    "sensors/touch": ("touch (N)", "(.*)"),
    "sensors/attitude": ("angular velocity (rad/s)", "angular_velocity/(.*)"),
    "sensors/guide": ("guide (N and N·m)", "(.*)"),
    "sensors/grip": ("grip", "(.*)"),
    "sensors/drives": ("drives", "([a-z]*)"),
}
"""Each panel has a title, and a pattern that picks its columns and captures their labels."""


def needs_of(signals: Columns) -> Columns:
    """Return the sensed values named `need/NAME` that ever change."""
    return {
        n.rpartition(NEED)[2]: v for n, v in signals.items() if f"/{NEED}" in n and np.ptp(v) > 0
    }


def need_colour(need: str, number: int) -> str:
    return _NEED_COLOURS.get(need, f"C{4 + number}")


def draw_ethogram(axes: Axes, bouts: Sequence[tuple[str, float, float]]) -> None:
    names = list(dict.fromkeys(name for name, _, _ in bouts))
    for row, name in enumerate(names):
        spans = [(start, end - start) for each, start, end in bouts if each == name]
        axes.broken_barh(spans, (row - 0.4, 0.8), color="0.25", lw=0.3)
    axes.set_yticks(
        range(len(names)), [plain(n.replace("_", " ")) for n in names], fontsize="small"
    )
    axes.invert_yaxis()


def draw_signals(
    figure: Figure | SubFigure, run: RecordedRun, agent: str, signals: Columns
) -> None:
    bouts, topics = run.ethogram(agent), defaultdict[str, Columns](dict)
    hidden = ("time", "joint_states", *(["actions"] if bouts else []))
    for name, values in signals.items():
        parts = name.split("/")
        depth = 2 if parts[0] == "sensors" else 1
        topic = "/".join(parts[:depth])
        chosen = re.fullmatch(_PANELS.get(topic, ("", "(.*)"))[1], "/".join(parts[depth:]))
        if chosen and topic not in hidden:
            topics[topic][chosen[1]] = values
    if not (heights := [2] * bool(bouts) + [1] * len(topics)):
        return
    panels = list(
        figure.subplots(len(heights), sharex=True, squeeze=False, height_ratios=heights)[:, 0]
    )
    if bouts:
        draw_ethogram(panels[0], bouts)
        label(panels[0], "", "", "ethogram")
    for axes, (topic, columns) in zip(panels[bool(bouts) :], topics.items(), strict=True):
        _draw_topic(axes, run, signals["time"], columns)
        label(axes, "", "", _PANELS.get(topic, (topic, ""))[0])
    panels[-1].set_xlabel(f"time (s), {agent}")


def _draw_topic(axes: Axes, run: RecordedRun, time: Any, columns: Columns) -> None:
    sizes = {name: np.abs(v[np.isfinite(v)]).max(initial=0) for name, v in columns.items()}
    legend = {}
    for number, (name, values) in enumerate(columns.items()):
        if sizes[name] < 1e-3 * max(sizes.values()):  # it would be a flat line at zero
            continue
        group = name.removeprefix(NEED).split("/")[0]
        colour: Any = "C0" if name.isdecimal() else f"C{1 + number}"
        if group in run.world.kinds:
            colour = run.world.kinds[group].colour
        elif any(column.startswith(NEED) for column in columns):
            colour = need_colour(group, number)
        style = "-" if np.isfinite(values).all() and not name.isdecimal() else "."
        (line,) = axes.plot(time, values, style, lw=0.8, ms=2, color=colour)
        if not name.isdecimal():
            legend[plain(group)] = line
    if 1 < len(legend) <= MAX_LEGEND:
        axes.legend(
            legend.values(), legend, loc="lower right", bbox_to_anchor=(1, 0.95), ncols=6,
            frameon=False, fontsize="x-small", markerscale=4, borderpad=0, columnspacing=0.8,
            handlelength=1,
        )  # fmt: skip
