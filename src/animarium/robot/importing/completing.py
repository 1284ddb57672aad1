"""These steps decide what a maker's URDF leaves open: its base, its masses and what collides."""

import math
from collections.abc import Iterator, Mapping
from contextlib import suppress
from dataclasses import replace
from xml.etree.ElementTree import Element, SubElement

import numpy as np

from animarium.core.errors import InputError
from animarium.robot.description import Robot, Solid
from animarium.robot.importing.meshes import as_attributes, as_collision
from animarium.robot.importing.packages import Locator
from animarium.robot.urdf import read_solids

DENSITY = 500.0
"""A link with no mass is taken to have this many kg per cubic metre of its collision shapes."""
LEAST_MASS = 0.001
OVERHANG = 0.25
"""A visual is warned of if it reaches past all that collides by this share of the body's size."""
SLACK = 0.01
"""A link's visuals are made to collide if they reach this many metres past its own shapes."""
_FILLS = {"box": 8, "cylinder": 2 * math.pi, "sphere": 4 / 3 * math.pi}
"""Times the product of its half extents, this is a shape's volume."""
KNOWN = ("link", "joint", "material", "animarium")


def drop_ignored(document: Element) -> list[str]:
    """Remove what the simulation has no use for, and return the tags."""
    dropped = [part for part in document if part.tag not in KNOWN]
    for part in dropped:
        document.remove(part)
    for parent in list(document.iter()):  # such a prefix may never have been declared
        parent[:] = [child for child in parent if ":" not in child.tag]
        parent.attrib = {key: value for key, value in parent.attrib.items() if ":" not in key}
    return sorted({part.tag for part in dropped})


def unfloat(document: Element) -> bool:
    """Remove a bare root link that a floating joint ties to the rest. Return True if so."""
    joints = document.findall("joint")
    parents, children = (
        [e.get("link") for e in document.findall(f"joint/{end}")] for end in ("parent", "child")
    )
    for joint, parent in zip(joints, parents, strict=False):
        if (
            joint.get("type") == "floating"
            and parent not in children
            and parents.count(parent) == 1
        ):
            links = [link for link in document.findall("link") if link.get("name") == parent]
            document[:] = [part for part in document if part not in (joint, *links)]
            return True
    return False


def _box(robot: Robot, solids: Mapping[str, tuple[Solid, ...]]) -> np.ndarray:
    """Return the least and the greatest corner around some solids, in the root's frame."""
    points = np.concatenate(replace(robot, solids=solids).surfaces(robot.transforms_link_to_root))
    return np.array([points.min(axis=0), points.max(axis=0)])


def _overhang(inner: np.ndarray, outer: np.ndarray) -> float:
    return float(max((inner[0] - outer[0]).max(), (outer[1] - inner[1]).max()))


def visual_shapes(link: Element, locator: Locator) -> Element:
    """Return a link that collides as this one looks, as far as its meshes can be read."""
    shapes = Element("link", link.attrib)
    for visual in link.findall("visual"):
        with suppress(InputError, ValueError):
            trial = Element("link")
            trial.append(as_collision(visual, locator))
            shapes.extend(trial if list(read_solids(trial, "collision")) else ())
    return shapes


def collide_by_visuals(link: Element, shapes: Element) -> None:
    """Give a link the shapes of its visuals, unless its own already hold them."""
    boxes = []
    for own in (link, shapes):
        points = [solid.surface() for solid in read_solids(own, "collision")]
        boxes += [np.quantile(np.concatenate(points), (0, 1), axis=0)] if points else []
    if len(boxes) < 2 or _overhang(*boxes) > SLACK:
        link.extend(shapes)


def overhangs(robot: Robot, shapes: Mapping[str, Element]) -> Iterator[tuple[float, str]]:
    """Yield the links whose visuals reach far past all that collides, with how many metres."""
    solid = _box(robot, robot.solids)
    for name, link in shapes.items():
        if own := tuple(read_solids(link, "collision")):
            seen = _box(robot, {name: own})
            size = np.ptp(np.concatenate([solid, seen]), axis=0).max()
            if (reach := _overhang(solid, seen)) > OVERHANG * size:
                yield reach, name


def weigh(robot: Robot, links: Mapping[str, Element]) -> list[str]:
    """Give a mass to the links of each moving part that has none, and return their names."""
    tops = [joint.child for joint in robot.moving_joints] + [robot.root] * (not robot.anchored)
    weightless = (n for top in tops if not robot.mass_beyond(top) for n in robot.links_beyond(top))
    made = [name for name in dict.fromkeys(weightless) if robot.solids[name] or name in tops]
    for name in made:
        solids, link = robot.solids[name], links[name]
        mass = DENSITY * sum(_FILLS[solid.shape] * solid.half_extents.prod() for solid in solids)
        points = np.concatenate([solid.surface() for solid in solids] or [np.zeros((1, 3))])
        mass, squares = max(mass, LEAST_MASS), np.maximum(np.ptp(points, axis=0), SLACK) ** 2
        moments = dict(
            zip(("ixx", "iyy", "izz"), mass * (squares.sum() - squares) / 12, strict=True)
        )
        link[:] = [part for part in link if part.tag != "inertial"]
        inertial, middle = (
            SubElement(link, "inertial"),
            (points.min(axis=0) + points.max(axis=0)) / 2,
        )
        SubElement(inertial, "origin", as_attributes({"xyz": middle}))
        SubElement(inertial, "mass", as_attributes({"value": mass}))
        SubElement(inertial, "inertia", as_attributes(moments), ixy="0", ixz="0", iyz="0")
    return made
