"""This is `animarium study human`."""

from itertools import pairwise

from animarium.creatures.human.clip import Clip
from animarium.studies.film_strip import Shot, film_strip
from animarium.studies.frame import SILVA, Claim, Findings, Study
from animarium.studies.human.editing import cadence, largest_move
from animarium.studies.human.trials import CONTROLLER, course_trial, level_trial

SEEDS = range(200, 210)
"""Tuning used seeds below 200."""
UNWARPED = {f"{CONTROLLER}.warping": False}
BAR_HEIGHTS = (1.3, 1.38, 1.46)


def conduct(study: Study) -> Findings:
    seeds = SEEDS[:1] if study.quick else SEEDS
    strips = {
        "unwarped": (
            UNWARPED,
            Shot(1.6, 4.3, 3.2, -8),
            "Fig. 13: the clip as it is meets the bar.",
        ),
        "ducking": ({}, Shot(1.6, 5.2, 3.2, -8), "Fig. 14: warped, it passes under."),
        "hurdle": ({}, Shot(6, 9.6, 3.2, -8), "The steps are evened out, and the feet lifted."),
    }
    brief = Shot(0, 1, 3.2, -8) if study.quick else None
    jobs = [("human", seeds[0], changes, brief or shot) for changes, shot, _ in strips.values()]
    for (name, (*_, caption)), strip in zip(
        strips.items(), study.map("film strips", film_strip, jobs, keep=False), strict=True
    ):
        study.figure(name, strip, caption)
    method = (
        "A course is the `human` scenario: a bar at 80 to 90% of his height, a hurdle of 10 to "
        "20 cm, a pillar and three goals. Level walking is 8 s of PyBullet's walk on open ground."
    )
    return Findings(
        "The-Human", SILVA, method, _courses(study, seeds), [*_level(study), *_editing()]
    )


def _courses(study: Study, seeds: range) -> list[Claim]:
    warped, unwarped = (
        study.map("courses", course_trial, [(seed, changes) for seed in seeds])
        for changes in ({}, UNWARPED)
    )
    bars = [
        {"world.terrain.0.height": height, f"{CONTROLLER}.goals": [[4.5, 0]]}
        for height in BAR_HEIGHTS
    ]
    ducks = [
        run["duck"] for run in study.map("bars", course_trial, [(seeds[0], bar) for bar in bars])
    ]
    study.table(
        "courses", [{"warping": own is warped} | run for own in (warped, unwarped) for run in own]
    )
    clean = sum(run["reached"] and not run["hit"] for run in warped)
    struck = sum(run["hit"] == "obstacle/0" for run in unwarped)
    return [
        Claim(
            "Warping takes him past what he sees",
            "every goal reached, with no contact, in 9 of 10 courses",
            f"{clean} of {len(seeds)}",
            clean >= 0.9 * len(seeds),
        ),
        Claim(
            "Without warping he collides",
            "he hits the bar",
            f"{struck} of {len(seeds)}",
            struck == len(seeds),
        ),
        Claim(
            "He computes the warp that is needed",
            "a lower bar gives a larger factor",
            ", ".join(
                f"{duck:.2f} at {height} m" for duck, height in zip(ducks, BAR_HEIGHTS, strict=True)
            ),
            all(lower > higher > 0 for lower, higher in pairwise(ducks)),
        ),
    ]


def _level(study: Study) -> list[Claim]:
    (walk,) = study.map("level walking", level_trial, [({},)])
    study.table("level_walking", [walk])
    rms, worst = walk["joint_rms_degrees"], walk["worst_joint_rms_degrees"]
    slip, feet, guide = walk["worst_slip"], walk["weight_on_feet"], walk["guide_over_weight"]
    return [
        Claim(
            "His joints track the cleaned clip",
            "within 5° RMS",
            f"{rms:.1f}°; the worst joint {worst:.1f}°",
            rms <= 5,
        ),
        Claim(
            "A loaded foot does not slip",
            "under 2 cm in every step",
            f"{100 * slip:.1f} cm",
            slip < 0.02,
        ),
        Claim("His feet carry him", "80% of his weight", f"{feet:.0%}", feet >= 0.8),
        Claim(
            "The guide only steadies him",
            "a mean force under 40% of his weight",
            f"{guide:.0%}",
            guide < 0.4,
        ),
    ]


def _editing() -> list[Claim]:
    walk, run = Clip.load("walk"), Clip.load("run")
    joined, usual = largest_move(walk.then(run).then(walk)), max(map(largest_move, (walk, run)))
    longer = walk.stretched(3)
    change = cadence(longer) / cadence(walk) - 1
    return [
        Claim(
            "Transitions show no jump",
            "in walk, run and walk joined, no joint moves 10% more in a frame than in the clips",
            f"{joined:.1f}° against {usual:.1f}°",
            joined <= 1.1 * usual,
        ),
        Claim(
            "A walk stretched threefold keeps its cadence",
            "within 5%",
            f"{change:+.1%}, at {longer.times[-1] / walk.times[-1]:.2f} times the length",
            abs(change) <= 0.05,
        ),
    ]
