"""A browser is sent copies of a few unit meshes, which it draws fast."""

from collections.abc import Callable, Iterable
from typing import Any

import numpy as np
import viser

from animarium.viz.solids.pieces import FIELD_OPACITY, Piece, table_of, unit_meshes


def as_light(colours: Any) -> Any:
    """Return colours in linear light, as viser takes arrays of them. Ours are sRGB."""
    return np.rint(255 * np.clip(colours, 0, 1) ** 2.2).astype(np.uint8)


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
        table = table_of(pieces)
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
