"""These sensors measure distances by casting rays."""

import math
import re
import warnings
from typing import TypeVar

import numpy as np

from animarium.core.compiled import bound, compiled
from animarium.core.compiled.splitmix import normal_pair
from animarium.core.errors import AnimariumWarning, suggestion
from animarium.core.kernels.base import Array, Indices, Streams
from animarium.core.shapes import Sector
from animarium.core.signals import Scan
from animarium.robot.description import Transform
from animarium.scenario.instruments import FanSettings, LaserSettings, ProximitySettings
from animarium.world.kernels import KernelSensor
from animarium.world.planar import rays
from animarium.world.planar.rays import Ranges

LASER_WORDS = "laser|lidar|scan|lds|hokuyo|velodyne"
RAY_WIDTH = math.radians(3)
RAY_COLOUR = (0.3, 0.55, 0.95)
SHOWN_REACH = 0.25
"""Viewers draw this share of a laser's range."""
RangeSettings = TypeVar("RangeSettings", ProximitySettings, LaserSettings)


@compiled
def _finish(
    ranges: Ranges, due: Indices, streams: Streams, noise: float, nearest: float, farthest: float
) -> None:
    """Add noise to what was met, and mark what is too far or too near as REP 117 does."""
    for row in due[1 : due[0]]:
        for ray in range(ranges.shape[1]):
            found = ranges[row, ray]
            if found < math.inf:
                if noise:
                    found = np.float32(max(found + noise * normal_pair(streams[row])[0], 0.0))
                too_near = -math.inf if found < nearest else found
                ranges[row, ray] = math.inf if found > farthest else too_near


@compiled
def _measure(ids: Indices, fractions: Array, reach: float, ranges: Array) -> None:
    for ray in range(len(ranges)):
        ranges[ray] = math.inf if ids[ray] < 0 else reach * fractions[ray]


class Rangefinder(KernelSensor[RangeSettings]):
    """This base casts the rays of `blank`. PyBullet casts them for one body at a time."""

    caption = "Metres along each ray. A dash means that it meets nothing."
    signal = Scan
    heeds_live = steady = True
    blank: Scan

    def mount(self, blank: Scan, fan: rays.Fan, yaw: float = 0.0) -> None:
        self.blank, self._fan, self._planar = blank, fan, self.worlds.settings.physics != "bullet"
        cos, sin = math.cos(yaw), math.sin(yaw)
        self.directions = np.array(blank.directions @ [[cos, sin], [-sin, cos]])
        self._ranges = np.full((self.rows, len(blank.ranges)), np.inf, np.float32)

    def cast_in_bullet(self) -> Array:
        raise NotImplementedError

    def kernel(self) -> Array:
        w, ranges, blank, due = self.worlds, self._ranges, self.blank, self.due
        if self._planar:
            world = w.spaces, w.pose, w.size, w.body_grid, self.bodies
            self.invoke(rays.cast_rays, *world, due, self._fan, self.directions, ranges)
        else:
            ranges[0] = self.cast_in_bullet()
        limits = blank.range_min, blank.range_max
        self.invoke(_finish, ranges, due, self.streams, self.settings.noise, *limits)
        return ranges


class Proximity(Rangefinder[ProximitySettings]):
    """This ring of rays starts straight ahead, and meets walls, obstacles and bodies."""

    Settings = ProximitySettings

    def prepare(self) -> None:
        robot, count = self.robot, self.settings.rays
        x, y, z = robot.transforms_link_to_root[self.link][:3, 3]
        if x or y:
            raise ValueError(f"its link '{self.link}' must be on the body's vertical axis")
        self._height = robot.bottom + robot.height / 2 if self.link == robot.root else float(z)
        """The rays are at this height in the root link's frame."""
        self._reach = reach = robot.radius + self.settings.range
        blank = Scan(0.0, math.tau / count, robot.radius, reach, np.full(count, np.inf))
        self.mount(blank, (0.0, 0.0, self._height - robot.bottom, reach, True))

    def cast_in_bullet(self) -> Array:
        return self.world.physics.cast(self.body.name, self._height, self.directions, self._reach)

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


class Laser(Rangefinder[LaserSettings]):
    """A laser casts rays in its mount's x-y plane. It sees the ground, but not its own body."""

    Settings = LaserSettings

    def prepare(self) -> None:
        settings, robot = self.settings, self.robot
        self._mount = settings.transform_sensor_to_body
        to_root = robot.transforms_link_to_root[self.link] @ self._mount
        if self.worlds.settings.physics != "bullet" and to_root[2, 2] < 1 - 1e-9:
            raise ValueError("a laser that is not level needs physics: bullet")
        first, ranges = math.radians(settings.from_degrees), np.full(settings.rays, np.inf)
        blank = Scan(first, settings.increment, settings.min_range, settings.range, ranges)
        x, y, z = (to_root[:3, 3] - (0, 0, robot.bottom)).tolist()
        fan = x, y, z, settings.range, z <= self.worlds.settings.wall_height
        if settings.type == "laser":
            self._warn_of_its_place(z, level=abs(to_root[2, 2]) > 0.999)
        self.mount(blank, fan, math.atan2(to_root[1, 0], to_root[0, 0]))
        if not self._planar:
            self._rays = self.world.bullet.rays(
                self.body.name, self.link, settings.rays, self._mount
            )
            self._rays.aims[:], hits = settings.range * blank.directions, self._rays.hits
            self._measure = bound(
                _measure, hits.ids, hits.fractions, settings.range, self._ranges[0]
            )

    def _warn_of_its_place(self, height: float, level: bool) -> None:
        world, agents = self.worlds.settings, self.worlds.agents
        agent = agents[self.bodies[0] % len(agents)]
        name = next((name for name, own in agent.sensors.items() if own is self.settings), "")
        notes = []
        if level and height > world.wall_height and world.boundary == "walls":
            notes.append(
                f"is {height:.2f} m above the ground, and looks over the walls. Raise "
                f"world.wall_height, which is {world.wall_height:g}"
            )
        if name not in self.robot.solids and not any(self.settings.at):
            links = [link for link in self.robot.solids if re.search(LASER_WORDS, link.lower())]
            hint = suggestion(name, links) or suggestion(name, self.robot.solids)
            hint = hint or "".join(f" (did you mean '{link}'?)" for link in links[:1])
            notes.append(
                f"is named after no link{hint}, so it is on {self.robot.root}, {height:.2f} m "
                "above the ground. Name it after its link, or place it with `at`"
            )
        for note in notes:
            warnings.warn(f"the laser '{name}' {note}", AnimariumWarning, stacklevel=1)

    @property
    def offset(self) -> Transform | None:
        return None if np.array_equal(self._mount, np.eye(4)) else self._mount

    def cast_in_bullet(self) -> Array:
        self._rays.cast(len(self._rays.aims))
        self._measure()
        return self._ranges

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
