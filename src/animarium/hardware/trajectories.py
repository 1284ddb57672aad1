"""This module turns joint targets into trajectories for ROS's joint_trajectory_controller."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from animarium.core.signals import JointState
from animarium.robot.description import Robot


class Waypoint(NamedTuple):
    seconds: float
    positions: Sequence[float]
    velocities: Sequence[float]


class Trajectory(NamedTuple):
    """A trajectory starts on arrival and ends at rest, so a robot that hears no more stops."""

    joints: Sequence[str]
    points: Sequence[Waypoint]


def _of(
    joints: Sequence[str], state: JointState, quantity: str, default: Sequence[float]
) -> list[float]:
    known = dict(zip(state.names, getattr(state, quantity), strict=False))
    return [known.get(joint, otherwise) for joint, otherwise in zip(joints, default, strict=True)]


def toward(
    robot: Robot,
    joints: Sequence[str],
    measured: JointState,
    targets: JointState,
    seconds: float,
    max_speed: float,
) -> Trajectory:
    """Plan a move to the targets within the URDF's limits. Joints with no target are held still."""
    by_name, rest = {joint.name: joint for joint in robot.moving_joints}, [0.0] * len(joints)
    lower, upper, fastest = np.array(
        [
            (j.lower, j.upper, min(j.max_velocity, max_speed))
            for j in map(by_name.__getitem__, joints)
        ]
    ).T
    present = _of(joints, measured, "position", rest)
    velocity = np.clip(_of(joints, targets, "velocity", rest), -fastest, fastest)
    goal = np.clip(_of(joints, targets, "position", present) + velocity * seconds, lower, upper)
    # A spline from rest to rest peaks at 1.5 times its mean speed.
    needed = max(seconds, float(np.max(1.5 * np.abs(goal - present) / fastest)))
    end = np.clip(goal + velocity * seconds / 2, lower, upper)
    points = [
        Waypoint(needed, goal.tolist(), velocity.tolist()),
        Waypoint(needed + seconds, end.tolist(), rest),
    ]
    return Trajectory(joints, points)


def reached(trajectory: Trajectory, start: JointState, seconds: float) -> JointState:
    """Estimate where the joints are after following a trajectory from `start` for `seconds`."""
    times = [0.0, *(point.seconds for point in trajectory.points)]
    first = _of(trajectory.joints, start, "position", [0.0] * len(trajectory.joints))
    positions = np.transpose([first, *(point.positions for point in trajectory.points)])
    return JointState(trajectory.joints, (np.interp(seconds, times, own) for own in positions))
