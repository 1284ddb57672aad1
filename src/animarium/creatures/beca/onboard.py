"""These sensors give an animat its sight and internal medium on a physical robot."""

from animarium.core.signals import Signals
from animarium.creatures.beca.medium import Medium, wanted_kinds
from animarium.creatures.beca.settings import MediumSettings, SightSettings
from animarium.creatures.beca.sources import Source, summarise
from animarium.robot.onboard import Onboard


class OnboardSight(Onboard[SightSettings]):
    needs = "camera"

    def sought(self) -> dict[str, None]:
        return dict.fromkeys(self.settings.kinds)

    def read(self) -> Signals:
        inner = self.around.sensors["medium"]
        assert isinstance(inner, OnboardMedium)
        radius = self.settings.radius * inner.medium.lucidity
        sources = [
            Source(seen.kind, seen.magnitude, *seen.polar, seen.at_mouth, seen)
            for seen in self.around.sightings
            if seen.place.real >= 0 and abs(seen.place) <= radius
        ]
        return summarise(self.settings.kinds, sources)


class OnboardMedium(Onboard[MediumSettings]):
    def prepare(self) -> None:
        self.medium, self._meal = Medium(self.settings), ""

    def interact(self) -> None:
        around, seconds = self.around, 1 / self.settings.rate
        wanted = wanted_kinds(around.actions)
        if near := [seen for seen in around.sightings if seen.at_mouth and seen.kind in wanted]:
            source = min(near, key=lambda seen: abs(seen.place))
            if self._meal != source.kind:
                self._meal = source.kind
                around.count_meal(source.kind)
            self.medium.ingest(source.kind, around.take(source, self.settings.intake * seconds))
        elif not wanted:
            self._meal = ""
        self.medium.pass_time(seconds)
        if self.medium.strength <= 0:
            around.die(self.medium.worst_need or "weakness")

    def read(self) -> Signals:
        return self.medium.levels()
