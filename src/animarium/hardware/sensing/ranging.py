"""This module turns scans and ranges into robot-frame points. A useless one raises ValueError."""

import cmath
import math

import numpy as np
from numpy.typing import NDArray

from animarium.core.signals import Scan
from animarium.hardware.profile import Ranger, Scanner
from animarium.hardware.sensing.readings import Range, Values

Points = NDArray[np.complex128]
"""The real part of each point is metres ahead, and the imaginary part is metres to the left."""
NOTHING: Points = np.zeros(0, complex)


def scan_points(scanner: Scanner, scan: Scan) -> Points:
    """Return a scan's obstacle points. By REP 117, +Inf is clear and -Inf too near to measure."""
    shortest = max(scan.range_min, float(np.float32(scanner.min_range)))
    ranges = scan.ranges.astype(float)
    too_near = np.isneginf(ranges)
    measured = (ranges >= shortest) & (ranges > 0)  # some drivers write zero for no echo
    if not math.isfinite(scan.angle_min + scan.angle_increment) or not scan.range_max > shortest:
        raise ValueError("its angles or its limits are not valid")
    if not measured.any():
        raise ValueError("it has no valid reading" if len(ranges) else "it is empty")
    ranges[too_near] = shortest
    hit = too_near | (measured & (ranges <= scan.range_max) & np.isfinite(ranges))
    angles = scan.angle_min + scan.angle_increment * np.arange(len(ranges))
    for first, last in np.radians(scanner.ignore_degrees):
        hit &= (angles - first) % math.tau > (last - first) % math.tau
    angles = angles[hit]
    flat = ranges[hit, None] * np.column_stack([np.cos(angles), np.sin(angles)])
    mount = scanner.transform_sensor_to_body
    return np.asarray((flat @ mount[:2, :2].T + mount[:2, 3]) @ (1, 1j))


def range_points(ranger: Ranger, reading: Range | Values) -> Points:
    """Return points at a ranger cone's middle and edges. Too near to measure counts as touching."""
    if isinstance(reading, Values):
        if ranger.index is None or ranger.index >= len(reading.values):
            raise ValueError(f"it has no value {ranger.index}")
        value = reading.values[ranger.index]
        metres = math.nan if value == ranger.invalid else value * ranger.scale
        reading = Range(metres, ranger.min_range, ranger.range)
    if math.isnan(reading.distance):
        raise ValueError("its reading is not valid")
    if reading.distance >= (reading.longest or ranger.range):
        return NOTHING
    distance = reading.distance if reading.distance >= reading.shortest else 0.0
    angles = (
        math.radians(ranger.yaw_degrees + side * ranger.width_degrees / 2) for side in (-1, 0, 1)
    )
    return np.array([complex(*ranger.at[:2]) + cmath.rect(distance, angle) for angle in angles])
