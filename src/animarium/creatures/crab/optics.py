"""Every retina shares this geometry and this model of lighting."""

from typing import Any

import numpy as np

PIXELS = 256
FOCAL_LENGTH = 128.0
"""The focal length is in pixels, and gives a field of view of 90°."""
AMBIENT, DIFFUSE, SPECULAR, SHININESS = 0.6, 0.4, 0.1, 8


def angle_of(pixel: Any) -> Any:
    """Return a pixel's angle leftward from the eye's axis. Pixel 0 spans 0 to 1, at the left."""
    return np.arctan((PIXELS / 2 - pixel) / FOCAL_LENGTH)


def phong(shade: Any, normal: Any, to_lamp: Any, to_eye: Any) -> Any:
    """Return the intensity, 0 to 1, under Roger's own lamp. Directions are unit complex numbers."""
    lit = np.maximum((to_lamp * np.conj(normal)).real, 0.0)
    mirrored = 2 * lit * normal - to_lamp
    glint = np.maximum((mirrored * np.conj(to_eye)).real, 0.0) ** SHININESS
    return np.minimum(shade * (AMBIENT + DIFFUSE * lit) + SPECULAR * glint, 1.0)
