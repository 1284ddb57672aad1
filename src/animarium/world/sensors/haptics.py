"""Touch and grip, for any body in PyBullet."""

from pydantic import Field

from animarium.core.errors import unknown
from animarium.core.signals import Signals
from animarium.core.stage import PartSettings
from animarium.world.body import Sensor

LIGHTEST_TOUCH = 1e-3
"""Newtons. A link that touches reads at least this, even if nothing presses."""


class Touch(Sensor[PartSettings]):
    """The normal force on each link that has a collision shape, in newtons."""

    def prepare(self) -> None:
        self._physics = self.world.bullet
        self._links = [link for link, own in self.body.agent.body.robot.solids.items() if own]

    def read(self) -> Signals:
        forces = dict.fromkeys(self._links, 0.0)
        for link, _, force, _ in self._physics.touches(self.body.name):
            forces[link] = max(forces[link] + force, LIGHTEST_TOUCH)
        return Signals.of(forces)


class GripSettings(PartSettings):
    links: tuple[str, ...] = Field(min_length=1)
    force: float = Field(default=50.0, gt=0, le=1e6)
    """The most newtons, and newton metres, that a grip holds along each axis."""


class Grip(Sensor[GripSettings]):
    """While the action `grip/LINK` is on, that link holds what it touches. It then reads 1."""

    Settings = GripSettings

    def prepare(self) -> None:
        self._physics = self.world.bullet
        solid = [link for link, own in self.body.agent.body.robot.solids.items() if own]
        for link in self.settings.links:
            if link not in solid:
                raise ValueError(f"links: {unknown('link with a collision shape', link, solid)}")

    @property
    def obeyed(self) -> list[str]:
        return [f"grip/{link}" for link in self.settings.links]

    def interact(self) -> None:
        name, grips, world = self.body.name, self._physics.grips, self.world
        touches = [
            touch for touch in self._physics.touches(name) if touch.other not in world.bodies
        ]
        for link in self.settings.links:
            touched = sorted({touch.other for touch in touches if touch.link == link})
            objects = [other for other in touched if other in world.objects.prisms]
            if objects:
                world.visit(self.body, objects[0])
            if not self.body.actions.get(f"grip/{link}"):
                grips.open(name, link)
            elif touched and not grips.held(name, link):
                grips.close(name, link, (objects or touched)[0], self.settings.force)

    def read(self) -> Signals:
        grips, links = self._physics.grips, self.settings.links
        return Signals(links, [bool(grips.held(self.body.name, link)) for link in links])
