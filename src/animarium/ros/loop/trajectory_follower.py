"""This module lets an agent with an external controller be moved by JointTrajectory messages."""

from typing import Any

from rclpy.node import Node
from rclpy.qos import QoSProfile, ReliabilityPolicy
from scipy.interpolate import PPoly
from trajectory_msgs.msg import JointTrajectory

from animarium.core.errors import unknown
from animarium.core.signals import JointState
from animarium.robot.description import Robot
from animarium.robot.trajectories import Trajectory, reached, spline
from animarium.ros.convert import SignalPublisher
from animarium.ros.stamps import SECOND, as_message, nanoseconds
from animarium.ros.trajectories import read_trajectory

TOPIC = "joint_trajectory"
_ANY_PUBLISHER = QoSProfile(depth=10, reliability=ReliabilityPolicy.BEST_EFFORT)
FURTHEST = 3600.0
"""A trajectory that starts more seconds ahead than this was stamped by another clock."""
LINGER = 0.2
"""The last point is sent for this many seconds more, since the servo listens best-effort."""


class TrajectoryFollower:
    """This publishes `joint_targets` along trajectories, by the world's clock."""

    def __init__(self, node: Node, robot: Robot, frame: str) -> None:
        self._node, self._joints = node, [joint.name for joint in robot.moving_joints]
        self._targets = SignalPublisher(node, "joint_targets", JointState, frame)
        self._listener = node.create_subscription(
            JointTrajectory, TOPIC, self._hear, _ANY_PUBLISHER
        )
        self.cancel()

    def cancel(self) -> None:
        self._heard: list[tuple[int, Trajectory]] = []
        """Trajectories wait here for their stamps."""
        self._paths: dict[str, tuple[int, PPoly]] = {}
        """Each joint follows the last trajectory that named it, from this stamp on."""

    @property
    def busy(self) -> bool:
        return bool(self._heard or self._paths)

    def _hear(self, message: Any) -> None:
        try:
            for name in set(message.joint_names) - set(self._joints):
                raise ValueError(f"it has an {unknown('joint', name, self._joints)}")
            self._heard.append((nanoseconds(message.header.stamp), read_trajectory(message)))
        except ValueError as error:
            self._refuse(str(error))

    def _refuse(self, reason: str) -> None:
        topic = self._listener.topic_name
        self._node.get_logger().warning(f"{topic}: dropping a trajectory: {reason}")

    def step(self, now: int, measured: JointState) -> None:
        """Publish the targets for a stamp, which is in nanoseconds."""
        heard, self._heard = self._heard, []
        for stamp, trajectory in heard:
            late = (now - (stamp or now)) / SECOND
            if not -FURTHEST <= late <= trajectory.points[-1].seconds:
                self._refuse("its stamp is far from the world's time. Use zero, or /clock")
            elif late < 0:
                self._heard.append((stamp, trajectory))
            else:
                ahead = [p._replace(seconds=p.seconds - late) for p in trajectory.points]
                ahead = [point for point in ahead if point.seconds >= 0]
                path = spline(trajectory._replace(points=ahead), measured)
                for column, joint in enumerate(trajectory.joints):
                    self._paths[joint] = now, PPoly(path.c[:, :, [column]], path.x)
        targets = []
        for joint, (began, path) in list(self._paths.items()):
            seconds = (now - began) / SECOND
            own = reached(path, [joint], seconds)
            targets.append((joint, *own.position, *own.velocity))
            if seconds > path.x[-1] + LINGER:
                del self._paths[joint]
        if targets:
            self._targets.publish(as_message(now), JointState(*zip(*targets, strict=True)))
