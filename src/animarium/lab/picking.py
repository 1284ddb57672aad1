"""This module finds what a click in the view points at."""

from typing import NamedTuple

import numpy as np
from numpy.typing import ArrayLike

from animarium.viz.scene import Scene
from animarium.world.visuals import Box

SLACK = 0.012
"""A click may miss by this many radians."""


class Ray(NamedTuple):
    origin: tuple[float, float, float]
    direction: tuple[float, float, float]

    def on_ground(self) -> list[float] | None:
        if self.direction[2] >= 0:
            return None
        reach = -self.origin[2] / self.direction[2]
        return [round(self.origin[axis] + reach * self.direction[axis], 3) for axis in (0, 1)]

    def misses(self, spheres: ArrayLike) -> np.typing.NDArray[np.float64]:
        """Return by how many radians the ray passes outside each row of x, y, z and radius."""
        rows = np.reshape(spheres, (-1, 4))
        offsets = rows[:, :3] - self.origin
        way = np.divide(self.direction, np.linalg.norm(self.direction))
        beside = np.linalg.norm(np.cross(offsets, way), axis=1) - rows[:, 3]
        return np.asarray(beside / np.maximum(offsets @ way, 1e-6))


def nearest_cell(scene: Scene, ray: Ray) -> list[float] | None:
    cells = scene.cells.spheres
    return cells[ray.misses(cells).argmin(), :3].tolist() if len(cells) else None


def _hit(ray: Ray, spheres: dict[str, tuple[float, ...]]) -> str | None:
    misses = dict(zip(spheres, ray.misses(list(spheres.values())), strict=True))
    return min(
        (name for name in misses if misses[name] < SLACK), key=misses.__getitem__, default=None
    )


def creature_at(scene: Scene, ray: Ray) -> str | None:
    spheres: dict[str, tuple[float, ...]] = {}
    for name, state in scene.agents().items():
        robot, (x, y) = scene.layout.robot(name), state.pose[:2]
        spheres[name] = x, y, robot.height / 2, max(min(robot.radius, 0.3), robot.height / 2)
    return _hit(ray, spheres)


def thing_at(scene: Scene, ray: Ray) -> str | None:
    """Name the creature that a ray hits, or else the item or object, or else the obstacle."""
    small: dict[str, tuple[float, ...]] = {
        name: (loose.x, loose.y, 0.1, loose.size / 2) for name, loose in scene.frame.objects.items()
    }
    for name, kind, x, y, _ in scene.items():
        _, radius, flat = scene.layout.kinds[kind]
        small[name] = x, y, 0 if flat else radius, radius
    boxes = (name for name, box in scene.layout.obstacles.items() if _enters(ray, box))
    return creature_at(scene, ray) or _hit(ray, small) or next(boxes, None)


def _enters(ray: Ray, box: Box) -> bool:
    sides = np.subtract(box.centre, ray.origin) + np.outer((-0.5, 0.5), box.size)
    reaches = sides / np.where(ray.direction, ray.direction, 1e-9)
    return bool(reaches.min(axis=0).max() <= reaches.max(axis=0).min())
