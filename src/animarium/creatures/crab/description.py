"""Roger describes a fixated figure by finding the prisms, and poses, that explain both retinas."""

import cmath
import math
from collections.abc import Callable, Sequence
from typing import NamedTuple

import numpy as np
from scipy.optimize import leastsq

from animarium.core.compiled import bound, compiled
from animarium.core.compiled.vectors import Floats
from animarium.creatures.crab.kinematics import Eye
from animarium.creatures.crab.optics import FOCAL_LENGTH, PIXELS, direction, phong
from animarium.scenario.prisms import SHAPES, SIDES, circumradius, corners

ROUND = 60
"""A circle is drawn as a polygon with this many sides."""
SURROUND = 2
"""A view includes this many pixels of background on each side of the figure."""
STARTS = {"circle": 1, "square": 12, "triangle": 16}
"""The search for each shape begins from this many orientations."""
PLAUSIBLE = 15
"""A reading is kept unless its squared error, in variances, exceeds the best by this much."""
MISFIT = 4
"""No prism explains the figure if the best fit's error is over this many times the noise."""
EDGE_DOUBT = 0.06
"""An edge may be misplaced by this many pixels."""


class Reading(NamedTuple):
    shape: float
    """This indexes SHAPES, or is -1 for a figure that is none of them and is taken as a disc."""
    x: float
    y: float
    yaw: float
    size: float
    shade: float


class View(NamedTuple):
    eye: Eye
    first: int
    pixels: Floats
    background: Floats
    doubts: Floats
    """These are the standard deviations of the pixels."""

    @classmethod
    def around(
        cls, eye: Eye, retina: Floats, shades: Floats, first: int, end: int, noise: float
    ) -> "View":
        first, end = max(first - SURROUND, 0), min(end + SURROUND, PIXELS)
        pixels = retina[first:end]
        left, right = (shades[np.abs(shades - edge).argmin()] for edge in pixels[[0, -1]])
        background = np.where(np.arange(end - first) < (end - first) / 2, left, right)
        steps = 2 * np.abs(np.gradient(pixels))
        return cls(eye, first, pixels, background, np.hypot(noise, EDGE_DOUBT * steps))


@compiled
def _draw(
    view: View, sides: int, centre: complex, corner: complex, shade: float, out: Floats
) -> None:
    """Add to `out` how a regular prism changes each pixel, by how much each side covers."""
    back = cmath.rect(1.0, -view.eye.gaze)
    centre, corner, lamp = (centre - view.eye.at) * back, corner * back, -view.eye.at * back
    step = cmath.rect(1.0, math.tau / sides)
    for _ in range(sides):
        start, end = centre + corner, centre + corner * step
        corner *= step
        if min(start.real, end.real) <= 0 or (start * end.conjugate()).imag < 0:  # it faces away
            continue
        left, right = -FOCAL_LENGTH * start.imag / start.real, -FOCAL_LENGTH * end.imag / end.real
        zero, normal = view.first - PIXELS / 2, (end - start) / abs(end - start) * -1j
        for pixel in range(int(max(left - zero, 0)), int(min(right - zero + 1, len(out)))):
            low, high = max(left, zero + pixel), min(right, zero + pixel + 1)
            if high > low:
                ray = complex(FOCAL_LENGTH, -(low + high) / 2)
                facing = normal.conjugate()
                to_lamp = lamp - ray * ((start * facing).real / (ray * facing).real)
                to_eye = direction(-ray.real, -ray.imag)
                light = phong(shade, normal, direction(to_lamp.real, to_lamp.imag), to_eye)
                out[pixel] += (high - low) * (light - view.background[pixel])


@compiled
def _fill_errors(
    views: tuple[View, ...], sides: int, radius: float, errors: Floats, guess: Floats
) -> None:
    """Fill in pixel errors for a guess of bearing, 1 / distance, yaw, size / distance and shade.

    `radius` is the one around the shape at unit size.
    """
    distance, yaw = 1 / max(guess[1], 0.01), guess[2] * (sides != ROUND)
    corner = cmath.rect(radius * max(guess[3], 1e-3) * distance, yaw + math.pi / sides)
    for view in views:
        own, errors = errors[: len(view.pixels)], errors[len(view.pixels) :]
        own[:] = 0
        _draw(view, sides, cmath.rect(distance, guess[0]), corner, guess[4], own)
        for pixel in range(len(own)):
            own[pixel] += view.background[pixel] - view.pixels[pixel]
            own[pixel] /= view.doubts[pixel]


def _errors_of(shape: str, views: Sequence[View]) -> Callable[[Floats], Floats]:
    """Return a function from a guess to its pixel errors."""
    errors = np.zeros(sum(len(view.pixels) for view in views))
    own = tuple(views), SIDES[shape] or ROUND, circumradius(shape, 1), errors
    fill = bound(_fill_errors, *own, later=(errors,))

    def find_errors(guess: Floats) -> Floats:
        fill(guess)
        return errors.copy()

    return find_errors


def _first_guess(shape: str, yaw: float, near: complex, width: float, shade: float) -> list[float]:
    """Return a guess at this yaw whose outline has this angular width and its middle at `near`."""
    distance, bearing = cmath.polar(near)
    across = corners(shape, 1, 0, 0, yaw - bearing)[:, 1]
    size = width / float(np.ptp(across))
    return [bearing - size * (across.max() + across.min()) / 2, 1 / distance, yaw, size, shade]


def _fit(
    shape: str, guess: list[float], errors: Callable[[Floats], Floats]
) -> tuple[float, Reading]:
    """Fit one shape, and return its sum of squared errors, in variances, and its reading."""
    best, _, info, *_ = leastsq(errors, guess, full_output=True, ftol=1e-3, maxfev=120)
    bearing, nearness, yaw, width, shade = best.tolist()
    at = cmath.rect(1 / max(nearness, 0.01), bearing)
    reading = Reading(SHAPES.index(shape), at.real, at.imag, yaw, max(width, 1e-3) * abs(at), shade)
    return float(info["fvec"] @ info["fvec"]), reading


def describe(views: Sequence[View], near: complex) -> list[Reading]:
    """Return every reading that the pixels allow, best first. `near` is stereo's first estimate."""
    inner = [view.pixels[SURROUND:-SURROUND] for view in views]
    width = float(np.mean([len(pixels) - 1 for pixels in inner])) / FOCAL_LENGTH
    shade = float(np.median(np.concatenate(inner)))
    errors = {shape: _errors_of(shape, views) for shape in STARTS}
    fits = sorted(
        _fit(
            shape, _first_guess(shape, cmath.phase(near) + turn, near, width, shade), errors[shape]
        )
        for shape, starts in STARTS.items()
        for turn in np.arange(starts) / starts * math.tau / (SIDES[shape] or 1)
    )
    least, pixels = fits[0][0], sum(len(view.pixels) for view in views)
    if least > MISFIT**2 * pixels:
        return [Reading(-1, near.real, near.imag, 0.0, width * abs(near), shade)]
    readings: dict[tuple[float, int], Reading] = {}
    for error, reading in fits:
        if error < least + PLAUSIBLE * max(least / pixels, 1):
            readings.setdefault((reading.shape, round(50 * math.log(reading.size))), reading)
    return list(readings.values())
