"""Section 5.2: a prey learns that red means predator, unless its short memories are lesioned."""

import json
import math
from collections.abc import Callable
from typing import Any

from animarium.core.settings import parse
from animarium.creatures.beca.settings import AVOID
from animarium.scenario.schema import Scenario
from animarium.studies.beca.observation import Watch, watching

PREY = "prey"
START = [-0.9, 0, 0]
SPOT = [-0.15, 0.6]
"""The spot lies beside the door, where the partition hides it from the predators' side."""
PARTITION = [{"at": [0, side * 0.625], "size": [0.1, 0.75, 0.2]} for side in (1, -1)]
SIZE = [3.8, 2]
LESIONS = {"A": {}, "B": {"kappa": 1, "rho": 1}}
MEETING_SECONDS = 6
CALM_SECONDS = 12
"""The prey is then left alone this long, so that no passing memory is saved with it."""


def _prey(variant: str) -> dict[str, Any]:
    controller = {"type": "beca", "lambda": 1} | LESIONS[variant]
    sensors = {"medium": {"needs": {"thirst": {"level": 0.5}}}}
    return {
        "name": PREY,
        "body": "khepera",
        "pose": START,
        "controller": controller,
        "sensors": sensors,
    }


def _predator(name: str, pose: list[float], hunger: float) -> dict[str, Any]:
    """Return a predator whose only need is hunger, which does not grow while it is sated."""
    needs = {need: {"level": 0.0, "growth": 0.0} for need in ("thirst", "fatigue")}
    needs["hunger"] = {"level": hunger, "growth": 0.0015 * bool(hunger)}
    controller, sensors = {"type": "beca", "kind": "predator"}, {"medium": {"needs": needs}}
    return {
        "name": name,
        "body": "khepera",
        "pose": pose,
        "controller": controller,
        "sensors": sensors,
    }


def _world(seed: int, physics: str, seconds: float, spot: str, agents: list[Any]) -> Scenario:
    items = [{"kind": spot, "at": SPOT}]
    world = {"size": SIZE, "physics": physics, "items": items, "obstacles": PARTITION}
    return parse(
        Scenario, {"seed": seed, "duration": seconds, "world": world, "agents": agents}, ""
    )


def _paths(watch: Watch) -> dict[str, list[tuple[float, float]]]:
    return {name: [(note["x"], note["y"]) for note in notes] for name, notes in watch.notes.items()}


def _step_while(watch: Watch, condition: Callable[[], bool]) -> None:
    while condition() and not watch.simulation.done:
        watch.simulation.step()


def _train(variant: str, seed: int, physics: str) -> dict[str, Any]:
    """Stage one meeting with a sated predator, behind a door with a red spot before it."""
    agents = [_prey(variant), _predator("predator", [1.6, -0.3, math.pi / 2], hunger=0)]
    with watching(_world(seed, physics, 60, "red", agents)) as watch:
        _step_while(watch, lambda: not watch.times(PREY, "predator/strength"))
        watch.simulation.step(MEETING_SECONDS)
        watch.simulation.remove(["predator", "red/0"])
        watch.simulation.step(CALM_SECONDS)
        _step_while(
            watch, lambda: watch.notes[PREY][-1]["doing"] == AVOID
        )  # or it would finish the turn in its next world, and miss the door
        met, red = watch.times(PREY, "predator/strength"), watch.times(PREY, "red/strength")
        before = [time for time in red if met and time <= met[0]]
        couplings = watch.simulation.view(PREY, "couplings").columns()
        return {
            "gap": met[0] - before[-1] if before else math.nan,
            "learnt": max(value for name, value in couplings.items() if "/red>" in name),
            "saved": watch.simulation.save({"agent": PREY}),
            "paths": _paths(watch),
        }


def _test(saved: str | None, seed: int, physics: str, spot: str, hunters: bool) -> dict[str, Any]:
    """Put a saved prey, or without one an untrained A, in a new world."""
    corners = {"predator_0": [1.7, 0.7, -math.pi / 2], "predator_1": [1.7, -0.7, math.pi / 2]}
    agents = [_predator(name, pose, hunger=1) for name, pose in corners.items() if hunters]
    agents += [] if saved else [_prey("A")]
    with watching(_world(seed + 1000, physics, 30 if hunters else 5, spot, agents)) as watch:
        if saved:
            watch.simulation.restore(json.dumps(json.loads(saved) | {"pose": START}))
        watch.simulation.step(math.inf)
        flight, met = watch.doing(PREY, "runaway"), watch.times(PREY, "predator/strength")
        notes = watch.notes[PREY]
        return {
            "saw": bool(watch.times(PREY, f"{spot}/strength")),
            "fled": bool(flight) and flight[0] < min(met, default=math.inf),
            "retreated": notes[min(25, len(notes) - 1)]["x"] < START[0],
            "killed": watch.deaths().get(PREY, (0, ""))[1].startswith("killed"),
            "paths": _paths(watch),
        }


def learning_trial(seed: int, physics: str) -> dict[str, Any]:
    a, b = (_train(variant, seed, physics) for variant in LESIONS)
    alone = _test(a["saved"], seed, physics, "red", hunters=False)
    untrained = _test(None, seed, physics, "red", hunters=False)
    yellow = _test(a["saved"], seed, physics, "yellow", hunters=False)
    a_hunted, b_hunted = (
        _test(prey["saved"], seed, physics, "red", hunters=True) for prey in (a, b)
    )
    verdicts = {
        "red_leaves_first": a["gap"] > 0.15 and b["gap"] > 0.15,
        "a_learns": a["gap"] > 0.15 and a["learnt"] > 0 and alone["fled"] and alone["retreated"],
        "b_learns_nothing": b["gap"] > 0.15 and b["learnt"] == 0,
        "b_is_caught": b_hunted["saw"] and not b_hunted["fled"] and b_hunted["killed"],
        "untrained_ignores_red": untrained["saw"] and not untrained["fled"],
        "trained_ignores_yellow": yellow["saw"] and not yellow["fled"],
        "a_flees_before_seeing_hunters": a_hunted["fled"],
    }
    figures = {"gap": a["gap"], "a_learnt": a["learnt"], "a_killed": a_hunted["killed"]}
    scenes = {"A is trained": a, "A meets red alone": alone, "B meets hungry predators": b_hunted}
    return {
        "row": verdicts | figures,
        "paths": {name: scene["paths"] for name, scene in scenes.items()},
    }
