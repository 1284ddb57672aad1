"""This is `animarium study forager`."""

from statistics import fmean
from typing import Any

from animarium.core.resources import shipped
from animarium.evolution.batch import Batch
from animarium.scenario.files import load_scenario
from animarium.studies.forager import claims, figures
from animarium.studies.forager.observation import CONTROLLER, habits, life_on, mean_results, watch
from animarium.studies.frame import Claim, Findings, Study
from animarium.viz.plots.evolution import read_history

PAPER = (
    'Nogueira, de Brito, Vidal and Cavalcante-Neto, "Evolving Plastic Neuromodulated Networks for '
    'Behavior Emergence of Autonomous Virtual Characters".'
)
FIRST_SEED = 100
"""The defaults were tuned on seeds from 1000."""
LAYOUTS = range(5000, 5100)
FIGURE_SECONDS = 120

_PAPERS_ALGORITHM = {
    "evolution.mutation": 0.001,
    "evolution.elites": 0,
    "evolution.trials": 1,
    "evolution.shared_layouts": False,
    "evolution.lifetime": 3000,  # the paper sets no limit
}
CONDITIONS: dict[str, tuple[int, dict[str, Any]]] = {
    "defaults": (20, {}),
    "frozen": (10, {f"{CONTROLLER}.plasticity": "frozen"}),
    "ungated": (10, {f"{CONTROLLER}.plasticity": "ungated"}),
    "paper": (10, _PAPERS_ALGORITHM | {f"{CONTROLLER}.efferent": "states"}),
    "paper_ga": (10, _PAPERS_ALGORITHM),
}
"""Each condition has a number of seeds, and its changes to the scenario."""
_QUICK = {"evolution.generations": 3, "evolution.population": 30, "evolution.test_trials": 10}


def conduct(study: Study) -> Findings:
    lifetime = 30.0 if study.quick else load_scenario("forager").evolution.lifetime
    shipped_brain = _shipped_brain(study, lifetime)
    batches = {name: _evolve(study, name) for name in CONDITIONS}
    runs = {name: batch.rows() for name, batch in batches.items()}
    study.table("runs", [{"condition": name} | row for name, rows in runs.items() for row in rows])
    histories = {
        name: [read_history(member.evolution.folder) for member in batch.members]
        for name, batch in batches.items()
    }
    fruit = {name: [row["ate_fruit"] for row in rows] for name, rows in runs.items()}
    caption = "Fig. 7 and the conditions: means over seeds, with 95% confidence intervals."
    same_lifetime = {n: h for n, h in histories.items() if not n.startswith("paper")}
    caption += " The paper's conditions have longer lives, so their scores do not compare."
    study.figure("fig7_evolution", figures.evolution(same_lifetime, fruit), caption)

    brains = {
        member.evolution.scenario.seed: (member.evolution.folder / "champion.json").read_text()
        for member in batches["defaults"].members
    }
    measured = study.map(
        "watching champions", habits, [(b, LAYOUTS, lifetime) for b in brains.values()]
    )
    champions = [row | own for row, own in zip(runs["defaults"], measured, strict=True)]
    study.table("champions", champions)
    foragers = [champion for champion in champions if champion["forages"]] or champions
    most_modulated = _draw_champions(study, foragers, brains)
    return Findings(
        "The neuromodulated forager",
        PAPER,
        "Each condition is evolved from consecutive seeds, and each champion is scored on unseen "
        "layouts (runs.csv). The default champions are then watched in three lives each "
        "(champions.csv); claims about behaviour count those that forage. Intervals are 95%.",
        [
            *claims.about_evolution(runs, histories["defaults"]),
            *claims.about_behaviour(foragers, most_modulated),
        ],
        [_defaults(runs["defaults"]), *shipped_brain],
    )


def _evolve(study: Study, name: str) -> Batch:
    seeds, changes = CONDITIONS[name]
    changes = changes | {"seed": FIRST_SEED} | (_QUICK if study.quick else {})
    return study.evolve(name, "forager", changes, 2 if study.quick else seeds)


def _draw_champions(
    study: Study, champions: list[dict[str, Any]], brains: dict[int, str]
) -> dict[str, Any]:
    """Draw Figs. 8 to 10, and return the most modulated champion."""
    best = max(champions, key=lambda champion: champion["fitness"])
    life = watch(brains[best["seed"]], LAYOUTS[0], FIGURE_SECONDS)
    whose = f"the fittest default champion (seed {best['seed']}) on an unseen layout."
    wary = max(champions, key=lambda champion: champion["backing_at_poison"])["seed"]
    figure = figures.behaviour(life, watch(brains[wary], LAYOUTS[0], FIGURE_SECONDS))
    caption = f"Fig. 8: (a) {whose} (b) The champion that backs most from poison (seed {wary})."
    study.figure("fig8_behaviour", figure, caption)
    study.figure(
        "fig9_approach", figures.approach(life), f"Fig. 9: each approach to a fruit by {whose}"
    )
    most = max(champions, key=lambda champion: champion["modulation"])
    life = watch(brains[most["seed"]], LAYOUTS[0], FIGURE_SECONDS)
    caption = f"Fig. 10: the most modulated champion (seed {most['seed']}). Lines are meals."
    study.figure("fig10_modulation", figures.modulation(life), caption)
    return most


def _defaults(runs: claims.Rows) -> Claim:
    share, measured = fmean(run["forages"] for run in runs), claims.foraging(runs)
    return Claim("The defaults evolve foraging", "at least 18 of 20", measured, share >= 0.9)


def _shipped_brain(study: Study, lifetime: float) -> list[Claim]:
    brain = shipped("config/brains", ".json")["forager"].read_text()
    results, layouts = mean_results(brain, LAYOUTS), LAYOUTS[: 2 if study.quick else None]
    lives = study.map("PyBullet", life_on, [("bullet", brain, seed, lifetime) for seed in layouts])
    fruit, poison = (
        fmean(life["ate"].get(kind, 0) for life in lives) for kind in ("fruit", "poison")
    )
    alive = sum(life["alive"] for life in lives)
    return [
        Claim(
            "The shipped brain forages",
            f"the foraging rule, on {len(LAYOUTS)} unseen layouts",
            f"{results['ate_fruit']:.1f} fruit at {results['fruit_over_chance']:.1f} times chance; "
            f"{results['ate_poison']:.1f} poison at {results['poison_over_chance']:.2f} times",
            results["forages"],
        ),
        Claim(
            "On PyBullet it shuns poison, and lives",
            "at most 0.03 poison per fruit, 30 fruit in 300 s, and alive at the end in 90 of 100",
            f"{poison / max(fruit, 1e-9):.3f} poison per fruit; {fruit:.1f} fruit; "
            f"alive in {alive} of {len(lives)}",
            poison <= 0.03 * fruit and fruit >= 30 and alive >= 0.9 * len(lives),
        ),
    ]
