"""Roger tells figures from the background by the walls' shades, learnt by looking round."""

import math

import numpy as np
from numpy.typing import NDArray

from animarium.core.compiled import compiled
from animarium.core.compiled.vectors import Floats
from animarium.creatures.crab.optics import FOCAL_LENGTH, PIXELS, angle_of

CELLS = 360
WALLS = 4
MIN_PIXELS = 3
"""A figure needs this many pixels, since narrower ones are the blur where two walls meet."""
_APART = np.abs((np.arange(CELLS)[:, None] - np.arange(CELLS) + CELLS // 2) % CELLS - CELLS // 2)
_RIM = float(angle_of(0.5))


@compiled
def paint(panorama: Floats, retina: Floats, gaze: float) -> None:
    """Copy what is in view into a ring of one-degree cells."""
    for cell in range(CELLS):
        angle = (cell * math.tau / CELLS - gaze + math.pi) % math.tau - math.pi
        if abs(angle) < _RIM:
            place = (PIXELS - 1) / 2 - FOCAL_LENGTH * math.tan(angle)
            pixel = min(int(place), PIXELS - 2)
            panorama[cell] = retina[pixel] + (place - pixel) * (retina[pixel + 1] - retina[pixel])


@compiled
def _commonest(panorama: Floats, unused: NDArray[np.bool_], tolerance: float) -> float:
    """Return the intensity of the cell that is like the most unused ones."""
    best, most = 0.0, -1
    for shade in panorama:
        count = 0
        for cell in range(CELLS):
            count += unused[cell] & (abs(panorama[cell] - shade) < tolerance)
        if count > most:
            best, most = shade, count
    return best


def wall_shades(panorama: Floats, contrast: float) -> Floats:
    """Return the commonest intensities that are spread too widely to be one object's face."""
    unused, shades = np.ones(CELLS, np.bool_), list[float]()
    while len(shades) < WALLS:
        alike = np.abs(panorama - _commonest(panorama, unused, contrast / 2)) < contrast / 2
        cells = np.flatnonzero(alike & unused)
        if len(cells) < 20:
            break
        apart = _APART[cells][:, cells]
        shade = float(np.median(panorama[cells]))
        if np.median(apart, axis=1).min() >= 10:
            shades.append(shade)
        unused[cells] = unused[np.abs(panorama - shade) < contrast] = False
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
