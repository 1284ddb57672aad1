"""These are the paper's statements, each with the rule that tests it."""

from collections.abc import Mapping, Sequence
from typing import Any

import numpy as np

from animarium.studies.frame import Claim
from animarium.viz.plots.figures import confidence
from animarium.viz.recorded import Columns

Rows = Sequence[Mapping[str, Any]]


def foraging(runs: Rows) -> str:
    mean, margin = confidence([run["ate_fruit"] for run in runs])
    count = sum(run["forages"] for run in runs)
    return f"{count} of {len(runs)} forage; {mean:.1f} ± {margin:.1f} fruit"


def leans_on_modulation(champion: Mapping[str, Any]) -> bool:
    return bool(champion["fruit_frozen"] < 0.8 * champion["fruit_intact"])


def about_evolution(runs: Mapping[str, Rows], histories: Sequence[Columns]) -> list[Claim]:
    growth = [h["mean"][-10:].mean() / max(h["mean"][0], 1e-9) for h in histories]
    fruit = {name: [run["ate_fruit"] for run in rows] for name, rows in runs.items()}
    (plastic, plastic_margin), (frozen, frozen_margin) = map(
        confidence, (fruit["defaults"], fruit["frozen"])
    )
    return [
        Claim(
            "Mean fitness rises over generations (Fig. 7)",
            "in every default run the last ten generations beat the first",
            f"{sum(g > 1 for g in growth)} of {len(growth)}; median {np.median(growth):.0f} times",
            all(g > 1 for g in growth),
        ),
        *(
            Claim(
                f"Every run evolves foraging, {description}",
                "every champion passes the foraging rule",
                foraging(runs[name]),
                all(run["forages"] for run in runs[name]),
            )
            for name, description in (
                ("paper", "with the paper's settings"),
                ("paper_ga", "with its algorithm and our efferent neuron"),
                ("defaults", "with our defaults"),
            )
        ),
        Claim(
            "Modulated plasticity allows more elaborate strategies",
            "the defaults eat more fruit than frozen weights, and the intervals do not overlap",
            f"frozen: {foraging(runs['frozen'])}",
            bool(plastic - plastic_margin > frozen + frozen_margin),
        ),
        Claim("Plasticity with the gate fixed at 1", "none", foraging(runs["ungated"]), None),
    ]


def about_behaviour(champions: Rows, most_modulated: Mapping[str, Any]) -> list[Claim]:
    """Judge the claims about behaviour, by those champions of the defaults that forage."""
    total = len(champions)
    poison = float(np.mean([c["ate_poison"] / max(c["ate_fruit"], 1e-9) for c in champions]))
    backing = sum(c["backing_at_poison"] > max(0.1, 2 * c["backing_otherwise"]) for c in champions)
    bearings = [c["approach_bearing"] for c in champions]
    sideways, modulated = sum(b > 5 for b in bearings), sum(map(leans_on_modulation, champions))
    links = [most_modulated[f"modulation_with_{name}"] for name in ("exhaustion", "forward")]
    return [
        Claim(
            "The robot catches only fruit (Fig. 8a)",
            "under one poison per 20 fruit",
            f"{poison:.2f} poison per fruit",
            poison < 0.05,
        ),
        Claim(
            "It backs away from poison (Fig. 8b)",
            "most champions reverse over 10% of the time near poison, twice as much as elsewhere",
            f"{backing} of {total}",
            backing > total / 2,
        ),
        Claim(
            "It follows fruit with the side of a field (Fig. 9)",
            "most champions hold the fruit over 5° off centre while they approach",
            f"{sideways} of {total}; median {np.median(bearings):.0f}°",
            sideways > total / 2,
        ),
        Claim(
            "Modulation evolves only rarely",
            "under a quarter of champions lose a fifth of their fruit with their weights frozen",
            f"{modulated} of {total} lose that much",
            modulated < total / 4,
        ),
        Claim(
            "Modulation moves with the energy sense and the motors (Fig. 10)",
            "in the most modulated champion both correlations are beyond ±0.5",
            f"{links[0]:.2f} with the energy sense, {links[1]:.2f} with the forward motor",
            all(abs(link) > 0.5 for link in links),
        ),
    ]
