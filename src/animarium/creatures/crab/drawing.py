"""These functions draw Roger's gaze, salience, map and paths as lines in his body's frame."""

import cmath
from collections.abc import Iterable

import numpy as np

from animarium.core.compiled.vectors import Floats
from animarium.core.shapes import Colour, Line
from animarium.creatures.crab.kinematics import Arm, Eye, horopter
from animarium.creatures.crab.places import Place, outline

EYE_HEIGHT, ARM_HEIGHT, ABOVE_OBJECTS = 0.15, 0.1, 0.21
FAR = 3.0


def _line(points: Iterable[complex], z: float, colour: Colour, name: str) -> Line:
    return Line(tuple((point.real, point.imag, z) for point in points), colour, name)


def gaze(left: Eye, right: Eye) -> list[Line]:
    crossing = horopter(left, right)
    reach = min(abs(crossing), FAR) if crossing else FAR
    return [
        _line([eye.at, eye.at + cmath.rect(reach, eye.gaze)], EYE_HEIGHT, (0.95, 0.7, 0.1), "gaze")
        for eye in (left, right)
    ]


def salience(directions: Floats, values: Floats) -> Line:
    """Return a ring that bulges towards the salient directions."""
    ring = ((0.25 + 0.12 * values) * np.exp(1j * directions)).tolist()
    return _line([*ring, ring[0]], ABOVE_OBJECTS, (0.85, 0.2, 0.7), "salience")


def place(known: Place) -> Line:
    points = outline(known.best)
    return _line([*points, points[0]], ABOVE_OBJECTS, (0.2, 0.75, 0.35), "map")


def path(arm: Arm, postures: Floats) -> Line:
    hand = [arm.forward(angles)[1] for angles in postures]
    return _line(hand, ARM_HEIGHT, (0.15, 0.6, 0.95), "path")
