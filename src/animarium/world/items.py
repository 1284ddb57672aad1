"""Items lie on the ground, and are sensed and eaten but never collide."""

import math
from collections.abc import Iterator
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from animarium.core.compiled import compiled, simd
from animarium.core.compiled.splitmix import uniform
from animarium.core.errors import InputError
from animarium.core.seeds import stream_seed
from animarium.core.state import State, restore_array
from animarium.scenario.world import ItemSettings
from animarium.world import grid
from animarium.world.arrays import EMPTY, WorldArrays
from animarium.world.geometry import Arena, Floats, Spaces, X, Y, arena_of, is_clear, shortest

MARGIN = 0.15
"""Scattered items keep this far from walls and obstacles, where a wheeled body can reach them."""
BODY_CLEARANCE = 0.25
"""They keep this far from the centres of bodies, so that none is fed by luck."""
BLOCK = 56
"""This many things are tested into the bits of one integer, since a branch for each is slow."""
MANY = 256
"""Among more slots than this, a crowd of bodies finds the items near each through a grid."""


class Layout(NamedTuple):
    """The slots are padded to whole lanes. An empty one is at NaN, which fails comparisons."""

    x: NDArray[np.float32]
    y: NDArray[np.float32]
    kind: NDArray[np.int32]
    random: NDArray[np.uint64]
    """This one word is the state of the stream that scatters the items."""


Layouts = tuple[NDArray[np.float32], NDArray[np.float32], NDArray[np.int32], NDArray[np.uint64]]
"""These are the fields of a `Layout`, with a row for each world."""


@compiled
def layout_of(layouts: Layouts, world: int) -> Layout:
    return Layout(layouts[0][world], layouts[1][world], layouts[2][world], layouts[3][world])


@compiled
def scatter(layout: Layout, slot: int, arena: Arena, poses: Floats) -> bool:
    """Move an item to a random free place, and say whether there was one."""
    for attempt in range(1000):
        x, y = uniform(layout.random) * arena.half_x, uniform(layout.random) * arena.half_y
        free = is_clear(arena, x, y, MARGIN, math.inf)
        for body in range(len(poses) if attempt < 100 else 0):  # a crowd may leave no other room
            dx, dy = shortest(arena, x - poses[body, X], y - poses[body, Y])
            free = free and dx**2 + dy**2 > BODY_CLEARANCE**2
            if not free:
                break
        if free:
            layout.x[slot], layout.y[slot] = x, y
            return True
    layout.x[slot] = layout.y[slot] = math.nan
    return False


@compiled
def _scatter_all(
    layouts: Layouts, spaces: Spaces, world: int, slots: NDArray[np.int64], poses: Floats
) -> bool:
    for slot in slots:
        if not scatter(layout_of(layouts, world), slot, arena_of(spaces, world), poses):
            return False
    return True


@compiled
def use_up(layout: Layout, slot: int, respawn: bool, arena: Arena, poses: Floats) -> None:
    """Respawn an item that has been eaten, or else empty its slot."""
    if not (respawn and scatter(layout, slot, arena, poses)):
        layout.x[slot] = layout.y[slot] = math.nan
        layout.kind[slot] = EMPTY


@compiled
def short_way(arena: Arena, dx: simd.Lanes, dy: simd.Lanes) -> tuple[simd.Lanes, simd.Lanes]:
    """Return eight offsets, taken across the edges of a wrapping arena where that is shorter."""
    if arena.wraps:
        length, width = simd.spread(2 * arena.half_x), simd.spread(2 * arena.half_y)
        dx -= length * simd.nearest_whole(dx / length)
        dy -= width * simd.nearest_whole(dy / width)
    return dx, dy


@compiled
def within(layout: Layout, block: int, arena: Arena, x: float, y: float, reach: float) -> int:
    """Return a bit for each of the `BLOCK` slots from `block`, set if its item is within reach."""
    bits = 0
    for start in range(block, min(block + BLOCK, len(layout.x)), simd.WIDTH):
        to_x, to_y = simd.load(layout.x, start), simd.load(layout.y, start)
        dx, dy = short_way(arena, to_x - simd.spread(x), to_y - simd.spread(y))
        bits |= simd.at_most(dx * dx + dy * dy, simd.spread(reach**2)) << (start - block)
    return bits


@compiled
def fill_with_items(index: grid.Grid, arena: Arena, layout: Layout) -> None:
    """Make a grid hold these items, and nothing else."""
    grid.clear(index)
    for slot in range(len(layout.x)):
        grid.insert(index, arena, slot, float(layout.x[slot]), float(layout.y[slot]))


