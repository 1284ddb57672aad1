"""This is `animarium study beca`."""

from collections.abc import Mapping, Sequence
from typing import Any

import numpy as np
from matplotlib.figure import Figure
from matplotlib.patches import Rectangle

from animarium.core.shapes import OBSTACLE_SHADE, stone
from animarium.studies.beca import learning
from animarium.studies.beca.ecology import ecology_trial
from animarium.studies.beca.motivation import SETTINGS, motivation_trial
from animarium.studies.frame import Claim, Findings, Study
from animarium.viz.plots.figures import label, new_figure
from animarium.viz.plots.signals import draw_ethogram

PAPER = (
    'Gershenson, González and Negrete, "Thinking Adaptive: Towards a Behaviours Virtual '
    'Laboratory".'
)
SEEDS = range(100, 110)
"""The scenarios were designed on seeds below 100."""

_LEARNING = {
    "red_leaves_first": (
        "Red leaves view before the predator appears",
        "in the training of both A and B",
    ),
    "a_learns": (
        "Prey A learns that red means predator",
        "saved and loaded into a new world, it flees red alone",
    ),
    "a_flees_before_seeing_hunters": (
        "A runs before it sees hungry predators",
        "its first flight precedes their sight",
    ),
    "b_learns_nothing": (
        "Prey B, with kappa = rho = 1, learns nothing",
        "every coupling of red stays 0",
    ),
    "b_is_caught": ("B walks past red and is caught", "two hungry predators kill it within 30 s"),
    "untrained_ignores_red": ("An untrained A ignores red", "it sees red and does not run"),
    "trained_ignores_yellow": ("A trained A ignores yellow", "it sees yellow and does not run"),
}

Rows = Sequence[Mapping[str, Any]]


def _claim(statement: str, test: str, rows: Rows, key: str = "holds", share: float = 0.8) -> Claim:
    """Return a claim that must hold in a share of the seeds on each physics."""
    groups: dict[str, list[bool]] = {}
    for row in rows:
        groups.setdefault(row["physics"], []).append(row[key])
    measured = "; ".join(f"{sum(held)} of {len(held)} on {name}" for name, held in groups.items())
    return Claim(statement, test, measured, all(sum(h) >= share * len(h) for h in groups.values()))


def conduct(study: Study) -> Findings:
    cases = [(seed, physics) for physics in ("planar", "bullet") for seed in SEEDS]
    cases = cases[:1] if study.quick else cases
    keys = [{"seed": seed, "physics": physics} for seed, physics in cases]

    rows: list[dict[str, Any]] = []
    claims, ethograms = [], {}
    for setting in SETTINGS:
        trials = study.map(str(setting), motivation_trial, [(setting, *case) for case in cases])
        own = [
            setting._asdict() | key | {"holds": t["holds"]}
            for key, t in zip(keys, trials, strict=True)
        ]
        claims.append(
            _claim(f"With {setting} the animat {setting.expectation}", "its ethogram", own)
        )
        rows, ethograms[str(setting)] = rows + own, trials[0]["bouts"]
    study.table("motivation", rows)
    study.figure(
        "motivation", _draw_ethograms(ethograms), f"Figs. 8 to 12: seed {SEEDS[0]}, planar physics."
    )

    trials = study.map("conditioning", learning.learning_trial, cases)
    rows = [key | trial["row"] for key, trial in zip(keys, trials, strict=True)]
    study.table("learning", rows)
    claims += [_claim(*words, rows, key) for key, words in _LEARNING.items()]
    study.figure(
        "learning",
        _draw_scenes(trials[0]["paths"]),
        "Figs. 13 to 15: prey in black, predators in orange.",
    )

    trials = study.map(
        "predators and prey", ecology_trial, [(*c, 60 if study.quick else 300) for c in cases]
    )
    rows = [key | trial for key, trial in zip(keys, trials, strict=True)]
    study.table("ecology", rows)
    statement = "`predator_prey` brings a kill and an escape, and leaves both kinds alive"
    return Findings(
        "The Behaviours Virtual Laboratory",
        PAPER,
        "A claim holds if it does in at least 8 of 10 seeds on each physics. For alpha 0, gamma "
        "0.1 and phi 1 the paper reports that the animat ends by exploring, yet it also says that "
        "with alpha 0 an animat cannot explore. The second statement follows from Eq. 4, and is "
        "the one tested.",
        claims,
        [_claim(statement, "in most seeds", rows, share=0.51)],
    )


def _draw_ethograms(ethograms: Mapping[str, Any]) -> Figure:
    figure = new_figure(13, 10)
    for axes, (title, bouts) in zip(
        figure.subplots(4, 2, sharex=True).flat, ethograms.items(), strict=True
    ):
        draw_ethogram(axes, bouts)
        label(axes, "", "", title)
    figure.supxlabel("time (s)", fontsize="medium")
    return figure


def _draw_scenes(scenes: Mapping[str, Mapping[str, Any]]) -> Figure:
    figure, (length, width) = new_figure(14, 2.9), learning.SIZE
    for axes, (title, paths) in zip(figure.subplots(1, len(scenes)), scenes.items(), strict=True):
        for box in learning.PARTITION:
            size = np.array(box["size"][:2])
            axes.add_patch(
                Rectangle(tuple(box["at"] - size / 2), *size, color=stone(OBSTACLE_SHADE))
            )
        axes.scatter(*learning.SPOT, s=90, color="red")
        for name, path in paths.items():
            colour = "k" if name == learning.PREY else "C1"
            axes.plot(*np.transpose(path), color=colour, lw=1)
            axes.plot(*path[0], "s", color=colour, ms=4)
        axes.set(
            aspect="equal",
            xlim=(-length / 2, length / 2),
            ylim=(-width / 2, width / 2),
            xticks=[],
            yticks=[],
        )
        axes.set_title(title, loc="left", fontsize="medium")
    return figure
