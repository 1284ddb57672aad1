"""Motion curves pose the humanoid. A pose is a row with the columns that are defined here."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

FRAME_RATE = 60
X, Y, YAW, PITCH, Z = range(5)
"""The pelvis and each foot have these five, in metres and radians. A foot's x and y are those of
its ankle as it lies flat, its pitch is toes down, and its z is that of its lowest edge."""
PELVIS, FEET = 0, (6, 11)
"""The columns of the pelvis and of each foot begin at these indices. The left foot is first."""
PLACED = (PELVIS, *FEET)
ROLL = 5
"""This column holds the roll of the pelvis."""
GUIDED = {"x": X, "y": Y, "roll": ROLL, "pitch": PITCH, "yaw": YAW}
"""These columns of the pelvis are sent to the guide, the springs that hold the human upright."""
UPPER_JOINTS = (
    *(f"{part}_{axis}" for part in ("torso", "neck") for axis in ("yaw", "pitch", "roll")),
    *(
        f"{s}_{j}"
        for s in "lr"
        for j in ("shoulder_pitch", "shoulder_roll", "shoulder_yaw", "elbow")
    ),
)
UPPER = {joint: 16 + index for index, joint in enumerate(UPPER_JOINTS)}
COLUMNS = 16 + len(UPPER)

Curves = NDArray[np.float64]
"""Curves hold one pose, or a row for each frame."""


def place_of(curves: Curves, part: int) -> Any:
    """Return the position on the ground of the pelvis or a foot as x + iy, for each pose."""
    if curves.ndim == 1:  # NumPy would take ten times as long
        return complex(curves[part + X], curves[part + Y])
    return curves[:, part + X] + 1j * curves[:, part + Y]


def put_at(curves: Curves, part: int, place: Any) -> None:
    curves[..., part + X], curves[..., part + Y] = place.real, place.imag


def moved(curves: Curves, turn: float, shift: complex) -> Curves:
    """Return the curves turned about the origin, and then shifted."""
    result = curves.copy()
    for part in PLACED:
        put_at(result, part, place_of(curves, part) * np.exp(1j * turn) + shift)
        result[..., part + YAW] += turn
    return result


def smoothstep(part: Any) -> Any:
    """Return a curve that rises from 0 to 1 as its argument does, with no slope at either end."""
    within = min(max(part, 0.0), 1.0) if isinstance(part, float) else np.clip(part, 0.0, 1.0)
    return within * within * (3 - 2 * within)
