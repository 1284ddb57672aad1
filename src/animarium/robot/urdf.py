"""This module parses and checks a plain URDF."""

import math
from collections.abc import Iterator
from functools import lru_cache
from xml.etree import ElementTree

import numpy as np

from animarium.core.errors import InputError, unknown
from animarium.robot.description import WORLD, Inertia, Joint, Robot, Solid
from animarium.robot.urdf_joints import read_joint, started
from animarium.robot.urdf_values import read_numbers, read_origin

SHAPES = ("box", "cylinder", "sphere", "capsule")
LOOP_SLACK = 0.001
EXTRAS = ("anchored", "free", "loop", "start", "wheels")
"""A URDF's <animarium> element may hold these tags. ROS tools ignore that element."""


@lru_cache(maxsize=64)
def parse_urdf(text: str, source: str) -> Robot:
    """Read a URDF that collides as boxes, cylinders and spheres."""
    try:
        return read_robot(ElementTree.fromstring(text.lstrip()), text)
    except (ElementTree.ParseError, ValueError) as error:
        raise InputError(f"{source}: {error}") from None


def read_robot(document: ElementTree.Element, text: str) -> Robot:
    """Return the robot of a URDF that has been parsed from a text, or raise ValueError."""
    if document.tag != "robot":
        raise ValueError(f"found <{document.tag}>; a URDF starts with <robot>")
    if document.find("link/collision/geometry/mesh") is not None:
        raise ValueError("a collision <mesh> is read only from a body that is a file on disk")
    links = _by_name(document, "link")
    solids = {name: tuple(read_solids(link, "collision")) for name, link in links.items()}
    inertias = {name: _read_inertia(link) for name, link in links.items()}
    joints = [read_joint(joint, links) for joint in _by_name(document, "joint").values()]
    if not any(solids.values()):
        raise ValueError(
            "no link has a <collision> shape. To collide by what it looks like, use "
            "body: {file: PATH, collide: visuals}"
        )
    extras = document.findall("animarium/*")
    for extra in extras:
        if extra.tag not in EXTRAS:
            raise ValueError(f"<animarium>: {unknown('element', extra.tag, EXTRAS)}")
    root, ordered = _order(set(links), started(joints, document))
    bases = [root == WORLD, *(e.tag == "anchored" for e in extras if e.tag in ("anchored", "free"))]
    loops = [(e.get("link", ""), e.get("to", "")) for e in extras if e.tag == "loop"]
    wheels = [None, *((e.get("left", ""), e.get("right", "")) for e in extras if e.tag == "wheels")]
    robot = Robot(text, root, solids, inertias, ordered, bases[-1], tuple(loops), wheels[-1])
    _check_loops(robot)
    return robot


def _check_loops(robot: Robot) -> None:
    for ends in robot.loops:
        for link in ends:
            if link not in robot.solids:
                raise ValueError(f"<loop>: {unknown('link', link, robot.solids)}")
        gap = math.dist(*(robot.transforms_link_to_root[link][:3, 3] for link in ends))
        if gap > LOOP_SLACK:
            raise ValueError(
                f"<loop>: {ends[0]} and {ends[1]} are born {gap:.3f} m apart; give <start> "
                "positions that bring their origins together"
            )


def _by_name(document: ElementTree.Element, tag: str) -> dict[str, ElementTree.Element]:
    elements: dict[str, ElementTree.Element] = {}
    for element in document.findall(tag):
        name = element.get("name")
        if not name or name in elements:
            raise ValueError(f"every <{tag}> needs a name of its own; found {name!r}")
        elements[name] = element
    return elements


def _read_inertia(link: ElementTree.Element) -> Inertia:
    """Read a link's inertia and check it, since PyBullet would accept anything."""
    mass = float(read_numbers(link.find("inertial/mass"), "value", "0")[0])
    inertia = link.find("inertial/inertia")
    keys = [[f"i{min(row, column)}{max(row, column)}" for column in "xyz"] for row in "xyz"]
    moments = np.array([[read_numbers(inertia, key, "0")[0] for key in row] for row in keys])
    if min(mass, *moments.diagonal()) < 0:
        raise ValueError(f"link {link.get('name')}: its mass and inertia cannot be negative")
    frame = np.eye(4) if (inertial := link.find("inertial")) is None else read_origin(inertial)
    return Inertia(mass, frame[:3, 3], frame[:3, :3] @ moments @ frame[:3, :3].T)


def read_solids(link: ElementTree.Element, tag: str) -> Iterator[Solid]:
    for collision in link.findall(tag):
        shape = collision.find("geometry/*")
        if shape is None or shape.tag not in SHAPES:
            raise ValueError(f"link {link.get('name')}: accepted shapes: {', '.join(SHAPES)}")
        if shape.tag == "box":
            half_extents = read_numbers(shape, "size", "0 0 0") / 2
        else:
            half_extents = read_numbers(shape, "radius", "0").repeat(3)
            if shape.tag != "sphere":
                half_extents[2] = read_numbers(shape, "length", "0")[0] / 2
        if not (np.isfinite(half_extents).all() and half_extents.min() > 0):
            raise ValueError(f"link {link.get('name')}: its {shape.tag} needs a size above 0")
        origin, capsule = read_origin(collision), shape.tag == "capsule"
        yield Solid("cylinder" if capsule else shape.tag, half_extents, origin)
        for sign in (-1, 1) * capsule:
            end = origin.copy()
            end[:3, 3] += sign * half_extents[2] * origin[:3, 2]
            yield Solid("sphere", half_extents[:1].repeat(3), end)


def _order(links: set[str], joints: list[Joint]) -> tuple[str, tuple[Joint, ...]]:
    roots = sorted(links - {joint.child for joint in joints})
    if len(roots) != 1 or len(joints) != len(links) - 1:
        raise ValueError(f"the links must form one tree; its roots are: {', '.join(roots)}")
    ordered = [joint for joint in joints if joint.parent == roots[0]]
    for above in ordered:
        ordered += [joint for joint in joints if joint.parent == above.child]
    if len(ordered) != len(joints):
        raise ValueError("the joints form a loop")
    return roots[0], tuple(ordered)
