"""Kernels see and change worlds through this interface. Places are metres in the map."""

import re
import warnings
from collections.abc import Callable, Hashable
from typing import TYPE_CHECKING, Any

import numpy as np
from numpy.typing import ArrayLike

from animarium.core.errors import AnimariumWarning, unknown
from animarium.core.kernels.base import Array, Indices, Mask
from animarium.scenario.agents import AgentSettings
from animarium.scenario.world import ItemSettings, WorldSettings
from animarium.world.arrays import EMPTY, WorldArrays
from animarium.world.geometry import COS, SIN, Floats, X, Y, make_pose
from animarium.world.items import Items

if TYPE_CHECKING:
    from animarium.world.interface import WorldInterface


class Rules(dict[str, Any]):
    """These are a world's rules by name. A wrong name is answered with the right ones."""

    def __missing__(self, name: str) -> Any:
        early = "" if self else ". The rules are made after the sensors, so ask in `read`"
        raise LookupError(unknown("rule", name, self) + early)


def _numbers(given: ArrayLike, what: str) -> Indices:
    """Return the numbers of bodies or slots. A mask would pass for the numbers 0 and 1."""
    if (numbers := np.asarray(given)).size and numbers.dtype.kind not in "iu":
        raise TypeError(f"found {numbers.dtype} values; give whole numbers, as in {what}[mask]")
    return numbers.astype(np.int64).ravel()


