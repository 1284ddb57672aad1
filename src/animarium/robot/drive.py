"""This module converts between the wheel speeds and body speeds of a differential drive."""

from typing import NamedTuple

from animarium.core.compiled import compiled


class Drive(NamedTuple):
    """This is a drive's geometry, in metres. A radius is negative if its axis points right."""

    left_radius: float
    right_radius: float
    track: float
    max_wheel_speed: float


@compiled
def wheel_speeds(drive: Drive, forward: float, turn: float) -> tuple[float, float]:
    """Return left and right rad/s. At the limit both slow alike, which keeps the curvature."""
    left = (forward - turn * drive.track / 2) / drive.left_radius
    right = (forward + turn * drive.track / 2) / drive.right_radius
    fastest = max(abs(left), abs(right))
    if fastest > drive.max_wheel_speed:
        return left * drive.max_wheel_speed / fastest, right * drive.max_wheel_speed / fastest
    return left, right


@compiled
def body_speeds(drive: Drive, left: float, right: float) -> tuple[float, float]:
    """Return forward m/s and leftward rad/s, for wheels that neither slip nor pass their limit."""
    limit = drive.max_wheel_speed
    left_rim = min(max(left, -limit), limit) * drive.left_radius
    right_rim = min(max(right, -limit), limit) * drive.right_radius
    return (left_rim + right_rim) / 2, (right_rim - left_rim) / drive.track
