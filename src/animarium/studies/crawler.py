"""This is `animarium study crawler`, which evolves a gait from random weights in several seeds."""

from animarium.api import simulate
from animarium.studies.frame import Claim, Findings, Study

FIRST_SEED, SEEDS = 100, 5
"""Tuning used seeds below 100."""
GENOME = "agents.crawler.controller.genome"
_QUICK = {"evolution.generations": 1, "evolution.population": 4, "evolution.lifetime": 1}


def body_lengths(seed: int, brain: str | None) -> float:
    """Return how far a brain gets in 20 s, over the diameter of the circle around the body."""
    genome = brain and {"name": "champion.json", "text": brain}
    with simulate("crawler", seed=seed, duration=20, overrides={GENOME: genome}) as simulation:
        simulation.step(20)
        x, y, _ = simulation.pose("crawler")
        return abs(complex(x, y)) / (2 * simulation.world.bodies["crawler"].radius)


def conduct(study: Study) -> Findings:
    changes = {"seed": FIRST_SEED} | (_QUICK if study.quick else {})
    batch = study.evolve("gaits", "crawler", changes, count := 2 if study.quick else SEEDS)
    runs = [member.evolution for member in batch.members]
    brains = [(run.scenario.seed, (run.folder / "champion.json").read_text()) for run in runs]
    evolved = study.map("champions", body_lengths, brains)
    unevolved = study.map("random weights", body_lengths, [(seed, None) for seed, _ in brains])
    rows = zip(brains, evolved, unevolved, strict=True)
    study.table("runs", [{"seed": s, "evolved": e, "unevolved": u} for (s, _), e, u in rows])
    walking = sum(lengths >= 3 for lengths in evolved)
    claim = Claim(
        "A gait evolves from random weights",
        "three body lengths in 20 s, in four of five seeds",
        f"{walking} of {count} go {min(evolved):.1f} to {max(evolved):.1f}; "
        f"random weights go at most {max(unevolved):.1f}",
        walking >= 0.8 * count,
    )
    method = "A body length is the diameter of the circle around the body, legs included."
    return Findings("The crawler", "It has no paper.", method, [], [claim])
