"""This module rewrites a URDF so that PyBullet reads it as ROS means it."""

import math
from collections.abc import Mapping
from copy import deepcopy
from dataclasses import astuple
from pathlib import Path
from xml.etree import ElementTree
from xml.etree.ElementTree import Element

from animarium.core.errors import InputError
from animarium.robot.description import Robot
from animarium.robot.wheels import find_wheels

TRACE_MASS = 1e-6
"""A massless link that moves gets this many kilograms, or PyBullet would fix it in place."""
LEAST_GYRATION = 5e-4
"""An inertia below that of its mass at this radius (m) was left out, and is made up."""
TREAD = 0.002
"""A tread is cut to this many metres, or it would roll on its edges and change the track."""
FLANK = 0.9
"""A wheel keeps its full width up to this share of its radius."""
DRAWN_MESHES = (".stl", ".obj", ".dae")


def prepared(robot: Robot, visible: bool, meshes: bool) -> bytes:
    """Return the URDF for PyBullet. Only with `meshes` does it refer to other files."""
    document = ElementTree.fromstring(robot.urdf.lstrip())
    links, joints = (
        {element.get("name", ""): element for element in document.findall(tag)}
        for tag in ("link", "joint")
    )
    for link in links.values():
        _dress(link, visible, meshes)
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
            limit.attrib.update(
                {k: "0" for k in ("effort", "velocity") if "-" in limit.get(k, "")[:1]}
            )
    _weigh(robot, links)
    _fit_wheels(robot, links)
    ElementTree.indent(document)  # PyBullet cannot read very long lines
    return bytes(ElementTree.tostring(document))


def _dress(link: Element, visible: bool, meshes: bool) -> None:
    """PyBullet draws the collision shapes of a link that is left with no visual."""
    for visual in link.findall("visual"):
        mesh = visual.find("geometry/mesh")
        if visible and mesh is not None:
            path = Path(mesh.get("filename", "").removeprefix("file://"))
            mesh.set("filename", str(path))
            if not (meshes and path.suffix.lower() in DRAWN_MESHES and path.is_file()):
                link.remove(visual)
        elif not visible:
            link.remove(visual)


def _weigh(robot: Robot, links: Mapping[str, Element]) -> None:
    """PyBullet gives 1 kg to a link that states no mass, and cannot turn one with no inertia."""
    moving = {joint.child for joint in robot.moving_joints}
    moving |= set() if robot.anchored else {robot.root}
    for name, link in links.items():
        mass, centre, moments = astuple(robot.inertias[name])
        if not (mass and moments.diagonal().min() > mass * LEAST_GYRATION**2):
            for inertial in link.findall("inertial"):
                link.remove(inertial)
            mass = mass or TRACE_MASS * (name in moving)
            radius = max((solid.half_extents.max() for solid in robot.solids[name]), default=0.01)
            ball = {f"i{axes}": str(0.4 * mass * radius**2) for axes in ("xx", "yy", "zz")}
            inertial = ElementTree.SubElement(link, "inertial")
            ElementTree.SubElement(inertial, "origin", xyz=" ".join(map(str, centre)))
            ElementTree.SubElement(inertial, "mass", value=str(mass))
            ElementTree.SubElement(inertial, "inertia", ball, ixy="0", ixz="0", iyz="0")


def _fit_wheels(robot: Robot, links: Mapping[str, Element]) -> None:
    """Two wheels grip, and all else slides as a caster does, unless a <contact> says otherwise."""
    try:
        names, _ = find_wheels(robot)
    except InputError:
        return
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
