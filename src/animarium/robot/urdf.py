"""This module parses and checks a plain URDF."""

import math
from collections.abc import Iterator, Mapping
from dataclasses import replace
from functools import lru_cache
from xml.etree import ElementTree

import numpy as np
from numpy.typing import NDArray
from transforms3d.euler import euler2mat

from animarium.core.errors import InputError, unknown
from animarium.robot.description import Inertia, Joint, Robot, Solid, Transform

JOINT_TYPES = ("fixed", "revolute", "continuous", "prismatic")
LOOP_SLACK = 0.001
EXTRAS = ("anchored", "loop", "start", "wheels")
"""A URDF's <animarium> element may hold these tags. ROS tools ignore that element."""


@lru_cache(maxsize=64)
def parse_urdf(text: str, source: str) -> Robot:
    """Read a URDF that collides as boxes, cylinders and spheres."""
    try:
        document = ElementTree.fromstring(text.lstrip())
        if document.tag != "robot":
            raise ValueError(f"found <{document.tag}>; a URDF starts with <robot>")
        if document.find("link/collision/geometry/mesh") is not None:
            raise ValueError("a collision <mesh> is read only from a body that is a file on disk")
        links = _by_name(document, "link")
        solids = {name: tuple(read_solids(link, "collision")) for name, link in links.items()}
        inertias = {name: _read_inertia(link) for name, link in links.items()}
        joints = [_read_joint(joint, links) for joint in _by_name(document, "joint").values()]
        if not any(solids.values()):
            raise ValueError("no link has a <collision> shape")
        for extra in document.findall("animarium/*"):
            if extra.tag not in EXTRAS:
                raise ValueError(f"<animarium>: {unknown('element', extra.tag, EXTRAS)}")
        root, ordered = _order(set(links), _started(joints, document))
        anchored = document.find("animarium/anchored") is not None
        loops = [(e.get("link", ""), e.get("to", "")) for e in document.findall("animarium/loop")]
        named = [
            (e.get("left", ""), e.get("right", "")) for e in document.findall("animarium/wheels")
        ]
        wheels = named[-1] if named else None
        robot = Robot(text, root, solids, inertias, ordered, anchored, tuple(loops), wheels)
        _check_loops(robot)
    except (ElementTree.ParseError, ValueError) as error:
        raise InputError(f"{source}: {error}") from None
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


def read_numbers(
    element: ElementTree.Element | None, key: str, default: str
) -> NDArray[np.float64]:
    text = default if element is None else element.get(key, default)
    count = len(default.split())
    try:
        values = np.array(text.split(), float)
    except ValueError:
        values = np.array([])
    if len(values) != count or not np.isfinite(values).all():
        raise ValueError(f'found {key}="{text}"; expected {count} number(s)')
    return values


def read_origin(parent: ElementTree.Element) -> Transform:
    origin, transform = parent.find("origin"), np.eye(4)
    transform[:3, :3] = euler2mat(*read_numbers(origin, "rpy", "0 0 0"))
    transform[:3, 3] = read_numbers(origin, "xyz", "0 0 0")
    return transform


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
        if shape is None or shape.tag not in ("box", "cylinder", "sphere"):
            raise ValueError(f"link {link.get('name')}: accepted shapes: box, cylinder, sphere")
        if shape.tag == "box":
            half_extents = read_numbers(shape, "size", "0 0 0") / 2
        else:
            half_extents = read_numbers(shape, "radius", "0").repeat(3)
            if shape.tag == "cylinder":
                half_extents[2] = read_numbers(shape, "length", "0")[0] / 2
        if not (np.isfinite(half_extents).all() and half_extents.min() > 0):
            raise ValueError(f"link {link.get('name')}: its {shape.tag} needs a size above 0")
        yield Solid(shape.tag, half_extents, read_origin(collision))


def _read_joint(element: ElementTree.Element, links: Mapping[str, object]) -> Joint:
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
    # Exporters write 0 or -1 for a limit that was not given, and 1e16 for an endless range.
    effort, velocity = (
        max(float(read_numbers(element.find("limit"), key, "0")[0]), 0) or math.inf
        for key in ("effort", "velocity")
    )
    lower, upper = (
        float(read_numbers(element.find("limit"), k, "0")[0]) for k in ("lower", "upper")
    )
    if kind == "continuous" or not 0 < upper - lower < 1e6:
        lower, upper = -math.inf, math.inf
    damping = float(read_numbers(element.find("dynamics"), "damping", "0")[0])
    unit = axis / (np.linalg.norm(axis) or 1)
    return Joint(
        *(name, kind, parent, child, read_origin(element), unit),
        *(effort, velocity, lower, upper, damping),
        start=min(max(0.0, lower), upper),
    )


def _started(joints: list[Joint], document: ElementTree.Element) -> list[Joint]:
    moving = {joint.name: joint for joint in joints if joint.type != "fixed"}
    for start in document.findall("animarium/start"):
        name, position = start.get("joint", ""), float(read_numbers(start, "position", "0")[0])
        if name not in moving:
            raise ValueError(f"<start>: {unknown('moving joint', name, moving)}")
        if not moving[name].lower <= position <= moving[name].upper:
            raise ValueError(f"<start>: found {position:g}, which is beyond the limits of {name}")
        moving[name] = replace(moving[name], start=position)
    return [moving.get(joint.name, joint) for joint in joints]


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