@compiled
def items_near(
    index: grid.Grid, arena: Arena, layout: Layout, pose: Floats, reach: float, room: Any
) -> Layout:
    """Return a layout, built in the arrays `room`, with at least the items within reach."""
    slots = index[grid.FOUND][: grid.near(index, arena, pose[X], pose[Y], reach)]
    end = -(-len(slots) // simd.WIDTH) * simd.WIDTH
    x, y, kind = room
    for place, slot in enumerate(slots):
        x[place], y[place], kind[place] = layout.x[slot], layout.y[slot], layout.kind[slot]
    x[len(slots) : end] = math.nan
    return Layout(x[:end], y[:end], kind[:end], layout.random)


Search = tuple[grid.Grid, Any, float]
"""A search is a grid, room for `items_near`, and a reach, which is 0 if every slot is searched."""


def search_for(worlds: WorldArrays, rows: int, reach: float) -> Search:
    """Return how a kernel with this many rows should find the items within reach of each."""
    crowded = worlds.item_x.shape[1] > MANY and rows >= grid.FEW * worlds.count
    return worlds.item_grid, worlds.nearby_items, reach * crowded


class Item(NamedTuple):
    name: str
    kind: str
    x: float
    y: float

    @property
    def slot(self) -> int:
        return int(self.name.rpartition("/")[2])


class Items:
    """These are a world's items. One is named `KIND/SLOT`, and keeps its name when it respawns."""

    def __init__(self, worlds: WorldArrays, index: int) -> None:
        self._worlds, self._index = worlds, index
        self.kinds, self.changed = worlds.kinds, worlds.changed
        self._viewed: Layouts | None = None

    @property
    def layout(self) -> Layout:
        if self._viewed is not (layouts := self._worlds.layouts):
            self._viewed, self._layout = layouts, Layout(*(a[self._index] for a in layouts))
        return self._layout

    @property
    def magnitude(self) -> Floats:
        """This holds what is left of the item in each slot."""
        left: Floats = self._worlds.magnitude[self._index]
        return left

    def lay_out(self, seed: int) -> None:
        """Empty every slot, and start the stream that scatters items from a world's seed."""
        self._worlds.clear_items(self._index)
        self.layout.random[0] = stream_seed(seed, "world", "items")

    def __len__(self) -> int:
        return int(np.count_nonzero(self.layout.kind != EMPTY))

    def __iter__(self) -> Iterator[tuple[int, Item]]:
        for slot in np.flatnonzero(self.layout.kind != EMPTY).tolist():
            yield slot, self[slot]

    def __getitem__(self, slot: int) -> Item:
        kind = self.kinds[self.layout.kind[slot]]
        return Item(f"{kind}/{slot}", kind, float(self.layout.x[slot]), float(self.layout.y[slot]))

    def get(self, slot: int) -> Item | None:
        present = slot < len(self.layout.kind) and self.layout.kind[slot] != EMPTY
        return self[slot] if present else None

    def add(self, settings: ItemSettings) -> list[int]:
        """Place items in the lowest free slots, and return those."""
        worlds = self._worlds
        worlds.hold_items(len(self) + settings.count)
        slots = np.flatnonzero(self.layout.kind == EMPTY)[: settings.count]
        self.move(slots, settings.at, settings.kind)
        self.layout.kind[slots] = self.kinds.index(settings.kind)
        self.magnitude[slots] = worlds.full_magnitude[self._index, slots] = settings.magnitude
        return list(slots.tolist())

    def move(self, slots: NDArray[np.int64], at: Any, kind: str = "an item") -> None:
        """Put items at an x and y, or with None at random free places. A refusal removes them."""
        worlds, index = self._worlds, self._index
        self.changed.update(slots.tolist())
        if at is not None:
            self.layout.x[slots], self.layout.y[slots] = at
        elif not _scatter_all(worlds.layouts, worlds.spaces, index, slots, self._poses):
            for slot in slots.tolist():
                self.remove(slot)
            raise InputError(
                f"no room to scatter {kind}: it keeps {MARGIN} m from walls and obstacles. "
                "Enlarge the world, or place it with `at`"
            )

    @property
    def _poses(self) -> Floats:
        return self._worlds.pose[self._worlds.rows_of(self._index)]

    def take(self, slot: int, amount: float = math.inf) -> float:
        """Consume the item in a slot, or some of it, and return how much that was."""
        worlds, left = self._worlds, float(self.magnitude[slot])
        if amount < left:
            self.magnitude[slot] -= amount
            return amount
        respawn = worlds.settings.kinds[self[slot].kind].respawn
        use_up(self.layout, slot, respawn, worlds.arena(self._index), self._poses)
        self.magnitude[slot] = worlds.full_magnitude[self._index, slot]
        self.changed.add(slot)
        return left

    def remove(self, slot: int) -> None:
        self.layout.x[slot] = self.layout.y[slot] = math.nan
        self.layout.kind[slot] = EMPTY
        self.changed.add(slot)

    def save(self) -> State:
        return {name: array.copy() for name, array in self._arrays().items()}

    def _arrays(self) -> dict[str, NDArray[Any]]:
        full = self._worlds.full_magnitude[self._index]
        return self.layout._asdict() | {"magnitude": self.magnitude, "full_magnitude": full}

    def restore(self, state: State) -> None:
        slots = simd.padded(len(state["x"]))
        self._worlds.hold_items(slots)
        self._worlds.clear_items(self._index)
        for name, array in self._arrays().items():
            restore_array(array if name == "random" else array[:slots], state[name])
        kind = self.layout.kind
        absent = np.isnan(self.layout.x + self.layout.y)
        if ((kind < EMPTY) | (kind >= len(self.kinds)) | (absent != (kind == EMPTY))).any():
            raise ValueError("an item's kind or place is not valid")
