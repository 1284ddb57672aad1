"""These compute a joint tree's kinematics and dynamics: torque = M(q) q'' + V(q, q') + G(q)."""

import math
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from animarium.core.compiled import compiled
from animarium.core.compiled.vectors import (
    ZERO,
    Floats,
    Vector,
    add,
    apply,
    cross,
    dot,
    eliminate,
    store,
    vector,
)

BASE = -1
SUMS = 10
"""`fill_dynamics` works in this many vectors for each body."""
SPIN, SPEEDUP, ACCELERATION, FORCE, MOMENT, MASS, FIRST_MOMENT, INERTIA = range(8)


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
    damping: Floats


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
def fill_jacobian(tree: Tree, frames: Floats, body: int, point: Vector, jacobian: Floats) -> None:
    """Fill in the Jacobian of a point on a body: rows 0 to 2 are linear, and 3 to 5 angular.

    The columns of joints that do not move the body are left alone.
    """
    while body != BASE:
        linear, angular = _moves(tree, frames, body, point)
        store(jacobian[:3, body], linear)
        store(jacobian[3:, body], angular)
        body = tree.parents[body]


@compiled
def _acceleration_at(motion: Floats, offset: Vector) -> Vector:
    """Return the acceleration of the point at `offset` from a body's origin.

    `motion` holds the body's angular velocity, angular acceleration and origin's acceleration.
    """
    spin = vector(motion[SPIN])
    tangential = add(vector(motion[ACCELERATION]), cross(vector(motion[SPEEDUP]), offset), 1.0)
    return add(tangential, cross(spin, cross(spin, offset)), 1.0)


@compiled
def _weigh_body(tree: Tree, frames: Floats, body: int, speed: float, sums: Floats) -> None:
    """Fill in a body's motion if no joint accelerates, and its load and inertia about the base."""
    own, above, frame = sums[body], sums[tree.parents[body]], frames[body]
    origin, spin = vector(frame[:, 3]), vector(above[SPIN])
    linear, angular = _moves(tree, frames, body, origin)
    carried = _acceleration_at(above, add(origin, vector(frames[tree.parents[body], :, 3]), -1.0))
    store(own[SPIN], add(spin, angular, speed))
    store(own[SPEEDUP], add(vector(above[SPEEDUP]), cross(spin, angular), speed))
    store(own[ACCELERATION], add(carried, cross(spin, linear), 2 * speed))

    mass, to_centre = tree.masses[body], apply(frame, vector(tree.centres[body]))
    centre, spin, inertia = add(origin, to_centre, 1.0), vector(own[SPIN]), own[INERTIA:]
    for row in range(3):
        store(inertia[row], apply(frame, apply(tree.moments[body], vector(frame[row]))))
    force = add(ZERO, _acceleration_at(own, to_centre), mass)
    moment = add(apply(inertia, vector(own[SPEEDUP])), cross(spin, apply(inertia, spin)), 1.0)
    store(own[FORCE], force)
    store(own[MOMENT], add(moment, cross(centre, force), 1.0))
    own[MASS, 0] = mass
    store(own[FIRST_MOMENT], add(ZERO, centre, mass))
    for row in range(3):  # by the parallel-axis theorem
        store(inertia[row], add(vector(inertia[row]), centre, -mass * centre[row]))
        inertia[row, row] += mass * dot(centre, centre)


@compiled
def fill_dynamics(
    tree: Tree,
    frames: Floats,
    velocities: Floats,
    gravity: Vector,
    sums: Floats,
    inertia: Floats,
    bias: Floats,
) -> None:
    """Fill in the inertia matrix M, and the velocity, gravity and damping torques V + G.

    Each joint moves all that is beyond it as one composite body.
    """
    for vectors in range(SUMS):
        store(sums[BASE, vectors], add(ZERO, gravity, -1.0 * (vectors == ACCELERATION)))
    for body in tree.order:
        _weigh_body(tree, frames, body, velocities[body], sums)
        for column in range(len(tree.order)):
            inertia[body, column] = 0.0
    for body in tree.order[::-1]:
        own, (linear, angular) = sums[body], _moves(tree, frames, body, ZERO)
        load = dot(linear, vector(own[FORCE])) + dot(angular, vector(own[MOMENT]))
        bias[body], first = load + tree.damping[body] * velocities[body], vector(own[FIRST_MOMENT])
        force = add(cross(angular, first), linear, own[MASS, 0])
        moment, above = add(apply(own[INERTIA:], angular), cross(first, linear), 1.0), body
        while above != BASE:
            linear, angular = _moves(tree, frames, above, ZERO)
            inertia[body, above] = inertia[above, body] = dot(linear, force) + dot(angular, moment)
            above = tree.parents[above]
        for vectors in range(FORCE, SUMS):
            total = sums[tree.parents[body], vectors]
            store(total, add(vector(total), vector(own[vectors]), 1.0))


@compiled
def free_base(inertia: Floats, bias: Floats, joints: int) -> None:
    """Reduce a floating tree's M and V + G to those of its own `joints`, if nothing holds it."""
    eliminate(inertia, bias, joints + 6, joints)
    for row in range(joints):
        for column in range(row):
            inertia[column, row] = inertia[row, column]
