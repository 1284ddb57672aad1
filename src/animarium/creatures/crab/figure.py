"""Roger tells figures from the background by the walls' shades, learnt by looking round."""

import math

import numpy as np
from numpy.typing import NDArray

from animarium.core.compiled import compiled
from animarium.core.compiled.vectors import Floats
from animarium.creatures.crab.optics import PIXELS, angle_of

CELLS = 360
WALLS = 4
MIN_PIXELS = 3
"""A figure needs this many pixels, since narrower ones are the blur where two walls meet."""
_CELL_ANGLES = np.arange(CELLS) * math.tau / CELLS
_PIXEL_ANGLES = angle_of(np.arange(PIXELS)[::-1] + 0.5)


def paint(panorama: Floats, retina: Floats, gaze: float) -> None:
    """Copy what is in view into a ring of one-degree cells."""
    angles = (_CELL_ANGLES + (math.pi - gaze)) % math.tau - math.pi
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


@compiled
def _unlike(retina: Floats, pixel: int, shades: Floats, contrast: float) -> bool:
    unlike = 0 <= pixel < len(retina)
    for shade in shades:
        unlike = unlike and abs(retina[pixel] - shade) > contrast
    return unlike


@compiled
def _find_runs(retina: Floats, shades: Floats, contrast: float, runs: NDArray[np.int64]) -> int:
    count, first, before, here = 0, 0, False, _unlike(retina, 0, shades, contrast)
    for pixel in range(len(retina) + 1):
        after = _unlike(retina, pixel + 1, shades, contrast)
        if not (here or (before and after)):  # an object's shading may pass through a wall's shade
            if pixel - first >= MIN_PIXELS:
                runs[count, 0], runs[count, 1], count = first, pixel, count + 1
            first = pixel + 1
        before, here = here, after
    return count


def figures(retina: Floats, shades: Floats, contrast: float) -> NDArray[np.int64]:
    """Return a row of first pixel and last plus one for each stretch that is unlike every wall."""
    runs = np.empty((PIXELS // MIN_PIXELS, 2), np.int64)
    return runs[: _find_runs(retina, shades, contrast, runs)]
