"""This module reads a URDF's joints: their limits, friction, couplings and starting positions."""

import math
from collections.abc import Mapping
from dataclasses import replace
from xml.etree import ElementTree

import numpy as np

from animarium.core.errors import unknown
from animarium.robot.description import Joint, Mimic, SoftLimits
from animarium.robot.urdf_values import read_number, read_numbers, read_origin

JOINT_TYPES = ("fixed", "revolute", "continuous", "prismatic")


def read_joint(element: ElementTree.Element, links: Mapping[str, object]) -> Joint:
    name, kind = element.get("name", ""), element.get("type", "")
    if kind not in JOINT_TYPES:
        raise ValueError(f"joint {name}: {unknown('type', kind, JOINT_TYPES)}")
    parent, child = (
        "" if (end := element.find(tag)) is None else end.get("link", "")
        for tag in ("parent", "child")
    )
    for link in (parent, child):
        if link not in links:
            raise ValueError(f"joint {name}: {unknown('link', link, links)}")
    axis = read_numbers(element.find("axis"), "xyz", "1 0 0")
    if kind != "fixed" and not axis.any():
        raise ValueError(f"joint {name}: its axis is zero")
    limit, dynamics, mimic = map(element.find, ("limit", "dynamics", "mimic"))
    # Exporters write 0 or -1 for a limit that was not given, and 1e16 for an endless range.
    effort, velocity = (
        max(read_number(limit, key), 0) or math.inf for key in ("effort", "velocity")
    )
    lower, upper = read_number(limit, "lower"), read_number(limit, "upper")
    stated = limit is not None and not limit.attrib.keys().isdisjoint(("lower", "upper"))
    if kind == "continuous" or not (stated and 0 <= upper - lower < 1e6):
        lower, upper = -math.inf, math.inf
    damping, friction = (max(read_number(dynamics, key), 0) for key in ("damping", "friction"))
    joint = Joint(
        *(name, kind, parent, child, read_origin(element), axis / (np.linalg.norm(axis) or 1)),
        *(effort, velocity, lower, upper, damping),
        start=0.0,
        friction=friction,
        soft=_read_soft_limits(element.find("safety_controller"), lower, upper),
    )
    if mimic is not None and kind != "fixed":
        ratio, offset = read_number(mimic, "multiplier", 1), read_number(mimic, "offset")
        joint = replace(joint, mimic=Mimic(mimic.get("joint", ""), ratio, offset))
    return replace(joint, start=min(max(0.0, joint.span[0]), joint.span[1]))


def _read_soft_limits(
    element: ElementTree.Element | None, lower: float, upper: float
) -> SoftLimits | None:
    keys = "soft_lower_limit", "soft_upper_limit", "k_position", "k_velocity"
    soft = SoftLimits(*(read_number(element, key) for key in keys))
    within = math.isfinite(upper) and max(soft.lower, lower) < min(soft.upper, upper)
    return soft if within and soft.k_position > 0 else None


def _followed(joint: Joint, moving: Mapping[str, Joint], fixed: set[str]) -> Joint:
    """Return a joint that mimics the first of its chain of leaders, and starts where that says."""
    if not (mimic := joint.mimic):
        return joint
    for _ in moving:
        if mimic.leader in fixed:
            return replace(
                joint, mimic=None, lower=mimic.offset, upper=mimic.offset, start=mimic.offset
            )
        if (leader := moving.get(mimic.leader)) is None:
            raise ValueError(
                f"joint {joint.name} mimics an {unknown('joint', mimic.leader, moving)}"
            )
        if not (above := leader.mimic):
            return replace(joint, mimic=mimic, start=mimic.multiplier * leader.start + mimic.offset)
        offset = mimic.multiplier * above.offset + mimic.offset
        mimic = Mimic(above.leader, mimic.multiplier * above.multiplier, offset)
    raise ValueError(f"joint {joint.name} mimics itself, by way of others")


def started(joints: list[Joint], document: ElementTree.Element) -> list[Joint]:
    moving = {joint.name: joint for joint in joints if joint.type != "fixed"}
    for start in document.findall("animarium/start"):
        name, position = start.get("joint", ""), read_number(start, "position")
        if name not in moving:
            raise ValueError(f"start: {unknown('moving joint', name, moving)}")
        if not moving[name].lower <= position <= moving[name].upper:
            limits = f"{moving[name].lower:g} to {moving[name].upper:g}"
            raise ValueError(f"start: found {position:g}, beyond the limits of {name}, {limits}")
        if leader := moving[name].mimic:
            raise ValueError(f"start: {name} mimics {leader.leader}, so give that a position")
        moving[name] = replace(moving[name], start=position)
    fixed = {joint.name for joint in joints} - moving.keys()
    return [_followed(moving.get(joint.name, joint), moving, fixed) for joint in joints]
