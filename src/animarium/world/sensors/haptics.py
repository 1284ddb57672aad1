"""These sensors give touch and grip to any body in PyBullet."""

from animarium.core.signals import Signals
from animarium.core.stage import PartSettings
from animarium.world.parts import Sensor
from animarium.world.rules.gripping import Gripping, GripSettings

LIGHTEST_TOUCH = 1e-3
"""A link that touches reads at least this many newtons, even if nothing presses."""


class Touch(Sensor[PartSettings]):
    """Touch reads the normal force on each link that has a collision shape, in newtons."""

    caption = "The force on each link, in newtons."

    def prepare(self) -> None:
        self._physics = self.world.bullet
        self._links = tuple(link for link, own in self.body.agent.body.robot.solids.items() if own)

    def read(self) -> Signals:
        forces = dict.fromkeys(self._links, 0.0)
        for link, _, force, _ in self._physics.touches(self.body.name):
            forces[link] = max(forces[link] + force, LIGHTEST_TOUCH)
        return Signals.trusted(self._links, tuple(forces.values()))


class Grip(Sensor[GripSettings]):
    """A grip reads 1 for each of its links that holds something."""

    caption = "It is 1 where a link holds something."
    Settings = GripSettings
    Rule = Gripping

    def prepare(self) -> None:
        self._grips = self.world.bullet.grips

    def read(self) -> Signals:
        held, name, links = self._grips.held, self.body.name, self.settings.links
        return Signals.trusted(links, tuple([1.0 if held(name, link) else 0.0 for link in links]))
