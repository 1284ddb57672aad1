"""This is `animarium study crab`."""

from statistics import fmean
from typing import Any

import numpy as np

from animarium.studies.crab import monitoring, reaching
from animarium.studies.crab.step_response import JOINTS, POSTURES, step_response
from animarium.studies.frame import SILVA, Claim, Findings, Study
from animarium.viz.plots.figures import confidence, label, new_figure

SEEDS = range(100, 110)
"""Tuning and training used seeds below 100."""
POLICIES = ("written", "learnt", "random")


def conduct(study: Study) -> Findings:
    seeds = SEEDS[:1] if study.quick else SEEDS
    return Findings(
        "Roger-the-Crab",
        SILVA,
        "Each room has twelve random objects, none of which hides another unless a row says so. "
        "The policies are compared in the rooms of the `crab` scenario, where three kinds repeat.",
        [*_servo(study), *_policies(study, seeds)],
        [*_reaching(study, seeds), *_monitoring(study, seeds), *_recognition(study, seeds)],
    )


def _servo(study: Study) -> list[Claim]:
    figure, worst = new_figure(10, 4), {}
    for axes, feedforward in zip(figure.subplots(1, 2, sharey=True), (True, False), strict=True):
        jobs = [
            (p, joint, feedforward)
            for p in POSTURES[: 2 if study.quick else None]
            for joint in JOINTS
        ]
        curves = study.map("step responses", step_response, jobs)
        for (_, joint, _), (time, _, measured) in zip(jobs, map(np.transpose, curves), strict=True):
            axes.plot(time, measured, "C0" if "shoulder" in joint else "C1", lw=0.8)
        axes.plot(*curves[0].T[:2], "k--")
        label(
            axes,
            "time (s)",
            "fraction of the step",
            f"{'with' if feedforward else 'without'} feed-forward",
        )
        worst[feedforward] = max(float(np.abs(c[:, 1] - c[:, 2]).max()) for c in curves)
    caption = "Shoulders (blue) and elbows (orange) in five postures, and the designed response."
    study.figure("step_response", figure, caption)
    return [
        Claim(
            "Feed-forward compensation makes each joint a second-order system",
            "it keeps within 5% of the step of the designed response, and not without it",
            f"{worst[True]:.1%}; without, {worst[False]:.0%}",
            worst[True] <= 0.05 < worst[False],
        )
    ]


def _policies(study: Study, seeds: range) -> list[Claim]:
    figure, means, rows = new_figure(12, 4), {}, list[dict[str, Any]]()
    for axes, policy in zip(figure.subplots(1, 3, sharey=True), POLICIES, strict=True):
        jobs = [(seed, policy, 8 if study.quick else 60) for seed in seeds]
        curves = np.array(study.map(policy, monitoring.detection_curves, jobs))
        for name, mean, spread in zip(("all", "new", "known"), *confidence(curves), strict=True):
            axes.plot(mean, label=name)
            axes.fill_between(range(len(mean)), mean - spread, mean + spread, alpha=0.2)
        label(axes, "time (s)", "objects detected", f"{policy} policy")
        means[policy] = curves[:, 0].mean(axis=1)
        rows += [
            {"policy": policy, "seed": seed, "time": time, "all": total, "new": new, "known": known}
            for seed, curve in zip(seeds, curves, strict=True)
            for time, (total, new, known) in enumerate(curve.T)
        ]
    axes.legend(frameon=False)
    study.table("detections", rows)
    study.figure("detections", figure, "Fig. 8: means over rooms, with 95% confidence intervals.")
    claims = []
    for policy in POLICIES[:2]:
        lead, doubt = confidence(means[policy] - means["random"])
        claims.append(
            Claim(
                f"The {policy} policy maps an unseen room sooner than a random one",
                "in objects detected, averaged over a minute, it leads beyond the 95% interval",
                f"{means[policy].mean():.1f} against {means['random'].mean():.1f}, "
                f"a lead of {lead:.1f} ± {doubt:.1f}",
                bool(lead > doubt),
            )
        )
    return claims


def _reaching(study: Study, seeds: range) -> list[Claim]:
    trials = study.map(
        "reaching", reaching.reaching_trial, [(s, 1 if study.quick else 5) for s in seeds]
    )
    study.table("reaching", rows := [row for trial in trials for row in trial])
    goals = [row for row in rows if row["goal"] != "unreachable"]
    good = [
        g for g in goals if g["report"] == "reached" and g["error"] <= 0.02 and not g["touched"]
    ]
    refusals = [row["report"] == "unreachable" for row in rows if row["goal"] == "unreachable"]
    return [
        Claim(
            "The hand reaches goals among obstacles that Roger has only seen",
            "95% within 2 cm and without a touch; for half, every straight joint path is blocked",
            f"{len(good)} of {len(goals)}; {sum(g['touched'] for g in goals)} touched",
            len(good) >= 0.95 * len(goals) > 0,
        ),
        Claim(
            "An unreachable goal is reported",
            "one inside an object and one beyond the arms, in every room",
            f"{sum(refusals)} of {len(refusals)}",
            all(refusals),
        ),
    ]


def _monitoring(study: Study, seeds: range) -> list[Claim]:
    seconds = 18 if study.quick else 90
    rooms = study.map(
        "monitoring", monitoring.monitoring_trial, [(s, True, seconds) for s in seeds]
    )
    jobs = [(seed, False, 3 if study.quick else 30) for seed in seeds]
    cluttered = study.map("clutter", monitoring.monitoring_trial, jobs)
    study.table(
        "monitoring", [{k: v for k, v in room.items() if "errors" not in k} for room in rooms]
    )
    complete = sum(
        r["visited"] == monitoring.OBJECTS and r["noticed_after"] < np.inf for r in rooms
    )
    claims = [
        Claim(
            "Roger visits every object, and notices one that is added later",
            "in 9 of 10 rooms",
            f"{complete} of {len(rooms)}; "
            f"noticed within {max(r['noticed_after'] for r in rooms):.0f} s",
            complete >= 0.9 * len(rooms),
        ),
        Claim(
            "Objects visited where they may hide one another",
            "the mean of twelve, in 20 s",
            f"{fmean(room['visited'] for room in cluttered):.1f}",
            None,
        ),
    ]
    for key, statement in (
        ("map", "Both eyes' pixels put an object within reach at its distance"),
        ("stereo", "So do vergence and disparity alone"),
        ("mass", "Torque and motion give a held object's mass"),
    ):
        errors = [error for room in rooms for error in room[f"{key}_errors"]] or [np.inf]
        measured = f"median {np.median(errors):.1%}, worst {max(errors):.1%}, of {len(errors)}"
        claims.append(Claim(statement, "every one to 10%", measured, max(errors) <= 0.1))
    return claims


def _recognition(study: Study, seeds: range) -> list[Claim]:
    rows = study.map("recognition", monitoring.recognition_trial, [(seed,) for seed in seeds])
    study.table("recognition", rows)
    shares = {
        "An object seen again, elsewhere and turned, is known": fmean(r["known"] for r in rows),
        "A novel object is new": fmean(r["new"] for r in rows),
    }
    return [
        Claim(statement, "85%, with twelve objects in memory", f"{share:.0%}", share >= 0.85)
        for statement, share in shares.items()
    ]
