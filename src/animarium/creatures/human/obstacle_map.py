"""The human maps what he sees as heights on a grid. A place is x + iy from where he was born."""

import cmath
import math
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray
from scipy.spatial import KDTree

from animarium.control.harmonic import plan_path
from animarium.control.vectors import Floats
from animarium.core.state import State

CELL = 0.02
FLOOR = 0.05
"""A point lower than this many metres is taken for the ground."""
HIGHEST_HURDLE, LOWEST_BAR = 0.17, 0.68
"""A hurdle is lower, and a bar is higher, than these shares of the human's height."""
HALF_WIDTH = 0.3
BERTH = 0.6
"""The human keeps this many metres between his centre and anything that he must walk round."""
MARGINS = (0.4, 0.25, 0.1)
"""The path planner tries these margins in turn, in metres beyond the human's own width."""
DETOUR = 3.0
"""A path may stray this many metres from the box between the human and his goal."""
MEMORY_SECONDS = 12.0
"""Things move, so a cell is forgotten once it has gone unseen for this many seconds."""
GAP = 0.25
"""Cells more than this many metres apart are taken as separate obstacles."""


class Hindrance(NamedTuple):
    """A hindrance spans `near` to `far` metres ahead, with a hurdle's top or a bar's underside."""

    near: float
    far: float
    height: float


class ObstacleMap:
    def __init__(self, stature: float) -> None:
        self._stature = stature
        self.cells: dict[tuple[int, int], tuple[float, float, float]] = {}
        """Each cell holds its lowest and highest point, and the time it was last seen."""
        self._table = np.zeros((0, 5))

    def see(self, time: float, points: Floats) -> None:
        points = points[(points[:, 2] > FLOOR) & (points[:, 2] < self._stature + 0.1)]
        for (x, y), z in zip(
            np.rint(points[:, :2] / CELL).astype(int).tolist(), points[:, 2].tolist(), strict=True
        ):
            low, high, _ = self.cells.get((x, y), (z, z, 0))
            self.cells[x, y] = min(low, z), max(high, z), time
        self.cells = {
            cell: seen for cell, seen in self.cells.items() if seen[2] > time - MEMORY_SECONDS
        }
        self._table = np.array([(*cell, *seen) for cell, seen in self.cells.items()]).reshape(-1, 5)

    def _seen_from(
        self, origin: complex, heading: float, kind: str
    ) -> tuple[NDArray[np.complex128], Floats]:
        x, y, low, high, _ = self._table.T
        hurdle, bar = high < HIGHEST_HURDLE * self._stature, low > LOWEST_BAR * self._stature
        wall, places = ~(hurdle | bar), (CELL * (x + 1j * y) - origin) * cmath.rect(1, -heading)
        chosen = {"hurdle": hurdle, "bar": bar, "wall": wall}[kind]
        if kind != "wall":  # the foot or the top of a wall may fall in the cell beside it
            apart = np.abs(places[chosen, None] - places[wall]).min(axis=1, initial=math.inf)
            chosen[chosen] = apart > GAP
        return places[chosen], (low if kind == "bar" else high)[chosen]

    def nearest(
        self, kind: str, origin: complex, heading: float, behind: float
    ) -> Hindrance | None:
        """Return the first `hurdle`, `bar` or `wall` on a line that starts `behind` the origin."""
        places, heights = self._seen_from(origin, heading, kind)
        on_the_way = (np.abs(places.imag) < HALF_WIDTH) & (places.real > -behind)
        if not on_the_way.any():
            return None
        order = np.argsort(places.real[on_the_way], kind="stable")
        along, heights = places.real[on_the_way][order], heights[on_the_way][order]
        count = 1 + int(np.argmax(np.diff(along, append=math.inf) > GAP))
        height = heights[:count].min() if kind == "bar" else heights[:count].max()
        return Hindrance(float(along[0]), float(along[count - 1]), float(height))

    def must_cross(self, origin: complex, goal: complex) -> bool:
        """Return whether a hurdle is on the straight way. Others, like the arena's, are walls."""
        distance, bearing = cmath.polar(goal - origin)
        hurdle = self.nearest("hurdle", origin, bearing, 2 * BERTH)
        return hurdle is not None and hurdle.near < distance

    def way(self, origin: complex, goal: complex) -> float | None:
        """Return the heading to the goal, or to the furthest point in sight on a harmonic path."""
        walls, _ = self._seen_from(0j, 0, "wall")
        if not self.must_cross(origin, goal):
            hurdles, _ = self._seen_from(0j, 0, "hurdle")
            walls = np.concatenate([walls, hurdles[np.abs(hurdles - goal) > 2 * BERTH]])
        nearest = KDTree(np.column_stack([walls.real, walls.imag]))
        start, end = np.array([(point.real, point.imag) for point in (origin, goal)])

        def room(points: Floats) -> Floats:
            return np.asarray(np.minimum(nearest.query(points)[0], 2 * BERTH))

        def in_sight(point: Floats) -> bool:
            along = room(np.linspace(start, point, 2 + int(math.dist(start, point) / 0.1)))
            return bool(along.min() >= min(BERTH, 0.97 * along[0], 0.97 * along[-1]))

        if not in_sight(end):
            area = np.column_stack(
                [np.minimum(start, end) - DETOUR, np.maximum(start, end) + DETOUR]
            )
            path = plan_path(lambda points: room(points) - HALF_WIDTH, area, start, [end], MARGINS)
            if path is None:
                return None
            end = next(
                (point for point in path[:2:-1] if in_sight(point)), path[min(3, len(path) - 1)]
            )
        return math.atan2(*(end - start)[::-1])

    def save(self) -> State:
        return {"table": self._table}

    def restore(self, state: State) -> None:
        self._table = np.array(state["table"], float).reshape(-1, 5)
        self.cells = {
            (int(x), int(y)): (low, high, seen) for x, y, low, high, seen in self._table.tolist()
        }
