"""Sensors and rules see the world through this interface. Places are metres in the map."""

import math
from collections.abc import Callable, Hashable, Sequence
from typing import TYPE_CHECKING, Any, NamedTuple, TypeVar, cast

import numpy as np

from animarium.core.errors import InputError, unknown
from animarium.core.seeds import stream_seed
from animarium.core.signals import JointState
from animarium.scenario.world import ItemSettings, Obstacle, WorldSettings
from animarium.world.body import Body
from animarium.world.geometry import Floats, make_arena, shortest
from animarium.world.items import Item, Items, use_up
from animarium.world.physics import Contact, make_physics
from animarium.world.terrain import Heightfield
from animarium.world.walls import walls

if TYPE_CHECKING:
    from animarium.world.bullet.physics import BulletPhysics
    from animarium.world.objects import Objects
    from animarium.world.parts import Rule

Shared = TypeVar("Shared")


class Event(NamedTuple):
    tick: int
    agent: str
    event: str
    detail: str


class WorldInterface:
    objects: "Objects"

    def __init__(self, settings: WorldSettings, seed: int) -> None:
        self.settings, self.seed, self.tick = settings, seed, 0
        self.items = Items(settings, stream_seed(seed, "world", "items"))
        self.acts_as = {kind: kind for kind in settings.kinds}
        """Eating an item of one kind has the effect of the other. `swap` replaces the mapping."""
        self.walls, self.obstacles = walls(settings), dict[str, Obstacle]()
        self.heightfields: list[Heightfield] = []
        self.arena = make_arena(settings, ())
        self.bodies: dict[str, Body] = {}
        self.rules: dict[str, Rule[Any]] = {}
        self.contacts: set[Contact] = set()
        self.events: list[Event] = []
        """These have happened since the loop last took them."""
        self.physics = make_physics(settings)
        self._shared: dict[Hashable, Any] = {}

    @property
    def time(self) -> float:
        """This many seconds have passed since the episode began."""
        return self.tick / self.settings.rate

    @property
    def hills(self) -> list[Heightfield]:
        """This is all of the ground that is not flat, for cameras and viewers to draw."""
        return self.heightfields

    @property
    def bullet(self) -> "BulletPhysics":
        """This is the physics, for what only PyBullet can do."""
        if self.settings.physics != "bullet":
            raise InputError("it needs physics: bullet")
        return cast("BulletPhysics", self.physics)

    def shared(self, key: Hashable, create: Callable[[], Shared]) -> Shared:
        """Return this world's one value for a key, made at the first call. It is not saved."""
        if key not in self._shared:
            self._shared[key] = create()
        return cast(Shared, self._shared[key])

    def poses(self) -> Floats:
        return np.array([body.pose for body in self.bodies.values()]).reshape(-1, 5)

    def check_kinds(self, *kinds: str) -> None:
        """Raise ValueError, with the right names, unless each is a kind of item."""
        for kind in kinds:
            if kind not in self.acts_as:
                raise ValueError(unknown("kind of item", kind, self.acts_as))

    def items_of(self, *kinds: str) -> list[Item]:
        """Return the items of these kinds, or with no argument all items."""
        self.check_kinds(*kinds)
        return [item for _, item in self.items if not kinds or item.kind in kinds]

    def offset(self, body: Body, x: float, y: float) -> tuple[float, float]:
        """Return how far a place is ahead of a body and to its left, the short way round."""
        own_x, own_y, _, cos, sin = body.pose.tolist()
        dx, dy = shortest(self.arena, float(x - own_x), float(y - own_y))
        return dx * cos + dy * sin, dy * cos - dx * sin

    def cast(self, body: Body, angles: Sequence[float], reach: float) -> list[float]:
        """Return the metres from a body's centre to what level rays meet, or Inf beyond `reach`."""
        robot, rays = body.agent.body.robot, np.column_stack([np.cos(angles), np.sin(angles)])
        ranges = self.physics.cast(body.name, robot.bottom + robot.height / 2, rays, float(reach))
        return list(map(float, ranges))

    def note(self, agent: str, event: str, detail: str = "") -> None:
        """Add a row to events.csv. `agent` is a body's name, or `world`."""
        self.events.append(Event(self.tick, str(agent), str(event), str(detail)))

    def add_item(self, kind: str, at: Sequence[float] | None = None, magnitude: float = 1) -> Item:
        """Put an item at a place, or at a random free one, and return it."""
        settings = ItemSettings.model_validate({"kind": kind, "at": at, "magnitude": magnitude})
        self.settings.check_items([settings], len(self.items))
        (slot,) = self.items.add(settings, self.arena, self.poses())
        return self.items[slot]

    def remove_item(self, item: Item) -> None:
        """Take an item away for good, unless it has already gone."""
        if self.items.get(item.slot) == item:
            self.items.remove(item.slot)

    def eat(self, body: Body, item: Item, amount: float = math.inf) -> float:
        """Count a meal, and return how much of the item it took: 0 if it has gone or moved."""
        if self.items.get(item.slot) != item:
            return 0.0
        self.count_meal(body, self.acts_as[item.kind])
        return self.take(item.slot, amount)

    def swap(self, first: str, second: str) -> None:
        """Exchange what two kinds of item do to those who eat them. Their looks stay."""
        self.check_kinds(first, second)
        self.acts_as = self.acts_as | {first: self.acts_as[second], second: self.acts_as[first]}
        self.note("world", "swapped", f"{first} and {second}")

    def count_meal(self, body: Body, kind: str) -> None:
        body.ate[kind] += 1
        self.note(body.name, "ate", kind)

    def visit(self, body: Body, name: str) -> None:
        """Record that a body has reached a goal, as by fixating or touching an object."""
        if body.visited[-1:] != [name]:
            body.visited = [*(earlier for earlier in body.visited if earlier != name), name]
            self.note(body.name, "visited", name)

    def take(self, slot: int, amount: float = math.inf) -> float:
        """Consume the item in a slot, or some of it, and return how much that was."""
        items = self.items
        left = float(items.magnitude[slot])
        if amount < left:
            items.magnitude[slot] -= amount
            return amount
        respawn = self.settings.kinds[items[slot].kind].respawn
        use_up(items.layout, slot, respawn, self.arena, self.poses())
        items.magnitude[slot] = items.full_magnitude[slot]
        items.changed.add(slot)
        return left

    def kill(self, body: Body, cause: str) -> None:
        """Stop a living body for good. It stays where it is."""
        if not body.alive:
            return
        body.died = self.tick
        names = self.physics.joints(body.name).names
        self.physics.command(body.name, JointState(names, velocity=[0] * len(names)))
        self.note(body.name, "died", cause)
