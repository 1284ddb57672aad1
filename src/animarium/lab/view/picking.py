"""This module finds what a click in the view points at."""

from typing import Any, NamedTuple

import numpy as np
from numpy.typing import ArrayLike

from animarium.viz.scene import Scene
from animarium.viz.solids.ground import entries

SLACK = 0.012
"""A click may miss by this many radians."""
LINK_RADIUS = 0.15
"""A click within this many metres of a link is on its creature."""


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


def _hit(ray: Ray, spheres: dict[str, Any]) -> str | None:
    """Name the thing that a ray passes nearest, where each has one sphere or many."""
    misses = {name: ray.misses(own).min() for name, own in spheres.items()}
    return min((n for n in misses if misses[n] < SLACK), key=misses.__getitem__, default=None)


def creature_at(scene: Scene, ray: Ray) -> str | None:
    spheres = {}
    for name, state in scene.agents().items():
        robot, (x, y, z) = scene.layout.robot(name), state.pose[:3]
        if ray.misses((x, y, z, 2 * (robot.radius + robot.height)))[0] < SLACK:
            size = min(robot.radius, LINK_RADIUS)
            spheres[name] = [(*at[:3, 3], size) for at in scene.posture(name).links.values()]
    return _hit(ray, spheres)


def thing_at(scene: Scene, ray: Ray) -> str | None:
    """Name the creature that a ray hits, or else the item or object, or else the obstacle."""
    small: dict[str, tuple[float, ...]] = {
        name: (loose.x, loose.y, 0.1, loose.size / 2) for name, loose in scene.frame.objects.items()
    }
    for name, kind, x, y, _ in scene.items():
        _, radius, flat = scene.layout.kinds[kind]
        small[name] = x, y, 0 if flat else radius, radius
    reaches = entries(scene.layout, np.array([ray.origin]), np.array([ray.direction]))[0]
    boxes = zip(reaches[len(scene.layout.walls) :], scene.layout.obstacles, strict=True)
    reach, box = min(boxes, default=(np.inf, ""))
    return creature_at(scene, ray) or _hit(ray, small) or (box if reach < np.inf else None)
