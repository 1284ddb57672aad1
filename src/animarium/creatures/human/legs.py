"""These kernels give the humanoid's legs the angles that put his pelvis and feet in a pose."""

import math
from typing import NamedTuple

from animarium.core.compiled import compiled
from animarium.core.compiled.vectors import AXES, Floats, Vector, add, by_euler, dot
from animarium.creatures.human.curves import COLUMNS, FEET, PITCH, ROLL, YAW, Curves, X, Y, Z

MAX_EXTENSION = 0.992
"""A leg extends to this share of its length. A straighter knee would snap as the reach changes."""


class Legs(NamedTuple):
    """These are in metres. The toe and heel are measured forward from the ankle."""

    half_hips: float
    thigh: float
    shank: float
    toe: float
    heel: float
    ankle_height: float


@compiled
def ankle(legs: Legs, pose: Curves, foot: int) -> Vector:
    """Return the ankle's position, given that the foot rolls on its toe or heel edge."""
    pitch, yaw = pose[foot + PITCH], pose[foot + YAW]
    edge, sin, cos = legs.toe if pitch > 0 else legs.heel, math.sin(pitch), math.cos(pitch)
    ahead, up = edge * (1 - cos) + legs.ankle_height * sin, edge * sin + legs.ankle_height * cos
    x, y = pose[foot + X] + ahead * math.cos(yaw), pose[foot + Y] + ahead * math.sin(yaw)
    return x, y, pose[foot + Z] + up


@compiled
def highest_pelvis(legs: Legs, pose: Curves) -> float:
    """Return the height of the pelvis at which a leg would be at full stretch."""
    lowest, length, yaw = math.inf, legs.thigh + legs.shank, pose[YAW]
    for index, foot in enumerate(FEET):
        side, (x, y, z) = legs.half_hips * (1 - 2 * index), ankle(legs, pose, foot)
        spread = math.hypot(pose[X] - side * math.sin(yaw) - x, pose[Y] + side * math.cos(yaw) - y)
        drop = math.sqrt(max((MAX_EXTENSION * length) ** 2 - spread**2, (length / 2) ** 2))
        lowest = min(lowest, z + drop - side * math.sin(pose[ROLL]))
    return lowest


@compiled
def _axes(roll: float, pitch: float, yaw: float) -> tuple[Vector, Vector, Vector]:
    x, y, z = AXES
    return (
        by_euler(roll, pitch, yaw, x),
        by_euler(roll, pitch, yaw, y),
        by_euler(roll, pitch, yaw, z),
    )


@compiled
def _along(axes: tuple[Vector, Vector, Vector], a: Vector) -> Vector:
    """Return a vector's components along three axes."""
    return dot(axes[0], a), dot(axes[1], a), dot(axes[2], a)


@compiled
def fill_angles(legs: Legs, limits: Floats, pose: Curves, angles: Floats) -> None:
    """Fill in six angles for each leg, from the hip down, and then those of the upper body."""
    pelvis, length = _axes(pose[ROLL], pose[PITCH], pose[YAW]), legs.thigh + legs.shank
    for index, foot in enumerate(FEET):
        sole = _axes(0.0, pose[foot + PITCH], pose[foot + YAW])
        hip = add((pose[X], pose[Y], pose[Z]), pelvis[1], legs.half_hips * (1 - 2 * index))
        x, y, z = _along(sole, add(hip, ankle(legs, pose, foot), -1.0))
        reach = min(max(math.sqrt(x * x + y * y + z * z), 0.2 * length), 0.9995 * length)
        knee = math.acos((reach**2 - legs.thigh**2 - legs.shank**2) / (2 * legs.thigh * legs.shank))
        roll = math.atan2(y, max(z, 0.2 * reach))
        pitch = -math.atan2(x, y * math.sin(roll) + z * math.cos(roll))
        pitch -= math.atan2(legs.thigh * math.sin(knee), legs.shank + legs.thigh * math.cos(knee))
        # These are the pelvis's axes in the thigh's frame.
        ahead = by_euler(roll, pitch + knee, 0.0, _along(sole, pelvis[0]))
        left = by_euler(roll, pitch + knee, 0.0, _along(sole, pelvis[1]))
        up = by_euler(roll, pitch + knee, 0.0, _along(sole, pelvis[2]))
        yaw, sway = math.atan2(-ahead[1], left[1]), math.asin(min(max(up[1], -1.0), 1.0))
        for joint, angle in enumerate((yaw, sway, math.atan2(-up[0], up[2]), knee, pitch, roll)):
            angles[6 * index + joint] = angle
    for joint in range(len(angles)):
        angle = angles[joint] if joint < 12 else pose[COLUMNS - len(angles) + joint]
        angles[joint] = min(max(angle, limits[0, joint]), limits[1, joint])
