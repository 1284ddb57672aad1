"""This module finds the wheels that drive a body: a left and a right, and any that copy them."""

import math
from functools import lru_cache
from typing import NamedTuple

import numpy as np

from animarium.core.errors import InputError, unknown
from animarium.robot.description import Joint, Mimic, Robot
from animarium.robot.drive import Drive

HOW_TO_NAME = "Name them with body: {file: PATH, wheels: [LEFT_JOINT, RIGHT_JOINT]}"
CLEARANCE = 0.25
"""A wheel more than this share of its radius above the body's lowest point is off the ground."""
LIKENESS = 0.8
"""A wheel with less than this share of the largest one's radius is a caster."""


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
    if joint.type == "fixed":
        raise ValueError("it is a fixed joint; make it continuous")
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
    for link in robot.links_beyond(joint.child):
        if math.dist(robot.transforms_link_to_root[link][(0, 2), 3], (x, z)) > radius:
            raise ValueError(f"it carries {link} beyond its rim, as a crank does")
    return _Wheel(joint, x, y, radius * round(leftward))


def _is_steered(robot: Robot, joint: Joint) -> bool:
    """Return whether a joint hangs below a continuous joint, as a swivel caster's wheel does."""
    above = next((each for each in robot.joints if each.child == joint.parent), None)
    return above is not None and (above.type == "continuous" or _is_steered(robot, above))


def _looks_like_a_wheel(robot: Robot, joint: Joint) -> bool:
    """Return whether a link is a disc that stands across the body, whatever its joint."""
    to_root, solids = robot.transforms_link_to_root[joint.child], robot.solids[joint.child]
    across = (
        abs((to_root @ s.transform_solid_to_link)[1, 2]) for s in solids if s.shape == "cylinder"
    )
    return max(across, default=0) > 0.99


@lru_cache(maxsize=64)
def _driving(robot: Robot) -> list[_Wheel]:
    """Return the wheels that drive. The first two are a left and a right on one axle."""
    joints, wheels, reasons = {j.name: j for j in robot.joints}, dict[str, _Wheel](), {}
    for name, joint in joints.items():
        named = name in (robot.named_wheels or ())
        likely = (
            _looks_like_a_wheel(robot, joint)
            if joint.type == "fixed"
            else not _is_steered(robot, joint)
        )
        try:
            wheels |= {name: _as_wheel(robot, joint)} if named or likely else {}
        except ValueError as reason:
            reasons[name] = f". {name} is none: {reason}"
    for name in robot.named_wheels or ():
        if name not in wheels:
            why = reasons.get(name, "").removeprefix(". ") or unknown("joint", name, joints)
            raise InputError(f"wheels: {why}")
    # Those on the centre line can only be casters.
    sided = [w for w in wheels.values() if len(wheels) == 2 or abs(w.left) > 1e-3]
    leaders = [wheels[name] for name in robot.named_wheels or ()]
    size = max((abs(wheel.radius) for wheel in leaders or sided), default=0)
    alike = [w for w in sided if LIKENESS * size <= abs(w.radius) <= size / LIKENESS]
    if not leaders:
        if len(alike) < 2:
            telling = sorted(reasons, key=lambda name: not _looks_like_a_wheel(robot, joints[name]))
            why = "".join(reasons[name] for name in telling[:4])
            raise InputError(f"found {len(alike)} wheel(s), and it needs two{why}")
        first, second, *_ = sorted(alike, key=lambda wheel: -wheel.ahead)
        leaders = sorted((first, second), key=lambda wheel: -wheel.left)
    left, right = leaders
    if (track := left.left - right.left) <= 0 or abs(left.ahead - right.ahead) > 0.05 * track:
        pair, advice = f"{left.joint.name} and {right.joint.name}", f". {HOW_TO_NAME}"
        raise InputError(
            f"{pair} are not the left and right of one axle{'' if robot.named_wheels else advice}"
        )
    return leaders + [wheel for wheel in alike if wheel not in leaders]


def _middle(wheels: list[_Wheel]) -> complex:
    return sum(complex(wheel.ahead, wheel.left) for wheel in wheels) / len(wheels)


def _skidding_track(wheels: list[_Wheel]) -> float:
    """Return the track at which two wheels would turn a body as slowly as all of these do.

    Each wheel bears the same load and rubs against its slip, and their moments balance.
    """
    from scipy.optimize import brentq  # slow to import

    offsets = np.array([complex(wheel.ahead, wheel.left) - _middle(wheels) for wheel in wheels])
    ahead, aside = offsets.real, np.abs(offsets.imag)

    def moment(track: float) -> float:
        slip = track / 2 - aside
        return float(np.sum((aside * slip - ahead**2) / (np.hypot(slip, ahead) + 1e-12)))

    return float(brentq(moment, 0, 4 * np.max(np.abs(offsets)) ** 2 / aside.mean()))


@lru_cache(maxsize=64)
def find_wheels(robot: Robot) -> tuple[tuple[str, str], Drive]:
    """Return the names of the left and right wheel joints, and the drive's geometry."""
    left, right, *others = wheels = _driving(robot)
    track = _skidding_track(wheels) if others else left.left - right.left
    limit = min(left.joint.max_velocity, right.joint.max_velocity)
    return (left.joint.name, right.joint.name), Drive(left.radius, right.radius, track, limit)


@lru_cache(maxsize=64)
def copying_wheels(robot: Robot) -> dict[str, Mimic]:
    """Return the further wheels of a skid-steered body, each with the one on its side."""
    if not has_wheels(robot):
        return {}
    left, right, *others = _driving(robot)
    sides = ((w, left if w.left > (left.left + right.left) / 2 else right) for w in others)
    return {w.joint.name: Mimic(leader.joint.name, leader.radius / w.radius) for w, leader in sides}


@lru_cache(maxsize=64)
def has_wheels(robot: Robot) -> bool:
    """Return whether a body drives on wheels."""
    try:
        return bool(find_wheels(robot))
    except InputError:
        return False


@lru_cache(maxsize=64)
def find_axle(robot: Robot) -> tuple[complex, float]:
    """Return the wheels' middle (ahead + 1j * left of the root) and the body's radius about it."""
    middle = _middle(_driving(robot))
    surface = np.concatenate(robot.surfaces(robot.transforms_link_to_root))
    return middle, float(np.abs(surface[:, :2] @ (1, 1j) - middle).max())
