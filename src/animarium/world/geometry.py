"""This module answers questions about the arena seen from above, in metres in the map."""

import math
from collections.abc import Iterable
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from animarium.core.compiled import compiled
from animarium.scenario.world import Obstacle, WorldSettings

Floats = NDArray[np.float64]

X, Y, YAW, COS, SIN = range(5)
"""A planar pose is an array of these. It carries the yaw's cosine and sine for its many readers."""
HALF_X, HALF_Y, BOTTOM, TOP = range(2, 6)
"""A box is a row of X, Y and these."""


class Arena(NamedTuple):
    half_x: float
    half_y: float
    wraps: bool
    boxes: Floats


Spaces = tuple[float, float, bool, Floats]
"""These are the fields of an `Arena`, with the boxes of each of many worlds."""


@compiled
def arena_of(spaces: Spaces, world: int) -> Arena:
    return Arena(spaces[0], spaces[1], spaces[2], spaces[3][world])


def make_arena(settings: WorldSettings, obstacles: Iterable[Obstacle]) -> Arena:
    boxes = []
    for obstacle in obstacles:
        (x, y, z), (length, width, height) = obstacle.centre, obstacle.size
        boxes.append((x, y, length / 2, width / 2, z - height / 2, z + height / 2))
    half_x, half_y = settings.size[0] / 2, settings.size[1] / 2
    return Arena(half_x, half_y, settings.boundary == "wrap", np.array(boxes).reshape(-1, 6))


def make_pose(x: float, y: float, yaw: float) -> Floats:
    yaw = math.remainder(yaw, math.tau)
    return np.array([x, y, yaw, math.cos(yaw), math.sin(yaw)])


@compiled
def shortest(arena: Arena, dx: float, dy: float) -> tuple[float, float]:
    """Return an offset, taken across the edges of a wrapping arena where that is shorter."""
    if arena.wraps:
        dx -= 2 * arena.half_x * np.rint(dx / (2 * arena.half_x))
        dy -= 2 * arena.half_y * np.rint(dy / (2 * arena.half_y))
    return dx, dy


@compiled
def in_map(pose: Floats, ahead: float, left: float) -> tuple[float, float]:
    """Turn a direction or offset from the body's frame into the map's."""
    return ahead * pose[COS] - left * pose[SIN], ahead * pose[SIN] + left * pose[COS]


@compiled
def is_clear(arena: Arena, x: float, y: float, radius: float, height: float) -> bool:
    """Return whether an upright cylinder on the ground touches no wall or obstacle."""
    if not arena.wraps and (abs(x) + radius > arena.half_x or abs(y) + radius > arena.half_y):
        return False
    for box in arena.boxes:
        dx, dy = shortest(arena, x - box[X], y - box[Y])
        gap_x, gap_y = max(abs(dx) - box[HALF_X], 0.0), max(abs(dy) - box[HALF_Y], 0.0)
        if box[BOTTOM] < height and gap_x**2 + gap_y**2 < radius**2:
            return False
    return True


@compiled
def ray_to_box(box: Floats, to_x: float, to_y: float, dx: float, dy: float) -> float:
    """Return how many times (dx, dy) a ray goes to meet a box that is at this offset, or Inf."""
    half_x, half_y = math.copysign(box[HALF_X], dx), math.copysign(box[HALF_Y], dy)
    enter = max((to_x - half_x) / dx, (to_y - half_y) / dy, 0.0)
    leave = min((to_x + half_x) / dx, (to_y + half_y) / dy)
    return enter if enter <= leave else math.inf


@compiled
def ray_to_boxes(arena: Arena, x: float, y: float, z: float, dx: float, dy: float) -> float:
    """Return how many times (dx, dy) a level ray goes before it meets an obstacle, or Inf."""
    nearest = math.inf
    for box in arena.boxes:
        if box[BOTTOM] <= z <= box[TOP]:
            to_x, to_y = shortest(arena, box[X] - x, box[Y] - y)
            nearest = min(nearest, ray_to_box(box, to_x, to_y, dx, dy))
    return nearest
