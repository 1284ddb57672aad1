"""These sensors give the forager its eye and its energy on a physical robot."""

import cmath
import math

from animarium.core.signals import Signals
from animarium.creatures.forager import metabolism
from animarium.creatures.forager.settings import ENERGY_NAMES, Cone, EnergySettings, EyeSettings
from animarium.robot.onboard import Onboard

ITEM_RADIUS = 0.03
"""With `edges`, an object is given the radius that fruit and poison have in the simulator."""


class OnboardEye(Onboard[EyeSettings]):
    needs = "camera"

    def sought(self) -> dict[str, None]:
        return dict.fromkeys(self.settings.kinds)

    def _nearest(self, kind: str, cone: Cone) -> float:
        facing = cmath.rect(1, math.radians(cone.aim_degrees))
        places = (sighting.place for sighting in self.around.sightings if sighting.kind == kind)
        seen = (cmath.polar((place - complex(*cone.at)) / facing) for place in places)
        half_width = math.radians(cone.width_degrees) / 2
        radius = ITEM_RADIUS * self.settings.edges
        within = (
            d
            for d, off in seen
            if d <= self.settings.range
            and abs(off) <= half_width + math.asin(radius / max(d, radius, 1e-9))
        )
        return min(within, default=math.inf)

    def read(self) -> Signals:
        settings = self.settings
        distances = (
            self._nearest(kind, cone) for kind in settings.kinds for cone in settings.cones
        )
        return Signals(settings.readings, distances)


class OnboardEnergy(Onboard[EnergySettings]):
    def prepare(self) -> None:
        self._costs, self._energy = metabolism.Costs.of(self.settings), self.settings.capacity

    def sought(self) -> dict[str, None]:
        return {kind: None for kind, effect in self.settings.effects.items() if effect}

    def interact(self) -> None:
        around, cause = self.around, "exhaustion"
        self._energy = metabolism.spend(self._costs, self._energy, around.actions.get("effort"))
        for sighting in around.sightings:
            effect = self.settings.effects.get(sighting.kind)
            if effect and sighting.at_mouth and self._energy > 0:
                numbers, cause = metabolism.effect_numbers(effect), sighting.kind
                self._energy = metabolism.digest(self._costs, self._energy, *numbers)
                around.count_meal(sighting.kind)
                around.take(sighting)
        if self._energy <= 0:
            around.die(cause)

    def read(self) -> Signals:
        return Signals(
            ENERGY_NAMES, (self._energy, metabolism.exhaustion(self._costs, self._energy))
        )
