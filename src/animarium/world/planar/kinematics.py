"""These functions move wheeled discs, whose wheels never slip and whose contacts only block."""

import math

import numpy as np

from animarium.core.compiled import compiled
from animarium.world.geometry import (
    BOTTOM,
    COS,
    HALF_X,
    HALF_Y,
    SIN,
    YAW,
    Arena,
    Floats,
    X,
    Y,
    shortest,
)

NOTHING, WALL = -2, -1
"""A disc touches one of these, a box by its index, or a body, as `FIRST_BODY` less its place."""
FIRST_BODY = -3


@compiled
def _roll(pose: Floats, forward: float, turn: float, seconds: float) -> None:
    """Move a pose along the exact arc of these speeds."""
    angle = turn * seconds
    yaw = pose[YAW] + angle
    yaw -= math.tau * np.rint(yaw * (1 / math.tau))
    cos, sin = math.cos(yaw), math.sin(yaw)
    if abs(angle) > 1e-6:
        pose[X] += forward / turn * (sin - pose[SIN])
        pose[Y] -= forward / turn * (cos - pose[COS])
    else:
        pose[X] += forward * seconds * cos
        pose[Y] += forward * seconds * sin
    pose[YAW], pose[COS], pose[SIN] = yaw, cos, sin


@compiled
def keep_clear(arena: Arena, pose: Floats, radius: float, height: float) -> int:
    """Push a disc out of obstacles and walls, and say what it touched."""
    touched = NOTHING
    for index, box in enumerate(arena.boxes):
        dx, dy = shortest(arena, pose[X] - box[X], pose[Y] - box[Y])
        out_x, out_y = abs(dx) - box[HALF_X], abs(dy) - box[HALF_Y]
        if box[BOTTOM] >= height or out_x >= radius or out_y >= radius:
            continue
        if out_x > 0 and out_y > 0:
            scale = radius / math.sqrt(out_x**2 + out_y**2) - 1
            if scale <= 0:
                continue
            push_x, push_y = out_x * scale, out_y * scale
        else:
            push_x, push_y = (radius - out_x, 0.0) if out_x > out_y else (0.0, radius - out_y)
        pose[X] += math.copysign(push_x, dx)
        pose[Y] += math.copysign(push_y, dy)
        touched = index
    limit_x, limit_y = arena.half_x - radius, arena.half_y - radius
    if arena.wraps:
        pose[X], pose[Y] = shortest(arena, pose[X], pose[Y])
    elif abs(pose[X]) > limit_x or abs(pose[Y]) > limit_y:
        pose[X] = min(max(pose[X], -limit_x), limit_x)
        pose[Y] = min(max(pose[Y], -limit_y), limit_y)
        touched = WALL
    return touched


@compiled
def move(
    arena: Arena,
    pose: Floats,
    radius: float,
    height: float,
    forward: float,
    turn: float,
    seconds: float,
) -> int:
    """Move one disc by one physics step, in pieces too short to jump a thin obstacle."""
    travel, longest = abs(forward) * seconds, 0.9 * radius
    pieces = 1 if travel <= longest else math.ceil(min(travel / longest, 1000.0))
    touched = NOTHING
    for _ in range(pieces):
        _roll(pose, forward, turn, seconds / pieces)
        touched = max(touched, keep_clear(arena, pose, radius, height))
    return touched


@compiled
def separate(arena: Arena, poses: Floats, sizes: Floats, first: int, second: int) -> bool:
    """Push two discs apart equally, and say whether they overlapped."""
    a, b = poses[first], poses[second]
    dx, dy = shortest(arena, b[X] - a[X], b[Y] - a[Y])
    distance = math.sqrt(dx**2 + dy**2)
    overlap = sizes[first, 0] + sizes[second, 0] - distance
    if overlap <= 0:
        return False
    dx, dy = (dx / distance, dy / distance) if distance > 0 else (1.0, 0.0)
    for index, share in ((first, -overlap / 2), (second, overlap / 2)):
        poses[index, X] += share * dx
        poses[index, Y] += share * dy
        keep_clear(arena, poses[index], sizes[index, 0], sizes[index, 1])
    return True
