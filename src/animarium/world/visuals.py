"""These are the solids of a world as cameras and viewers draw them, in metres in the map."""

from itertools import pairwise
from typing import NamedTuple, Self

import numpy as np

from animarium.core.shapes import Colour, stone
from animarium.scenario.prisms import HEIGHT, Shape, corners
from animarium.scenario.world import Obstacle
from animarium.world.geometry import Floats
from animarium.world.object_placing import Placed

GROUND_COLOUR = (0.93, 0.92, 0.88)


class Box(NamedTuple):
    """A wall or an obstacle is drawn as a box along the axes."""

    centre: tuple[float, float, float]
    size: tuple[float, float, float]
    colour: Colour

    @classmethod
    def of(cls, obstacle: Obstacle) -> Self:
        return cls(obstacle.centre, obstacle.size, stone(obstacle.shade))


class ItemLook(NamedTuple):
    """The items of one kind are drawn as balls, or as flat patches on the ground."""

    colour: Colour
    radius: float
    flat: bool


class LooseObject(NamedTuple):
    """A loose object is drawn as a grey prism that stands on the ground."""

    shape: Shape
    size: float
    shade: float
    x: float = 0.0
    y: float = 0.0
    yaw: float = 0.0

    @classmethod
    def of(cls, placed: Placed) -> Self:
        return cls(placed.prism.shape, placed.prism.size, placed.prism.shade, *placed[1:])

    @property
    def colour(self) -> Colour:
        return self.shade, self.shade, self.shade

    def outline(self) -> Floats:
        return corners(self.shape, self.size, self.x, self.y, self.yaw)

    def triangles(self) -> Floats:
        """Return its sides and top, as rows of three corners that run anticlockwise."""
        outline, faces = self.outline().tolist(), []
        for a, b in pairwise([*outline, outline[0]]):
            faces += [[(*a, 0), (*b, 0), (*b, HEIGHT)], [(*a, 0), (*b, HEIGHT), (*a, HEIGHT)]]
            faces += [[(*a, HEIGHT), (*b, HEIGHT), (self.x, self.y, HEIGHT)]]
        return np.array(faces)
