"""These functions treat 3D vectors as tuples, and solve small systems, without allocating."""

import math

import numpy as np
from numpy.typing import NDArray

from animarium.core.compiled import compiled

Floats = NDArray[np.float64]
Vector = tuple[float, float, float]
ZERO = (0.0, 0.0, 0.0)
AXES = (1.0, 0.0, 0.0), (0.0, 1.0, 0.0), (0.0, 0.0, 1.0)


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


@compiled
def turned(quaternion: Floats, a: Vector, way: float) -> Vector:
    """Return a vector turned by a quaternion of x, y, z and w, or if `way` is -1 turned back."""
    axis = add(ZERO, vector(quaternion), way)
    twice = add(ZERO, cross(axis, a), 2.0)
    return add(add(a, twice, quaternion[3]), cross(axis, twice), 1.0)


@compiled
def by_euler(roll: float, pitch: float, yaw: float, a: Vector) -> Vector:
    """Return a vector turned about x, then about y and then about z, as a URDF's `rpy` turns it."""
    x, y, z = a
    y, z = y * math.cos(roll) - z * math.sin(roll), y * math.sin(roll) + z * math.cos(roll)
    z, x = z * math.cos(pitch) - x * math.sin(pitch), z * math.sin(pitch) + x * math.cos(pitch)
    return x * math.cos(yaw) - y * math.sin(yaw), x * math.sin(yaw) + y * math.cos(yaw), z


@compiled
def place(transform: Floats, a: Vector) -> Vector:
    """Return where a homogeneous transform puts a point."""
    return add(apply(transform, a), vector(transform[:, 3]), 1.0)


@compiled
def eliminate(matrix: Floats, values: Floats, count: int, kept: int) -> None:
    """Eliminate all but the first `kept` of `count` unknowns from `matrix` @ x = `values`.

    The matrix must be symmetric and positive definite. Only its lower triangle is used or kept up.
    """
    for last in range(count - 1, kept - 1, -1):
        for row in range(last):
            share = matrix[last, row] / matrix[last, last]
            if share:
                values[row] -= share * values[last]
                for column in range(row + 1):
                    matrix[row, column] -= share * matrix[last, column]


@compiled
def solve(matrix: Floats, values: Floats, count: int) -> None:
    """Replace `values` by the x of a system that `eliminate` takes. The matrix is used up."""
    eliminate(matrix, values, count, 0)
    for row in range(count):
        for column in range(row):
            values[row] -= matrix[row, column] * values[column]
        values[row] /= matrix[row, row]
