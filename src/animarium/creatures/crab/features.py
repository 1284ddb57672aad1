"""These functions compute a retina's features, such as disparity, at several resolutions."""

import numpy as np
from scipy.ndimage import gaussian_filter1d

from animarium.core.compiled import compiled
from animarium.core.compiled.vectors import Floats, vector
from animarium.creatures.crab.optics import PIXELS

WIDTH = 32
STRIDES = (8, 4, 2)
"""A level's pixel spans this many retinal ones: in the whole, middle half and middle quarter."""
SIGMAS = (0.7, 1.4, 2.8)
"""These widths, MAX_DISPARITY and WINDOW are all measured in a level's own pixels."""
MAX_DISPARITY = 8
WINDOW = 9


def _means(stride: int) -> Floats:
    cells = (np.arange(PIXELS) - (PIXELS - WIDTH * stride) // 2) // stride
    return np.asarray((cells[:, None] == np.arange(WIDTH)) / stride)


# Each filter is linear, and is far quicker as a matrix.
_PYRAMID = np.hstack([_means(stride) for stride in STRIDES])
_BLURS, _SLOPE, _BEND = (
    np.array([gaussian_filter1d(np.eye(WIDTH), s, order=order, mode="nearest") for s in sigmas])
    for order, sigmas in enumerate((SIGMAS, SIGMAS[:1], SIGMAS[1:2]))
)


def pyramid(retina: Floats) -> Floats:
    """Return a retina at three resolutions, each as 32 means of its pixels."""
    return np.asarray(retina @ _PYRAMID).reshape(-1, WIDTH)


def blurred(levels: Floats) -> Floats:
    """Return the levels under a Gaussian of each of SIGMAS."""
    return np.asarray(levels @ _BLURS)


def gradient(levels: Floats) -> Floats:
    return np.asarray(levels @ _SLOPE[0])


@compiled
def _match(left: Floats, right: Floats, costs: Floats, found: Floats) -> None:
    last = WIDTH - 1
    for level, stride in enumerate(STRIDES):
        for pixel in range(WIDTH):
            best = 0
            for shift in range(len(costs)):
                cost = 0.0
                for near in range(pixel - WINDOW // 2, pixel + WINDOW // 2 + 1):
                    own = min(max(near, 0), last)
                    other = min(max(own + MAX_DISPARITY - shift, 0), last)
                    cost += (left[level, own] - right[level, other]) ** 2
                costs[shift] = cost / WINDOW
                best = shift if costs[shift] < costs[best] else best
            best = min(max(best, 1), len(costs) - 2)
            before, at, after = vector(costs[best - 1 :])
            between = (before - after) / max(2 * (before - 2 * at + after), 1e-12)
            found[level, pixel] = (best - MAX_DISPARITY + min(max(between, -1.0), 1.0)) * stride


def disparity(left: Floats, right: Floats) -> Floats:
    """Return how many retinal pixels further left the right eye sees each pixel of the left levels.

    That is the shift which best matches their second-order responses nearby, refined by a parabola.
    """
    found = np.empty(left.shape)
    _match(left @ _BEND[0], right @ _BEND[0], np.empty(2 * MAX_DISPARITY + 1), found)
    return found
