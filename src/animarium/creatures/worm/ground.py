"""The worm maps the ground that it has sensed as a height for each centimetre along its way."""

import math

import numpy as np
from numpy.typing import NDArray

from animarium.control.vectors import Floats
from animarium.core.state import State

CELL = 0.01
FOOTING = 0.02
"""The ground must be known for this many metres to either side of a foothold."""
MAX_UNEVENNESS = 0.034
"""The height across a foothold may vary by this many metres, which is a slope of 40°."""


class Ground:
    """This is a height profile of the ground. Points are x + iz, from where the worm was born."""

    def __init__(self) -> None:
        self.heights: dict[int, float] = {}

    def see(self, points: Floats) -> None:
        rising = points[np.argsort(points[:, 2], kind="stable")]
        cells = np.rint(rising[:, 0] / CELL).astype(int).tolist()
        for cell, z in dict(zip(cells, rising[:, 2].tolist(), strict=True)).items():
            self.heights[cell] = max(float(z), self.heights.get(cell, -math.inf))

    def between(self, low: float, high: float) -> Floats:
        """Return the heights from x = `low` to `high`, with NaN where they are unknown."""
        cells = range(round(low / CELL), round(high / CELL) + 1)
        return np.array([self.heights.get(cell, math.nan) for cell in cells])

    def highest(self, low: float, high: float) -> float:
        return float(np.nanmax([-math.inf, *self.between(low, high)]))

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
        return {
            "cells": np.array(list(self.heights)),
            "heights": np.array(list(self.heights.values())),
        }

    def restore(self, state: State) -> None:
        self.heights = dict(zip(state["cells"].tolist(), state["heights"].tolist(), strict=True))
