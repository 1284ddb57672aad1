"""This module measures an object's colour from a picture and a point on the object."""

from collections.abc import Mapping
from itertools import combinations
from pathlib import Path

import numpy as np
from PIL import Image, ImageOps
from scipy import ndimage

from animarium.core.errors import InputError
from animarium.hardware.sensing.colours import GREY, Floats, hsv, hue_offset

PATCH = 2
"""A point's colour is the median over this many pixels to each side of it."""
SPREAD = 20
"""An object's region grows over pixels within this many degrees of the point's hue."""
LEAST_TOLERANCE = 8


def calibrate(path: Path, points: Mapping[str, tuple[int, int]]) -> dict[str, dict[str, float]]:
    """Return a profile's `objects`: the colour at each point, with margins for shade and noise."""
    try:
        with Image.open(path) as opened:
            picture = ImageOps.exif_transpose(opened).convert("RGB")
    except (OSError, Image.DecompressionBombError) as error:
        reason = getattr(error, "strerror", None) or "accepted: a PNG or JPEG picture"
        raise InputError(f"{path}: cannot be read: {reason}") from None
    planes, found = hsv(picture), {}
    for kind, (x, y) in points.items():
        if not (0 <= x < picture.width and 0 <= y < picture.height):
            raise InputError(
                f"{kind}: found {x},{y}; the picture is {picture.width} by {picture.height}"
            )
        found[kind] = _measure(kind, *planes, x, y)
    for (first, one), (second, other) in combinations(found.items(), 2):
        if abs(hue_offset(np.array(one["hue_degrees"]), other["hue_degrees"])) < LEAST_TOLERANCE:
            raise InputError(f"{first} and {second} have nearly the same hue; use other objects")
    return found


def _measure(
    kind: str, hue: Floats, saturation: Floats, value: Floats, x: int, y: int
) -> dict[str, float]:
    patch = np.s_[max(y - PATCH, 0) : y + PATCH + 1, max(x - PATCH, 0) : x + PATCH + 1]
    vivid, bright = np.median(saturation[patch]), np.median(value[patch])
    if min(vivid, 2 * bright) < GREY:
        raise InputError(f"{kind}: the picture is too grey or dark at {x},{y} to go by its hue")
    seed = hue[y, x] + np.median(hue_offset(hue[patch], hue[y, x]))
    alike = (
        (np.abs(hue_offset(hue, seed)) < SPREAD) & (saturation > vivid / 2) & (value > bright / 3)
    )
    labels, _ = ndimage.label(alike)
    region = alike & np.isin(labels, labels[patch])
    middle = (seed + np.median(hue_offset(hue[region], seed))) % 360
    widest = np.percentile(np.abs(hue_offset(hue[region], middle)), 95)
    return {
        "hue_degrees": round(float(middle)),
        "hue_tolerance": round(max(1.5 * float(widest), LEAST_TOLERANCE)),
        "min_saturation": round(0.7 * float(np.percentile(saturation[region], 10)), 2),
        "min_value": round(0.5 * float(np.percentile(value[region], 10)), 2),
    }
