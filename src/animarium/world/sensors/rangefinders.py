"""These sensors measure distances by casting rays."""

import math

import numpy as np

from animarium.core.shapes import Sector
from animarium.core.signals import Scan
from animarium.robot.description import Transform
from animarium.scenario.instruments import FanSettings, LaserSettings, ProximitySettings
from animarium.world.geometry import Floats
from animarium.world.parts import Sensor

RAY_WIDTH = math.radians(3)
RAY_COLOUR = (0.3, 0.55, 0.95)
SHOWN_REACH = 0.25
"""Viewers draw this share of a laser's range."""


class Proximity(Sensor[ProximitySettings]):
    """This ring of rays starts straight ahead, and meets walls, obstacles and bodies."""

    Settings = ProximitySettings
    signal = Scan

    def prepare(self) -> None:
        robot = self.body.agent.body.robot
        x, y, z = robot.transforms_link_to_root[self.link][:3, 3]
        if x or y:
            raise ValueError(f"its link '{self.link}' must be on the body's vertical axis")
        self.height = robot.bottom + robot.height / 2 if self.link == robot.root else float(z)
        """The rays are at this height in the root link's frame."""
        self.reach = robot.radius + self.settings.range
        self.blank = Scan(
            0.0,
            math.tau / self.settings.rays,
            robot.radius,
            self.reach,
            np.full(self.settings.rays, np.inf),
        )
        self.directions = self.blank.directions

    def read(self) -> Scan:
        blank = self.blank
        ranges = self.world.physics.cast(self.body.name, self.height, self.directions, self.reach)
        if self.settings.noise:
            ranges += self.random.normal(0, self.settings.noise, len(ranges)).astype(np.float32)
            ranges[ranges > blank.range_max] = np.inf
        ranges[ranges < blank.range_min] = -np.inf
        return Scan(0.0, blank.angle_increment, blank.range_min, blank.range_max, ranges)

    def fields(self) -> list[Sector]:
        radius = self.blank.range_min
        return [
            Sector(
                (radius * x, radius * y),
                math.atan2(y, x),
                RAY_WIDTH,
                self.settings.range,
                RAY_COLOUR,
            )
            for x, y in self.directions.tolist()
        ]


class Laser(Sensor[LaserSettings]):
    """A laser casts rays in its mount's x-y plane. It sees the ground, but not its own body."""

    Settings = LaserSettings
    signal = Scan

    def prepare(self) -> None:
        self._physics, self._mount = self.world.bullet, self.settings.transform_sensor_to_body
        self._directions = self._scan(np.zeros(self.settings.rays)).directions

    @property
    def offset(self) -> Transform | None:
        return None if np.array_equal(self._mount, np.eye(4)) else self._mount

    def _scan(self, ranges: Floats) -> Scan:
        settings = self.settings
        first = math.radians(settings.from_degrees)
        return Scan(first, settings.increment, settings.min_range, settings.range, ranges)

    def read(self) -> Scan:
        name, reach = self.body.name, self.settings.range
        eye = self._physics.bodies[name].transform_link_to_map(self.link) @ self._mount
        hits = self._physics.trace(name, eye[:3, 3], reach * self._directions @ eye[:3, :2].T)
        ranges = np.where(hits.ids < 0, np.inf, reach * hits.fractions)
        if self.settings.noise:
            ranges = np.maximum(ranges + self.random.normal(0, self.settings.noise, len(ranges)), 0)
        ranges[ranges > reach], ranges[ranges < self.settings.min_range] = np.inf, -np.inf
        return self._scan(ranges)

    def fields(self) -> list[Sector]:
        settings = self.settings
        first, last = (
            math.radians(d + settings.yaw_degrees)
            for d in (settings.from_degrees, settings.to_degrees)
        )
        reach = SHOWN_REACH * settings.range
        return [
            Sector(settings.at[:2], (first + last) / 2, last - first, reach, RAY_COLOUR, self.link)
        ]


class Fan(Laser):
    Settings = FanSettings
