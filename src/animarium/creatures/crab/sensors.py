"""Roger sees with two one-dimensional retinas."""

import math

import numpy as np
from pydantic import Field

from animarium.core.compiled import compiled
from animarium.core.shapes import OBSTACLE_SHADE, Sector
from animarium.core.signals import Image
from animarium.core.stage import PartSettings
from animarium.creatures.crab.optics import PIXELS, angle_of, direction, phong
from animarium.creatures.crab.rules import Fixation
from animarium.robot.description import Transform
from animarium.world.bullet.solids import Hits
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


def _directions(pixels: Floats) -> Floats:
    return np.stack([np.cos(angle_of(pixels)), np.sin(angle_of(pixels))], axis=-1)


_SIDES = _directions(np.arange(PIXELS + 1.0))
_WITHIN = _directions(
    np.arange(float(PIXELS))[:, None] + (np.arange(SUBSAMPLES) + 0.5) / SUBSAMPLES
)


@compiled
def _shade(rays: Floats, hits: Hits, lamp: complex, surfaces: Floats, light: Floats) -> None:
    """Fill in each ray's light. A row of `surfaces` is an id, a shade and 1 if that is uniform."""
    row = 0
    for index, ray in enumerate(rays):
        while surfaces[row, 0] != hits.ids[index]:
            row = (row + 1) % len(surfaces)
        light[index] = surfaces[row, 1]
        if not surfaces[row, 2]:
            normal = direction(hits.normals[index, 0], hits.normals[index, 1])
            way = lamp - hits.fractions[index] * complex(ray[0], ray[1])
            to_lamp, to_eye = direction(way.real, way.imag), direction(-ray[0], -ray[1])
            light[index] = phong(surfaces[row, 1], normal, to_lamp, to_eye)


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

    def _eye(self) -> Transform:
        return self._physics.bodies[self.body.name].transform_link_to_map(self.link)

    def _trace(self, eye: Transform, directions: Floats) -> tuple[Floats, Hits]:
        rays = directions @ (self._reach * eye[:3, :2].T)
        return rays, self._physics.trace(self.body.name, eye[:3, 3], rays)

    def _radiance(self, eye: Transform, directions: Floats) -> Floats:
        (rays, hits), light = self._trace(eye, directions), np.empty(len(directions))
        ids = sorted(set(hits.ids.tolist()))
        surfaces = np.array([(body_id, *self._surface(body_id)) for body_id in ids], float)
        lamp = complex(self.body.x - eye[0, 3], self.body.y - eye[1, 3])
        _shade(rays, hits, lamp, surfaces, light)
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
        sides = self._radiance(eye := self._eye(), _SIDES)
        light, edges = (
            (sides[1:] + sides[:-1]) / 2,
            (np.abs(sides[1:] - sides[:-1]) > EDGE).nonzero()[0],
        )
        if len(edges):
            samples = self._radiance(eye, _WITHIN[edges].reshape(-1, 2))
            light[edges] = samples.reshape(-1, SUBSAMPLES).sum(axis=1) / SUBSAMPLES
        self._latest = (light + self.random.normal(0, self.settings.noise, PIXELS)).clip(0, 1)
        return Image(np.rint(255 * self._latest))

    def fixated(self) -> str | None:
        """Return the name of what lies on its axis, if the eye is steady."""
        body = self._physics.bodies[self.body.name]
        if body.turning_speed(self.link) > FIXATION_SPEED:
            return None
        (body_id,) = self._trace(self._eye(), _SIDES[PIXELS // 2, None])[1].ids.tolist()
        return None if self._surface(body_id)[1] else self._physics.names[body_id]

    def fields(self) -> list[Sector]:
        """Return the fan that the eye sees, and its axis."""
        sides = angle_of(np.linspace(0, PIXELS, SHOWN_PIXELS + 1)).tolist()
        greys = self._latest.reshape(SHOWN_PIXELS, -1).mean(axis=1).tolist()
        return [Sector((0, 0), 0, AXIS_WIDTH, 2.5, AXIS_COLOUR, self.link)] + [
            Sector((0, 0), (left + right) / 2, left - right, 0.4, (grey, grey, grey), self.link)
            for left, right, grey in zip(sides, sides[1:], greys, strict=False)
        ]
