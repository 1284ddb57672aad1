"""These functions treat 3D vectors as tuples, which compiled code holds in registers."""

import numpy as np
from numpy.typing import NDArray

from animarium.core.compiled import compiled

Floats = NDArray[np.float64]
Vector = tuple[float, float, float]


@compiled
def vector(values: Floats) -> Vector:
    return values[0], values[1], values[2]


@compiled
def store(values: Floats, a: Vector) -> None:
    values[0], values[1], values[2] = a


@compiled
def add(a: Vector, b: Vector, times: float) -> Vector:
    """Return a + b * times."""
    return a[0] + b[0] * times, a[1] + b[1] * times, a[2] + b[2] * times


@compiled
def dot(a: Vector, b: Vector) -> float:
    return a[0] * b[0] + a[1] * b[1] + a[2] * b[2]


@compiled
def cross(a: Vector, b: Vector) -> Vector:
    return a[1] * b[2] - a[2] * b[1], a[2] * b[0] - a[0] * b[2], a[0] * b[1] - a[1] * b[0]


@compiled
def apply(matrix: Floats, a: Vector) -> Vector:
    """Return the product of the matrix's upper left 3 x 3 block and the vector `a`."""
    return dot(vector(matrix[0]), a), dot(vector(matrix[1]), a), dot(vector(matrix[2]), a)
