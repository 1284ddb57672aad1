"""An animat senses the stimuli ahead of it, and its own internal medium."""

import math

from animarium.core.errors import unknown
from animarium.core.shapes import Sector
from animarium.core.signals import Signals
from animarium.creatures.beca.columns import ANIMAT_KINDS
from animarium.creatures.beca.rules import Living, living_of, perceived_scenario
from animarium.creatures.beca.settings import MediumSettings, SightSettings
from animarium.creatures.beca.sources import summarise
from animarium.world.parts import Sensor

FIELD_COLOUR = (1.0, 0.85, 0.3)


class Sight(Sensor[SightSettings]):
    """Sight reads each kind's summed strength, where a source is, and whether it is near."""

    caption = "Distances are in metres, and bearings in radians to the left."
    Settings = SightSettings

    def prepare(self) -> None:
        known = [*self.world.items.kinds, *ANIMAT_KINDS]
        for kind in self.settings.kinds:
            if kind not in known:
                raise ValueError(unknown("stimulus", kind, known))
        if not isinstance(self.body.agent.sensors.get("medium"), MediumSettings):
            raise ValueError("it needs a sensor named `medium` of type `medium`")

    @property
    def _own(self) -> Living:
        medium = living_of(self.body)
        assert medium is not None
        return medium

    @property
    def radius(self) -> float:
        return self.settings.radius * self._own.medium.lucidity

    def read(self) -> Signals:
        sources = list(perceived_scenario(self.world, self._own, self.radius))
        return summarise(self.settings.kinds, sources)

    def fields(self) -> list[Sector]:
        return [Sector((0.0, 0.0), 0.0, math.pi, self.radius, FIELD_COLOUR)]


class InternalMedium(Sensor[MediumSettings]):
    """This sense reports the animat's strength, lucidity and needs."""

    caption = "Each is from 0 to 1. A need of 1 is the most pressing."
    Settings = MediumSettings
    Rule = Living
    rule: Living

    def read(self) -> Signals:
        return self.rule.medium.levels()
