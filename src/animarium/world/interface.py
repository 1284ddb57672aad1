"""Sensors and rules see the world through this interface. Places are metres in the map."""

import math
from collections.abc import Callable, Hashable, Sequence
from typing import TYPE_CHECKING, Any, NamedTuple, TypeVar, cast

import numpy as np

from animarium.core.errors import InputError, brief
from animarium.core.signals import JointState
from animarium.scenario.world import ItemSettings, Obstacle, WorldSettings
from animarium.world.body import Body
from animarium.world.geometry import Floats, shortest
from animarium.world.items import Item, Items
from animarium.world.physics import Contact, Physics
from animarium.world.planar.physics import PlanarPhysics
from animarium.world.terrain import Heightfield
from animarium.world.walls import walls
from animarium.world.worlds import Rules, Worlds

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

    def __init__(
        self, settings: WorldSettings, seed: int, worlds: Worlds | None = None, index: int = 0
    ) -> None:
        """Make a world with arrays of its own, or a view of the one at `index` among `worlds`."""
        self.settings, self.seed, self.tick = settings, seed, 0
        self.worlds, self.index = worlds or Worlds(settings), index
        self.items = Items(self.worlds, index)
        if worlds is None:
            self.worlds.witness, self.worlds.seeds[0] = self, seed
            self.items.lay_out(seed)
        self.walls, self.obstacles = walls(settings), dict[str, Obstacle]()
        self.heightfields: list[Heightfield] = []
        self.arena = self.worlds.arena(index)
        self.bodies: dict[str, Body] = {}
        self.rules: dict[str, Rule[Any]] = Rules()
        self.contacts: set[Contact] = set()
        self.events: list[Event] = []
        """These have happened since the loop last took them."""
        self.physics: Physics = PlanarPhysics(self.worlds, index, self.bodies)  # empty for cells
        if settings.physics == "bullet":
            from animarium.world.bullet.physics import BulletPhysics

            self.physics = BulletPhysics(settings)
        self._shared: dict[Hashable, Any] = {}

    @property
    def time(self) -> float:
        """This many seconds have passed since the episode began."""
        return self.tick / self.settings.rate

    @property
    def acts_as(self) -> dict[str, str]:
        """Eating an item of one kind has the effect of the other."""
        kinds = self.items.kinds
        effects = self.worlds.acts_as[self.index].tolist()
        return {kind: kinds[effect] for kind, effect in zip(kinds, effects, strict=True)}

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
        return self.worlds.pose[self.worlds.rows_of(self.index)].copy()

    def check_kinds(self, *kinds: str) -> None:
        """Raise ValueError, with the right names, unless each is a kind of item."""
        for kind in kinds:
            self.worlds.kind(kind)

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
        if event == "goal" and agent in self.bodies and str(detail).startswith("reached"):
            self._reach(self.bodies[agent], str(detail).removeprefix("reached").strip())

    def _reach(self, body: Body, goal: str) -> None:
        if goal not in body.goals:
            body.goals.append(goal)

    def add_item(self, kind: str, at: Sequence[float] | None = None, magnitude: float = 1) -> Item:
        """Put an item at a place, or at a random free one, and return it."""
        settings = ItemSettings.model_validate({"kind": kind, "at": at, "magnitude": magnitude})
        self.settings.check_items([settings], len(self.items))
        (slot,) = self.items.add(settings)
        return self.items[slot]

    def move_item(self, item: Item, at: Sequence[float] | None = None) -> Item:
        """Move an item to a place, or to a random free one, and return it as it now is."""
        settings = ItemSettings.model_validate({"kind": item.kind, "at": at})
        self.settings.check_items([settings])
        if self.items.get(item.slot) != item:
            raise ValueError(f"{item.name} has gone or moved since it was listed")
        self.items.move(np.array([item.slot]), settings.at, item.kind)
        return self.items[item.slot]

    def remove_item(self, item: Item) -> None:
        """Take an item away for good, unless it has already gone."""
        if self.items.get(item.slot) == item:
            self.items.remove(item.slot)

    def eat(self, body: Body, item: Item, amount: float = math.inf) -> float:
        """Count a meal, and return how much of the item it took: 0 if it has gone or moved."""
        if self.items.get(item.slot) != item:
            return 0.0
        self.count_meal(body, self.acts_as[item.kind])
        return self.items.take(item.slot, amount)

    def swap(self, first: str, second: str) -> None:
        """Exchange what two kinds of item do to those who eat them. Their looks stay."""
        self.worlds.swap(np.arange(self.worlds.count) == self.index, first, second)

    def count_meal(self, body: Body, kind: str) -> None:
        body.count_meals(kind)
        self.note(body.name, "ate", kind)

    def visit(self, body: Body, name: str) -> None:
        """Record that a body has reached a goal, as by fixating or touching an object."""
        if body.visited[-1:] != [name]:
            body.visited = [*(earlier for earlier in body.visited if earlier != name), name]
            self.note(body.name, "visited", name)
            self._reach(body, name)

    def kill(self, body: Body, cause: str) -> None:
        """Stop a living body for good. It stays where it is."""
        if not isinstance(body, Body):
            raise TypeError(f"found {brief(body)}; should be a body, such as world.bodies[NAME]")
        self.worlds.kill([body.row], str(cause))

    def halt(self, name: str) -> None:
        """Have every joint of a body hold still."""
        names = self.physics.joints(name).names
        self.physics.command(name, JointState(names, velocity=[0] * len(names)))
