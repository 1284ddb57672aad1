"""The state of one world, or of many with the same agents, lies in arrays that kernels work on."""

from collections.abc import Callable, Sequence

import numpy as np
from numpy.typing import NDArray

from animarium.core.compiled import simd
from animarium.core.kernels.base import Array, Indices, Mask
from animarium.scenario.agents import AgentSettings
from animarium.scenario.world import WorldSettings
from animarium.world.geometry import Arena, Floats
from animarium.world.grid import make_grid

EMPTY = -1
"""This is the kind of a slot that holds no item."""
MOST_CONTACTS = 16
"""A disc on planar physics is seen to touch at most this many things at once."""

_BODY_COLUMNS: dict[str, tuple[type, tuple[int, ...]]] = {
    "alive": (np.bool_, ()),
    "distance": (float, ()),
    "root_height": (float, ()),
    "pose": (float, (5,)),
    "drive": (float, (4,)),
    "touching": (np.int32, (2, 1 + MOST_CONTACTS)),
    **dict.fromkeys(("born", "died", "collisions"), (np.int64, ())),
    **dict.fromkeys(
        ("size", "last", "wrapped", "speeds", "wheel_speeds", "wheel_angles"), (float, (2,))
    ),
}
_EMPTY_SLOT = {
    "item_x": np.float32("nan"),
    "item_y": np.float32("nan"),
    "item_kind": np.int32(EMPTY),
    "magnitude": np.float64(0),
    "full_magnitude": np.float64(0),
}


