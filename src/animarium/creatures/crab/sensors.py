"""Roger sees with two one-dimensional retinas."""

import math

import numpy as np
from pydantic import Field

from animarium.core.shapes import OBSTACLE_SHADE, Sector
from animarium.core.signals import Image
from animarium.core.stage import PartSettings
from animarium.creatures.crab.optics import PIXELS, angle_of, phong
from animarium.creatures.crab.rules import Fixation
from animarium.world.geometry import Floats
from animarium.world.parts import Sensor

SUBSAMPLES = 12
"""A pixel that an edge crosses gets this many rays. Others need only the two at their sides."""
EDGE = 0.01
SKY = 0.8
"""A ray that meets nothing reads this intensity."""
BODY_SHADE = 0.5
FIXATION_SPEED = 0.5
"""An eye that turns faster than this many rad/s is passing over, not fixating."""
SHOWN_PIXELS = 32
AXIS_WIDTH, AXIS_COLOUR = math.radians(0.5), (0.9, 0.45, 0.0)


class RetinaSettings(PartSettings):
    noise: float = Field(default=0.004, ge=0, le=1)
    """This is the standard deviation of each pixel, where white is 1."""


class Retina(Sensor[RetinaSettings]):
    """A retina is one row of pixels along its link's x axis. Walls are an ideal, uniform ground."""

    Settings = RetinaSettings
    signal = Image
    Rule = Fixation

    def prepare(self) -> None:
        self._physics = self.world.bullet
        self._reach = math.hypot(*self.world.settings.size)
        self._latest = np.full(PIXELS, BODY_SHADE)

    def _rays(self, pixels: Floats) -> tuple[Floats, Floats]:
        eye = self._physics.bodies[self.body.name].transform_link_to_map(self.link)
        angles = angle_of(pixels)
        return eye[:3, 3], np.column_stack([np.cos(angles), np.sin(angles)]) @ eye[:3, :2].T

    def _radiance(self, pixels: Floats) -> Floats:
        origin, rays = self._rays(pixels)
        hits = self._physics.trace(self.body.name, origin, self._reach * rays)
        points = origin + self._reach * rays * hits.fractions[:, None]
        normal, to_lamp, to_eye = (
            np.exp(1j * np.arctan2(vectors[:, 1], vectors[:, 0]))
            for vectors in (hits.normals, self.body.pose[:3] - points, -rays)
        )
        ids, rows = np.unique(hits.ids, return_inverse=True)
        shades, uniform = np.array([self._surface(body_id) for body_id in ids.tolist()])[rows].T
        light: Floats = np.where(uniform, shades, phong(shades, normal, to_lamp, to_eye))
        return light

    def _surface(self, body_id: int) -> tuple[float, bool]:
        """Return a surface's shade, and whether it is background."""
        name, world = self._physics.names.get(body_id, ""), self.world
        if thing := world.objects.prisms.get(name) or world.obstacles.get(name):
            return thing.shade, False
        if name in world.bodies:
            return BODY_SHADE, False
        return self._physics.wall_shades.get(body_id, OBSTACLE_SHADE if name else SKY), True

    def read(self) -> Image:
        sides = self._radiance(np.arange(PIXELS + 1.0))
        light = (sides[1:] + sides[:-1]) / 2
        if len(edges := np.flatnonzero(np.abs(np.diff(sides)) > EDGE)):
            within = np.linspace(edges, edges + 1, SUBSAMPLES, endpoint=False).T + 0.5 / SUBSAMPLES
            light[edges] = self._radiance(within.ravel()).reshape(within.shape).mean(axis=1)
        self._latest = np.clip(light + self.random.normal(0, self.settings.noise, PIXELS), 0, 1)
        return Image(np.rint(255 * self._latest))

    def fixated(self) -> str | None:
        """Return the name of what lies on its axis, if the eye is steady."""
        body = self._physics.bodies[self.body.name]
        if body.turning_speed(self.link) > FIXATION_SPEED:
            return None
        origin, rays = self._rays(np.array([PIXELS / 2]))
        (body_id,) = self._physics.trace(self.body.name, origin, self._reach * rays).ids.tolist()
        return None if self._surface(body_id)[1] else self._physics.names[body_id]

    def fields(self) -> list[Sector]:
        """Return the fan that the eye sees, and its axis."""
        sides = angle_of(np.linspace(0, PIXELS, SHOWN_PIXELS + 1)).tolist()
        greys = self._latest.reshape(SHOWN_PIXELS, -1).mean(axis=1).tolist()
        return [Sector((0, 0), 0, AXIS_WIDTH, 2.5, AXIS_COLOUR, self.link)] + [
            Sector((0, 0), (left + right) / 2, left - right, 0.4, (grey, grey, grey), self.link)
            for left, right, grey in zip(sides, sides[1:], greys, strict=False)
        ]
