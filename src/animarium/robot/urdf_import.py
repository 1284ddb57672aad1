"""This module turns a maker's URDF or xacro into one URDF that simulates with no other file."""

import json
import math
import os
import re
import subprocess
import sys
import tempfile
from collections.abc import Mapping
from contextlib import suppress
from pathlib import Path
from typing import Any
from xml.etree import ElementTree

import numpy as np
from transforms3d.euler import euler2mat, mat2euler

from animarium.core.documents import read_text
from animarium.core.errors import InputError
from animarium.robot.packages import find_packages, locate, no_package
from animarium.robot.urdf import read_numbers, read_origin

THINNEST = 0.001
"""The shape that replaces a flat mesh is given this thickness, in metres."""
_CYLINDER_TURNS = ((0, math.pi / 2, 0), (math.pi / 2, 0, 0), (0, 0, 0))
"""These roll, pitch and yaw angles lay a cylinder along x, y and z."""
_RUN_XACRO = """import json, sys, xacro
try:
    print(xacro.process_file(sys.argv[1], mappings=json.loads(sys.argv[2])).toxml())
except Exception as error:
    print(error)
    sys.exit(1)"""


def plain_urdf(path: Path, arguments: Mapping[str, str], wheels: tuple[str, str] | None) -> str:
    """Return URDF with xacro expanded, collision meshes as primitives and visual paths absolute."""
    text = read_text(path)
    is_xacro = re.search(r"<xacro:|\$[{(]", re.sub(r"<!--.*?-->", "", text, flags=re.DOTALL))
    if not (is_xacro or wheels or "<mesh" in text or "<gazebo" in text):
        return text
    # Old ones use prefixes that they never declare.
    text = re.sub(r"<gazebo\b[^>]*(?<!/)>.*?</gazebo>", "", text, flags=re.DOTALL)
    with tempfile.TemporaryDirectory() as prefix:  # it must last until the meshes are resolved
        try:
            document = ElementTree.fromstring(
                _expanded(path, arguments, Path(prefix)) if is_xacro else text.lstrip()
            )
            for link in document.findall("link"):
                _settle_meshes(link, path.parent)
        except (ElementTree.ParseError, ValueError) as error:
            raise InputError(f"{path}: {error}") from None
    if wheels:
        extras = ElementTree.SubElement(document, "animarium")
        ElementTree.SubElement(extras, "wheels", left=wheels[0], right=wheels[1])
    ElementTree.indent(document)
    return ElementTree.tostring(document, encoding="unicode") + "\n"


def _expanded(path: Path, arguments: Mapping[str, str], prefix: Path) -> str:
    """Expand a xacro file. A missing package is an error only if a file is read from it."""
    # xacro takes no package paths: `$(find ...)` asks only the ament index on AMENT_PREFIX_PATH.
    # So, as xacro's own CMake macro does, run it in a child process with an index of links.
    markers = prefix / "share/ament_index/resource_index/packages"
    markers.mkdir(parents=True)

    def add_package(name: str, folder: Path) -> None:
        with suppress(FileExistsError):
            (prefix / "share" / name).symlink_to(folder.absolute())
        (markers / name).touch()

    for name, folder in find_packages(path.parent).items():
        add_package(name, folder)
    command = [sys.executable, "-P", "-c", _RUN_XACRO, str(path), json.dumps(dict(arguments))]
    environment = os.environ | {"AMENT_PREFIX_PATH": str(prefix), "PYTHONIOENCODING": "utf-8"}
    missing: list[str] = []
    while True:
        child = subprocess.run(command, env=environment, stdout=subprocess.PIPE, encoding="utf-8")
        if child.returncode == 0:
            return child.stdout
        error = child.stdout.strip() or f"it ended with status {child.returncode}"
        if (found := re.search(r"package '(\w+)' not found", error)) and found[1] not in missing:
            missing.append(found[1])
            add_package(found[1], markers)  # any folder that holds no robot's files will do
        elif wanted := [name for name in missing if f"/share/{name}/" in error]:
            raise no_package(wanted[0])
        else:
            raise ValueError(f"xacro: {error}")


def _settle_meshes(link: ElementTree.Element, folder: Path) -> None:
    for mesh in link.findall("visual/geometry/mesh"):
        with suppress(InputError):  # the physics does not need it, and rviz may yet find it
            if (path := locate(mesh.get("filename", ""), folder)).is_file():
                mesh.set("filename", f"file://{path.resolve()}")
    for collision in link.findall("collision"):
        if (found := collision.find("geometry/mesh")) is not None:
            try:
                points = _vertices(locate(found.get("filename", ""), folder))
            except InputError as error:
                raise ValueError(f"link {link.get('name')}: {error}") from None
            _enclose(collision, points * read_numbers(found, "scale", "1 1 1"))


def _vertices(path: Path) -> Any:
    import trimesh

    if not path.is_file():
        raise InputError(f"its collision mesh {path} is missing")
    try:
        scene = trimesh.load_scene(path)
        if path.suffix.lower() == ".dae":  # the one format whose units ROS tools heed
            scene = scene.convert_units("meters")
        points = scene.to_mesh().vertices
    except Exception as error:
        raise InputError(f"{path}: cannot be read as a mesh: {error}") from None
    if not (len(points) and np.isfinite(points).all()):
        raise InputError(f"{path}: holds no mesh; accepted: STL, OBJ or DAE")
    return np.array(points)


def _enclose(collision: ElementTree.Element, points: Any) -> None:
    """Replace a collision's shape by the smallest axis-aligned primitive around the points."""
    centre = (points.min(axis=0) + points.max(axis=0)) / 2
    size, squares = np.maximum(np.ptp(points, axis=0), THINNEST), (points - centre) ** 2
    radius = math.sqrt(squares.sum(axis=1).max())
    fits: list[tuple[float, str, dict[str, Any], tuple[float, ...]]] = [
        (size.prod(), "box", {"size": size}, (0, 0, 0)),
        (4 / 3 * math.pi * radius**3, "sphere", {"radius": radius}, (0, 0, 0)),
    ]
    for axis, turn in enumerate(_CYLINDER_TURNS):
        radius = math.sqrt(np.delete(squares, axis, axis=1).sum(axis=1).max())
        measures = {"radius": radius, "length": size[axis]}
        fits.append((math.pi * radius**2 * size[axis], "cylinder", measures, turn))
    _, shape, measures, turned = min(fits, key=lambda fit: fit[0])
    origin = read_origin(collision)
    place = {
        "xyz": origin[:3, :3] @ centre + origin[:3, 3],
        "rpy": mat2euler(origin[:3, :3] @ euler2mat(*turned)),
    }
    collision.clear()
    ElementTree.SubElement(collision, "origin", _attributes(place))
    ElementTree.SubElement(
        ElementTree.SubElement(collision, "geometry"), shape, _attributes(measures)
    )


def _attributes(numbers: Mapping[str, Any]) -> dict[str, str]:
    return {key: " ".join(f"{v:.9g}" for v in np.ravel(values)) for key, values in numbers.items()}