class WorldArrays:
    """Each body has a row, world after world. Each world has a row of item slots.

    The arrays are replaced when bodies or slots are added, so do not keep them.
    """

    pose: Floats
    """A pose is x, y, the yaw, and the yaw's cosine and sine."""
    last: Floats
    """These are x and y as the latest turn began."""
    size: Floats
    """A size is a radius and a height."""
    root_height: Floats
    """A body's root link is this far above the ground when it stands."""
    alive: Mask
    born: Indices
    died: Indices
    """This is the tick at which a body died, or -1."""
    distance: Floats
    wrapped: Floats
    """Crossing the edges of a wrapping arena has taken this much off a body's x and y."""
    collisions: Indices
    touching: NDArray[np.int32]
    """For this turn and the one before, this holds a count and then what a disc touched."""
    drive: Floats
    speeds: Floats
    wheel_speeds: Floats
    wheel_angles: Floats
    """These four are for planar physics: a `Drive`, forward and turn, and left and right twice."""
    item_x: NDArray[np.float32]
    item_y: NDArray[np.float32]
    item_kind: NDArray[np.int32]
    magnitude: Floats
    full_magnitude: Floats
    """These two hold what is left in each slot, and what it starts and respawns with."""

    def __init__(self, settings: WorldSettings, count: int = 1) -> None:
        self.settings, self.count, self.kinds = settings, count, list(settings.kinds)
        self.tick, self.time = np.zeros(count, np.int64), np.zeros(count)
        self.seeds = [0] * count
        """Each world was laid out from one of these."""
        self.running: Mask = np.ones(count, np.bool_)
        self.acts_as = np.tile(np.arange(len(self.kinds)), (count, 1))
        """Eating an item has the effect of the kind that is listed here under its own."""
        self.item_random = np.zeros((count, 1), np.uint64)
        self.changed: set[int] = set()
        """The items in these slots have appeared, moved or gone. A recorder clears the set."""
        self.agents: list[AgentSettings] = []
        self.ate: Indices = np.zeros((0, len(self.kinds)), np.int64)
        self.actions: dict[str, Floats] = {}
        """Every body has a value here for each action that a kernel reads."""
        self.on_new_arrays: list[Callable[[], None]] = []
        """These are called whenever an array is replaced or added."""
        for name, (dtype, shape) in _BODY_COLUMNS.items():
            setattr(self, name, np.zeros((0, *shape), dtype))
        for name, empty in _EMPTY_SLOT.items():
            setattr(self, name, np.full((count, 0), empty))
        self.set_boxes(np.zeros((count, 0, 6)))
        self.hold_items(0)
        self._rearrange(0, [])

    def set_boxes(self, boxes: Floats) -> None:
        """Give each world its rows of obstacles."""
        length, width = self.settings.size
        self.boxes = boxes
        self.spaces = length / 2, width / 2, self.settings.boundary == "wrap", boxes
        self._tell_of_new_arrays()

    def _tell_of_new_arrays(self) -> None:
        for listener in self.on_new_arrays:
            listener()

    def arena(self, world: int) -> Arena:
        return Arena(*self.spaces[:3], self.boxes[world])

    def hold_items(self, count: int) -> None:
        """Make sure that every world has at least this many slots."""
        if (more := simd.padded(count) - self.item_x.shape[1]) > 0 or not count:
            for name, empty in _EMPTY_SLOT.items():
                room = np.full((self.count, max(more, 0)), empty)
                setattr(self, name, np.hstack([getattr(self, name), room]))
            self.layouts = self.item_x, self.item_y, self.item_kind, self.item_random
            self.item_grid = make_grid(self.item_x.shape[1])
            self.log = np.zeros((2 * self.item_x.shape[1] + 64, 3), np.int64)
            """Here a compiled kernel can list meals and deaths for Python to announce."""
            self.nearby_items = tuple(array[0].copy() for array in self.layouts[:3])
            self._tell_of_new_arrays()

    def rows_of(self, world: int) -> slice:
        """Return the rows of one world's bodies."""
        return slice(world * len(self.agents), (world + 1) * len(self.agents))

    def add_bodies(self, agents: Sequence[AgentSettings]) -> None:
        """Give these agents rows in every world, after the others."""
        before = len(self.agents)
        self.agents = [*self.agents, *agents]
        self._rearrange(before, range(before), len(agents))
        robots = [agent.body.robot for agent in agents]
        sizes = np.reshape([(r.radius, r.height, -r.bottom) for r in robots], (-1, 3))
        self.size.reshape(self.count, len(self.agents), 2)[:, before:] = sizes[:, :2]
        self.root_height.reshape(self.count, len(self.agents))[:, before:] = sizes[:, 2]

    def keep_bodies(self, kept: Sequence[int]) -> None:
        """Drop every body but those at these places in a world."""
        before, self.agents = len(self.agents), [self.agents[place] for place in kept]
        self._rearrange(before, kept)

    def _rearrange(self, before: int, kept: Sequence[int], added: int = 0) -> None:
        def moved(array: Array) -> Array:
            old = array.reshape(self.count, before, *array.shape[1:])[:, list(kept)]
            new = np.zeros((self.count, added, *array.shape[1:]), array.dtype)
            return np.concatenate([old, new], axis=1).reshape(-1, *array.shape[1:]).copy()

        for name in (*_BODY_COLUMNS, "ate"):
            setattr(self, name, moved(getattr(self, name)))
        self.actions = {name: moved(values) for name, values in self.actions.items()}
        self.body_grid, self.places = make_grid(len(self.agents)), np.zeros((len(self.agents), 2))
        self._tell_of_new_arrays()

    def begin_lives(self, rows: Indices | slice, poses: Floats, tick: int = 0) -> None:
        """Stand bodies at poses, at rest and with nothing to their names."""
        for name in (_BODY_COLUMNS.keys() - {"size", "root_height", "drive"}) | {"ate"}:
            getattr(self, name)[rows] = 0
        for values in self.actions.values():
            values[rows] = 0
        self.pose[rows], self.alive[rows], self.born[rows], self.died[rows] = poses, True, tick, -1

    def clear_items(self, worlds: Indices | int) -> None:
        for name, empty in _EMPTY_SLOT.items():
            getattr(self, name)[worlds] = empty

    def copy_items(self, source: int, worlds: Sequence[int]) -> None:
        for name in (*_EMPTY_SLOT, "item_random"):
            getattr(self, name)[list(worlds)] = getattr(self, name)[source]
