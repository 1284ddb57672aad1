"""A creature's drives respond to what it eats, and to who is near it."""

import math
from typing import Any

from animarium.core.controls import Control
from animarium.core.state import State
from animarium.creatures.smell.drives import Drives
from animarium.creatures.smell.odours import variation
from animarium.creatures.smell.settings import DRIVES, DriveSettings, NoseSettings, drive_names
from animarium.world.geometry import shortest
from animarium.world.parts import Rule

CREATURE, NOTHING = -1, -1
"""In what a nose smells, these are the slot of a creature and the kind of an empty row."""


class Homeostasis(Rule[DriveSettings]):
    """This rule moves the drives, and keeps the latest experience of an odour.

    Food is experienced by eating it, which the action `eat` asks for; a creature by meeting it.
    """

    obeys = ("eat",)

    def prepare(self) -> None:
        nose = self.body.agent.sensors.get("nose")
        if not isinstance(nose, NoseSettings) or nose.rate != self.settings.rate:
            raise ValueError("it needs a sensor named `nose` of type `nose`, at its own rate")
        self.drives = Drives(self.settings, 2 * self.body.agent.body.robot.radius)
        self._effects = [variation(nose, kind, self.settings.species) for kind in nose.known]
        self.names = drive_names(nose.length)
        self._nothing = self.experience = [0.0] * (len(DRIVES) + nose.length)
        self._eaten, self._eating = 0.0, False

    def step(self) -> None:
        nose: Any = self.body.sensors["sensors/nose"]
        sniff = nose.latest or nose.air.sniff(self.world, self.body)  # none just after a resume
        settings, seconds = self.settings, 1 / self.settings.rate
        nearest = {True: math.inf, False: math.inf}
        met, food = [], None
        rows = zip(
            sniff.readings[:, 0].tolist(), sniff.kinds.tolist(), sniff.slots.tolist(), strict=True
        )
        for row, (distance, kind, slot) in enumerate(rows):
            if kind != NOTHING and slot == CREATURE:
                own = nose.air.kinds[kind] == settings.species
                nearest[own] = min(nearest[own], distance)
                met += [row] * (distance <= settings.encounter)
            elif food is None and distance <= settings.reach and self._still_there(slot):
                food = row
        eaten, nourishing = 0.0, True
        if food is not None and self.body.actions.get("eat"):
            effect = self.world.acts_as[self.world.items[sniff.slots[food]].kind]
            eaten, met = self._eat(int(sniff.slots[food]), effect, seconds), [food]
            nourishing = effect in nose.air.kinds
        self._eating, self.experience = eaten > 0, self._nothing
        if met:
            row = met[self.random.integers(len(met))]
            changes = self._effects[sniff.kinds[row]] if nourishing else [0] * len(DRIVES)
            self.experience = [*changes, *sniff.readings[row, 3:].tolist()]
        self.drives.pass_time(seconds, nearest[True], nearest[False], eaten * nourishing)

    def _still_there(self, slot: int) -> bool:
        """Return whether an item is still there. Another creature may have finished it."""
        if (item := self.world.items.get(slot)) is None:
            return False
        x, y = self.body.pose[:2].tolist()
        return (
            math.hypot(*shortest(self.world.arena, item.x - x, item.y - y))
            <= 2 * self.settings.reach
        )

    def _eat(self, slot: int, effect: str, seconds: float) -> float:
        if not self._eating:
            self.world.count_meal(self.body, effect)
        amount = self.world.items.take(slot, self.drives.mouthful(seconds))
        self._eaten += amount
        return amount

    def levels(self) -> dict[str, Control]:
        return {"energy": Control("Energy", self.drives.levels["energy"], 0, 1)}

    def set_level(self, name: str, value: float) -> None:
        self.drives.levels[name] = value

    def results(self) -> dict[str, Any]:
        return {
            "species": self.settings.species,
            "eaten": self._eaten,
            "drives": dict(self.drives.levels),
        }

    def save(self) -> State:
        return {
            "levels": dict(self.drives.levels),
            "experience": self.experience,
            "meal": [self._eaten, self._eating],
        }

    def restore(self, state: State) -> None:
        self.drives.levels = {name: float(state["levels"][name]) for name in DRIVES}
        pairs = zip(state["experience"], self._nothing, strict=True)
        self.experience = [float(value) for value, _ in pairs]
        self._eaten, self._eating = float(state["meal"][0]), bool(state["meal"][1])
