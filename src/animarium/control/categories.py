"""A category memory starts empty, and adds a category for each new kind of object."""

import numpy as np

from animarium.core.compiled.vectors import Floats
from animarium.core.state import State


class CategoryMemory:
    """This memory sorts objects into categories by the distance between their features.

    An object is described by rows of features: one for each reading that its appearance allows.
    Features are scaled so that a distance of 1 is just too far to be the same.
    """

    def __init__(self) -> None:
        self.categories: list[Floats] = []

    def recall(self, readings: Floats) -> int | None:
        """Return the index of the nearest category, or None if none is near enough."""
        distances = [
            np.linalg.norm(readings[:, None] - known, axis=2).min() for known in self.categories
        ]
        return int(np.argmin(distances)) if min(distances, default=1) < 1 else None

    def learn(self, readings: Floats) -> tuple[int, bool]:
        """Return the object's category, creating one if needed, and whether it is new."""
        if (known := self.recall(readings)) is not None:
            return known, False
        self.categories.append(readings)
        return len(self.categories) - 1, True

    def save(self) -> State:
        return {"categories": list(self.categories)}

    def restore(self, state: State) -> None:
        self.categories = [np.array(readings, float) for readings in state["categories"]]
