"""These kernels find where rays first meet boxes, cylinders, spheres, prisms and hills.

A ray runs from an origin to the end of its vector. One that starts inside a solid misses it.
"""

import math
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from animarium.core.compiled import compiled
from animarium.core.compiled.vectors import ZERO, Floats, Vector, add, dot, store, turned, vector

NOTHING = -1
BOX, CYLINDER, SPHERE, TRIANGLE = KINDS = range(4)
AT, TURN, OWNER, KIND, HALF, OFFSET, TILT, COLUMNS = 0, 3, 7, 8, 9, 12, 15, 19
"""A solid's row holds a frame in the map, an id, a kind, half extents, and its place in that
frame. A triangular prism's first half extent is its inner radius, and one side faces along x."""
Span = tuple[float, float, Vector]
"""A ray is inside a shape between two shares of its length, and enters it against a normal."""


class Hits(NamedTuple):
    """Each ray has the id of what it met or NOTHING, how far along, and that surface's normal."""

    ids: NDArray[np.int64]
    fractions: Floats
    normals: Floats
    origin: Floats
    rays: Floats
    """These are the rays' common origin and their vectors, in the map."""


@compiled
def _behind(span: Span, start: Vector, ray: Vector, normal: Vector, distance: float) -> Span:
    """Return the part of a span that lies behind a plane."""
    gap, closing = dot(start, normal) - distance, -dot(ray, normal)
    if closing > 0 and gap / closing > span[0]:
        return gap / closing, span[1], normal
    if closing < 0:
        return span[0], min(span[1], gap / closing), span[2]
    return (span[0], -math.inf, span[2]) if closing == 0 and gap > 0 else span


@compiled
def _within(start: Vector, ray: Vector, radius: float) -> Span:
    """Return the part of a ray that lies within a radius of the origin."""
    square, along, beyond = dot(ray, ray), dot(start, ray), dot(start, start) - radius * radius
    root = along * along - square * beyond
    if square == 0 or root < 0:
        return -math.inf, math.inf if beyond <= 0 else -math.inf, ZERO
    first = (-along - math.sqrt(root)) / square
    return first, (math.sqrt(root) - along) / square, add(ZERO, add(start, ray, first), 1 / radius)


@compiled
def _inside(kind: float, half: Vector, start: Vector, ray: Vector) -> Span:
    if kind == SPHERE:
        return _within(start, ray, half[0])
    span = -math.inf, math.inf, ZERO
    if kind == CYLINDER:
        span = _within((start[0], start[1], 0.0), (ray[0], ray[1], 0.0), half[0])
    for way in (1.0, -1.0):
        span = _behind(span, start, ray, (0.0, 0.0, way), half[2])
        if kind == BOX:
            span = _behind(span, start, ray, (way, 0.0, 0.0), half[0])
            span = _behind(span, start, ray, (0.0, way, 0.0), half[1])
        elif kind == TRIANGLE:
            span = _behind(span, start, ray, (-0.5, way * math.sqrt(0.75), 0.0), half[0])
    return _behind(span, start, ray, (1.0, 0.0, 0.0), half[0]) if kind == TRIANGLE else span


@compiled
def meet_solids(hits: Hits, count: int, solids: Floats) -> None:
    origin, rays = vector(hits.origin), hits.rays[:count]
    for solid in solids:
        half, turn, tilt = vector(solid[HALF:]), solid[TURN:], solid[TILT:]
        away = add(
            add(origin, vector(solid[AT:]), -1.0), turned(turn, vector(solid[OFFSET:]), 1.0), -1.0
        )
        start = turned(tilt, turned(turn, away, -1.0), -1.0)
        beyond = dot(away, away) - dot(half, half) * (4 if solid[KIND] == TRIANGLE else 1)
        for row in range(len(rays)):
            ray = vector(rays[row])
            if dot(away, ray) * -abs(dot(away, ray)) < beyond * dot(ray, ray) and beyond > 0:
                continue  # it passes the sphere around the solid
            own = turned(tilt, turned(turn, ray, -1.0), -1.0)
            first, last, normal = _inside(solid[KIND], half, start, own)
            if 0 <= first <= last and first < hits.fractions[row]:
                hits.ids[row], hits.fractions[row] = int(solid[OWNER]), first
                store(hits.normals[row], turned(turn, turned(tilt, normal, 1.0), 1.0))


