"""Roger sees with two one-dimensional retinas."""

import math

import numpy as np
from pydantic import Field

from animarium.core.compiled import bound, compiled
from animarium.core.kernels.base import Array, Indices
from animarium.core.shapes import OBSTACLE_SHADE, Sector
from animarium.core.signals import Image
from animarium.core.stage import PartSettings
from animarium.creatures.crab.optics import PIXELS, angle_of, direction, phong
from animarium.creatures.crab.rules import Fixation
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
_MEAN = np.full(SUBSAMPLES, 1 / SUBSAMPLES)
_WITHIN = _directions(
    np.arange(float(PIXELS))[:, None] + (np.arange(SUBSAMPLES) + 0.5) / SUBSAMPLES
)


@compiled
def _shade(hits: Hits, lamp: complex, surfaces: Floats, light: Floats) -> None:
    """Fill in each ray's light. A row of `surfaces` is an id, a shade and 1 if that is uniform."""
    row, lamp = 0, lamp - complex(hits.origin[0], hits.origin[1])
    for index, ray in enumerate(hits.rays[: len(light)]):
        while surfaces[row, 0] != hits.ids[index]:
            row = (row + 1) % len(surfaces)
        light[index] = surfaces[row, 1]
        if not surfaces[row, 2]:
            normal = direction(hits.normals[index, 0], hits.normals[index, 1])
            way = lamp - hits.fractions[index] * complex(ray[0], ray[1])
            to_lamp, to_eye = direction(way.real, way.imag), direction(-ray[0], -ray[1])
            light[index] = phong(surfaces[row, 1], normal, to_lamp, to_eye)


@compiled
def _find_edges(sides: Floats, within: Floats, aims: Floats, edges: Indices, light: Floats) -> int:
    """Give each pixel the mean of its sides. List and count edges, and aim rays at them."""
    count = 0
    for pixel in range(PIXELS):
        light[pixel] = (sides[pixel] + sides[pixel + 1]) / 2
        if abs(sides[pixel + 1] - sides[pixel]) > EDGE:
            for sample in range(SUBSAMPLES):
                for axis in range(2):
                    aims[count * SUBSAMPLES + sample, axis] = within[pixel, sample, axis]
            edges[count], count = pixel, count + 1
    return count


@compiled
def _expose(light: Floats, noise: Floats, pixels: Array) -> None:
    for pixel in range(PIXELS):
        light[pixel] = min(max(light[pixel] + noise[pixel], 0.0), 1.0)
        pixels[pixel] = round(255 * light[pixel])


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
        reach, room = math.hypot(*self.world.settings.size), PIXELS * SUBSAMPLES
        self._sides, self._within = reach * _SIDES, reach * _WITHIN
        self._rays = self._physics.rays(self.body.name, self.link, room)
        self._shade = bound(_shade, self._rays.hits, later=(0j, _SIDES, np.zeros(0)))
        self._edges, self._pixels = np.zeros(PIXELS, np.int64), np.zeros(PIXELS, np.uint8)
        self._latest = np.full(PIXELS, BODY_SHADE)

    def _radiance(self, aims: Floats | None, count: int) -> Floats:
        """Return the light along some rays, or with None along those between the last ones."""
        if aims is not None:
            self._rays.aims[:count] = aims
        ids, light = set(self._rays.cast(count, aims is None).ids[:count].tolist()), np.empty(count)
        surfaces = np.array([(body_id, *self._surface(body_id)) for body_id in ids], float)
        self._shade(complex(self.body.x, self.body.y), surfaces, light)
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
        sides, light = self._radiance(self._sides, PIXELS + 1), self._latest
        if count := _find_edges(sides, self._within, self._rays.aims, self._edges, light):
            samples = self._radiance(None, count * SUBSAMPLES)
            light[self._edges[:count]] = samples.reshape(count, -1) @ _MEAN
        _expose(light, self.random.normal(0, self.settings.noise, PIXELS), self._pixels)
        return Image(self._pixels)

    def fixated(self) -> str | None:
        """Return the name of what lies on its axis, if the eye is steady."""
        body = self._physics.bodies[self.body.name]
        if body.turning_speed(self.link) > FIXATION_SPEED:
            return None
        self._rays.aims[0] = self._sides[PIXELS // 2]
        body_id = self._rays.cast(1).ids.item(0)
        return None if self._surface(body_id)[1] else self._physics.names[body_id]

    def fields(self) -> list[Sector]:
        """Return the fan that the eye sees, and its axis."""
        sides = angle_of(np.linspace(0, PIXELS, SHOWN_PIXELS + 1)).tolist()
        greys = self._latest.reshape(SHOWN_PIXELS, -1).mean(axis=1).tolist()
        return [Sector((0, 0), 0, AXIS_WIDTH, 2.5, AXIS_COLOUR, self.link)] + [
            Sector((0, 0), (left + right) / 2, left - right, 0.4, (grey, grey, grey), self.link)
            for left, right, grey in zip(sides, sides[1:], greys, strict=False)
        ]
