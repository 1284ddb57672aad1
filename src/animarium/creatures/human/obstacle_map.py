"""The human maps what he sees as heights on a grid. A place is x + iy from where he was born."""

import cmath
import math
from typing import NamedTuple

import numpy as np
from scipy.spatial import KDTree

from animarium.control.harmonic import plan_path
from animarium.core.compiled import compiled
from animarium.core.compiled.vectors import Floats, store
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
KINDS = ("hurdle", "bar", "wall")


class Hindrance(NamedTuple):
    """A hindrance spans `near` to `far` metres ahead, with a hurdle's top or a bar's underside."""

    near: float
    far: float
    height: float


@compiled
def _enter(table: Floats, count: int, points: Floats, top: float, time: float) -> int:
    """Enter points in a table of `count` rows, drop stale rows, and return how many remain."""
    row = 0
    for point in points:
        x, y, z = round(point[0] / CELL), round(point[1] / CELL), point[2]
        if FLOOR < z < top:
            for _ in range(count):  # the next point is often in the same cell, or the next
                if table[row, 0] == x and table[row, 1] == y:
                    break
                row = row + 1 if row + 1 < count else 0
            else:
                row, count = count, count + 1
                table[row, 0], table[row, 1], table[row, 2], table[row, 3] = x, y, z, z
            cell = table[row]
            cell[2], cell[3], cell[4] = min(cell[2], z), max(cell[3], z), time
    kept = 0
    for cell in table[:count]:
        for column in range(len(cell)):
            table[kept, column] = cell[column]
        kept += cell[4] > time - MEMORY_SECONDS
    return kept


@compiled
def _kind(cell: Floats, stature: float) -> int:
    """Return a cell's place in KINDS."""
    return 0 if cell[3] < HIGHEST_HURDLE * stature else 1 if cell[2] > LOWEST_BAR * stature else 2


@compiled
def _select(
    table: Floats,
    stature: float,
    kind: int,
    origin: complex,
    heading: float,
    width: float,
    found: Floats,
) -> int:
    """List the cells of a kind within a width of a line: how far along and left, and how high."""
    count, back = 0, cmath.rect(1.0, -heading)
    for cell in table:  # the walls are listed from the end of `found`, which the rest cannot reach
        if kind != 2 and _kind(cell, stature) == 2:
            count += 1
            store(found[-count], (cell[0], cell[1], 0.0))
    count, walls = 0, found[len(found) - count :]
    for cell in table:
        place = (CELL * complex(cell[0], cell[1]) - origin) * back
        if _kind(cell, stature) == kind and abs(place.imag) < width:
            # The foot or the top of a wall may fall in the cell beside it.
            for other in walls[: len(walls) * (kind != 2)]:
                if (other[0] - cell[0]) ** 2 + (other[1] - cell[1]) ** 2 <= (GAP / CELL) ** 2:
                    break
            else:
                store(found[count], (place.real, place.imag, cell[2 if kind == 1 else 3]))
                count += 1
    return count


@compiled
def _first_obstacle(cells: Floats, behind: float, overhead: bool) -> tuple[float, float, float]:
    """Return the near end, far end and height of the first run of cells that has no gap."""
    near = math.inf
    for cell in cells:
        near = min(near, cell[0] if cell[0] > -behind else math.inf)
    far, before, height = near, -math.inf, math.inf if overhead else -math.inf
    while far > before:
        before = far
        for along, _, own in cells:
            if near <= along <= before + GAP:
                far, height = max(far, along), min(height, own) if overhead else max(height, own)
    return near, far, height


class ObstacleMap:
    def __init__(self, stature: float) -> None:
        self._stature = stature
        self.cells = np.zeros((0, 5))
        """A row holds a cell's numbers along x and y, its lowest and highest point, and the time
        at which it was last seen."""

    def see(self, time: float, points: Floats) -> None:
        table = np.empty((len(self.cells) + len(points), 5))
        table[: len(self.cells)] = self.cells
        self.cells = table[: _enter(table, len(self.cells), points, self._stature + 0.1, time)]

    def _seen(
        self, kind: str, origin: complex = 0j, heading: float = 0.0, width: float = math.inf
    ) -> Floats:
        found, line = np.empty((len(self.cells), 3)), (origin, heading, width)
        return found[: _select(self.cells, self._stature, KINDS.index(kind), *line, found)]

    def nearest(
        self, kind: str, origin: complex, heading: float, behind: float
    ) -> Hindrance | None:
        """Return the first `hurdle`, `bar` or `wall` on a line that starts `behind` the origin."""
        seen = self._seen(kind, origin, heading, HALF_WIDTH)
        near, far, height = _first_obstacle(seen, float(behind), kind == "bar")
        return Hindrance(near, far, height) if near < math.inf else None

    def must_cross(self, origin: complex, goal: complex) -> bool:
        """Return whether a hurdle is on the straight way. Others, like the arena's, are walls."""
        distance, bearing = cmath.polar(goal - origin)
        hurdle = self.nearest("hurdle", origin, bearing, 2 * BERTH)
        return hurdle is not None and hurdle.near < distance

    def way(self, origin: complex, goal: complex) -> float | None:
        """Return the heading to the goal, or to the furthest point in sight on a harmonic path."""
        walls = self._seen("wall")[:, :2]
        if not self.must_cross(origin, goal):
            hurdles = self._seen("hurdle")[:, :2]
            walls = np.concatenate([walls, hurdles[np.abs(hurdles @ (1, 1j) - goal) > 2 * BERTH]])
        nearest = KDTree(walls)
        start, end = np.array([(point.real, point.imag) for point in (origin, goal)])

        def room(points: Floats) -> Floats:
            distances, _ = nearest.query(points, distance_upper_bound=2 * BERTH)
            return np.asarray(np.minimum(distances, 2 * BERTH))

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
        return {"table": self.cells}

    def restore(self, state: State) -> None:
        self.cells = np.array(state["table"], float).reshape(-1, 5)
