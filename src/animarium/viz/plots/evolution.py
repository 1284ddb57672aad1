"""This module plots evolutions: fitness over generations, the champion's network, replicates."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from pathlib import Path

import numpy as np
from matplotlib.axes import Axes

from animarium.core.documents import parse_json, read_text
from animarium.core.state import explaining_damage
from animarium.viz.plots.figures import Drawings, confidence, label, new_figure, plain
from animarium.viz.plots.network import draw_network
from animarium.viz.recorded import Columns, as_columns, read_rows, read_summary


def read_history(folder: Path) -> Columns:
    with explaining_damage(path := folder / "history.csv"):
        rows = read_rows(path)
        rivalry = ("opponent_best", "opponent_mean") * any("opponent_best" in r for r in rows[:1])
        return as_columns(rows, ("generation", "best", "mean", *rivalry))


def plot_evolution(folder: Path) -> Drawings:
    history, summary = read_history(folder), read_summary(folder)
    sides = {"agent": ""} | ({"opponent": "opponent_"} if "opponent_best" in history else {})
    figure = new_figure(3 + 4 * len(sides), 4)
    for axes, key in zip(figure.subplots(1, len(sides), squeeze=False)[0], sides, strict=True):
        for name in ("best", "mean"):
            axes.plot(history["generation"], history[sides[key] + name], label=name)
        axes.legend(frameon=False)
        axes.locator_params("x", integer=True)
        label(axes, "generation", "fitness", f"{summary.get(key)}, seed {summary.get('seed')}")
    yield "fitness", figure
    champion = folder / "champion.json"
    if champion.is_file() and "network" in parse_json(read_text(champion), str(champion)):
        figure = new_figure(9, 6.5)
        draw_network(figure.subplots(), champion)
        yield "network", figure
    if (folder / "tournament.csv").is_file():
        yield from _plot_tournament(
            folder, [str(summary.get(key)) for key in ("agent", "opponent")]
        )


def _plot_tournament(folder: Path, names: Sequence[str]) -> Drawings:
    """Draw each side's fitness against every generation of the other. Progress fades upwards."""
    with explaining_damage(path := folder / "tournament.csv"):
        columns = ("generation", "opponent_generation", "fitness", "opponent_fitness")
        table = as_columns(read_rows(path), columns)
        generations = np.unique(table["generation"])
        own, other = (table[name].reshape(len(generations), -1) for name in columns[2:])
    figure = new_figure(11, 4.6)
    for side, (axes, scores) in enumerate(zip(figure.subplots(1, 2), (own.T, other), strict=True)):
        mesh = axes.pcolormesh(generations, generations, scores, shading="nearest", rasterized=True)
        figure.colorbar(mesh, label="fitness")
        axes.locator_params(integer=True)
        title = f"The best {names[side]} of each generation"
        label(axes, f"generation of {names[side]}", f"generation of {names[1 - side]}", title)
    yield "tournament", figure


def draw_histories(axes: Axes, groups: Mapping[str, Sequence[Columns]], column: str) -> None:
    """Draw each group's mean over its runs, with a 95% confidence band."""
    for number, (name, histories) in enumerate(groups.items()):
        length = min(len(history[column]) for history in histories)
        mean, margin = confidence([history[column][:length] for history in histories])
        axes.plot(mean, color=f"C{number}", label=plain(name))
        axes.fill_between(
            range(length), mean - margin, mean + margin, color=f"C{number}", alpha=0.2, lw=0
        )
    axes.locator_params("x", integer=True)
    label(axes, "generation", f"{column} fitness")
    if len(groups) > 1:
        axes.legend(frameon=False, fontsize="small")


def draw_scores(axes: Axes, groups: Mapping[str, Sequence[float]], what: str) -> None:
    """Draw every run as a dot, beside the mean with its 95% confidence interval."""
    for number, scores in enumerate(groups.values()):
        spread = np.linspace(-0.25, -0.05, len(scores))
        axes.scatter(number + spread, scores, 14, f"C{number}", alpha=0.6, lw=0)
        axes.errorbar(number + 0.1, *confidence(scores), fmt="o", color=f"C{number}", capsize=4)
    names = [plain(name.replace(", ", "\n")) for name in groups]
    axes.set_xticks(range(len(groups)), names, rotation=30 * (len(groups) > 4), fontsize="small")
    axes.set_xlim(-0.6, len(groups) - 0.4)
    label(axes, "", what)


def plot_batch(folder: Path) -> Drawings:
    summary, histories, scores = read_summary(folder), defaultdict(list), defaultdict(list)
    with explaining_damage(path := folder / "results.csv"):
        for row in read_rows(path):
            swept = [f"{key.rpartition('.')[2]}={row[key]}" for key in summary["sweep"]]
            name = ", ".join(swept) or "all runs"
            histories[name].append(read_history(folder / row["folder"]))
            scores[name].append(float(row.get("fitness") or 0))
        seeds = f"seeds {summary['seeds'][0]} to {summary['seeds'][-1]}"
        caption = f"Means with 95% confidence intervals. Animarium {summary['version']}, {seeds}."
    figure = new_figure(11, 4.4)
    left, right = figure.subplots(1, 2, width_ratios=(3, 2))
    draw_histories(left, histories, "best")
    draw_scores(right, scores, "champion's fitness on unseen layouts")
    figure.supxlabel(plain(caption), fontsize="small")
    yield "results", figure
