"""This module converts trajectories to and from JointTrajectory messages."""

import math
from itertools import pairwise
from typing import Any

from builtin_interfaces.msg import Duration
from trajectory_msgs.msg import JointTrajectory, JointTrajectoryPoint

from animarium.robot.trajectories import Trajectory, Waypoint
from animarium.ros.stamps import SECOND, nanoseconds

AT_REST = 1e-6
"""A planner's last velocity may be off zero by this much, through rounding."""


def trajectory_message(trajectory: Trajectory) -> JointTrajectory:
    """Return a trajectory's message. Its zero stamp means now, whatever the robot's clock says."""
    message = JointTrajectory(joint_names=list(trajectory.joints))
    for seconds, positions, velocities in trajectory.points:
        whole, rest = divmod(round(seconds * SECOND), SECOND)
        time = Duration(sec=whole, nanosec=rest)
        message.points.append(
            JointTrajectoryPoint(positions=positions, velocities=velocities, time_from_start=time)
        )
    return message


def read_trajectory(message: Any) -> Trajectory:
    """Read a trajectory, and raise ValueError if joint_trajectory_controller would refuse it."""
    joints = list(message.joint_names)
    points = [
        Waypoint(nanoseconds(p.time_from_start) / SECOND, list(p.positions), list(p.velocities))
        for p in message.points
    ]
    if not joints or len(set(joints)) < len(joints):
        raise ValueError("it must name its joints, each once")
    if not points or any(len(point.positions) != len(joints) for point in points):
        raise ValueError("it needs points, each with a position for every joint")
    if any(len(point.velocities) not in (0, len(joints)) for point in points):
        raise ValueError("a point's velocities must be left out, or be given for every joint")
    if not all(math.isfinite(sum(values)) for point in points for values in point[1:]):
        raise ValueError("its values must be finite")
    if points[0].seconds < 0 or any(a.seconds >= b.seconds for a, b in pairwise(points)):
        raise ValueError("its times must increase from zero")
    if max(map(abs, points[-1].velocities), default=0) > AT_REST:
        raise ValueError("its last point must be at rest")
    return Trajectory(joints, points)