@compiled
def aim(
    hits: Hits, floor: int, frame: Floats, mount: Floats, aims: Floats, corners: Floats, count: int
) -> None:
    """Lay rays in the x-y plane of a mount on a frame, and begin their hits with the plane z = 0.

    The `corners` of the box around them are filled in too.
    """
    origin, rays = (
        add(vector(frame), turned(frame[TURN:], vector(mount[:, 3]), 1.0), 1.0),
        hits.rays,
    )
    x, y = (
        turned(frame[TURN:], vector(mount[:, 0]), 1.0),
        turned(frame[TURN:], vector(mount[:, 1]), 1.0),
    )
    store(hits.origin, origin)
    store(corners[0], origin)
    store(corners[1], origin)
    for row in range(count):
        store(rays[row], add(add(ZERO, x, aims[row, 0]), y, aims[row, 1]))
        falls = 0 < origin[2] < -rays[row, 2]
        hits.ids[row] = floor if falls else NOTHING
        hits.fractions[row] = origin[2] / -rays[row, 2] if falls else 1.0
        store(hits.normals[row], (0.0, 0.0, 1.0 * falls))
        for axis in range(3):
            end = origin[axis] + rays[row, axis] * hits.fractions[row]
            corners[0, axis], corners[1, axis] = (
                min(corners[0, axis], end),
                max(corners[1, axis], end),
            )


@compiled
def _surface(heights: Floats, point: Vector) -> Vector:
    """Return a point's height above a field's triangles, and their slopes. It is given in cells."""
    row = min(max(int(point[0]), 0), heights.shape[0] - 2)
    column = min(max(int(point[1]), 0), heights.shape[1] - 2)
    x, y = point[0] - row, point[1] - column
    far = int(x + y > 1)
    along = heights[row + 1, column + far] - heights[row, column + far]
    across = heights[row + far, column + 1] - heights[row + far, column]
    height = heights[row + far, column + far] + along * (x - far) + across * (y - far)
    return point[2] - height, along, across


@compiled
def meet_hills(
    hits: Hits, count: int, owner: int, corner: Vector, cell: Vector, heights: Floats
) -> None:
    """Walk each ray over a field in half cells. `cell` holds their sides, then the field's top."""
    origin, rays = vector(hits.origin), hits.rays[:count]
    start = (origin[0] - corner[0]) / cell[0], (origin[1] - corner[1]) / cell[1], origin[2]
    for row in range(len(rays)):
        ray = rays[row, 0] / cell[0], rays[row, 1] / cell[1], rays[row, 2]
        span = _behind((0.0, hits.fractions[row], ZERO), start, ray, (0.0, 0.0, 1.0), cell[2])
        for way in (1.0, -1.0):
            span = _behind(span, start, ray, (way, 0.0, 0.0), (way > 0) * (heights.shape[0] - 1.0))
            span = _behind(span, start, ray, (0.0, way, 0.0), (way > 0) * (heights.shape[1] - 1.0))
        length = span[1] - span[0]
        if length <= 0:
            continue
        steps = 1 + int(2 * length * max(abs(ray[0]), abs(ray[1])))
        before = _surface(heights, add(start, ray, span[0]))[0]
        for step in range(1, steps + 1):
            above, along, across = _surface(
                heights, add(start, ray, span[0] + length * step / steps)
            )
            if above < 0 <= before:
                hits.ids[row] = owner
                hits.fractions[row] = span[0] + length * (step - above / (above - before)) / steps
                normal = -along / cell[0], -across / cell[1], 1.0
                store(hits.normals[row], add(ZERO, normal, 1 / math.sqrt(dot(normal, normal))))
                break
            before = above
