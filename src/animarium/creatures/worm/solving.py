"""These kernels find a posture by Gauss-Newton. Each term adds its rows to the normal equations."""

import math
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from animarium.control.dynamics import Tree, fill_jacobian, pose_bodies
from animarium.core.compiled import compiled
from animarium.core.compiled.vectors import (
    AXES,
    ZERO,
    Floats,
    Vector,
    add,
    apply,
    cross,
    dot,
    place,
    solve,
    vector,
)

ITERATIONS = 25
MAX_CHANGE = 0.25
"""A joint moves by at most this many radians in one iteration."""
TOLERANCE = 0.003
"""A target is met when the error is below this many metres."""
TURN_WEIGHT, CLEARANCE_WEIGHT, LIMIT_WEIGHT, COMFORT_WEIGHT, DAMPING = 0.03, 0.4, 0.3, 0.003, 0.01
"""These weight the solver's other terms, relative to a metre of error in an effector's position."""
LIMIT_MARGIN = 0.1
ANKLE = 0.06
"""Within this many metres of an effector its foothold, not the outline, keeps the spine clear."""
SAMPLES = 5
"""The clearance of each segment of the spine is checked at this many points."""
Indices = NDArray[np.int64]


class Marks(NamedTuple):
    """A mark is a link's frame. The rest of these arrays refer to marks by their rows."""

    bodies: Indices
    to_bodies: Floats
    feet: Indices
    loops: Indices
    segments: Indices


class Work(NamedTuple):
    frames: Floats
    jacobians: Floats
    """There is room for those of two marks."""
    row: Floats
    normal: Floats
    change: Floats


@compiled
def _where(marks: Marks, frames: Floats, mark: int) -> Vector:
    return place(frames[marks.bodies[mark]], vector(marks.to_bodies[mark, :, 3]))


@compiled
def _differentiate(tree: Tree, marks: Marks, work: Work, mark: int, slot: int) -> None:
    work.jacobians[slot] = 0
    point = _where(marks, work.frames, mark)
    fill_jacobian(tree, work.frames, marks.bodies[mark], point, work.jacobians[slot])


@compiled
def _add_row(work: Work, row: Floats, error: float, weight: float) -> None:
    for joint in range(len(row)):
        scaled = weight * weight * row[joint]
        if scaled:
            work.change[joint] += scaled * error
            for other in range(joint + 1):
                work.normal[joint, other] += scaled * row[other]


@compiled
def _add_targets(tree: Tree, marks: Marks, work: Work, aimed: Indices, targets: Floats) -> float:
    """Add the effectors' targets and the loops, and return their largest error."""
    worst = 0.0
    for index, mark in enumerate(aimed):
        _differentiate(tree, marks, work, mark, 0)
        gap, turn = add(vector(targets[index, :, 3]), _where(marks, work.frames, mark), -1.0), ZERO
        for axis in AXES:
            found = apply(work.frames[marks.bodies[mark]], apply(marks.to_bodies[mark], axis))
            turn = add(turn, cross(found, apply(targets[index], axis)), 0.5)
        for row, error in enumerate(gap + turn):
            weight = 1.0 if row < 3 else TURN_WEIGHT
            _add_row(work, work.jacobians[0, row], error, weight)
            worst = max(worst, weight * abs(error))
    for ends in marks.loops:
        for slot in range(2):
            _differentiate(tree, marks, work, ends[slot], slot)
        gap = add(_where(marks, work.frames, ends[1]), _where(marks, work.frames, ends[0]), -1.0)
        for row, error in enumerate(gap):
            for joint in range(len(work.row)):
                work.row[joint] = work.jacobians[0, row, joint] - work.jacobians[1, row, joint]
            _add_row(work, work.row, error, 1.0)
            worst = max(worst, abs(error))
    return worst


@compiled
def _side_view(marks: Marks, frames: Floats, to_world: Floats, mark: int) -> complex:
    x, _, z = place(to_world, _where(marks, frames, mark))
    return complex(x, z)


