"""This module rewrites a URDF so that PyBullet reads it as ROS means it."""

import math
from collections import defaultdict
from collections.abc import Mapping
from copy import deepcopy
from dataclasses import astuple
from itertools import combinations_with_replacement
from xml.etree import ElementTree
from xml.etree.ElementTree import Element

import numpy as np

from animarium.core import limits
from animarium.core.errors import InputError
from animarium.robot.description import Robot
from animarium.robot.wheels import copying_wheels, find_wheels, has_wheels

TRACE_MASS = 1e-6
"""A massless link that moves gets this many kilograms, or PyBullet would fix it in place."""
LEAST_GYRATION = 5e-4
"""An inertia below that of its mass at this radius (m) was left out, and is made up."""
TREAD = 0.002
"""A tread is cut to this many metres, or it would roll on its edges and change the track."""
FLANK = 0.9
"""A wheel keeps its full width up to this share of its radius."""
DAMPED_STEPS = 1.4
"""PyBullet damps by the last step's speed, which blows up unless a link takes about this many
steps to stop. A lighter link gets more inertia, which leaves its steady speeds as they are."""
SKID_INERTIA = 2.0
"""The wheels of a skid-steered body get this many times the inertia that its mass has at their
rims. With less, PyBullet's sliding friction depends on the heading, and it turns by fits."""
TURNING = ("revolute", "continuous")


def prepared(robot: Robot, rate: int, visible: bool) -> bytes:
    """Return the URDF for PyBullet. It refers to no other file."""
    document = ElementTree.fromstring(robot.urdf.lstrip())
    links, joints = (
        {element.get("name", ""): element for element in document.findall(tag)}
        for tag in ("link", "joint")
    )
    for link in links.values():
        _dress(link, visible)
    needed = {robot.root}
    for joint in reversed(robot.joints):  # a link that is only a frame would cost time
        matters = any(c.tag in ("inertial", "collision", "visual") for c in links[joint.child])
        if matters or joint.child in needed or joint.type != "fixed":
            needed.add(joint.parent)
        else:
            document.remove(links.pop(joint.child))
            document.remove(joints[joint.name])
    for joint in robot.moving_joints:  # PyBullet takes an axis to be of unit length
        for axis in joints[joint.name].findall("axis"):
            axis.set("xyz", " ".join(map(repr, joint.axis.tolist())))
        for limit in joints[joint.name].findall("limit"):
            joints[joint.name].remove(limit)
        ends = (joint.lower, joint.upper) if math.isfinite(joint.upper) else (0, -1)  # none
        stated = {"lower": repr(ends[0]), "upper": repr(ends[1]), "effort": "0", "velocity": "0"}
        ElementTree.SubElement(joints[joint.name], "limit", stated)
        for dynamics in joints[joint.name].findall("dynamics"):
            dynamics.attrib = {"damping": repr(joint.damping)}
    if len(links) > limits.LINKS:
        raise InputError(
            f"it has {len(robot.moving_joints)} moving joints, and {len(links)} links that are "
            f"more than frames; PyBullet takes at most {limits.LINKS} of either"
        )
    _weigh(robot, links, rate)
    _fit_wheels(robot, links)
    ElementTree.indent(document)  # PyBullet cannot read very long lines
    return bytes(ElementTree.tostring(document))


def _dress(link: Element, visible: bool) -> None:
    """PyBullet draws the collision shapes of a link that is left with no visual."""
    for visual in link.findall("visual"):
        if not visible or visual.find("geometry/mesh") is not None:
            link.remove(visual)


def ballast(robot: Robot, rate: int) -> dict[str, float]:
    """Return the kilograms that each sliding link lacks for its damping to be stable."""
    lacking = (
        (joint.child, DAMPED_STEPS * joint.damping / rate - robot.mass_beyond(joint.child))
        for joint in robot.moving_joints
        if joint.type == "prismatic" and rate
    )
    return {link: mass for link, mass in lacking if mass > 0}


def _weigh(robot: Robot, links: Mapping[str, Element], rate: int) -> None:
    """PyBullet gives 1 kg to a link that states no mass, and cannot turn one with no inertia."""
    moving = {joint.child for joint in robot.moving_joints}
    moving |= set() if robot.anchored else {robot.root}
    extra, needed = ballast(robot, rate), defaultdict[str, float](float)
    carriers = {robot.root: robot.root}
    for joint in robot.joints:
        carriers[joint.child] = carriers[joint.parent] if joint.type == "fixed" else joint.child
        for end in (joint.parent, joint.child) if joint.type in TURNING and rate else ():
            needed[carriers[end]] += DAMPED_STEPS * joint.damping / rate
    if rate and (copies := copying_wheels(robot)):
        leaders, drive = find_wheels(robot)
        each = SKID_INERTIA * robot.mass * drive.left_radius**2 / (len(copies) + 2)
        needed |= {
            j.child: max(needed[j.child], each)
            for j in robot.joints
            if j.name in (*leaders, *copies)
        }
    for name, link in links.items():
        mass, centre, moments = astuple(robot.inertias[name])
        least, middle, most = np.linalg.eigvalsh(moments)
        sound = mass and least > mass * LEAST_GYRATION**2 and most <= least + middle
        if sound and least >= needed[name] and name not in extra:
            continue
        mass = (mass or TRACE_MASS * (name in moving)) + extra.get(name, 0)
        if not least > mass * LEAST_GYRATION**2:
            radius = max((solid.half_extents.max() for solid in robot.solids[name]), default=0.01)
            moments = np.eye(3) * (least := 0.4 * mass * radius**2)
            middle = most = least
        # PyBullet drops an inertia that no real body could have.
        moments += np.eye(3) * max(needed[name] - least, 1.001 * (most - middle) - least, 0)
        link[:] = [part for part in link if part.tag != "inertial"]
        inertial = ElementTree.SubElement(link, "inertial")
        ElementTree.SubElement(inertial, "origin", xyz=" ".join(map(str, centre)))
        ElementTree.SubElement(inertial, "mass", value=str(mass))
        pairs = combinations_with_replacement(enumerate("xyz"), 2)
        stated = {f"i{a}{b}": str(moments[row, column]) for (row, a), (column, b) in pairs}
        ElementTree.SubElement(inertial, "inertia", stated)


def _fit_wheels(robot: Robot, links: Mapping[str, Element]) -> None:
    """The wheels grip, and all else slides as a caster does, unless a <contact> says otherwise."""
    if not has_wheels(robot):
        return
    names = *find_wheels(robot)[0], *copying_wheels(robot)
    wheels = {joint.child for joint in robot.joints if joint.name in names}
    idle = {joint.child for joint in robot.moving_joints if math.isinf(joint.upper)} - wheels
    for name, link in links.items():
        for contact in link.findall("contact") if name in idle else ():
            link.remove(contact)  # its motor holds it, so it would be a brake
        if link.find("contact") is None and link.find("collision") is not None:
            contact = ElementTree.SubElement(link, "contact")
            ElementTree.SubElement(contact, "lateral_friction", value=str(int(name in wheels)))
        for collision in link.findall("collision") if name in wheels else ():
            tyre = collision.find("geometry/cylinder")
            if tyre is not None and float(tyre.attrib["length"]) > TREAD:
                tread = deepcopy(collision)
                tread.findall("geometry/cylinder")[0].set("length", str(TREAD))
                link.append(tread)
                tyre.set("radius", str(FLANK * float(tyre.attrib["radius"])))
