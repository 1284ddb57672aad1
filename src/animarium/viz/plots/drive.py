"""This module plots what a brain did on a robot, where there is no true pose to draw."""

from pathlib import Path
from typing import Any

from animarium.core.state import explaining_damage
from animarium.viz.plots.figures import Drawings, label, new_figure, plain
from animarium.viz.recorded import read_rows


def plot_drive(folder: Path, summary: dict[str, Any]) -> Drawings:
    times: dict[str, list[float]] = {}
    with explaining_damage(path := folder / "events.csv"):
        for row in read_rows(path):
            detail = row["detail"] * (row["event"] in ("ate", "behaviour"))  # others' never repeat
            times.setdefault(f"{row['event']} {detail}", []).append(float(row["time"]))
        end, (agent,) = float(summary["wall_seconds"]), summary["driven"]
    figure = new_figure(9, 1.5 + 0.3 * len(times))
    axes = figure.subplots()
    for row_number, moments in enumerate(times.values()):
        axes.vlines(moments, row_number - 0.4, row_number + 0.4, "0.25")
    axes.set_yticks(range(len(times)), list(map(plain, times)))
    axes.set_xlim(-0.01 * end, max(end, 1))
    label(axes, "time (s)", "", f"The events of {agent}")
    yield "run", figure
