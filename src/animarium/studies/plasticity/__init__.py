"""This is `animarium study plasticity`, which compares four brains on tasks that need learning."""

from typing import Any, NamedTuple

from animarium.scenario.files import load_scenario
from animarium.studies.frame import Claim, Findings, Study
from animarium.studies.plasticity import choices, figures
from animarium.viz.plots.figures import confidence

PAPER = (
    'Soltoggio, Bullinaria, Mattiussi, Dürr and Floreano, "Evolutionary Advantages of '
    'Neuromodulated Plasticity in Dynamic, Reward-based Scenarios".'
)
FIRST_SEED, SEEDS = 100, 20
"""Tuning used seeds below 100."""
LIVES = range(5000, 5020)
AGENT = "agents.khepera"


class Task(NamedTuple):
    good: str
    bad: str
    """These are the kinds of item that it should and should not choose."""
    for_ctrnn: dict[str, Any]


TASKS = {
    "t_maze": Task("large", "small", {f"{AGENT}.sensors.proximity": None}),
    "reversal": Task("fruit", "poison", {}),
}
"""A `ctrnn` has no reflex, so it feels the walls where the others' reflex does."""
BRAINS = ("modulated", "ungated", "frozen", "ctrnn")
_QUICK = {"generations": 1, "population": 12, "elites": 2, "lifetime": 5, "test_trials": 2}


def conduct(study: Study) -> Findings:
    scores = {task: {brain: _evolve(study, task, brain) for brain in BRAINS} for task in TASKS}
    rows = [
        {"task": task, "brain": brain, "seed": FIRST_SEED + number, "good_less_bad": score}
        for task, brains in scores.items()
        for brain, own in brains.items()
        for number, score in enumerate(own)
    ]
    study.table("runs", rows)
    study.figure(
        "brains", figures.comparison(scores), "Each champion, and the mean with its interval."
    )
    lives = {own: choices.watch(own, LIVES[0]) for own in ("modulated", "frozen")}
    study.figure("swap", figures.around_swap(lives), "One life of the shipped brain in `t_maze`.")
    settings = load_scenario("t_maze").evolution
    method = (
        "In each task all four brains have the same seeds, population, generations and trials. A "
        f"score is a champion's good choices less its bad ones, over {settings.test_trials} unseen "
        "lives. Intervals are 95%."
    )
    claims = [claim for task, own in scores.items() for claim in _compare(task, own)]
    return Findings("Plasticity", PAPER, method, claims, [_shipped_brain(study)])


def _evolve(study: Study, task: str, brain: str) -> list[float]:
    good, bad, for_ctrnn = TASKS[task]
    changes: dict[str, Any] = {f"{AGENT}.controller.plasticity": brain}
    if brain == "ctrnn":
        changes = {f"{AGENT}.controller": {"type": "ctrnn"}} | for_ctrnn
    changes |= {f"evolution.{key}": value for key, value in _QUICK.items() if study.quick}
    seeds = 2 if study.quick else SEEDS
    batch = study.evolve(f"{task}_{brain}", task, changes | {"seed": FIRST_SEED}, seeds)
    return [row[f"ate_{good}"] - row[f"ate_{bad}"] for row in batch.rows()]


def _compare(task: str, scores: dict[str, list[float]]) -> list[Claim]:
    spans = {brain: confidence(own) for brain, own in scores.items()}
    shown = {brain: f"{mean:.1f} ± {margin:.1f}" for brain, (mean, margin) in spans.items()}
    least = spans["modulated"][0] - spans["modulated"][1]
    return [
        Claim(
            f"In `{task}`, modulated plasticity beats {rival}",
            "its interval lies wholly above the other's",
            f"{shown['modulated']} against {shown[brain]}",
            bool(least > sum(spans[brain])),
        )
        for brain, rival in (
            ("frozen", "frozen weights"),
            ("ungated", "plasticity with no gate"),
            ("ctrnn", "a `ctrnn`"),
        )
    ]


def _shipped_brain(study: Study) -> Claim:
    seeds = LIVES[: 1 if study.quick else None]
    intact, frozen = (
        sum(study.map(own, choices.changes_its_choice, [(own, seed) for seed in seeds]))
        for own in ("modulated", "frozen")
    )
    return Claim(
        "The shipped brain of `t_maze` follows the swap, and not when it is frozen",
        "its last three choices before the swap and its last three in life are all right",
        f"in {intact} of {len(seeds)} lives; frozen, in {frozen}",
        intact >= 0.8 * len(seeds) and frozen == 0,
    )
