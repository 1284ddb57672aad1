"""The worm maps the ground that it has sensed as a height for each centimetre along its way."""

import math

import numpy as np
from numpy.typing import NDArray

from animarium.core.compiled import compiled
from animarium.core.compiled.vectors import Floats
from animarium.core.state import State

CELL = 0.01
FOOTING = 0.02
"""The ground must be known for this many metres to either side of a foothold."""
MAX_UNEVENNESS = 0.034
"""The height across a foothold may vary by this many metres, which is a slope of 40°."""
ROOM = 1.0
"""The map grows by this many metres more than it must."""


@compiled
def _raise_cells(heights: Floats, first: int, points: Floats) -> bool:
    """Raise each cell to its highest point, or return True at a point that has no cell."""
    for x, _, z in points:
        cell = round(x / CELL) - first
        if not 0 <= cell < len(heights):
            return True
        if not heights[cell] >= z:
            heights[cell] = z
    return False


class Ground:
    """This is a height profile of the ground. Points are x + iz, from where the worm was born."""

    def __init__(self) -> None:
        self._first, self._heights = 0, np.zeros(0)
        """The heights begin at this cell, and are NaN where nothing has been seen."""

    def see(self, points: Floats) -> None:
        if _raise_cells(self._heights, self._first, points):
            low, high = points[:, 0].min() - ROOM, points[:, 0].max() + ROOM
            if len(self._heights):
                low = min(low, self._first * CELL)
                high = max(high, (self._first + len(self._heights)) * CELL)
            self._first, self._heights = round(low / CELL), self.between(low, high)
            _raise_cells(self._heights, self._first, points)

    def between(self, low: float, high: float) -> Floats:
        """Return the heights from x = `low` to `high`, with NaN where they are unknown."""
        first, end = round(low / CELL) - self._first, round(high / CELL) + 1 - self._first
        heights, known = np.full(end - first, math.nan), self._heights[max(first, 0) : max(end, 0)]
        heights[max(-first, 0) :][: len(known)] = known
        return heights

    def highest(self, low: float, high: float) -> float:
        return float(np.fmax.reduce(self.between(low, high), initial=-math.inf))

    def foothold(self, x: float) -> float | None:
        heights = self.between(x - FOOTING, x + FOOTING)
        return float(heights[len(heights) // 2]) if np.ptp(heights) < MAX_UNEVENNESS else None

    def outline(self, low: float, high: float) -> NDArray[np.complex128]:
        """Return points along the ground and up its vertical faces, bridging any gaps."""
        known = self.between(low, high)
        x = (round(low / CELL) + np.arange(len(known))) * CELL
        points = (x + 1j * known)[~np.isnan(known)]
        along = np.concatenate([[0], np.cumsum(np.abs(np.diff(points)))])
        return (
            np.interp(np.arange(0, along[-1], CELL / 2), along, points)
            if len(points) > 1
            else points
        )

    def save(self) -> State:
        known = np.flatnonzero(~np.isnan(self._heights))
        return {"cells": self._first + known, "heights": self._heights[known]}

    def restore(self, state: State) -> None:
        self._heights, x = np.zeros(0), CELL * state["cells"]
        self.see(np.column_stack([x, x, state["heights"]]))
