"""Roger records where he believes objects to be, and how close an arm would come to them."""

import cmath
import math
from collections.abc import Iterable
from dataclasses import dataclass, field
from functools import lru_cache

import numpy as np
from numpy.typing import NDArray

from animarium.control.harmonic import Clearance
from animarium.core.compiled import compiled
from animarium.core.compiled.vectors import Floats
from animarium.creatures.crab.description import Reading
from animarium.creatures.crab.kinematics import Arm
from animarium.scenario.prisms import SHAPES, corners

SIZE_TOLERANCE, SHADE_TOLERANCE = 0.08, 0.012
"""Objects this close in size and in shade are of one category. The size tolerance is a fraction."""
BODY_RADIUS, LINK_RADIUS, HAND_RADIUS = 0.14, 0.012, 0.025
"""These radii are in metres. The arms pass just above the shell's rim, whose radius is 0.16."""

Capsule = tuple[complex, complex, float]


def looks(readings: Floats) -> Floats:
    """Return each reading's shape, size and shade, scaled as features for the category memory."""
    shape, _, _, _, size, shade = readings.T
    return np.column_stack([shape, np.log(size) / SIZE_TOLERANCE, shade / SHADE_TOLERANCE])


@lru_cache(maxsize=1024)
def outline(reading: Reading) -> tuple[complex, ...]:
    shape = SHAPES[max(int(reading.shape), 0)]
    points = corners(shape, reading.size, reading.x, reading.y, reading.yaw)
    return tuple(complex(x, y) for x, y in points.tolist())


@dataclass
class Place:
    """A place records an object that Roger has identified, in his body's frame."""

    readings: Floats
    category: int
    visited: float
    handled: bool = False
    """This is true once Roger has weighed the object, or found that he cannot."""
    best: Reading = field(init=False)
    centre: complex = field(init=False)

    def __post_init__(self) -> None:
        self.best = Reading(*self.readings[0].tolist())
        self.centre = complex(self.best.x, self.best.y)

    def extent(self, eye: complex) -> tuple[float, float]:
        """Return the directions from an eye to the object's right and left edges."""
        towards = self.centre - eye
        angles = [cmath.phase((corner - eye) / towards) for corner in outline(self.best)]
        return cmath.phase(towards) + min(angles), cmath.phase(towards) + max(angles)

    def capsules(self) -> list[Capsule]:
        """Return capsules that outline every reading of the object, as its far side is unseen."""
        capsules: list[Capsule] = []
        for reading in map(Reading._make, self.readings.tolist()):
            if reading.shape <= 0:
                capsules.append((centre := complex(reading.x, reading.y), centre, reading.size / 2))
            else:
                points = outline(reading)
                capsules += [(points[i - 1], point, 0.0) for i, point in enumerate(points)]
        return capsules


@compiled
def _point_to_segment(point: complex, start: complex, end: complex) -> float:
    along = end - start
    part = ((point - start) * along.conjugate()).real / max(abs(along) ** 2, 1e-18)
    return abs(start + along * min(max(part, 0.0), 1.0) - point)


@compiled
def _straddles(a: complex, b: complex, start: complex, end: complex) -> bool:
    across = (end - start).conjugate()
    return ((a - start) * across).imag * ((b - start) * across).imag < 0


@compiled
def _segment_gap(a: complex, b: complex, start: complex, end: complex) -> float:
    if _straddles(a, b, start, end) and _straddles(start, end, a, b):
        return 0.0
    ends = min(_point_to_segment(a, start, end), _point_to_segment(b, start, end))
    return min(ends, _point_to_segment(start, a, b), _point_to_segment(end, a, b))


@compiled
def _fill_gaps(
    shoulder: complex,
    elbows: NDArray[np.complex128],
    hands: NDArray[np.complex128],
    capsules: NDArray[np.complex128],
    gaps: Floats,
) -> None:
    for row in range(len(gaps)):
        elbow, hand = elbows[row], hands[row]
        gap = _point_to_segment(0j, elbow, hand) - BODY_RADIUS
        for capsule in capsules:
            start, end, radius = capsule[0], capsule[1], capsule[2].real
            links = min(
                _segment_gap(shoulder, elbow, start, end), _segment_gap(elbow, hand, start, end)
            )
            tip = _point_to_segment(hand, start, end)
            gap = min(gap, links - LINK_RADIUS - radius, tip - HAND_RADIUS - radius)
        gaps[row] = gap


def clearance_of(arm: Arm, capsules: Iterable[Capsule]) -> Clearance:
    """Return a function that gives an arm's clearance from these capsules and Roger's own body."""
    reach = sum(arm.lengths) + 0.15
    near = [c for c in capsules if _point_to_segment(arm.shoulder, c[0], c[1]) - c[2] < reach]
    table = np.array(near, complex).reshape(-1, 3)

    def clearance(postures: Floats) -> Floats:
        upper, fore = np.exp(1j * (arm.outward + np.cumsum(postures, axis=1))).T
        elbows, gaps = arm.shoulder + arm.lengths[0] * upper, np.full(len(postures), math.inf)
        _fill_gaps(arm.shoulder, elbows, elbows + arm.lengths[1] * fore, table, gaps)
        return gaps

    return clearance
