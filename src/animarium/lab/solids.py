"""Everything solid is drawn as copies of a few unit meshes, which a browser draws fast."""

from collections.abc import Iterator
from functools import lru_cache
from typing import Any, NamedTuple
from xml.etree import ElementTree

import numpy as np
import trimesh
import viser
from numpy.typing import ArrayLike
from scipy.spatial.transform import Rotation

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
    place: ArrayLike
    half_extents: ArrayLike
    colour: ArrayLike
    rotation: ArrayLike = UPRIGHT


def as_light(colours: Any) -> Any:
    """Return colours in linear light, as viser takes arrays of them. Ours are sRGB."""
    return np.rint(255 * np.clip(colours, 0, 1) ** 2.2).astype(np.uint8)


def _unit_meshes() -> dict[str, Any]:
    outline = corners("triangle", 1, 0, 0, 0).tolist()
    return {
        "box": trimesh.creation.box((2, 2, 2)),
        "cylinder": trimesh.graph.smooth_shade(trimesh.creation.cylinder(1, 2, sections=24)),
        "sphere": trimesh.creation.icosphere(2),
        "cell": trimesh.creation.icosphere(1),
        "triangle": trimesh.convex.convex_hull(
            np.array([(*at, z) for at in outline for z in (-1, 1)])
        ),
        "wedge": trimesh.Trimesh([(0, 0, 0), (1, -1, 0), (1, 1, 0)], [(0, 1, 2)]),
    }


class Batches:
    def __init__(self, scene: viser.SceneApi) -> None:
        self._handles, self._sent = {}, dict[str, bytes]()
        for shape, mesh in _unit_meshes().items():
            self._handles[shape] = scene.add_batched_meshes_simple(
                f"/solids/{shape}",
                mesh.vertices,
                mesh.faces,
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
        for shape, handle in self._handles.items():
            rows = [_rows(piece) for piece in pieces if piece.shape == shape]
            table = np.concatenate([np.zeros((0, 18), np.float32), *rows], dtype=np.float32)
            table = table[np.isfinite(table).all(axis=1)]
            if self._sent.get(shape) == (content := table.tobytes()):
                continue
            self._sent[shape], handle.visible = content, bool(len(table))
            if len(table):
                turned = Rotation.from_matrix(table[:, 9:].reshape(-1, 3, 3)).as_quat()
                handle.batched_positions, handle.batched_scales = (
                    table[:, :3].copy(),
                    table[:, 3:6].copy(),
                )
                handle.batched_colors = as_light(table[:, 6:9])
                handle.batched_wxyzs = np.roll(turned, 1, axis=1).astype(np.float32)


def _rows(piece: Piece) -> Any:
    parts = [np.reshape(part, (-1, 3)) for part in piece[1:4]] + [
        np.reshape(piece.rotation, (-1, 9))
    ]
    return np.hstack([np.broadcast_to(part, (len(parts[0]), part.shape[1])) for part in parts])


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
