"""This module finds the two wheels that drive a body."""

import math
from functools import lru_cache
from typing import NamedTuple

import numpy as np

from animarium.core.errors import InputError, unknown
from animarium.robot.description import Joint, Robot
from animarium.robot.drive import Drive

HOW_TO_NAME = "Name them with body: {file: PATH, wheels: [LEFT_JOINT, RIGHT_JOINT]}"
CLEARANCE = 0.25
"""A wheel more than this share of its radius above the body's lowest point is off the ground."""


class _Wheel(NamedTuple):
    joint: Joint
    ahead: float
    left: float
    radius: float
    """The radius is negative if the joint's axis points to the right."""


def _as_wheel(robot: Robot, joint: Joint) -> _Wheel:
    """Return the wheel that a joint turns, or raise ValueError saying why it is not a wheel."""
    to_root = robot.transforms_link_to_root[joint.child]
    leftward = float(to_root[1, :3] @ joint.axis)
    rims = [solid for solid in robot.solids[joint.child] if solid.shape != "box"]
    if joint.type == "prismatic" or math.isfinite(joint.upper):
        raise ValueError("it cannot turn freely; make it continuous")
    if abs(leftward) < 0.99:
        raise ValueError("its axis is not across the body, whose x must point forward")
    if not rims:
        raise ValueError("its link has no round collision shape to roll on")
    rim = max(rims, key=lambda solid: solid.half_extents[0])
    x, y, z = (to_root @ rim.transform_solid_to_link)[:3, 3].tolist()
    radius = float(rim.half_extents[0])
    if (gap := z - radius - robot.bottom) > CLEARANCE * radius:
        raise ValueError(f"it is {gap:.3f} m above the body's lowest point, so off the ground")
    return _Wheel(joint, x, y, radius * round(leftward))


def _is_steered(robot: Robot, joint: Joint) -> bool:
    """Return whether a joint hangs below a continuous joint, as a swivel caster's wheel does."""
    above = next((each for each in robot.joints if each.child == joint.parent), None)
    return above is not None and (above.type == "continuous" or _is_steered(robot, above))


def _candidates(robot: Robot) -> list[_Wheel]:
    joints = {joint.name: joint for joint in robot.moving_joints}
    wheels, reasons = [], []
    for name in robot.named_wheels or [n for n, j in joints.items() if not _is_steered(robot, j)]:
        if name not in joints:
            raise InputError(f"wheels: {unknown('moving joint', name, joints)}")
        try:
            wheels.append(_as_wheel(robot, joints[name]))
        except ValueError as reason:
            reasons.append(f". {name} is none: {reason}")
    if len(wheels) > 2:  # those on the centre line can only be casters
        wheels = [wheel for wheel in wheels if abs(wheel.left) > 1e-3]
    if len(wheels) > 2:
        names = ", ".join(wheel.joint.name for wheel in wheels)
        raise InputError(f"found {len(wheels)} wheels ({names}), and two drive. {HOW_TO_NAME}")
    if len(wheels) < 2:
        raise InputError(f"found {len(wheels)} wheel(s), and it needs two{''.join(reasons[:4])}")
    return wheels if robot.named_wheels else sorted(wheels, key=lambda wheel: -wheel.left)


@lru_cache(maxsize=64)
def find_wheels(robot: Robot) -> tuple[tuple[str, str], Drive]:
    """Return the names of the left and right wheel joints, and the drive's geometry."""
    left, right = _candidates(robot)
    names, track = (left.joint.name, right.joint.name), left.left - right.left
    if track <= 0 or abs(left.ahead - right.ahead) > 0.05 * track:
        raise InputError(f"{names[0]} and {names[1]} are not the left and right of one axle")
    limit = min(left.joint.max_velocity, right.joint.max_velocity)
    return names, Drive(left.radius, right.radius, track, limit)


@lru_cache(maxsize=64)
def has_wheels(robot: Robot) -> bool:
    """Return whether a body drives on two wheels."""
    try:
        return bool(find_wheels(robot))
    except InputError:
        return False


@lru_cache(maxsize=64)
def find_axle(robot: Robot) -> tuple[complex, float]:
    """Return the axle's middle (ahead + 1j * left of the root) and the body's radius about it."""
    left, right = _candidates(robot)
    middle = complex(left.ahead + right.ahead, left.left + right.left) / 2
    surface = np.concatenate(robot.surfaces(robot.transforms_link_to_root))
    return middle, float(np.abs(surface[:, :2] @ (1, 1j) - middle).max())
