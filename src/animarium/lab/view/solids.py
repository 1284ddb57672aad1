"""Everything solid is drawn as copies of a few unit meshes, which a browser draws fast."""

from collections.abc import Callable, Iterable, Iterator
from functools import cache, lru_cache
from typing import Any, NamedTuple
from xml.etree import ElementTree

import numpy as np
import trimesh
import viser
from numpy.typing import ArrayLike

from animarium.core.shapes import Colour
from animarium.robot.description import Robot, Solid
from animarium.robot.urdf import read_solids
from animarium.robot.urdf_values import read_numbers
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


def as_light(colours: Any) -> Any:
    """Return colours in linear light, as viser takes arrays of them. Ours are sRGB."""
    return np.rint(255 * np.clip(colours, 0, 1) ** 2.2).astype(np.uint8)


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


class Batch:
    """A batch holds the copies of one mesh, and sends the browser only what has changed."""

    def __init__(self, scene: viser.SceneApi, name: str, shape: str) -> None:
        self._sent: dict[str, bytes] = {}
        vertices, faces = unit_meshes()[shape]
        self._handle = scene.add_batched_meshes_simple(
            name,
            vertices,
            faces,
            np.array([(1.0, 0, 0, 0)]),
            np.zeros((1, 3)),
            batched_scales=np.ones((1, 3)),
            batched_colors=np.zeros((1, 3), np.uint8),
            lod="off",
            flat_shading=shape in ("box", "triangle"),
            side="double" if shape == "wedge" else "front",
            opacity=FIELD_OPACITY if shape == "wedge" else None,
            cast_shadow=False,
            visible=False,
        )

    def show(self, pieces: list[Piece]) -> None:
        table = _table(pieces)
        if bool(self._sent) != bool(len(table)):
            self._handle.visible, self._sent = bool(len(table)), {}
        for key, (columns, convert) in _PROPERTIES.items() if len(table) else ():
            if self._sent.get(key) != (content := table[:, columns].tobytes()):
                self._sent[key] = content
                setattr(self._handle, key, convert(table[:, columns]))


class Batches:
    def __init__(self, scene: viser.SceneApi, name: str) -> None:
        self._scene, self._name, self._batches = scene, name, dict[str, Batch]()

    def show(self, pieces: Iterable[Piece]) -> None:
        shapes: dict[str, list[Piece]] = {shape: [] for shape in self._batches}
        for piece in pieces:
            shapes.setdefault(piece.shape, []).append(piece)
        for shape, own in shapes.items():
            if shape not in self._batches:
                self._batches[shape] = Batch(self._scene, f"/{self._name}/{shape}", shape)
            self._batches[shape].show(own)


def _quaternions(matrices: Any) -> Any:
    """Return w, x, y and z for rows of nine numbers. The symmetric form below is 4 q q^T."""
    outer = (matrices @ _OUTER).reshape(-1, 4, 4) + np.eye(4)
    surest = outer[np.arange(len(outer)), outer.diagonal(axis1=1, axis2=2).argmax(axis=1)]
    return (surest / np.linalg.norm(surest, axis=1, keepdims=True)).astype(np.float32)


def _outer_terms(matrix: Any) -> Any:
    (a, b, c), (d, e, f), (g, h, i) = matrix
    return [
        *(a + e + i, h - f, c - g, d - b),
        *(h - f, a - e - i, b + d, c + g),
        *(c - g, b + d, e - a - i, f + h),
        *(d - b, c + g, f + h, i - a - e),
    ]


_OUTER = np.array(_outer_terms(np.eye(9).reshape(3, 3, 9))).T
_PROPERTIES: dict[str, tuple[slice, Callable[[Any], Any]]] = {
    "batched_positions": (slice(0, 3), np.ascontiguousarray),
    "batched_scales": (slice(3, 6), np.ascontiguousarray),
    "batched_colors": (slice(6, 9), as_light),
    "batched_wxyzs": (slice(9, 18), _quaternions),
}


def _table(pieces: list[Piece]) -> Any:
    """Return a row for each copy: its place, half extents, colour and rotation."""
    counts = [len(p.place) if getattr(p.place, "ndim", 1) == 2 else 1 for p in pieces]
    table, first = np.empty((sum(counts), 6, 3), np.float32), 0
    for piece, count in zip(pieces, counts, strict=True):
        rows, first = table[first : first + count], first + count
        rows[:, 0], rows[:, 1], rows[:, 2], rows[:, 3:] = piece[1:]
    return table[np.isfinite(table).all(axis=(1, 2))].reshape(-1, 18)


@lru_cache(maxsize=32)
def looks_of(robot: Robot) -> list[tuple[str, Solid, Colour]]:
    """Return each link's pieces. No file is read, so a mesh is shown by its collision shapes."""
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

    def parts(link: ElementTree.Element) -> Iterator[tuple[Solid, Colour]]:
        visuals = link.findall("visual")
        try:
            colours = list(map(colour_of, visuals))
            return zip(list(read_solids(link, "visual")), colours, strict=True)
        except ValueError:
            return ((solid, PLAIN) for solid in robot.solids[link.attrib["name"]])

    shown = [
        (link.attrib["name"], *part) for link in document.findall("link") for part in parts(link)
    ]
    return shown or [(link, solid, PLAIN) for link, own in robot.solids.items() for solid in own]
