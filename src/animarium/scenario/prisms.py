"""Objects are loose upright prisms that can be seen, pushed and held."""

import math
from typing import Literal, Self, get_args

import numpy as np
from numpy.typing import NDArray
from pydantic import Field, model_validator

from animarium.core import limits
from animarium.core.settings import Coordinate, Fraction, Name, Settings

Shape = Literal["circle", "square", "triangle"]
SHAPES: tuple[Shape, ...] = get_args(Shape)
SIDES = {"circle": 0, "square": 4, "triangle": 3}
HEIGHT = 0.2


def circumradius(shape: str, size: float) -> float:
    """Return the radius around a shape. `size` is a circle's diameter, or a polygon's side."""
    return size / (2 * math.sin(math.pi / (SIDES[shape] or 2)))


def corners(shape: str, size: float, x: float, y: float, yaw: float) -> NDArray[np.float64]:
    """Return a shape's corners, anticlockwise. A side faces along `yaw`, and a circle has 32."""
    sides = SIDES[shape] or 32
    angles = yaw + (np.arange(sides) + 0.5) * math.tau / sides
    radius = circumradius(shape, size)
    return np.column_stack([x + radius * np.cos(angles), y + radius * np.sin(angles)])


class Prism(Settings):
    shape: Shape
    size: float = Field(ge=0.01, le=10)
    shade: Fraction
    mass: float = Field(ge=1e-3, le=1e4)

    @property
    def radius(self) -> float:
        return circumradius(self.shape, self.size)


class ObjectSettings(Settings):
    """These describe objects. What is left out is drawn at random for each."""

    name: Name | None = None
    count: int = Field(default=1, ge=0, le=limits.OBJECTS)
    shape: Shape | None = None
    size: float | None = Field(default=None, ge=0.01, le=10)
    shade: Fraction | None = None
    mass: float | None = Field(default=None, ge=1e-3, le=1e4)
    at: tuple[Coordinate, Coordinate] | None = None
    yaw: Coordinate | None = None
    in_view: bool = False
    """Scatter it where the first agent sees it whole, and where it hides no other object."""

    @model_validator(mode="after")
    def _check(self) -> Self:
        for key in ("at", "name"):
            if getattr(self, key) is not None and self.count > 1:
                raise ValueError(f"`{key}` is for one object; leave out either it or `count`")
        return self
