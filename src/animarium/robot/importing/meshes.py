"""This module finds a description's meshes, and replaces those that collide by plain shapes."""

import logging
import math
from collections.abc import Mapping
from contextlib import suppress
from copy import deepcopy
from pathlib import Path
from typing import Any
from xml.etree import ElementTree

import numpy as np
from transforms3d.euler import euler2mat, mat2euler

from animarium.core.errors import InputError
from animarium.robot.importing.packages import Locator
from animarium.robot.urdf_values import read_numbers, read_origin

THINNEST = 0.001
"""The shape that replaces a flat mesh is given this thickness, in metres."""
_CYLINDER_TURNS = ((0, math.pi / 2, 0), (math.pi / 2, 0, 0), (0, 0, 0))
"""These roll, pitch and yaw angles lay a cylinder along x, y and z."""


def settle_meshes(link: ElementTree.Element, locator: Locator) -> None:
    for mesh in link.findall("visual/geometry/mesh"):
        with suppress(InputError):  # the physics does not need it, and rviz may yet find it
            if (path := locator.locate(mesh.get("filename", ""))).is_file():
                mesh.set("filename", f"file://{path.resolve()}")
    for collision in link.findall("collision"):
        try:
            _replace_mesh(collision, locator)
        except InputError as error:
            raise ValueError(f"link {link.get('name')}: {error}") from None


def as_collision(visual: ElementTree.Element, locator: Locator) -> ElementTree.Element:
    """Return a collision element that holds a visual."""
    collision = ElementTree.Element("collision")
    collision.extend(deepcopy(part) for part in visual if part.tag in ("origin", "geometry"))
    _replace_mesh(collision, locator)
    return collision


def _replace_mesh(collision: ElementTree.Element, locator: Locator) -> None:
    if (mesh := collision.find("geometry/mesh")) is not None:
        if not (path := locator.locate(mesh.get("filename", ""))).is_file():
            raise InputError(f"its collision mesh {path} is missing")
        points, _ = read_mesh(path)
        _enclose(collision, points * read_numbers(mesh, "scale", "1 1 1"))


def read_mesh(path: Path) -> tuple[Any, Any]:
    """Return a mesh's vertices in metres, and its faces."""
    import trimesh

    logging.getLogger("trimesh").setLevel(logging.ERROR)  # it logs a traceback for a lost texture
    try:
        scene = trimesh.load_scene(path, skip_materials=True)
        if path.suffix.lower() == ".dae":  # the one format whose units ROS tools heed
            scene = scene.convert_units("meters")
        points = (mesh := scene.to_mesh()).vertices
    except Exception as error:
        raise InputError(f"{path}: cannot be read as a mesh: {error}") from None
    if not (len(points) and np.isfinite(points).all()):
        raise InputError(f"{path}: holds no mesh; accepted: STL, OBJ or DAE")
    return np.array(points), np.array(mesh.faces)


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
    ElementTree.SubElement(collision, "origin", as_attributes(place))
    ElementTree.SubElement(
        ElementTree.SubElement(collision, "geometry"), shape, as_attributes(measures)
    )


def as_attributes(numbers: Mapping[str, Any]) -> dict[str, str]:
    return {key: " ".join(f"{v:.9g}" for v in np.ravel(values)) for key, values in numbers.items()}
