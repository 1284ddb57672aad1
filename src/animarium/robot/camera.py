"""This module says where a sensor sits on a body, and how camera pixels map to directions."""

import math
from dataclasses import dataclass, replace
from typing import Annotated, Self

import numpy as np
from numpy.typing import ArrayLike, NDArray
from pydantic import Field
from transforms3d.euler import euler2mat

from animarium.core.settings import Coordinate, Settings
from animarium.robot.description import Transform

Degrees = Annotated[float, Field(ge=-360, le=360)]
UNDISTORTING_ROUNDS = 5


class Mount(Settings):
    at: tuple[Coordinate, Coordinate, Coordinate] = (0.0, 0.0, 0.0)
    yaw_degrees: Degrees = 0.0
    pitch_degrees: Degrees = 0.0
    """A positive pitch tilts the sensor downward."""
    roll_degrees: Degrees = 0.0

    @property
    def transform_sensor_to_body(self) -> Transform:
        transform = np.eye(4)
        angles = np.radians([self.roll_degrees, self.pitch_degrees, self.yaw_degrees])
        transform[:3, :3], transform[:3, 3] = euler2mat(*angles), self.at
        return transform


@dataclass(frozen=True)
class CameraIntrinsics:
    """This models a camera, in pixels from the top left. The first pixel's centre is at 0.5."""

    width: int
    height: int
    focal: tuple[float, float]
    centre: tuple[float, float]
    distortion: tuple[float, ...] = ()
    """The coefficients are k1, k2, p1, p2, k3 and on to k6, as in ROS's CameraInfo."""

    @classmethod
    def ideal(cls, width: int, height: int, width_degrees: float) -> Self:
        focal = width / 2 / math.tan(math.radians(width_degrees) / 2)
        return cls(width, height, (focal, focal), (width / 2, height / 2))

    def resized(self, width: int, height: int) -> Self:
        x, y = width / self.width, height / self.height
        focal, centre = ((across * x, down * y) for across, down in (self.focal, self.centre))
        return replace(self, width=width, height=height, focal=focal, centre=centre)

    def rays(self, pixels: ArrayLike) -> NDArray[np.float64]:
        """Return a unit vector through each (column, row) pixel, with x forward and z up."""
        seen_x, seen_y = x, y = ((np.asarray(pixels, float) - self.centre) / self.focal).T
        k1, k2, p1, p2, k3, k4, k5, k6 = (*self.distortion, *[0.0] * 8)[:8]
        for _ in range(UNDISTORTING_ROUNDS * any(self.distortion)):
            r2 = x * x + y * y
            radial = np.polyval([k3, k2, k1, 1], r2) / np.polyval([k6, k5, k4, 1], r2)
            x, y = (
                (seen_x - 2 * p1 * x * y - p2 * (r2 + 2 * x * x)) / radial,
                (seen_y - 2 * p2 * x * y - p1 * (r2 + 2 * y * y)) / radial,
            )
        rays = np.column_stack([np.ones_like(x), -x, -y])
        return np.asarray(rays / np.linalg.norm(rays, axis=1, keepdims=True))

    def sees(self, point: ArrayLike) -> bool:
        """Return whether a point in the camera's frame is in the picture, ignoring distortion."""
        ahead, left, up = np.asarray(point).tolist()
        return bool(
            ahead > 0
            and 0 < self.centre[0] - self.focal[0] * left / ahead < self.width
            and 0 < self.centre[1] - self.focal[1] * up / ahead < self.height
        )
