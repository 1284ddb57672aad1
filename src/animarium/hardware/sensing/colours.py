"""This module finds coloured balls and discs in a picture, and places them by apparent size."""

import colorsys
import math
from collections.abc import Iterator, Mapping
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray
from PIL import Image
from scipy import ndimage

from animarium.hardware.profile import Appearance
from animarium.robot.camera import CameraIntrinsics
from animarium.scenario.world import ItemKind

WORKING_WIDTH = 160
"""A picture is shrunk by a whole factor, to no fewer than this many pixels across."""
FEWEST_PIXELS = 8
GREY = 0.2
"""Below this saturation a hue means little."""

Floats = NDArray[np.float64]


class Look(NamedTuple):
    """A look gives the colour and shape of a kind of object, with every default filled in."""

    hue_degrees: float
    hue_tolerance: float
    min_saturation: float
    min_value: float
    radius: float
    flat: bool


class Blob(NamedTuple):
    kind: str
    hue_degrees: float
    centre: Floats
    """The object's centre is in metres, in the camera's frame."""
    box: tuple[float, float, float, float]
    """The box is left, top, right and bottom, as fractions of the picture."""


def complete(
    given: Appearance, item: ItemKind | None, hue: float | None, radius: float
) -> Look | None:
    """Fill in `given` from `item`, or else from `hue` and `radius`. Return None with no hue."""
    if item:
        fraction, saturation, _ = colorsys.rgb_to_hsv(*item.colour)
        hue = 360 * fraction if saturation >= GREY else None
    known: dict[str, Any] = {
        "hue_degrees": hue,
        "radius": item.radius if item else radius,
        "flat": bool(item and item.flat),
    }
    look = Look(**known | given.model_dump(exclude_none=True))
    return None if look.hue_degrees is None else look


def hsv(picture: Image.Image) -> tuple[Floats, Floats, Floats]:
    """Return each pixel's hue in degrees, and its saturation and value from 0 to 1."""
    hue, saturation, value = np.moveaxis(np.asarray(picture.convert("HSV"), np.float32), 2, 0) / 255
    return 360 * hue, saturation, value


def hue_offset(hues: Floats, reference: float) -> Floats:
    return (hues - reference + 180) % 360 - 180


def find_blobs(
    pixels: NDArray[np.uint8], intrinsics: CameraIntrinsics, looks: Mapping[str, Look]
) -> Iterator[Blob]:
    """Yield the objects in a picture. A pixel that fits several kinds takes the nearest hue."""
    picture = Image.fromarray(pixels).reduce(max(pixels.shape[1] // WORKING_WIDTH, 1))
    (hue, saturation, value), intrinsics = hsv(picture), intrinsics.resized(*picture.size)
    best, kinds = np.full(hue.shape, np.inf, np.float32), np.full(hue.shape, -1, np.int16)
    for number, look in enumerate(looks.values()):
        fits = np.nonzero((saturation >= look.min_saturation) & (value >= look.min_value))
        off = np.abs(hue_offset(hue[fits], look.hue_degrees))
        nearer = off < np.minimum(best[fits], look.hue_tolerance)
        chosen = fits[0][nearer], fits[1][nearer]
        best[chosen], kinds[chosen] = off[nearer], number
    for number, (kind, look) in enumerate(looks.items()):
        labels, _ = ndimage.label(kinds == number)
        for label, (rows, columns) in enumerate(ndimage.find_objects(labels), 1):
            hues = hue[rows, columns][labels[rows, columns] == label]
            edges = np.array([[columns.start, rows.start], [columns.stop, rows.stop]], float)
            if (
                len(hues) >= FEWEST_PIXELS
                and (centre := _place(edges, intrinsics, look)) is not None
            ):
                mean = (look.hue_degrees + float(hue_offset(hues, look.hue_degrees).mean())) % 360
                yield Blob(kind, mean, centre, tuple((edges / picture.size).ravel().tolist()))


def _place(edges: Floats, intrinsics: CameraIntrinsics, look: Look) -> Floats | None:
    """Return an object's centre in the camera's frame, or None if too little shows to size it."""
    size, cut = edges[1] - edges[0], edges == [[0, 0], [intrinsics.width, intrinsics.height]]
    if cut.all(axis=0).any() or cut.any(axis=0).all() or (look.flat and cut.any()):
        return None
    axis = 0 if look.flat else int(np.where(cut.any(axis=0), 0, size).argmax())
    if cut.any():  # then a ball is as long across the picture's edge as along it
        if size[1 - axis] < size[axis] / 2:
            return None
        edges = np.where(cut, edges[::-1] + np.array([[-1], [1]]) * size.max(), edges)
    middle = edges.mean(axis=0)
    reach = np.eye(2)[axis] * size[axis] / 2
    first, second = intrinsics.rays([middle - reach, middle + reach])
    half_angle = math.asin(float(np.linalg.norm(first - second)) / 2)
    return np.asarray(
        (first + second) / np.linalg.norm(first + second) * look.radius / math.sin(half_angle)
    )
