"""These drawings belong to no viewer: rviz, plots and films each show them their own way."""

import math
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

Colour = tuple[float, float, float]

OBSTACLE_SHADE = 0.62
HILL_COLOUR = (0.58, 0.68, 0.45)
TRAIL_COLOUR = (0.15, 0.4, 0.75)


def stone(shade: float) -> Colour:
    """Return the colour of walls and obstacles of a shade."""
    return 0.8 * shade, 0.75 * shade, 0.67 * shade


@dataclass(frozen=True)
class Line:
    """A line is a path through points of the body's frame."""

    points: tuple[tuple[float, float, float], ...]
    colour: Colour
    name: str
    """Lines of one name can be hidden together."""


@dataclass(frozen=True)
class Sector:
    """A sector is a level region that a sensor covers, in the body's frame (metres, radians)."""

    at: tuple[float, float]
    aim: float
    width: float
    reach: float
    colour: Colour
    link: str | None = None
    """The sector is in this link's frame, or with none in the root's."""

    def outline(self) -> list[tuple[float, float]]:
        """Return the apex, then points along the arc."""
        steps = max(1, math.ceil(self.width / math.radians(7)))
        angles = [self.aim + self.width * (step / steps - 0.5) for step in range(steps + 1)]
        x, y = self.at
        return [
            self.at,
            *((x + self.reach * math.cos(a), y + self.reach * math.sin(a)) for a in angles),
        ]


class CellShapes(NamedTuple):
    """A population of cells is drawn as spheres and bonds. Lengths are in metres, in the map."""

    spheres: NDArray[np.float32]
    """Each row holds x, y, z and the radius."""
    colours: NDArray[np.uint8]
    bonds: NDArray[np.int32]
    """Each bond is a pair of rows of `spheres`."""
    ground: NDArray[np.float32]
    """The ground's heights have a row for each x, and are evenly spaced across the world."""


def as_line(shape: Sector | Line) -> Line:
    if isinstance(shape, Line):
        points = tuple((float(x), float(y), float(z)) for x, y, z in shape.points)
        red, green, blue = map(float, shape.colour)
        return Line(points, (red, green, blue), shape.name)
    return Line(tuple((x, y, 0.02) for x, y in (*shape.outline(), shape.at)), shape.colour, "")
