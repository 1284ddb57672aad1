"""This module reads a URDF or xacro file, and writes into it what a scenario says of the body."""

import tempfile
import warnings
from pathlib import Path
from typing import Literal
from xml.etree import ElementTree
from xml.etree.ElementTree import Element, SubElement

from pydantic import Field

from animarium.core.documents import read_bytes, read_text
from animarium.core.errors import AnimariumWarning, InputError
from animarium.core.settings import Coordinate, Settings
from animarium.robot.description import Robot
from animarium.robot.importing import completing
from animarium.robot.importing.meshes import settle_meshes
from animarium.robot.importing.packages import Locator
from animarium.robot.importing.xml_files import expanded, is_xacro, parse_xml
from animarium.robot.urdf import read_robot
from animarium.robot.wheels import has_wheels

NO_WHEELS = "it has no wheels"


class BodyOptions(Settings):
    args: dict[str, bool | int | float | str] = {}
    """These arguments are passed to xacro."""
    wheels: tuple[str, str] | None = None
    """These name a left and a right wheel joint."""
    base: Literal["fixed", "free"] | None = None
    """By default a body with no wheels is fixed, unless its URDF says otherwise."""
    start: dict[str, Coordinate] = Field(default={}, max_length=1000)
    """These joints begin at these positions."""
    collide: Literal["collisions", "visuals"] = "collisions"


def _as_text(document: Element) -> str:
    ElementTree.indent(document)
    return ElementTree.tostring(document, encoding="unicode") + "\n"


def plain_urdf(path: Path, options: BodyOptions) -> str:
    """Return URDF with xacro expanded, collision meshes as primitives and visual paths absolute."""
    content = read_bytes(path)
    arguments = {k: v if isinstance(v, str) else str(v).lower() for k, v in options.args.items()}
    with tempfile.TemporaryDirectory() as prefix:  # it must last until the meshes are resolved
        try:
            document = parse_xml(content)
            before = ElementTree.tostring(document)
            if is_xacro(document):
                document = parse_xml(expanded(path, arguments, Path(prefix)))
            notes = complete(document, options, Locator(path.parent))
        except ValueError as error:
            raise InputError(f"{path}: {error}") from None
    for note in notes:
        warnings.warn(f"{path.name}: {note}", AnimariumWarning, stacklevel=1)
    untouched = content.isascii() and ElementTree.tostring(document) == before
    return read_text(path) if untouched else _as_text(document)


def complete(document: Element, options: BodyOptions, locator: Locator | None) -> list[str]:
    """Make a document ready to simulate, and return warnings. With no locator no file is read."""
    notes, links = [], {link.get("name", ""): link for link in document.findall("link")}
    if ignored := completing.drop_ignored(document):
        notes.append(f"its {', '.join(f'<{tag}>' for tag in ignored)} elements are ignored")
    shapes = {}
    for name, link in links.items() if locator else ():
        assert locator
        # Meshes are slow to read, and a collision mesh is made to fit its visual.
        if options.collide == "visuals" or link.find("collision/geometry/mesh") is None:
            shapes[name] = completing.visual_shapes(link, locator)
        settle_meshes(link, locator)
        if options.collide == "visuals":
            completing.collide_by_visuals(link, shapes[name])
    robot = _settle_base(document, options)
    shapes = {name: own for name, own in shapes.items() if name in robot.solids}
    if far := max(completing.overhangs(robot, shapes), default=None):
        notes.append(
            f"the visual of {far[1]} reaches {far[0]:.2f} m past all collision shapes, so it will "
            "pass through things. Use body: {file: PATH, collide: visuals}"
        )
    if made := completing.weigh(robot, links):
        listed = ", ".join(made[:5]) + ", ..." * (len(made) > 5)
        notes.append(
            f"it has no <inertial> for {listed}, so their masses are guessed from their size"
        )
    return notes


def _settle_base(document: Element, options: BodyOptions) -> Robot:
    """Write the options into <animarium>, and return the robot as it then is."""
    floats, written_for_us = completing.unfloat(document), document.find("animarium") is not None
    extras = Element("animarium")
    if options.wheels:
        SubElement(extras, "wheels", left=options.wheels[0], right=options.wheels[1])
    for joint, position in options.start.items():
        SubElement(extras, "start", joint=joint, position=repr(position))
    if base := options.base or ("free" if floats else None):
        SubElement(extras, "anchored" if base == "fixed" else "free")
    document.extend([extras] if len(extras) else [])
    robot = read_robot(document, "")
    if base or written_for_us or options.wheels or robot.anchored or has_wheels(robot):
        return robot
    SubElement(SubElement(document, "animarium"), "anchored", because=NO_WHEELS)
    return read_robot(document, "")
