"""Attention sums feature maps over directions into one salience map."""

import math
from collections.abc import Mapping

import numpy as np
from numpy.typing import ArrayLike, NDArray

from animarium.core.compiled import compiled
from animarium.core.compiled.vectors import Floats
from animarium.core.state import State, restore_array

NEVER = -1e9
"""This time marks a cell that has never been seen or visited."""


@compiled
def _visit(directions: Floats, visited: Floats, time: float, right: float, left: float) -> None:
    for cell, direction in enumerate(directions):
        beyond = direction - right
        if beyond - math.tau * math.floor(beyond / math.tau) <= left - right:
            visited[cell] = max(visited[cell], time)


@compiled
def _overwrite(
    directions: Floats,
    features: Floats,
    seen: Floats,
    time: float,
    right: float,
    left: float,
    samples: Floats,
) -> None:
    last = samples.shape[1] - 1
    for cell, direction in enumerate(directions):
        beyond = direction - right
        place = (beyond - math.tau * math.floor(beyond / math.tau)) / (left - right) * last
        if place <= last:
            seen[cell], before = time, min(int(place), last - 1)
            for row, own in enumerate(samples):
                features[row, cell] = own[before] + (place - before) * (
                    own[before + 1] - own[before]
                )


class Attention:
    """An attention map holds features, and the times of visits, in cells that divide a full turn.

    Directions are in radians, and times in seconds.
    A cell's salience is the weighted sum of its features, plus an interest that a visit clears
    and time restores. A cell in which the first feature is zero holds nothing, and has none.
    """

    def __init__(self, weights: Mapping[str, float], cells: int = 360) -> None:
        self._weights = weights
        self.directions = (np.arange(cells) + 0.5) * math.tau / cells - math.pi
        self.features = np.zeros((len(weights), cells))
        self.seen, self.visited = np.full((2, cells), NEVER)

    def cells_between(self, right: float, left: float) -> NDArray[np.bool_]:
        return np.asarray((self.directions - right) % math.tau <= left - right)

    def see(self, time: float, directions: Floats, features: Mapping[str, ArrayLike]) -> None:
        """Overwrite the cells in view, from samples at evenly spaced, rising `directions`."""
        samples = np.array([features[name] for name in self._weights], float)
        span = float(directions[0]), float(directions[-1])
        _overwrite(self.directions, self.features, self.seen, float(time), *span, samples)

    def visit(self, time: float, right: float, left: float) -> None:
        _visit(self.directions, self.visited, float(time), right, left)

    def reopen(self, right: float, left: float) -> None:
        """Mark the cells between two directions as never visited."""
        self.visited[self.cells_between(right, left)] = NEVER

    @property
    def occupied(self) -> NDArray[np.bool_]:
        return np.asarray(self.features[0] > 0.5)

    def interest(self, time: float, recovery: float) -> Floats:
        """Return each cell's interest: 0 at a visit, 1 after `recovery`, 2 if never visited."""
        rested = np.minimum((time - self.visited) / recovery, 1)
        return np.where(self.visited == NEVER, 2, rested) * self.occupied

    def salience(self, time: float, recovery: float) -> Floats:
        stimulus = np.array(list(self._weights.values())) @ self.features
        return np.asarray(stimulus * self.occupied + self.interest(time, recovery))

    def save(self) -> State:
        return {name: getattr(self, name).copy() for name in ("features", "seen", "visited")}

    def restore(self, state: State) -> None:
        for name in ("features", "seen", "visited"):
            restore_array(getattr(self, name), state[name])
