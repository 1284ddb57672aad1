"""This module adds, changes and removes a world's loose objects."""

from collections.abc import Iterable, Mapping
from itertools import count
from typing import TYPE_CHECKING

import numpy as np

from animarium.core import limits
from animarium.core.errors import InputError
from animarium.core.seeds import stream
from animarium.core.settings import parse
from animarium.core.state import State
from animarium.scenario.prisms import ObjectSettings, Prism
from animarium.world.geometry import Floats
from animarium.world.object_placing import Occupancy, Placed, place

if TYPE_CHECKING:
    from animarium.world.world import World

PREFIX = "object/"


class Objects:
    """These are a world's objects, each called `object/NAME`, or with no name `object/NUMBER`."""

    def __init__(self, world: "World") -> None:
        self._world = world
        self.prisms: dict[str, Prism] = {}
        self._made = 0
        """This counts every object ever placed, so that each has a random stream of its own."""

    def placed(self) -> dict[str, Placed]:
        return {
            name: Placed(prism, *self._world.bullet.objects.pose(name))
            for name, prism in self.prisms.items()
        }

    def plan(self, entries: Iterable[ObjectSettings]) -> dict[str, Placed]:
        """Check and place, without changing anything. A name in use changes that object."""
        world, present, planned = self._world, self.placed(), dict[str, Placed]()
        listed = sorted(enumerate(entries), key=lambda entry: entry[1].at is None)
        if not listed:
            return {}
        if world.settings.physics != "bullet":
            raise InputError("objects need physics: bullet")
        if len(present) + sum(entry.count for _, entry in listed) > limits.OBJECTS:
            raise InputError(f"objects: more than the limit of {limits.OBJECTS}")
        viewer = next((body.pose[:2] for body in world.bodies.values()), None)
        bodies = self._body_points()
        for index, entry in listed:
            for _ in range(entry.count):
                free = (f"{PREFIX}{n}" for n in count() if f"{PREFIX}{n}" not in present)
                name = PREFIX + entry.name if entry.name else next(free)
                if name in planned:
                    raise InputError(f"objects: the name '{entry.name}' is used twice")
                wanted = _over(present.pop(name), entry) if name in present else entry
                around = Occupancy(world.arena, bodies, viewer, list(present.values()))
                random = stream(world.seed, "world", f"objects/{self._made + len(planned)}")
                try:
                    present[name] = planned[name] = place(wanted, around, random)
                except InputError as error:
                    raise InputError(f"objects.{entry.name or index}: {error}") from None
        return planned

    def _body_points(self) -> Floats:
        points = [np.zeros((0, 2))]
        for body in self._world.bullet.bodies.values():
            links = {link: body.transform_link_to_map(link) for link in body.robot.solids}
            for surface in body.robot.surfaces(links):
                some = surface[:: len(surface) // 24 + 1, :2]
                points.append(np.linspace(some, some.mean(axis=0), 12).reshape(-1, 2))
        return np.concatenate(points)

    def put(self, planned: Mapping[str, Placed]) -> None:
        for name, placed in planned.items():
            if name in self.prisms:
                self.remove(name)
            self.prisms[name] = placed.prism
            self._world.bullet.objects.add(name, *placed)
        self._made += len(planned)

    def remove(self, name: str) -> None:
        del self.prisms[name]
        self._world.bullet.grips.forget(name)
        self._world.bullet.objects.remove(name)

    def save(self) -> State:
        present = {
            name: [prism.document(), self._world.bullet.objects.save(name)]
            for name, prism in self.prisms.items()
        }
        return {"made": self._made, "present": present}

    def restore(self, state: State) -> None:
        for name, (prism, physics) in state["present"].items():
            self.put({name: Placed(parse(Prism, prism, name), 0, 0, 0)})
            self._world.bullet.objects.restore(name, physics)
        self._made = int(state["made"])


def _over(old: Placed, entry: ObjectSettings) -> ObjectSettings:
    kept = old.prism.document() | {"at": (old.x, old.y), "yaw": old.yaw}
    given = entry.model_dump(exclude_none=True, exclude={"name"})
    return ObjectSettings.model_validate(kept | given)
