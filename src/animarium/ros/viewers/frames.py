"""This module publishes odometry, and TF as `map > NAME/odom > NAME/base_link > NAME/...`."""

import math
from typing import Any

import numpy as np
from builtin_interfaces.msg import Time
from geometry_msgs.msg import Quaternion, TransformStamped
from nav_msgs.msg import Odometry
from transforms3d.euler import euler2mat
from transforms3d.quaternions import mat2quat, quat2mat

from animarium.core.seeds import stream
from animarium.robot.description import Transform
from animarium.robot.odometry import WheelOdometry
from animarium.robot.wheels import find_axle
from animarium.world.body import Body
from animarium.world.geometry import COS, SIN, X, Y
from animarium.world.world import World

LEAST_VARIANCE = 1e-9


def _fill(position: Any, transform: Transform) -> Quaternion:
    position.x, position.y, position.z = transform[:3, 3].tolist()
    w, x, y, z = mat2quat(transform[:3, :3]).tolist()
    return Quaternion(x=x, y=y, z=z, w=w)


def stamped(stamp: Time, parent: str, child: str, transform: Transform) -> TransformStamped:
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


def _planar(place: complex, yaw: float, z: float = 0.0) -> Transform:
    transform = np.eye(4)
    transform[:3, :3], transform[:3, 3] = euler2mat(0, 0, yaw), (place.real, place.imag, z)
    return transform


def _covariance(known: Any, axes: list[int]) -> Any:
    """Return ROS's six by six matrix. Filters need every variance to be above zero."""
    matrix = np.eye(6) * LEAST_VARIANCE
    matrix[np.ix_(axes, axes)] += known
    return matrix.ravel()


def sensor_frame(body: Body, topic: str) -> str:
    sensor = body.sensors[topic]
    return body.agent.ros_name(sensor.link if sensor.offset is None else topic)


def fixed_frames(stamp: Time, body: Body) -> list[TransformStamped]:
    """Return the transforms of a body that never change: of fixed joints, and of sensors."""
    robot, named = body.agent.body.robot, body.agent.ros_name
    edges = [
        (joint.parent, joint.child, joint.transform_child_to_parent(0))
        for joint in robot.joints
        if joint.type == "fixed"
    ]
    edges += [(robot.root, "base_link", np.eye(4))] * ("base_link" not in robot.solids)
    edges += [
        (s.link, topic, s.offset) for topic, s in body.sensors.items() if s.offset is not None
    ]
    return [stamped(stamp, named(parent), named(child), at) for parent, child, at in edges]


def joint_frames(stamp: Time, world: World, body: Body) -> list[TransformStamped]:
    """Return the transforms across a body's moving joints."""
    joints, named = body.agent.body.robot.moving_joints, body.agent.ros_name
    return [
        stamped(stamp, named(joint.parent), named(joint.child), joint.transform_child_to_parent(at))
        for joint, at in zip(joints, world.physics.joints(body.name).position, strict=True)
    ]


class Frames:
    """These are one agent's frames. Its odometry starts at zero, and never jumps."""

    def __init__(self, world: World, body: Body, before: "Frames | None" = None) -> None:
        self.body, self._name, self._robot = body, body.name, body.agent.body.robot
        self._odom, self._root = map(body.agent.ros_name, ("odom", self._robot.root))
        self._wheels, self._axle, self._tick = None, 0j, -1
        so_far = before._in_odom_on_ground() if before else np.eye(4)
        self._ground_to_odom: Transform = so_far @ np.linalg.inv(_on_ground(body))
        if (settings := body.agent.ros.odometry).source == "wheels":
            random = stream(world.seed, body.name, "odometry")
            self._wheels = WheelOdometry(self._robot, settings.noise, random)
            if world.settings.physics == "bullet":  # a planar body turns about its root
                self._axle = find_axle(self._robot)[0]
            axle = so_far @ _planar(self._axle, 0)
            self._wheels.pose[:] = *axle[:2, 3], math.atan2(axle[1, 0], axle[0, 0])

    def follow(self, world: World, on_row: bool) -> bool:
        """Read the wheels whenever the servo does. Return True if there is new odometry."""
        if not self._wheels:
            return on_row
        due = (world.tick - self.body.born) % self.body.sensors["joint_states"].period == 0
        if due := due and world.tick != self._tick:
            self._tick = world.tick
            self._wheels.read(world.time, world.physics.joints(self._name))
        return due

    def _in_odom_on_ground(self) -> Transform:
        if not self._wheels:
            return self._ground_to_odom @ _on_ground(self.body)
        x, y, yaw = self._wheels.pose
        return _planar(complex(x, y), yaw) @ _planar(-self._axle, 0)

    def _poses(self, world: World) -> tuple[Transform, Transform]:
        """Return the pose of the root link, in `map` and in `odom`."""
        position, (x, y, z, w) = world.physics.placement(self._name)
        in_map = np.eye(4)
        in_map[:3, :3], in_map[:3, 3] = quat2mat((w, x, y, z)), position
        if self._wheels:
            return in_map, self._in_odom_on_ground() @ _planar(0j, 0, -self._robot.bottom)
        unwrapped = in_map.copy()
        unwrapped[:2, 3] += self.body.wrapped
        return in_map, self._ground_to_odom @ unwrapped

    def moving(self, stamp: Time, world: World) -> list[TransformStamped]:
        in_map, in_odom = self._poses(world)
        located = stamped(stamp, "map", self._odom, in_map @ np.linalg.inv(in_odom))
        return [
            *[located] * self.body.agent.ros.map_to_odom,
            stamped(stamp, self._odom, self._root, in_odom),
            *joint_frames(stamp, world, self.body),
        ]

    def odometry(self, stamp: Time, world: World) -> Odometry:
        message = Odometry(child_frame_id=self._root)
        message.header.stamp, message.header.frame_id = stamp, self._odom
        pose, twist = message.pose.pose, message.twist.twist
        pose.orientation = _fill(pose.position, self._poses(world)[1])
        if wheels := self._wheels:
            forward, turn = wheels.speeds.tolist()
            of_root = forward - 1j * turn * self._axle
            twist.linear.x, twist.linear.y, twist.angular.z = of_root.real, of_root.imag, turn
            message.pose.covariance = _covariance(wheels.covariance, [0, 1, 5])
            message.twist.covariance = _covariance(wheels.speed_covariance, [0, 5])
        else:
            twist.linear.x, twist.linear.y, twist.angular.z = world.physics.velocity(self._name)
        return message
