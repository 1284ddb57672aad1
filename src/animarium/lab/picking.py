"""What a click in the view points at."""

from typing import NamedTuple

import numpy as np
from numpy.typing import ArrayLike

from animarium.lab import figures
from animarium.ros.viewers.sight import Sight

SLACK = 0.012
"""Radians by which a click may miss."""


class Ray(NamedTuple):
    origin: tuple[float, float, float]
    direction: tuple[float, float, float]

    def on_ground(self) -> list[float] | None:
        if self.direction[2] >= 0:
            return None
        reach = -self.origin[2] / self.direction[2]
        return [round(self.origin[axis] + reach * self.direction[axis], 3) for axis in (0, 1)]

    def misses(self, spheres: ArrayLike) -> np.typing.NDArray[np.float64]:
        """By how many radians it passes outside each row of x, y, z and radius."""
        rows = np.reshape(spheres, (-1, 4))
        offsets, way = (
            rows[:, :3] - self.origin,
            np.divide(self.direction, np.linalg.norm(self.direction)),
        )
        beside = np.linalg.norm(np.cross(offsets, way), axis=1) - rows[:, 3]
        return np.asarray(beside / np.maximum(offsets @ way, 1e-6))


def nearest_cell(sight: Sight, ray: Ray) -> list[float] | None:
    cells = sight.clouds.get("cells", np.zeros((0, 5)))
    return cells[ray.misses(cells[:, :4]).argmin(), :3].tolist() if len(cells) else None


def _hit(ray: Ray, spheres: dict[str, tuple[float, ...]]) -> str | None:
    misses = dict(zip(spheres, ray.misses(list(spheres.values())), strict=True))
    return min(
        (name for name in misses if misses[name] < SLACK), key=misses.__getitem__, default=None
    )


def creature_at(sight: Sight, ray: Ray) -> str | None:
    spheres: dict[str, tuple[float, ...]] = {}
    for name in sight.layout["agents"].keys() & sight.frame["agents"].keys():
        robot, (x, y, *_) = (
            figures.robot_of(sight.layout, name),
            sight.frame["agents"][name]["pose"],
        )
        spheres[name] = x, y, robot.height / 2, max(min(robot.radius, 0.3), robot.height / 2)
    return _hit(ray, spheres)


def thing_at(sight: Sight, ray: Ray) -> str | None:
    """A creature, or else an item or an object, or else an obstacle."""
    layout, frame = sight.layout, sight.frame
    small: dict[str, tuple[float, ...]] = {
        n: (x, y, 0.1, size / 2) for n, (_, size, _, x, y, _) in frame["objects"].items()
    }
    for name, (x, y, _) in frame["items"].items():
        _, radius, flat = layout["kinds"][name.partition("/")[0]]
        small[name] = x, y, 0 if flat else radius, radius
    boxes = (
        name
        for name, (centre, size, _) in layout["obstacles"].items()
        if _enters(ray, centre, size)
    )
    return creature_at(sight, ray) or _hit(ray, small) or next(boxes, None)


def _enters(ray: Ray, centre: list[float], size: list[float]) -> bool:
    sides = np.subtract(centre, ray.origin) + np.outer((-0.5, 0.5), size)
    reaches = sides / np.where(ray.direction, ray.direction, 1e-9)
    return bool(reaches.min(axis=0).max() <= reaches.max(axis=0).min())
