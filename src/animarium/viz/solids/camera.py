"""A camera looks from one point at another, with the map's z upward in its picture."""

import math
from itertools import product
from typing import NamedTuple

import numpy as np
from numpy.typing import ArrayLike

from animarium.viz.scene import Layout
from animarium.world.geometry import Floats

FIELD_OF_VIEW = 0.6
"""A camera sees this many radians, from top to bottom."""
OVERVIEW_PITCH = 42


class Camera(NamedTuple):
    position: tuple[float, ...]
    target: tuple[float, ...]
    aspect: float

    @classmethod
    def at(cls, target: ArrayLike, offset: ArrayLike, aspect: float) -> "Camera":
        return cls(tuple(np.add(target, offset)), tuple(np.ravel(target)), aspect)

    @property
    def axes(self) -> Floats:
        """These rows point to the right, up and ahead."""
        x, y, z = np.subtract(self.target, self.position) / math.dist(self.target, self.position)
        level = math.hypot(x, y) or 1
        return np.array(
            [(y / level, -x / level, 0), (-x * z / level, -y * z / level, level), (x, y, z)]
        )

    def project(self, points: Floats) -> Floats:
        """Return each point's right and up, in half heights of the picture, and its depth."""
        seen: Floats = (points - self.position) @ self.axes.T
        seen[:, :2] /= np.maximum(seen[:, 2:], 1e-6) * math.tan(FIELD_OF_VIEW / 2)
        return seen


def viewpoint(pitch: float, turn: float = 0) -> Floats:
    """Return the way to a camera that is some degrees above the ground, and east of south."""
    up, around = math.radians(pitch), math.radians(turn)
    return np.array(
        [math.cos(up) * math.sin(around), -math.cos(up) * math.cos(around), math.sin(up)]
    )


def fitted(
    low: ArrayLike,
    high: ArrayLike,
    way: Floats,
    aspect: float,
    margin: float = 1.06,
    centred: bool = True,
) -> Camera:
    """Return the nearest camera, that way from a box, that sees all of it.

    Unless the picture of the box is to be `centred`, the camera looks at the box's own middle.
    """
    corners = np.array(list(product(*np.transpose([low, high]))))
    distance, target = math.dist(corners[0], corners[-1]) / 2 or 0.1, corners.mean(axis=0)
    while True:
        seen = (camera := Camera.at(target, distance * way, aspect)).project(corners)
        if (margin * abs(seen[:, :2]) < (aspect, 1)).all():
            return camera
        if centred and seen[:, 2].min() > distance / 4:
            lean = np.clip(seen[:, 1].max() + seen[:, 1].min(), -1, 1)
            target = target + 0.02 * distance * lean * camera.axes[1]
        distance *= 1.02


def arena_box(layout: Layout) -> tuple[Floats, Floats]:
    """Return a box about the origin that holds the arena, up to its tallest creature or hill."""
    tallest = max((layout.robot(name).height for name in list(layout.agents)[:100]), default=0)
    tops = (hill.heights.max() for hill in layout.hills)
    high = np.array([*np.divide(layout.size, 2) + 0.1, max(tallest, 0.2, *tops)])
    return -high, high


def overview(layout: Layout, aspect: float, centred: bool = False) -> Camera:
    low, high = arena_box(layout)
    return fitted(low, high, viewpoint(OVERVIEW_PITCH), aspect, centred=centred)
