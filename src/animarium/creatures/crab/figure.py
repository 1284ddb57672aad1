"""Roger tells figures from the background by the walls' shades, learnt by looking round."""

import math

import numpy as np
from numpy.typing import NDArray

from animarium.control.vectors import Floats
from animarium.creatures.crab.optics import PIXELS, angle_of

CELLS = 360
WALLS = 4
MIN_PIXELS = 3
"""A figure needs this many pixels, since narrower ones are the blur where two walls meet."""
_PIXEL_ANGLES = angle_of(np.arange(PIXELS)[::-1] + 0.5)


def paint(panorama: Floats, retina: Floats, gaze: float) -> None:
    """Copy what is in view into a ring of one-degree cells."""
    angles = (np.arange(CELLS) * math.tau / CELLS - gaze + math.pi) % math.tau - math.pi
    in_view = np.abs(angles) < _PIXEL_ANGLES[-1]
    panorama[in_view] = np.interp(angles[in_view], _PIXEL_ANGLES, retina[::-1])


def wall_shades(panorama: Floats, contrast: float) -> Floats:
    """Return the commonest intensities that are spread too widely to be one object's face."""
    alike, shades = np.abs(panorama[:, None] - panorama) < contrast / 2, list[float]()
    while len(shades) < WALLS:
        cells = np.flatnonzero(alike[alike.sum(axis=1).argmax()])
        if len(cells) < 20:
            break
        apart = np.abs((cells[:, None] - cells + CELLS / 2) % CELLS - CELLS / 2)
        shade = float(np.median(panorama[cells]))
        if np.median(apart, axis=1).min() >= 10:
            shades.append(shade)
        alike[:, cells] = alike[:, np.abs(panorama - shade) < contrast] = False
    return np.array(shades)


def figures(retina: Floats, shades: Floats, contrast: float) -> NDArray[np.int64]:
    """Return a row of first pixel and last plus one for each stretch that is unlike every wall."""
    unlike = np.abs(retina[:, None] - shades).min(axis=1) > contrast
    unlike[1:-1] |= unlike[:-2] & unlike[2:]  # an object's shading may pass through a wall's shade
    runs = np.flatnonzero(np.diff(unlike, prepend=False, append=False)).reshape(-1, 2)
    return np.asarray(runs[runs[:, 1] - runs[:, 0] >= MIN_PIXELS])
