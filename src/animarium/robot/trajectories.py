"""A trajectory is a list of timed waypoints, joined as ROS's joint_trajectory_controller does."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from scipy.interpolate import CubicHermiteSpline, PPoly

from animarium.core.signals import JointState


class Waypoint(NamedTuple):
    seconds: float
    positions: Sequence[float]
    velocities: Sequence[float]
    """These may be left empty."""


class Trajectory(NamedTuple):
    """A trajectory starts on arrival and ends at rest, so a robot that hears no more stops."""

    joints: Sequence[str]
    points: Sequence[Waypoint]


def values_of(
    joints: Sequence[str], state: JointState, quantity: str, default: Sequence[float]
) -> list[float]:
    """Return one quantity of some joints, with the default for those that the state lacks."""
    known = dict(zip(state.names, getattr(state, quantity), strict=False))
    return [known.get(joint, otherwise) for joint, otherwise in zip(joints, default, strict=True)]


def spline(trajectory: Trajectory, start: JointState) -> PPoly:
    """Return the path from `start`: cubics if every point has velocities, and else lines."""
    joints, rest = trajectory.joints, [0.0] * len(trajectory.joints)
    first = 0.0, *(values_of(joints, start, name, rest) for name in ("position", "velocity"))
    seconds, positions, velocities = zip(first, *trajectory.points, strict=True)
    times = np.array(seconds) + 1e-9 * np.arange(len(seconds))  # the first point may be at 0
    if all(velocities):
        return CubicHermiteSpline(times, positions, velocities)
    slopes = np.diff(positions, axis=0) / np.diff(times)[:, None]
    return PPoly(np.array([slopes, positions[:-1]]), times)


def reached(path: PPoly, joints: Sequence[str], seconds: float) -> JointState:
    """Return the state of the joints after they have followed a spline for `seconds`."""
    within = min(seconds, path.x[-1])
    return JointState(joints, path(within), path(within, 1) * (seconds < path.x[-1]))
