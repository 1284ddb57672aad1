"""Everything solid is a copy of a mesh: one of a few unit shapes, or a body's own file."""

from collections.abc import Iterator
from functools import cache, lru_cache
from pathlib import Path
from typing import Any, NamedTuple
from xml.etree import ElementTree

import numpy as np
import trimesh
from numpy.typing import ArrayLike

from animarium.core.shapes import Colour
from animarium.robot.description import Robot, Solid
from animarium.robot.importing.meshes import read_mesh
from animarium.robot.urdf import read_solids
from animarium.robot.urdf_values import read_numbers, read_origin
from animarium.scenario.prisms import corners

PLAIN = (0.6, 0.6, 0.62)
UPRIGHT = np.eye(3)
FIELD_OPACITY = 0.3


class Piece(NamedTuple):
    """A piece is one copy of a mesh, or many if all but its shape are arrays."""

    shape: str
    place: Any
    half_extents: ArrayLike
    colour: ArrayLike
    rotation: ArrayLike = UPRIGHT


@cache
def unit_meshes() -> dict[str, Any]:
    outline = corners("triangle", 1, 0, 0, 0).tolist()
    meshes = {
        "box": trimesh.creation.box((2, 2, 2)),
        "cylinder": trimesh.graph.smooth_shade(trimesh.creation.cylinder(1, 2, sections=24)),
        "sphere": trimesh.creation.icosphere(2),
        "cell": trimesh.creation.icosphere(1),
        "triangle": trimesh.convex.convex_hull(
            np.array([(*at, z) for at in outline for z in (-1, 1)])
        ),
        "wedge": trimesh.Trimesh([(0, 0, 0), (1, -1, 0), (1, 1, 0)], [(0, 1, 2)]),
    }
    return {name: (np.array(own.vertices), np.array(own.faces)) for name, own in meshes.items()}


@lru_cache(maxsize=256)
def mesh_of(shape: str) -> tuple[Any, Any]:
    """Return the vertices and faces of a unit shape, or of the file that has this path."""
    return unit_meshes().get(shape) or read_mesh(Path(shape))


def table_of(pieces: list[Piece]) -> Any:
    """Return a row for each copy: its place, half extents, colour and rotation."""
    counts = [len(p.place) if getattr(p.place, "ndim", 1) == 2 else 1 for p in pieces]
    table, first = np.empty((sum(counts), 6, 3), np.float32), 0
    for piece, count in zip(pieces, counts, strict=True):
        rows, first = table[first : first + count], first + count
        rows[:, 0], rows[:, 1], rows[:, 2], rows[:, 3:] = piece[1:]
    return table[np.isfinite(table).all(axis=(1, 2))].reshape(-1, 18)


@lru_cache(maxsize=32)
def looks_of(robot: Robot, meshes: bool) -> list[tuple[str, Solid, Colour]]:
    """Return each link's pieces. Without `meshes`, or their files, collision shapes stand in."""
    document = ElementTree.fromstring(robot.urdf.lstrip())
    named = {m.get("name"): m.find("color") for m in document.iter("material") if len(m)}

    def colour_of(visual: ElementTree.Element) -> Colour:
        material = visual.find("material")
        found = None if material is None else named.get(material.get("name"))
        own = visual.find("material/color")
        red, green, blue, _ = read_numbers(
            found if own is None else own, "rgba", "0.6 0.6 0.62 1"
        ).clip(0, 1)
        return red, green, blue

    def solids_of(visual: ElementTree.Element) -> list[Solid]:
        if meshes and (mesh := visual.find("geometry/mesh")) is not None:
            path = mesh.get("filename", "").removeprefix("file://")
            mesh_of(path)  # which raises if it cannot be read
            return [Solid(path, read_numbers(mesh, "scale", "1 1 1"), read_origin(visual))]
        (alone := ElementTree.Element("link")).append(visual)
        return list(read_solids(alone, "visual"))

    def parts(link: ElementTree.Element) -> Iterator[tuple[Solid, Colour]]:
        visuals = link.findall("visual")
        try:
            return iter([(s, colour_of(own)) for own in visuals for s in solids_of(own)])
        except ValueError:
            return ((solid, PLAIN) for solid in robot.solids[link.attrib["name"]])

    shown = [
        (link.attrib["name"], *part) for link in document.findall("link") for part in parts(link)
    ]
    return shown or [(link, solid, PLAIN) for link, own in robot.solids.items() for solid in own]
