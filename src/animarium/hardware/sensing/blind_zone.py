"""This module remembers obstacles that have come too near for a laser to measure."""

import math

import numpy as np
from numpy.typing import NDArray

from animarium.core.signals import Scan
from animarium.hardware.profile import Scanner
from animarium.hardware.sensing.ranging import NOTHING, Points, least_range
from animarium.hardware.sensing.readings import Pose

APPROACH = 0.1
"""What vanishes within this many metres of the blind zone is taken to have entered it."""
SLACK = math.radians(5)
"""Odometry may be wrong by this much about the bearing of a remembered point."""


def _flags_at(
    scan: Scan, flags: NDArray[np.bool_], bearings: NDArray[np.float64]
) -> NDArray[np.bool_]:
    """Return the flag of the ray at each bearing, or False where the laser has no ray."""
    step = abs(scan.angle_increment) or math.tau
    turned = (bearings - scan.angle_min) * math.copysign(1, scan.angle_increment)
    rays = ((turned + step / 2) % math.tau // step).astype(int)
    return np.asarray(np.append(flags, False)[np.minimum(rays, len(flags))])


class BlindZone:
    """A point is kept until the laser sees past it, or the robot has moved away from it."""

    def __init__(self, scanner: Scanner) -> None:
        self._scanner, mount = scanner, scanner.transform_sensor_to_body
        self._place, self._axes = complex(*mount[:2, 3]), mount[:2, :2]
        self._seen = self._hidden = NOTHING
        """These are the last scan's points and the remembered ones, in the odometry frame."""

    def _bearings(self, offsets: Points) -> NDArray[np.float64]:
        """Return the scan's angle toward each offset, also for a laser that is upside down."""
        x, y = np.linalg.pinv(self._axes) @ (offsets.real, offsets.imag)
        return np.asarray(np.arctan2(y, x))

    def update(self, scan: Scan, points: Points, pose: Pose) -> Points:
        """Take a scan, its points and its pose. Return what it hides, in the robot's frame."""
        shortest = least_range(self._scanner, scan)
        silent = ~(scan.ranges >= shortest) & ~np.isneginf(scan.ranges)
        seen, hidden = (pose.inward(own) - self._place for own in (self._seen, self._hidden))

        # One silent ray is a dropout. What has vanished is somewhere inside the zone's edge.
        seen = seen[(np.abs(seen) < shortest + APPROACH) & (seen != 0)]
        beside = self._bearings(seen)[:, None] + scan.angle_increment * np.arange(-1, 2)
        entered = _flags_at(scan, silent, beside).all(axis=1) | (np.abs(seen) < 0.999 * shortest)
        hidden = np.append(hidden, (seen * np.minimum(shortest / np.abs(seen), 1))[entered])

        # Only an echo shows that a place is clear, since some drivers write +Inf for too near.
        bearings = self._bearings(hidden)
        around = bearings[:, None] + np.linspace(-SLACK, SLACK, 11)
        passed = _flags_at(scan, ~silent & ~np.isposinf(scan.ranges), around).all(axis=1)
        kept = np.flatnonzero(~passed & (np.abs(hidden) < shortest + APPROACH))
        kept = kept[np.argsort(np.abs(hidden[kept]))]
        _, nearest_by_degree = np.unique(np.degrees(bearings[kept]).round(), return_index=True)
        hidden = hidden[kept[nearest_by_degree]] + self._place
        self._seen, self._hidden = pose.outward(points), pose.outward(hidden)
        return np.asarray(hidden)
