"""This is `animarium study smell`."""

from statistics import fmean
from typing import Any

import numpy as np

from animarium.studies.frame import Claim, Findings, Study
from animarium.studies.smell import training, trials
from animarium.viz.plots.evolution import draw_scores
from animarium.viz.plots.figures import confidence, label, new_figure

PAPER = (
    'Batista, "Implementation and evaluation of simple artificial creatures using neural networks '
    'for perception interpretation".'
)
SEEDS = range(300, 310)
"""Tuning used seeds below 300."""
LEARNING_SEEDS = 3
RICH = 12
LESIONS: dict[str, dict[str, Any]] = {
    "turning on the spot": {"controller.veer_degrees": 2, "controller.least_pace": 0},
    "no caution": {"controller.caution": 0},
}
LEARNERS: dict[str, dict[str, Any]] = {
    "foreteller": {},
    f"online, {RICH} values": {"controller.predictor": "online", "sensors.nose.length": RICH},
    "online, RGB": {"controller.predictor": "online"},
    "backprop, RGB": {"controller.predictor": "backprop"},
}


def conduct(study: Study) -> Findings:
    seeds = SEEDS[:1] if study.quick else SEEDS
    return Findings(
        "Smell creatures",
        PAPER,
        "The flocks are the `flock` scenario, on planar physics unless a test says otherwise, "
        "measured over the last two of three minutes. Each drive is compared with the same "
        "creatures whose weight for it is 0. "
        "The learners are born untrained, and examined on fresh odours from all 384 colours.",
        [
            *_training(study, seeds),
            *_flocking(study, seeds),
            *_travelling(study, seeds),
            _following(study, seeds),
        ],
        _learning(study, seeds[:LEARNING_SEEDS]),
    )


def _training(study: Study, seeds: range) -> list[Claim]:
    figure, claims, rows = new_figure(8, 4.5), [], []
    axes = figure.subplots()
    for number, (colours, (epochs, error)) in enumerate(training.PAPER.items()):
        jobs = [(colours, epochs, seed) for seed in seeds]
        curves = np.array(study.map(f"{colours} colours", training.error_curve, jobs))
        # One epoch's error is noisy under online updates.
        final = curves[:, -100:].mean(axis=1)
        shown = np.unique(np.geomspace(1, epochs, 200).astype(int))
        mean = curves.mean(axis=0)[shown - 1]
        axes.plot(shown, mean, f"C{number}", label=f"{colours} colours")
        axes.plot(epochs, error, f"C{number}*", ms=13, label=f"the paper, {colours}")
        rows += [
            {"colours": colours, "epoch": e, "error": m} for e, m in zip(shown, mean, strict=True)
        ]
        claims.append(
            Claim(
                f"On {colours} colours the error reaches {error} after about {epochs:,} epochs",
                "the mean of the last 100 epochs is no higher",
                "{:.3f} ± {:.3f}".format(*confidence(final)),
                bool(final.mean() <= error),
            )
        )
    axes.set(xscale="log", yscale="log")
    axes.legend(frameon=False)
    label(axes, "epoch", "absolute error, summed over the drives")
    study.table("training", rows)
    study.figure("training", figure, "Fig. 4: the 3-3-4 network's error, as the mean over seeds.")
    return claims


def _flocking(study: Study, seeds: range) -> list[Claim]:
    runs, seconds = {}, 60 if study.quick else 180
    for drive in ("", "grouping", "fear", "spacing"):
        jobs = [(seed, {f"controller.{drive}": 0} if drive else {}, seconds) for seed in seeds]
        name = f"no {drive}" if drive else "all drives"
        runs[name] = study.map(name, trials.flocking_trial, jobs)
    study.table(
        "flocking",
        [
            {"condition": n, "seed": s} | run
            for n, own in runs.items()
            for s, run in zip(seeds, own, strict=True)
        ],
    )
    figure, claims = new_figure(12, 4), []
    comparisons = (
        ("Creatures gather with their own kind", "nearest_own", "grouping", "at most 0.5", 0, 0.5),
        ("The species keep apart", "nearest_other", "fear", "at least 1.5", 1.5, np.inf),
        ("They do not overlap", "contacts", "spacing", "at most 0.5", 0, 0.5),
    )
    for axes, (statement, key, drive, bound, low, high) in zip(
        figure.subplots(1, 3), comparisons, strict=True
    ):
        groups = {name: [run[key] for run in runs[name]] for name in ("all drives", f"no {drive}")}
        unit = (
            "steps in contact"
            if key == "contacts"
            else f"metres to the {key.replace('_', ' ')} kind"
        )
        draw_scores(axes, groups, unit)
        on, off = map(fmean, groups.values())
        test = f"{unit}: {bound} times that without {drive}"
        claims.append(
            Claim(
                statement, test, f"{on:.2f} against {off:.2f}", off > 0 and low <= on / off <= high
            )
        )
    study.figure(
        "flocking", figure, "Each drive against its absence, with 95% confidence intervals."
    )
    fed = fmean(run["fed"] for run in runs["all drives"])
    test = f"90% never fall below an energy of {trials.HUNGRY}"
    return [*claims, Claim("They eat on the way", test, f"{fed:.1%}", fed >= 0.9)]


