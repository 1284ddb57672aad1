"""The forager spends energy as it moves, and gains or loses it by what its mouth touches."""

from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from animarium.core.compiled import compiled, simd
from animarium.core.controls import Control
from animarium.core.state import State
from animarium.creatures.forager import metabolism
from animarium.creatures.forager.settings import EnergySettings
from animarium.world.geometry import Arena, Floats, X, Y, in_map
from animarium.world.items import Layout, offsets
from animarium.world.parts import Rule


class Mouth(NamedTuple):
    ahead: float
    reach: float
    edible: NDArray[np.bool_]
    effects: Floats
    """Each kind of item has a row of its `metabolism.effect_numbers`."""


@compiled
def next_bite(mouth: Mouth, layout: Layout, arena: Arena, pose: Floats, after: int) -> int:
    """Return the first slot beyond `after` with something edible at the mouth, or else -1."""
    x, y = in_map(pose, mouth.ahead, 0.0)
    for start in range(0, len(layout.x), simd.WIDTH):
        dx, dy = offsets(layout, start, arena, x + pose[X], y + pose[Y])
        touched = simd.at_most(dx * dx + dy * dy, simd.spread(mouth.reach**2))
        while touched:
            slot: int = start + simd.first_lane(touched)
            touched &= touched - 1
            if slot > after and mouth.edible[layout.kind[slot]]:
                return slot
    return -1


class Feeding(Rule[EnergySettings]):
    """This rule charges for the controller's `effort`, and eats what the mouth touches."""

    obeys = ("effort",)
    graded = True

    def prepare(self) -> None:
        self.world.check_kinds(*self.settings.effects)
        self.costs, self.energy = metabolism.Costs.of(self.settings), self.settings.capacity
        self._fit_mouth()

    def _fit_mouth(self) -> None:
        settings, self._acts_as = self.settings, self.world.acts_as
        effects = [settings.effects.get(kind) for kind in self._acts_as.values()]
        self.mouth = Mouth(
            settings.mouth_at,
            settings.mouth_reach,
            np.array([effect is not None for effect in effects]),
            np.array([metabolism.effect_numbers(e) if e else (0.0, 0.0) for e in effects]),
        )

    def step(self) -> None:
        world, body, layout = self.world, self.body, self.world.items.layout
        if world.acts_as is not self._acts_as:
            self._fit_mouth()
        self.energy = metabolism.spend(self.costs, self.energy, body.actions.get("effort"))
        cause, slot = "exhaustion", -1
        while self.energy > 0:
            slot = next_bite(self.mouth, layout, world.arena, body.pose, slot)
            if slot < 0:
                return
            gain, drop_to = self.mouth.effects[layout.kind[slot]]
            self.energy = metabolism.digest(self.costs, self.energy, gain, drop_to)
            cause = world.acts_as[world.items[slot].kind]
            world.eat(body, world.items[slot])
        world.kill(body, cause)

    def levels(self) -> dict[str, Control]:
        return {"energy": Control("Energy", self.energy, 0, self.settings.capacity)}

    def set_level(self, name: str, value: float) -> None:
        self.energy = value

    def results(self) -> dict[str, Any]:
        return {"energy": self.energy}

    def save(self) -> State:
        return {"energy": self.energy}

    def restore(self, state: State) -> None:
        self.energy = float(state["energy"])
