"""Items lie on the ground, and are sensed and eaten but never collide."""

import math
from collections.abc import Iterator
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from animarium.core.compiled import compiled, simd
from animarium.core.compiled.splitmix import uniform
from animarium.core.errors import InputError
from animarium.core.state import State, restore_array
from animarium.scenario.world import ItemSettings, WorldSettings
from animarium.world.geometry import Arena, Floats, X, Y, is_clear, shortest

MARGIN = 0.15
"""Scattered items keep this far from walls and obstacles, where a wheeled body can reach them."""
BODY_CLEARANCE = 0.25
"""They keep this far from the centres of bodies, so that none is fed by luck."""
EMPTY = -1


class Layout(NamedTuple):
    """The slots are padded to whole lanes. An empty one is at NaN, which fails comparisons."""

    x: NDArray[np.float32]
    y: NDArray[np.float32]
    kind: NDArray[np.int32]
    random: NDArray[np.uint64]
    """This one word is the state of the stream that scatters the items."""


@compiled
def scatter(layout: Layout, slot: int, arena: Arena, poses: Floats) -> bool:
    """Move an item to a random free place, and say whether there was one."""
    for attempt in range(1000):
        x, y = uniform(layout.random) * arena.half_x, uniform(layout.random) * arena.half_y
        free = is_clear(arena, x, y, MARGIN, math.inf)
        for body in range(len(poses) if attempt < 100 else 0):  # a crowd may leave no other room
            dx, dy = shortest(arena, x - poses[body, X], y - poses[body, Y])
            free &= dx**2 + dy**2 > BODY_CLEARANCE**2
        if free:
            layout.x[slot], layout.y[slot] = x, y
            return True
    layout.x[slot] = layout.y[slot] = math.nan
    return False


@compiled
def use_up(layout: Layout, slot: int, respawn: bool, arena: Arena, poses: Floats) -> None:
    """Respawn an item that has been eaten, or else empty its slot."""
    if not (respawn and scatter(layout, slot, arena, poses)):
        layout.x[slot] = layout.y[slot] = math.nan
        layout.kind[slot] = EMPTY


@compiled
def offsets(
    layout: Layout, start: int, arena: Arena, x: float, y: float
) -> tuple[simd.Lanes, simd.Lanes]:
    """Return the offsets from (x, y) to the eight items from slot `start`, the short way round."""
    dx = simd.load(layout.x, start) - simd.spread(x)
    dy = simd.load(layout.y, start) - simd.spread(y)
    if arena.wraps:
        length, width = simd.spread(2 * arena.half_x), simd.spread(2 * arena.half_y)
        dx -= length * simd.nearest_whole(dx / length)
        dy -= width * simd.nearest_whole(dy / width)
    return dx, dy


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

    def __init__(self, settings: WorldSettings, seed: int) -> None:
        self.kinds = list(settings.kinds)
        self.layout = _empty_layout(0, np.array([seed], np.uint64))
        self.magnitude, self.full_magnitude = np.zeros((2, 0))
        """These hold what is left in each slot, and what it starts and respawns with."""
        self.changed: set[int] = set()
        """The items in these slots have appeared, moved or gone. The recorder clears the set."""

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

    def add(self, settings: ItemSettings, arena: Arena, poses: Floats) -> list[int]:
        """Place items in the lowest free slots."""
        self._grow(len(self) + settings.count)
        slots: list[int] = np.flatnonzero(self.layout.kind == EMPTY)[: settings.count].tolist()
        for slot in slots:
            if settings.at is not None:
                self.layout.x[slot], self.layout.y[slot] = settings.at
            elif not scatter(self.layout, slot, arena, poses):
                for placed in slots:
                    self.remove(placed)
                raise InputError(
                    f"no room to scatter {settings.kind}: it keeps {MARGIN} m from walls and "
                    "obstacles. Enlarge the world, or place it with `at`"
                )
            self.layout.kind[slot] = self.kinds.index(settings.kind)
        self.magnitude[slots] = self.full_magnitude[slots] = settings.magnitude
        self.changed.update(slots)
        return slots

    def remove(self, slot: int) -> None:
        self.layout.x[slot] = self.layout.y[slot] = math.nan
        self.layout.kind[slot] = EMPTY
        self.changed.add(slot)

    def _grow(self, count: int) -> None:
        old = self.layout
        if count > len(old.x):
            self.layout = _empty_layout(simd.padded(count), old.random)
            for grown, kept in zip(self.layout[:3], old[:3], strict=True):
                grown[: len(kept)] = kept
            room = ((0, 0), (0, len(self.layout.x) - len(old.x)))
            self.magnitude, self.full_magnitude = np.pad(
                [self.magnitude, self.full_magnitude], room
            )

    def save(self) -> State:
        return {name: array.copy() for name, array in self._arrays().items()}

    def _arrays(self) -> dict[str, NDArray[Any]]:
        magnitudes = {"magnitude": self.magnitude, "full_magnitude": self.full_magnitude}
        return self.layout._asdict() | magnitudes

    def restore(self, state: State) -> None:
        self.layout = _empty_layout(simd.padded(len(state["x"])), self.layout.random)
        self.magnitude, self.full_magnitude = np.zeros((2, len(self.layout.x)))
        for name, array in self._arrays().items():
            restore_array(array, state[name])
        kind = self.layout.kind
        absent = np.isnan(self.layout.x + self.layout.y)
        if ((kind < EMPTY) | (kind >= len(self.kinds)) | (absent != (kind == EMPTY))).any():
            raise ValueError("an item's kind or place is not valid")


def _empty_layout(slots: int, random: NDArray[np.uint64]) -> Layout:
    x, y = np.full((2, slots), np.nan, np.float32)
    return Layout(x, y, np.full(slots, EMPTY, np.int32), random)