def _travelling(study: Study, seeds: range) -> list[Claim]:
    physics, seconds = ("planar", 30) if study.quick else ("bullet", 180)
    conditions: dict[str, tuple[str, dict[str, Any]]] = {"flock": (physics, {})}
    conditions |= {name: ("planar", own) for name, own in LESIONS.items()}
    rows, means = [], {}
    for name, (own_physics, changes) in conditions.items():
        runs = study.map(
            name, trials.travel_trial, [(s, own_physics, changes, seconds) for s in seeds]
        )
        rows += [{"condition": name, "seed": s} | run for s, run in zip(seeds, runs, strict=True)]
        means[name] = {key: fmean(run[key] for run in runs) for key in runs[0]}
    study.table("travel", rows)
    flock, turning, unwary = means.values()
    return [
        Claim(
            "Once grouped they walk",
            "on PyBullet they are still at most 20% of the time",
            f"{flock['still']:.0%}, at a mean of {flock['speed']:.2f} m/s; "
            f"{turning['still']:.0%} if they turn on the spot at 2° a tick",
            flock["still"] <= 0.2,
        ),
        Claim(
            "They do not line the walls",
            "on PyBullet at most 28% are within 0.3 m of one; that strip is 19% of the floor",
            f"{flock['by_a_wall']:.0%}; {unwary['by_a_wall']:.0%} without `caution`",
            flock["by_a_wall"] <= 0.28,
        ),
    ]


def _following(study: Study, seeds: range) -> Claim:
    conditions = {
        "led": (0.08, {}),
        "unled": (0.0, {}),
        "no_longing": (0.08, {"controller.longing_at": 0}),
    }
    runs = {
        name: study.map("following", trials.following_trial, [(s, *own) for s in seeds])
        for name, own in conditions.items()
    }
    rows = zip(seeds, *runs.values(), strict=True)
    study.table("following", [dict(zip(("seed", *runs), row, strict=True)) for row in rows])
    followed, (led, unled, unmoved) = sum(m >= 1 for m in runs["led"]), map(fmean, runs.values())
    return Claim(
        "A group tends to follow one that leaves",
        "five sated creatures go 1 m after a sixth that is driven 3.2 m in 40 s, in 7 of 10 seeds",
        f"{followed} of {len(seeds)}, by a mean of {led:.1f} m; {unled:.1f} m if it stays, and "
        f"{unmoved:.1f} m without `longing_at`",
        followed >= 0.7 * len(seeds),
    )


def _learning(study: Study, seeds: range) -> list[Claim]:
    minutes, figure, rows, claims = 1 if study.quick else 10, new_figure(8, 4.5), [], []
    axes = figure.subplots()
    learners = {n: own for n, own in LEARNERS.items() if not (study.quick and n == "online, RGB")}
    jobs = [(seed, changes, minutes) for changes in learners.values() for seed in seeds]
    results = iter(study.map("learning in life", trials.learning_trial, jobs))
    runs = {name: [next(results) for _ in seeds] for name in learners}
    foreteller = fmean(run["eaten"] for run in runs["foreteller"])
    for name, own in runs.items():
        curve, eaten = (
            np.mean([run["curve"] for run in own], axis=0),
            fmean(run["eaten"] for run in own),
        )
        axes.plot(100 * curve, "o-", label=name)
        rows += [
            {
                "predictor": name,
                "seed": seed,
                "signs_right": run["curve"][-1],
                "eaten": run["eaten"],
            }
            for seed, run in zip(seeds, own, strict=True)
        ]
        holds = bool(curve[-1] >= 0.95 and eaten >= 0.8 * foreteller)
        if name != "foreteller":
            claims.append(
                Claim(
                    f"Born untrained, creatures learn as they live: {name}",
                    f"all four signs right for 95% of unseen smells after {minutes} minutes; "
                    "then they eat 80% as much as with the foreteller",
                    f"{curve[-1]:.1%} right; they eat {eaten / foreteller:.0%} as much",
                    holds if str(RICH) in name else None,
                )
            )
    axes.legend(frameon=False)
    label(axes, "minutes of life", "unseen smells with all four signs right (%)")
    study.table("learning", rows)
    study.figure("learning", figure, "Learning during life, as the mean over creatures and seeds.")
    return claims
