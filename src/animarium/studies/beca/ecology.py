"""This trial runs `predator_prey` for five simulated minutes."""

import math
from typing import Any

from animarium.scenario.files import load_scenario
from animarium.studies.beca.observation import Watch, watching

CHASE_RANGE = 1.2
SAFE_SECONDS = 30
HUNTING = ("approach_prey", "eat", "approach_prey_and_water")


def _escaped(watch: Watch, prey: str, predators: list[str]) -> bool:
    """Return whether it ran from a predator that hunted nearby, and was alive well afterwards."""
    notes = watch.notes[prey]
    return any(
        note["doing"] == "runaway"
        and note["time"] + SAFE_SECONDS <= notes[-1]["time"]
        and hunter["doing"] in HUNTING
        and math.hypot(note["x"] - hunter["x"], note["y"] - hunter["y"]) < CHASE_RANGE
        for predator in predators
        for note, hunter in zip(notes, watch.notes[predator], strict=False)
    )


def ecology_trial(seed: int, physics: str, seconds: float = 300) -> dict[str, Any]:
    changes = {"seed": seed, "duration": seconds, "world.physics": physics}
    with watching(load_scenario("predator_prey", changes)) as watch:
        watch.simulation.step(math.inf)
        results = watch.simulation.results()
    prey, predators = (
        [n for n, r in results.items() if r["kind"] == k] for k in ("prey", "predator")
    )
    row = {
        "kills": sum(cause.startswith("killed") for _, cause in watch.deaths().values()),
        "escapees": sum(_escaped(watch, name, predators) for name in prey),
        "prey_alive": sum(results[name]["alive"] for name in prey),
        "predators_alive": sum(results[name]["alive"] for name in predators),
    }
    return row | {"holds": all(row.values())}