@compiled
def _above(ground: NDArray[np.complex128], point: complex) -> tuple[float, complex]:
    """Return how far a point is from the ground, negative if it is under it, and the way out."""
    away, least, after = 0j, math.inf, 0
    for known in ground:
        offset, after = point - known, after + (known.real <= point.real)
        square = offset.real * offset.real + offset.imag * offset.imag
        if square < least:
            away, least = offset, square
    left, right = ground[max(after - 1, 0)], ground[min(after, len(ground) - 1)]
    slope = (right.imag - left.imag) / (right.real - left.real) if 0 < after < len(ground) else 0.0
    side = -1.0 if point.imag < left.imag + slope * (point.real - left.real) else 1.0
    return side * math.sqrt(least), side * (away + 1e-9j) / abs(away + 1e-9j)


@compiled
def add_clearance(
    tree: Tree,
    marks: Marks,
    work: Work,
    to_world: Floats,
    ground: NDArray[np.complex128],
    clearance: float,
) -> float:
    """Add the points of the spine that are too near the ground, and return the worst shortfall."""
    worst = 0.0
    for ends in marks.segments[: len(marks.segments) * (len(ground) > 0)]:
        start = _side_view(marks, work.frames, to_world, ends[0])
        along = _side_view(marks, work.frames, to_world, ends[1]) - start
        for sample in range(SAMPLES):
            share = sample / (SAMPLES - 1)
            point = start + along * share
            height, out = _above(ground, point)
            lacking = clearance - height
            for foot in marks.feet:
                lacking *= abs(point - _side_view(marks, work.frames, to_world, foot)) > ANKLE
            if lacking > 0:
                way = add(add(ZERO, vector(to_world[0]), out.real), vector(to_world[2]), out.imag)
                work.row[:] = 0
                for slot in range(2):
                    _differentiate(tree, marks, work, ends[slot], 0)
                    for joint in range(len(work.row)):
                        moved = dot(way, vector(work.jacobians[0, :, joint]))
                        work.row[joint] += moved * (share if slot else 1 - share)
                _add_row(work, work.row, lacking, CLEARANCE_WEIGHT)
                worst = max(worst, lacking)
    return worst


@compiled
def find_posture(
    tree: Tree,
    marks: Marks,
    work: Work,
    to_world: Floats,
    ground: NDArray[np.complex128],
    clearance: float,
    ranges: Floats,
    aimed: Indices,
    targets: Floats,
    angles: Floats,
) -> float:
    """Move `angles` to meet the targets, and return the spine's shortfall, or Inf if they do not.

    `ranges` has rows of the joints' angles at birth, and their lower and upper limits. The targets
    are in the frame of the tree's root.
    """
    missed = lacking = furthest = 0.0
    for _ in range(ITERATIONS):
        pose_bodies(tree, angles, work.frames)
        work.normal[:], furthest = 0, 0.0
        for joint, angle in enumerate(angles):
            beyond = min(max(angle, ranges[1, joint]), ranges[2, joint]) - angle
            furthest, limit = max(furthest, abs(beyond)), LIMIT_WEIGHT**2 * (beyond != 0)
            work.normal[joint, joint] = limit + COMFORT_WEIGHT**2 + DAMPING**2
            work.change[joint] = limit * beyond + COMFORT_WEIGHT**2 * (ranges[0, joint] - angle)
        missed = _add_targets(tree, marks, work, aimed, targets)
        lacking = add_clearance(tree, marks, work, to_world, ground, clearance)
        solve(work.normal, work.change, len(angles))
        largest = 1e-9
        for change in work.change:
            largest = max(largest, abs(change))
        for joint, change in enumerate(work.change):
            angles[joint] += change * min(1.0, MAX_CHANGE / largest)
        if largest < 0.01:
            break
    return lacking if missed < TOLERANCE and furthest < LIMIT_MARGIN else math.inf
