"""This is `animarium study worm`."""

from typing import Any

from animarium.studies.film_strip import Shot, film_strip
from animarium.studies.frame import SILVA, Claim, Findings, Study
from animarium.studies.worm.trials import BLIND, LOOPED, worm_trial

SEEDS = range(200, 210)
"""Tuning used seeds below 200."""
DEMONSTRATIONS = {
    "worm_terrain": (
        "Fig. 10",
        "A branched worm progresses over irregular terrain",
        Shot(8, 30, 1.4, -25),
    ),
    "worm_obstacle": ("Fig. 11", "The worm gets over an obstacle", Shot(5, 19, 1.3)),
    "worm_stairs": ("Fig. 12", "The worm climbs a stair", Shot(3, 21, 1.4)),
}


def conduct(study: Study) -> Findings:
    seeds = SEEDS[:1] if study.quick else SEEDS
    conditions: dict[str, tuple[str, dict[str, Any]]] = {
        name: (name, {}) for name in DEMONSTRATIONS
    }
    conditions |= {"blind": ("worm_stairs", BLIND), "looped": ("worm_obstacle", LOOPED)}
    if study.quick:
        conditions |= {
            name: (scenario, changes | {"duration": 2})
            for name, (scenario, changes) in conditions.items()
            if name != "worm_terrain"
        }
    runs = {
        name: study.map(name, worm_trial, [(scenario, seed, changes) for seed in seeds])
        for name, (scenario, changes) in conditions.items()
    }
    study.table("runs", [{"condition": name} | run for name, own in runs.items() for run in own])
    shots: list[tuple[Any, ...]] = [
        (n, seeds[0], {}, s._replace(start=0, end=2) if study.quick else s)
        for n, (*_, s) in DEMONSTRATIONS.items()
    ]
    strips = study.map("film strips", film_strip, shots, keep=False)
    reached, total, claims = (
        {n: sum(r["reached"] for r in own) for n, own in runs.items()},
        len(seeds),
        [],
    )
    for (name, (figure, statement, _)), strip in zip(DEMONSTRATIONS.items(), strips, strict=True):
        study.figure(name, strip, f"{figure}: {statement[0].lower()}{statement[1:]}.")
        test = f"`{name}` reaches its goal in 9 of 10 seeds"
        claims.append(
            Claim(statement, test, f"{reached[name]} of {total}", reached[name] >= 0.9 * total)
        )
    drift = max(run["grip_drift"] for own in runs.values() for run in own)
    gap = max(run["loop_gap"] for run in runs["looped"])
    targets = [
        Claim(
            "It climbs by what it sees",
            "without eyes it climbs the stairs in at most 3 of 10",
            f"{reached['blind']} of {total}",
            reached["blind"] <= 0.3 * total,
        ),
        Claim(
            "A grip holds",
            "none drifts by 2 mm, in any run",
            f"{1000 * drift:.2f} mm",
            drift < 0.002,
        ),
        Claim(
            "A closed loop stays closed",
            "within 2 mm, as `worm_loop` crosses the obstacle",
            f"{1000 * gap:.2f} mm; it crossed in {reached['looped']} of {total}",
            gap < 0.002 and reached["looped"] > 0,
        ),
    ]
    method = "Each seed draws the heights. A run reaches its goal if the true pose does, in time."
    return Findings("The-Worm", SILVA, method, claims, targets)
