"""A link of a body in PyBullet can take hold of what it touches."""

from pydantic import Field

from animarium.core.errors import unknown
from animarium.core.stage import PartSettings
from animarium.world.parts import Rule


class GripSettings(PartSettings):
    links: tuple[str, ...] = Field(min_length=1)
    force: float = Field(default=50.0, gt=0, le=1e6)
    """A grip holds at most this many newtons, and newton metres, along each axis."""


class Gripping(Rule[GripSettings]):
    """While the action `grip/LINK` is on, that link holds what it touches."""

    def prepare(self) -> None:
        self._physics = self.world.bullet
        solid = [link for link, own in self.body.agent.body.robot.solids.items() if own]
        for link in self.settings.links:
            if link not in solid:
                raise ValueError(f"links: {unknown('link with a collision shape', link, solid)}")
        self.obeys = [f"grip/{link}" for link in self.settings.links]

    def step(self) -> None:
        name, grips, world = self.body.name, self._physics.grips, self.world
        near_objects = world.objects.prisms and name in self._physics.near_things
        for link, action in zip(self.settings.links, self.obeys, strict=True):
            if not (wanted := self.body.actions.get(action)):
                grips.open(name, link)
            closing = wanted and not grips.held(name, link)
            if closing or near_objects:
                others = {touch.other for touch in self._physics.touches(name, link)}
                touched = sorted(others - world.bodies.keys())
                objects = [other for other in touched if other in world.objects.prisms]
                if objects:
                    world.visit(self.body, objects[0])
                if closing and touched:
                    grips.close(name, link, (objects or touched)[0], self.settings.force)
