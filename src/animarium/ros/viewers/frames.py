"""This module publishes odometry, and TF as `map > NAME/odom > NAME/base_link > NAME/...`."""

from typing import Any

import numpy as np
from builtin_interfaces.msg import Time
from geometry_msgs.msg import Quaternion, TransformStamped
from nav_msgs.msg import Odometry
from transforms3d.quaternions import mat2quat, quat2mat

from animarium.robot.description import Transform
from animarium.world.body import Body
from animarium.world.geometry import COS, SIN, X, Y
from animarium.world.world import World


def _fill(position: Any, transform: Transform) -> Quaternion:
    position.x, position.y, position.z = transform[:3, 3].tolist()
    w, x, y, z = mat2quat(transform[:3, :3]).tolist()
    return Quaternion(x=x, y=y, z=z, w=w)


def _stamped(stamp: Time, parent: str, child: str, transform: Transform) -> TransformStamped:
    message = TransformStamped(child_frame_id=child)
    message.header.stamp, message.header.frame_id = stamp, parent
    message.transform.rotation = _fill(message.transform.translation, transform)
    return message


def _on_ground(body: Body) -> Transform:
    """Return the planar pose as if the arena had no edges to wrap at."""
    transform, pose = np.eye(4), body.pose
    transform[:2, :2] = (pose[COS], -pose[SIN]), (pose[SIN], pose[COS])
    transform[:2, 3] = pose[X] + body.wrapped[0], pose[Y] + body.wrapped[1]
    return transform


def sensor_frame(body: Body, topic: str) -> str:
    sensor = body.sensors[topic]
    return f"{body.name}/{sensor.link if sensor.offset is None else topic}"


class Frames:
    """These are one agent's frames. Its odometry is ideal: it starts at zero and never jumps."""

    def __init__(self, body: Body, before: "Frames | None" = None) -> None:
        self.body = body
        so_far = before._ground_to_odom @ _on_ground(before.body) if before else np.eye(4)
        self._ground_to_odom: Transform = so_far @ np.linalg.inv(_on_ground(body))
        self._name, self._robot = body.name, body.agent.body.robot

    def _poses(self, world: World) -> tuple[Transform, Transform]:
        """Return the pose of the root link, in `map` and in `odom`."""
        position, (x, y, z, w) = world.physics.placement(self._name)
        in_map = np.eye(4)
        in_map[:3, :3], in_map[:3, 3] = quat2mat((w, x, y, z)), position
        unwrapped = in_map.copy()
        unwrapped[:2, 3] += self.body.wrapped
        return in_map, self._ground_to_odom @ unwrapped

    def _joint(self, stamp: Time, joint: Any, position: float) -> TransformStamped:
        parent, child = f"{self._name}/{joint.parent}", f"{self._name}/{joint.child}"
        return _stamped(stamp, parent, child, joint.transform_child_to_parent(position))

    def fixed(self, stamp: Time) -> list[TransformStamped]:
        robot, name = self._robot, self._name
        fixed = [self._joint(stamp, joint, 0) for joint in robot.joints if joint.type == "fixed"]
        if "base_link" not in robot.solids:
            fixed.append(_stamped(stamp, f"{name}/{robot.root}", f"{name}/base_link", np.eye(4)))
        for topic, sensor in self.body.sensors.items():
            if sensor.offset is not None:
                fixed.append(
                    _stamped(stamp, f"{name}/{sensor.link}", f"{name}/{topic}", sensor.offset)
                )
        return fixed

    def moving(self, stamp: Time, world: World) -> list[TransformStamped]:
        name, (in_map, in_odom) = self._name, self._poses(world)
        joints = zip(self._robot.moving_joints, world.physics.joints(name).position, strict=True)
        return [
            _stamped(stamp, "map", f"{name}/odom", in_map @ np.linalg.inv(in_odom)),
            _stamped(stamp, f"{name}/odom", f"{name}/{self._robot.root}", in_odom),
            *(self._joint(stamp, joint, position) for joint, position in joints),
        ]

    def odometry(self, stamp: Time, world: World) -> Odometry:
        message = Odometry(child_frame_id=f"{self._name}/{self._robot.root}")
        message.header.stamp, message.header.frame_id = stamp, f"{self._name}/odom"
        pose, twist = message.pose.pose, message.twist.twist
        pose.orientation = _fill(pose.position, self._poses(world)[1])
        twist.linear.x, twist.linear.y, twist.angular.z = world.physics.velocity(self._name)
        return message
