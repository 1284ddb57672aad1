"""Every retina shares this geometry and this model of lighting."""

import math
from typing import Any

import numpy as np

from animarium.core.compiled import compiled

PIXELS = 256
FOCAL_LENGTH = 128.0
"""The focal length is in pixels, and gives a field of view of 90°."""
AMBIENT, DIFFUSE, SPECULAR, SHININESS = 0.6, 0.4, 0.1, 8


def angle_of(pixel: Any) -> Any:
    """Return a pixel's angle leftward from the eye's axis. Pixel 0 spans 0 to 1, at the left."""
    return np.arctan((PIXELS / 2 - pixel) / FOCAL_LENGTH)


@compiled
def phong(shade: float, normal: complex, to_lamp: complex, to_eye: complex) -> float:
    """Return the intensity, 0 to 1, under Roger's own lamp. Directions are unit complex numbers."""
    lit = max((to_lamp * normal.conjugate()).real, 0.0)
    mirrored = 2 * lit * normal - to_lamp
    glint = max((mirrored * to_eye.conjugate()).real, 0.0) ** SHININESS
    return min(shade * (AMBIENT + DIFFUSE * lit) + SPECULAR * glint, 1.0)


@compiled
def direction(x: float, y: float) -> complex:
    """Return a direction on the floor as a unit complex number."""
    length = math.sqrt(x * x + y * y)
    return complex(x / length, y / length) if length else 1 + 0j
