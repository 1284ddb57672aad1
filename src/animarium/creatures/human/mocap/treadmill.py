"""A walk on the spot is a walk on a treadmill: the stance foot shows how the ground moves."""

import numpy as np

from animarium.creatures.human.curves import (
    FEET,
    FRAME_RATE,
    PLACED,
    YAW,
    Curves,
    Z,
    place_of,
    put_at,
)
from animarium.creatures.human.mocap.cleanup import smooth

STANCE_HEIGHT = 0.04
"""A foot below this many metres may be standing."""
SLOWEST_BELT = 0.1
"""A stance foot that goes backward at under this many m/s is only slipping."""


def over_ground(footprints: Curves) -> Curves:
    """Return a walk on the spot carried forward at its own speed, and any other walk unchanged."""
    facing = np.exp(1j * smooth(footprints[:, YAW], 0.5))
    pelvis, *feet = (np.gradient(place_of(footprints, part)) / facing for part in PLACED)
    heights = footprints[:, [foot + Z for foot in FEET]].T
    # Each foot has its own floor, since a skeleton's legs are seldom fitted equally well.
    heights = heights - np.quantile(heights, 0.2, axis=1, keepdims=True)
    slide = -np.median(np.choose(heights.argmin(axis=0), feet).real)
    travel = np.abs(smooth(pelvis.real, 0.5) + 1j * smooth(pelvis.imag, 0.5)).mean()
    if slide < max(SLOWEST_BELT / FRAME_RATE, travel):
        return footprints
    low = heights < STANCE_HEIGHT
    frames, standing = np.arange(len(facing)), low.any(axis=0)
    # A swinging foot may be low too, but it is not the one that goes backward.
    stance = np.choose(np.where(low, np.real(feet), np.inf).argmin(axis=0), feet)
    belt = np.interp(frames, frames[standing], -stance[standing])
    path = np.cumsum((smooth(belt.real, 0.05) + 1j * smooth(belt.imag, 0.05)) * facing)
    curves = footprints.copy()
    for part in PLACED:
        put_at(curves, part, place_of(curves, part) + path - path[0])
    return curves
