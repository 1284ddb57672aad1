"""An entity is anything in a world that has a name and a pose, whatever its kind."""

import cmath
import math
from collections.abc import Iterator
from typing import Literal, NamedTuple

import numpy as np

from animarium.core.errors import InputError
from animarium.runtime import inspection
from animarium.runtime.loop import Loop
from animarium.scenario.prisms import ObjectSettings
from animarium.world.objects import PREFIX
from animarium.world.world import World

Vector = tuple[float, float, float]
STILL = (0.0, 0.0, 0.0)


class Entity(NamedTuple):
    """This is an entity's true state in the `map` frame."""

    name: str
    kind: Literal["agent", "item", "obstacle", "object"]
    position: Vector
    radius: float
    """A ball of this radius about its position holds it."""
    orientation: tuple[float, float, float, float] = (0.0, 0.0, 0.0, 1.0)
    velocity: Vector = STILL
    spin: Vector = STILL


def entities(world: World) -> Iterator[Entity]:
    for name, body in world.bodies.items():
        position, turned = world.physics.placement(name)
        forward, leftward, turn = world.physics.velocity(name)
        along = complex(forward, leftward) * cmath.rect(1, body.yaw)
        velocity = along.real, along.imag, 0.0
        yield Entity(name, "agent", position, body.radius, turned, velocity, (0.0, 0.0, turn))
    for _, item in world.items:
        yield Entity(
            item.name, "item", (item.x, item.y, 0.0), world.settings.kinds[item.kind].radius
        )
    for name, box in world.obstacles.items():
        yield Entity(name, "obstacle", box.centre, math.hypot(*box.size) / 2)
    for name, prism in world.objects.prisms.items():
        (position, turned), (velocity, spin) = world.bullet.objects.save(name)
        yield Entity(name, "object", position, prism.radius, turned, velocity, spin)


def move(loop: Loop, entity: Entity, x: float, y: float, yaw: float) -> None:
    """Put an entity at rest in another place, at its own height, or raise InputError."""
    world, name = loop.world, entity.name
    if not world.settings.contains(x, y):
        raise InputError(f"found ({x:g}, {y:g}); {world.settings.extent}")
    if entity.kind == "agent":
        inspection.change(loop, {"agent": name, "path": "pose", "value": [x, y, yaw]})
        return
    if entity.kind == "item":
        world.items.move(np.array([int(name.rpartition("/")[2])]), (x, y))
    elif entity.kind == "obstacle":
        if abs(yaw) > 1e-6:
            raise InputError("an obstacle lies along the axes, and cannot be turned")
        box = world.obstacles[name]
        world.set_obstacles(world.obstacles | {name: box.changed(at=(x, y, *box.at[2:]))})
    else:  # its name may be a number, which only the world can give
        moved = ObjectSettings(at=(x, y), yaw=yaw).model_copy(
            update={"name": name.removeprefix(PREFIX)}
        )
        world.objects.put(world.objects.plan([moved]))
    world.note("world", "changed", name)
