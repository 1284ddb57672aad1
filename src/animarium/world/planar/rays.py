"""These kernels cast level rays from bodies on planar physics."""

import math

import numpy as np
from numpy.typing import NDArray

from animarium.core.compiled import compiled, simd
from animarium.core.kernels.base import Indices
from animarium.world import grid
from animarium.world.geometry import (
    BOTTOM,
    COS,
    HALF_X,
    HALF_Y,
    SIN,
    TOP,
    Arena,
    Floats,
    Spaces,
    X,
    Y,
    arena_of,
    in_map,
    ray_to_box,
    shortest,
)
from animarium.world.items import BLOCK

Ranges = NDArray[np.float32]
Fan = tuple[float, float, float, float, bool]
"""A fan starts ahead, to the left and above the ground, has a reach, and may meet walls."""


@compiled
def _towards(directions: Floats, ahead: float, left: float, radius: float) -> int:
    """Return a bit for each ray, which is clear if it passes wide of a circle or points away."""
    bits = 0
    for ray in range(len(directions)):
        cos, sin = directions[ray, 0], directions[ray, 1]
        near = (abs(ahead * sin - left * cos) <= radius) & (ahead * cos + left * sin >= -radius)
        bits |= int(near) << ray
    return bits


@compiled
def _meet_fixtures(
    arena: Arena, pose: Floats, x: float, y: float, fan: Fan, directions: Floats, ranges: Ranges
) -> None:
    _, _, z, reach, walls = fan
    gap = min(arena.half_x - abs(x), arena.half_y - abs(y))
    near_wall = walls and not arena.wraps and gap <= reach
    for ray in range(len(ranges)):
        ranges[ray] = math.inf
    for ray in range(len(ranges) * near_wall):
        dx, dy = in_map(pose, directions[ray, 0], directions[ray, 1])
        to_end = (math.copysign(arena.half_x, dx) - x) / dx
        distance = min(to_end, (math.copysign(arena.half_y, dy) - y) / dy)
        ranges[ray] = distance if distance <= reach else math.inf
    for box in arena.boxes:
        to_x, to_y = shortest(arena, box[X] - x, box[Y] - y)
        if max(abs(to_x) - box[HALF_X], abs(to_y) - box[HALF_Y]) > reach:
            continue
        ahead, left = to_x * pose[COS] + to_y * pose[SIN], to_y * pose[COS] - to_x * pose[SIN]
        around = 1.001 * math.sqrt(box[HALF_X] ** 2 + box[HALF_Y] ** 2)
        for block in range(0, len(ranges) * (box[BOTTOM] <= z <= box[TOP]), BLOCK):
            near = _towards(directions[block : block + BLOCK], ahead, left, around)
            while near:
                ray, near = block + simd.first_lane(near), near & (near - 1)
                dx, dy = in_map(pose, directions[ray, 0], directions[ray, 1])
                distance = ray_to_box(box, to_x, to_y, dx, dy)
                ranges[ray] = min(ranges[ray], distance if distance <= reach else math.inf)


@compiled
def _meet_disc(
    pose: Floats, to: tuple[float, float], radius: float, reach: float, rays: Floats, ranges: Ranges
) -> None:
    squared = to[0] ** 2 + to[1] ** 2
    for ray in range(len(ranges) * (squared <= (reach + radius) ** 2)):
        dx, dy = in_map(pose, rays[ray, 0], rays[ray, 1])
        along = to[0] * dx + to[1] * dy
        half_chord_squared = radius**2 - (squared - along**2)
        if along > 0 and half_chord_squared >= 0:
            distance = along - math.sqrt(half_chord_squared)
            if distance <= reach and distance < ranges[ray]:
                ranges[ray] = distance


@compiled
def cast_rays(
    spaces: Spaces,
    poses: Floats,
    sizes: Floats,
    crowd: grid.Grid,
    bodies: Indices,
    due: Indices,
    fan: Fan,
    directions: Floats,
    ranges: Ranges,
) -> None:
    """Fill each live row of `ranges` with the distance along each ray, or Inf beyond the reach.

    `directions` holds unit vectors in the body's frame. Rays meet walls, obstacles and bodies.
    """
    count, filled, widest = len(crowd[1]), -1, 0.0
    for row in due[1 : due[0]]:
        body = bodies[row]
        world, pose = body // count if count > 1 else body, poses[body]
        arena, first = arena_of(spaces, world), world * count
        x, y = in_map(pose, fan[0], fan[1])
        x, y = x + pose[X], y + pose[Y]
        _meet_fixtures(arena, pose, x, y, fan, directions, ranges[row])
        if count == 1:
            continue
        if filled != world:
            grid.fill_with_bodies(crowd, arena, poses[first : first + count])
            for other in range(count * (filled < 0)):
                widest = max(widest, sizes[other, 0])
            filled = world
        for place in crowd[grid.FOUND][: grid.near(crowd, arena, x, y, fan[3] + widest)]:
            other = first + place
            if other != body and sizes[other, 1] >= fan[2]:
                to = shortest(arena, poses[other, X] - x, poses[other, Y] - y)
                _meet_disc(pose, to, sizes[other, 0], fan[3], directions, ranges[row])
