"""These functions compute a retina's features, such as disparity, at several resolutions."""

import numpy as np
from scipy.ndimage import gaussian_filter1d, uniform_filter1d

from animarium.control.vectors import Floats
from animarium.creatures.crab.optics import PIXELS

WIDTH = 32
STRIDES = (8, 4, 2)
"""A level's pixel spans this many retinal ones: in the whole, middle half and middle quarter."""
SIGMAS = (0.7, 1.4, 2.8)
"""These widths, MAX_DISPARITY and WINDOW are all measured in a level's own pixels."""
MAX_DISPARITY = 8
WINDOW = 9


def pyramid(retina: Floats) -> Floats:
    """Return a retina at three resolutions, each as 32 means of its pixels."""
    spans = [retina[(PIXELS - WIDTH * s) // 2 : (PIXELS + WIDTH * s) // 2] for s in STRIDES]
    return np.array([span.reshape(WIDTH, -1).mean(axis=1) for span in spans])


def gaussian(levels: Floats, sigma: float, order: int = 0) -> Floats:
    return np.asarray(gaussian_filter1d(levels, sigma, order=order, mode="nearest"))


def disparity(left: Floats, right: Floats) -> Floats:
    """Return how many retinal pixels further left the right eye sees each pixel of the left levels.

    That is the shift which best matches their second-order responses nearby, refined by a parabola.
    """
    left, right = (gaussian(levels, SIGMAS[1], order=2) for levels in (left, right))
    shifts = np.arange(-MAX_DISPARITY, MAX_DISPARITY + 1)
    shifted = right[:, np.clip(np.arange(WIDTH) - shifts[:, None], 0, WIDTH - 1)]
    costs = uniform_filter1d((left[:, None] - shifted) ** 2, WINDOW, mode="nearest")
    best = np.clip(costs.argmin(axis=1, keepdims=True), 1, len(shifts) - 2)
    before, at, after = (np.take_along_axis(costs, best + step, axis=1) for step in (-1, 0, 1))
    between = np.clip((before - after) / np.maximum(2 * (before - 2 * at + after), 1e-12), -1, 1)
    return np.asarray((shifts[best] + between)[:, 0] * np.array(STRIDES)[:, None])
