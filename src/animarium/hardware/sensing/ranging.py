"""This module turns scans and ranges into robot-frame points. A useless one raises ValueError."""

import math

import numpy as np
from numpy.typing import NDArray

from animarium.core.signals import Scan
from animarium.hardware.profile import Ranger, Scanner
from animarium.hardware.sensing.readings import Range, Values

Points = NDArray[np.complex128]
"""The real part of each point is metres ahead, and the imaginary part is metres to the left."""
NOTHING: Points = np.zeros(0, complex)
FLOOR_SHARE = 0.8
"""An echo that lies this share of a ranger's height below it is taken to be the floor."""
CONE_STEP = math.radians(22.5)
"""The points across a ranger's cone are no further apart than this."""


def least_range(scanner: Scanner, scan: Scan) -> float:
    """Return the radius of a laser's blind zone. Some drivers claim a smaller one than it has."""
    return max(scan.range_min, float(np.float32(scanner.min_range)))


def scan_points(scanner: Scanner, scan: Scan) -> Points:
    """Return a scan's obstacle points. By REP 117, +Inf is clear and -Inf too near to measure."""
    shortest = least_range(scanner, scan)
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


def range_points(ranger: Ranger, reading: Range | Values, height: float = math.inf) -> Points:
    """Return points across a ranger's cone. Too near to measure counts as touching.

    An echo from the floor, or from above a robot of this `height`, is no obstacle.
    """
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
    width = reading.width if 0 < reading.width <= math.tau else math.radians(ranger.width_degrees)
    x, y, z = ranger.at
    ahead, left, up = ranger.transform_sensor_to_body[:3, 0]
    is_floor = 0 < FLOOR_SHARE * z <= -up * distance
    lower_edge = math.asin(min(max(up, -1), 1)) - width / 2
    is_overhead = distance > 0 and lower_edge > 0 and z + distance * math.sin(lower_edge) > height
    if is_floor or is_overhead:
        return NOTHING
    each_side = max(math.ceil(width / 2 / CONE_STEP - 1e-6), 1)
    angles = np.linspace(-width / 2, width / 2, 2 * each_side + 1)
    return np.asarray(complex(x, y) + distance * complex(ahead, left) * np.exp(1j * angles))