class Worlds(WorldArrays):
    """A change to a body that is dead, or to a world that is not running, is ignored."""

    def __init__(self, settings: WorldSettings, count: int = 1) -> None:
        super().__init__(settings, count)
        self.rules = Rules()
        """These are the worlds' rules that have kernels, with a row for each world."""
        self.witness: WorldInterface | None = None
        """In a live run this one world hears of what kernels do, and keeps the events."""
        self.watchers: list[Callable[[], None]] = []
        """These are called after any death."""
        self._shared: dict[Hashable, Any] = {}
        self._groups: dict[str, tuple[list[AgentSettings], Indices]] = {}

    @property
    def radius(self) -> Floats:
        return self.size[:, 0]

    def shared(self, key: Hashable, create: Callable[[], Any]) -> Any:
        """Return these worlds' one value for a key, made at the first call. It is not saved."""
        if key not in self._shared:
            self._shared[key] = create()
        return self._shared[key]

    def kind(self, name: str) -> int:
        """Return the number that stands for a kind of item, or raise ValueError."""
        if name not in self.kinds:
            raise ValueError(unknown("kind of item", name, self.kinds))
        return self.kinds.index(name)

    def names(self) -> set[str]:
        """Return the names of the groups and of the agents that are in none."""
        return {re.sub(r"_\d+$", "", agent.name) for agent in self.agents}

    def bodies_of(self, name: str) -> Indices:
        """Return the rows of an agent or of a group's members, as worlds by members."""
        if self._groups.get(name, (None,))[0] is not self.agents:
            pattern = re.compile(rf"{re.escape(name)}(_\d+)?")
            places = [n for n, agent in enumerate(self.agents) if pattern.fullmatch(agent.name)]
            if not (places or name in self._groups):
                problem = unknown("agent or group", name, self.names())
                warnings.warn(problem, AnimariumWarning, stacklevel=1)
            firsts = np.arange(self.count)[:, None] * len(self.agents)
            self._groups[name] = self.agents, firsts + np.array(places, np.int64)
        return self._groups[name][1]

    def offset(self, bodies: Indices, x: Array | float, y: Array | float) -> tuple[Array, Array]:
        """Return how far places are ahead of bodies and to their left. The arrays broadcast."""
        pose = self.pose[bodies]
        dx, dy = x - pose[..., X], y - pose[..., Y]
        if self.spaces[2]:
            length, width = self.settings.size
            dx, dy = dx - length * np.rint(dx / length), dy - width * np.rint(dy / width)
        return dx * pose[..., COS] + dy * pose[..., SIN], dy * pose[..., COS] - dx * pose[..., SIN]

    def action(self, name: str) -> Floats:
        """Return the value that each body's controller last gave an action."""
        if name not in self.actions:
            self.actions[name] = np.zeros(len(self.alive))
            for body in self.witness.bodies.values() if self.witness else ():
                self.actions[name][body.row] = body.actions.get(name)
            self._tell_of_new_arrays()
        return self.actions[name]

    def _acting(self, bodies: ArrayLike) -> Mask:
        rows = _numbers(bodies, "bodies")
        return np.asarray(self.alive[rows] & self.running[rows // len(self.agents)])

    def _chosen(self, where: ArrayLike) -> list[int]:
        return list(np.flatnonzero(self.running & np.asarray(where, np.bool_)).tolist())

    def tell(self, body: int | None, event: str, detail: str) -> None:
        """Add a row to a live run's events.csv, for the body at a row or else for the world."""
        if self.witness:
            self.witness.note("world" if body is None else self.agents[body].name, event, detail)

    def note(self, where: ArrayLike, event: str, detail: str = "") -> None:
        """Add a row to events.csv in the worlds `where` it is true. Only a live run has one."""
        if self.witness and self._chosen(where):
            self.tell(None, event, detail)

    def kill(self, bodies: ArrayLike, cause: str) -> None:
        """Stop the bodies at these rows for good. They stay where they are."""
        given, count = (
            dict.fromkeys(_numbers(bodies, "bodies").tolist()),
            len(self.agents),
        )
        rows = [row for row in given if self.alive[row] and self.running[row // count]]
        for row in rows:
            self.alive[row], self.speeds[row], self.wheel_speeds[row] = False, 0, 0
            self.died[row] = self.tick[row // count]
            if self.witness:
                self.witness.halt(self.agents[row].name)
            self.tell(row, "died", cause)
        for watcher in self.watchers if rows else ():
            watcher()

    def move_bodies(self, bodies: ArrayLike, poses: ArrayLike) -> None:
        """Stand bodies at rows of x, y and yaw, which must be clear. It adds no distance."""
        acting, given = self._acting(bodies), _numbers(bodies, "bodies")
        rows, wanted = given[acting], np.broadcast_to(poses, (len(given), 3))[acting]
        if not (np.abs(wanted) < (*np.divide(self.settings.size, 2), np.inf)).all():
            raise ValueError(f"a body's pose must be finite, and {self.settings.extent}")
        for row, pose in zip(rows.tolist(), wanted.tolist(), strict=True):
            self.pose[row] = make_pose(*pose)
            if self.witness:
                self.witness.physics.stand(self.agents[row].name, self.pose[row])

    def swap(self, where: ArrayLike, first: str, second: str) -> None:
        """Exchange what two kinds of item do, in the worlds `where` it is true."""
        kinds, chosen = [self.kind(first), self.kind(second)], self._chosen(where)
        if chosen:
            self.acts_as[np.ix_(chosen, kinds)] = self.acts_as[np.ix_(chosen, kinds[::-1])]
            self.tell(None, "swapped", f"{first} and {second}")

    def eat(self, bodies: ArrayLike, slots: ArrayLike) -> None:
        """Have each of these bodies eat the item in a slot of its world. Each is eaten once."""
        acting, eaten = self._acting(bodies), set()
        meals = np.column_stack([_numbers(bodies, "bodies"), _numbers(slots, "slots")])
        for body, slot in meals[acting].tolist():
            at = body // len(self.agents), slot
            if at not in eaten and self.item_kind[at] != EMPTY:
                eaten.add(at)
                self.ate[body, effect := self.acts_as[at[0], self.item_kind[at]]] += 1
                Items(self, at[0]).take(slot)
                self.tell_of_meal(body, slot, effect)

    def tell_of_meal(self, body: int, slot: int, kind: int) -> None:
        """Announce a meal that has been counted, and whose item has been used up."""
        self.changed.add(slot)
        self.tell(body, "ate", self.kinds[kind])

    def add_items(self, where: ArrayLike, kind: str) -> None:
        """Put an item at a random free place in each of the worlds `where` it is true."""
        for world in self._chosen(where):
            items, settings = Items(self, world), ItemSettings(kind=kind)
            self.settings.check_items([settings], len(items))
            items.add(settings)

    def _present(self, where: Mask | bool) -> Mask:
        return np.asarray(where & (self.item_kind != EMPTY) & self.running[:, None])

    def remove_items(self, where: Mask | bool) -> None:
        """Take away the items `where` it is true, which has the shape of `item_kind`."""
        for world, slot in np.argwhere(self._present(where)).tolist():
            Items(self, world).remove(slot)

    def move_items(self, where: Mask | bool, x: ArrayLike | None = None, y: ArrayLike = 0) -> None:
        """Move the items `where` it is true to `x` and `y`, or else to random free places."""
        moving = self._present(where)
        if x is None:
            for world in np.flatnonzero(moving.any(axis=1)).tolist():
                Items(self, world).move(np.flatnonzero(moving[world]), None)
            return
        for places, given, side in zip(
            (self.item_x, self.item_y), (x, y), self.settings.size, strict=True
        ):
            if not np.isfinite(wanted := np.broadcast_to(given, moving.shape)[moving]).all():
                raise ValueError("an item's place must be finite")
            places[moving] = wanted.clip(-side / 2, side / 2)
        if self.witness:
            self.changed.update(np.flatnonzero(moving).tolist())
