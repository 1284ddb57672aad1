"""Section 5.1 gets motivated and reactive behaviour from alpha, gamma and phi alone."""

from typing import Any, NamedTuple

from animarium.scenario.files import load_scenario
from animarium.studies.beca.observation import Watch, watching

ANIMAT = "animat"
SECONDS = 240
SATED = 0.05
"""An animat has had its fill once the need is below this level."""


class Setting(NamedTuple):
    alpha: float
    gamma: float
    phi: float

    def __str__(self) -> str:
        return f"alpha {self.alpha:g}, gamma {self.gamma:g}, phi {self.phi:g}"

    @property
    def expectation(self) -> str:
        if self.gamma:
            ending = "explores" if self.alpha and self.phi else "wanders"
            return f"uses up the food and the water, then {ending}"
        if not self.phi:
            return "wanders until it dies"
        return "eats a little, explores, drinks" if self.alpha else "eats its fill, never explores"


SETTINGS = [
    Setting(alpha, gamma, phi) for gamma in (0, 0.1) for phi in (1, 0) for alpha in (0.8, 0)
]


def _holds(setting: Setting, watch: Watch, emptied: float | None) -> bool:
    bouts = [bout for bout in watch.bouts(ANIMAT) if bout[0] != "avoid_obstacle"]
    names = [name for name, _, _ in bouts]
    if setting.gamma:
        # The last source lingers in the blackboard for a moment after it has gone.
        later = {name for name, _, end in bouts if emptied is not None and end > emptied + 3}
        return later == {"explore" if setting.alpha and setting.phi else "wander"}
    if not setting.phi:
        return set(names) == {"wander"} and ANIMAT in watch.deaths()
    if names[:2] != ["approach_food", "eat"]:
        return False
    hunger = next(n["need/hunger"] for n in watch.notes[ANIMAT] if n["time"] >= bouts[1][2])
    if not setting.alpha:
        return hunger < SATED and "explore" not in names
    return hunger > 2 * SATED and names[2] == "explore" and "drink" in names


def motivation_trial(setting: Setting, seed: int, physics: str) -> dict[str, Any]:
    changes = {f"agents.{ANIMAT}.controller.{name}": v for name, v in setting._asdict().items()}
    changes |= {"seed": seed, "duration": SECONDS, "world.physics": physics}
    with watching(load_scenario("beca", changes)) as watch:
        world, emptied = watch.simulation.world, None
        for _ in watch.simulation.steps():
            if emptied is None and not len(world.items):
                emptied = world.time
        return {"holds": _holds(setting, watch, emptied), "bouts": watch.bouts(ANIMAT)}
