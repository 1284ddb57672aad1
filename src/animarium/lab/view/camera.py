"""This module aims a browser's camera, and finds where a point appears to it."""

import math
from itertools import product
from typing import NamedTuple

import numpy as np
import viser

from animarium.viz.scene import Scene
from animarium.world.geometry import Floats

VIEWPOINT = np.array([0, -0.74, 0.67])
FIELD_OF_VIEW = 0.6
"""The camera sees this many radians, from top to bottom."""
MARGIN = 1.12


class Camera(NamedTuple):
    position: tuple[float, ...]
    target: tuple[float, ...]
    aspect: float

    @classmethod
    def of(cls, client: viser.ClientHandle) -> "Camera":
        own = client.camera
        aspect = max(own.image_width, 1) / max(own.image_height, 1)
        return cls(tuple(own.position), tuple(own.look_at), round(aspect, 1) or 0.1)

    def project(self, points: Floats) -> Floats:
        """Return each point's right and up, in half heights of the picture, and its depth."""
        x, y, z = np.subtract(self.target, self.position) / math.dist(self.target, self.position)
        level = math.hypot(x, y) or 1
        right, up = (y / level, -x / level, 0), (-x * z / level, -y * z / level, level)
        seen: Floats = (points - self.position) @ np.transpose([right, up, (x, y, z)])
        seen[:, :2] /= np.maximum(seen[:, 2:], 1e-6) * math.tan(FIELD_OF_VIEW / 2)
        return seen


def framing(scene: Scene, aspect: float) -> Camera:
    """Return the nearest camera that sees the whole arena, up to its tallest creature."""
    (length, width), layout = scene.layout.size, scene.layout
    tallest = max((layout.robot(name).height for name in list(layout.agents)[:100]), default=0)
    sides = (-length / 2, length / 2), (-width / 2, width / 2), (0, max(tallest, 0.25))
    corners, distance = np.array(list(product(*sides))), max(length, width) / 2
    while True:
        camera = Camera(tuple(distance * VIEWPOINT), (0, 0, 0), aspect)
        if (MARGIN * abs(camera.project(corners)[:, :2]) < (aspect, 1)).all():
            return camera
        distance *= 1.03


def aim(client: viser.ClientHandle, camera: Camera) -> None:
    with client.atomic():
        client.camera.fov, client.camera.up_direction = FIELD_OF_VIEW, (0, 0, 1)
        client.camera.position = np.array(camera.position)
        client.camera.look_at = np.array(camera.target)
