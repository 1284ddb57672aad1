"""These compute a joint tree's kinematics and dynamics: torque = M(q) q'' + V(q, q') + G(q)."""

import math
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from animarium.control.vectors import Floats, Vector, add, apply, cross, dot, store, vector
from animarium.core.compiled import compiled

BASE = -1
ZERO = (0.0, 0.0, 0.0)


class Tree(NamedTuple):
    """A tree's arrays have one row for each joint and the rigid body that it moves."""

    order: NDArray[np.int64]
    """This lists the rows so that parents come before their children."""
    parents: NDArray[np.int64]
    origins: Floats
    """Each transform leads from a body's frame to its parent's, with the joint at zero."""
    axes: Floats
    slides: NDArray[np.bool_]
    masses: Floats
    centres: Floats
    moments: Floats


@compiled
def pose_bodies(tree: Tree, positions: Floats, frames: Floats) -> None:
    """Fill in each body's transform to the base. The last of `frames` is the base's own."""
    for body in tree.order:
        above, origin, axis = (
            frames[tree.parents[body]],
            tree.origins[body],
            vector(tree.axes[body]),
        )
        angle = 0.0 if tree.slides[body] else positions[body]
        sin, cos = math.sin(angle), math.cos(angle)
        for column in range(3):
            unit = 1.0 * (column == 0), 1.0 * (column == 1), 1.0 * (column == 2)
            turned = add(add(ZERO, unit, cos), cross(axis, unit), sin)
            turned = add(turned, axis, axis[column] * (1 - cos))
            store(frames[body, :, column], apply(above, apply(origin, turned)))
        offset = add(vector(origin[:, 3]), apply(origin, axis), positions[body] - angle)
        store(frames[body, :, 3], add(vector(above[:, 3]), apply(above, offset), 1.0))


@compiled
def _moves(tree: Tree, frames: Floats, joint: int, point: Vector) -> tuple[Vector, Vector]:
    """Return the linear and angular velocity that a joint at unit speed gives a point beyond it."""
    axis = apply(frames[joint], vector(tree.axes[joint]))
    if tree.slides[joint]:
        return axis, ZERO
    return cross(axis, add(point, vector(frames[joint, :, 3]), -1.0)), axis


@compiled
def fill_jacobian(tree: Tree, frames: Floats, body: int, point: Floats, jacobian: Floats) -> None:
    """Fill in the Jacobian of a point on a body: rows 0 to 2 are linear, and 3 to 5 angular.

    The columns of joints that do not move the body are left alone.
    """
    while body != BASE:
        linear, angular = _moves(tree, frames, body, vector(point))
        store(jacobian[:3, body], linear)
        store(jacobian[3:, body], angular)
        body = tree.parents[body]


@compiled
def _acceleration_at(motion: Floats, offset: Vector) -> Vector:
    """Return the acceleration of the point at `offset` from a body's origin.

    `motion` is the body's angular velocity, angular acceleration and origin's acceleration.
    """
    spin = vector(motion[0])
    tangential = add(vector(motion[2]), cross(vector(motion[1]), offset), 1.0)
    return add(tangential, cross(spin, cross(spin, offset)), 1.0)


@compiled
def _inertia_times(tree: Tree, frames: Floats, body: int, a: Vector) -> Vector:
    return apply(frames[body], apply(tree.moments[body], apply(frames[body].T, a)))


@compiled
def add_dynamics(
    tree: Tree, frames: Floats, velocities: Floats, motions: Floats, inertia: Floats, bias: Floats
) -> None:
    """Add the inertia matrix M to `inertia`, and the velocity and gravity torques V + G to `bias`.

    The last of `motions` is the base's, whose acceleration is minus gravity. The rest are filled
    in, as they would be if no joint accelerated.
    """
    for body in tree.order:
        parent, origin = tree.parents[body], vector(frames[body, :, 3])
        linear, angular = _moves(tree, frames, body, origin)
        spin, speed = vector(motions[parent, 0]), velocities[body]
        carried = _acceleration_at(motions[parent], add(origin, vector(frames[parent, :, 3]), -1.0))
        store(motions[body, 0], add(spin, angular, speed))
        store(motions[body, 1], add(vector(motions[parent, 1]), cross(spin, angular), speed))
        store(motions[body, 2], add(carried, cross(spin, linear), 2 * speed))

        mass, spin = tree.masses[body], vector(motions[body, 0])
        to_centre = apply(frames[body], vector(tree.centres[body]))
        centre, acceleration = (
            add(origin, to_centre, 1.0),
            _acceleration_at(motions[body], to_centre),
        )
        gyroscopic = cross(spin, _inertia_times(tree, frames, body, spin))
        moment = add(_inertia_times(tree, frames, body, vector(motions[body, 1])), gyroscopic, 1.0)
        row = body
        while row != BASE:
            linear, angular = _moves(tree, frames, row, centre)
            bias[row] += mass * dot(linear, acceleration) + dot(angular, moment)
            momentum, column = _inertia_times(tree, frames, body, angular), row
            while column != BASE:
                other_linear, other_angular = _moves(tree, frames, column, centre)
                inertia[row, column] += mass * dot(linear, other_linear) + dot(
                    momentum, other_angular
                )
                inertia[column, row] = inertia[row, column]
                column = tree.parents[column]
            row = tree.parents[row]
