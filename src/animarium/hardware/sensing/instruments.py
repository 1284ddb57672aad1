"""This module makes a scenario's proximity, laser and camera readings from a robot's sensors."""

import math

import numpy as np
from numpy.typing import NDArray
from PIL import Image as Picture

from animarium.core.signals import Image, Scan, Signals
from animarium.robot.onboard import Onboard
from animarium.scenario.instruments import (
    CameraSettings,
    LaserSettings,
    NeighbourSettings,
    ProximitySettings,
)


def _nearest_by_ray(
    points: NDArray[np.complex128], first: float, increment: float, rays: int, reach: float
) -> NDArray[np.float64]:
    """Return the distance to the nearest point in the sector around each ray, or inf for none."""
    ranges = np.full(rays, np.inf)
    ray = ((np.angle(points) - first + increment / 2) % math.tau // increment).astype(int)
    seen = (ray < rays) & (np.abs(points) <= reach)
    np.minimum.at(ranges, ray[seen], np.abs(points[seen]))
    return ranges


class OnboardProximity(Onboard[ProximitySettings]):
    def read(self) -> Scan:
        radius, rays = self.anatomy.robot.radius, self.settings.rays
        reach = radius + self.settings.range
        # Gaps count from where the robot would be stopped, or a reflex might never turn it away.
        spare = self.around.radius - radius
        ranges = (
            _nearest_by_ray(self.around.obstacles, 0, math.tau / rays, rays, reach + spare) - spare
        )
        return Scan(0, math.tau / rays, radius, reach, np.where(ranges < radius, -np.inf, ranges))


class OnboardLaser(Onboard[LaserSettings]):
    def read(self) -> Scan:
        laser, first = self.settings, math.radians(self.settings.from_degrees)
        points = self.around.obstacles - complex(*laser.at[:2])
        aim = first + math.radians(laser.yaw_degrees)
        ranges = _nearest_by_ray(points, aim, laser.increment, laser.rays, laser.range)
        ranges[ranges < laser.min_range] = -np.inf
        return Scan(first, laser.increment, laser.min_range, laser.range, ranges)


class OnboardNeighbours(Onboard[NeighbourSettings]):
    """A group is seen by the colour that the profile's `objects` gives under its name."""

    needs = "camera"

    def sought(self) -> dict[str, None]:
        return dict.fromkeys(self.settings.groups)

    def read(self) -> Signals:
        settings, distances = self.settings, list[float]()
        for group in settings.groups:
            places = np.array([s.place for s in self.around.sightings if s.kind == group], complex)
            width = math.tau / settings.sectors
            distances += _nearest_by_ray(
                places, 0, width, settings.sectors, settings.range
            ).tolist()
        return Signals(settings.readings, distances)


class OnboardCamera(Onboard[CameraSettings]):
    needs = "camera"

    def read(self) -> Image:
        picture = Picture.fromarray(self.around.picture().pixels)
        return Image(np.asarray(picture.resize(self.settings.size)))
