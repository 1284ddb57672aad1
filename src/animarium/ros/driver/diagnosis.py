"""This module says why a robot's topic does not work and how to fix it, which ROS does not."""

from copy import copy
from typing import Any, NamedTuple

from rclpy.duration import Infinite
from rclpy.node import Node
from rclpy.qos import QoSCompatibility, QoSProfile, qos_check_compatible

from animarium.ros.driver.robot_messages import type_name

OPTIONAL = ("camera.info", "odometry")
_OTHER_TYPE = {
    ("geometry_msgs/msg/TwistStamped", "geometry_msgs/msg/Twist"): "cmd_vel.type=Twist",
    ("geometry_msgs/msg/Twist", "geometry_msgs/msg/TwistStamped"): "cmd_vel.type=TwistStamped",
    ("sensor_msgs/msg/Image", "sensor_msgs/msg/CompressedImage"): "camera.compressed=true",
    ("sensor_msgs/msg/CompressedImage", "sensor_msgs/msg/Image"): "camera.compressed=false",
}


class Connection(NamedTuple):
    topic: str
    message: Any
    qos: QoSProfile
    key: str
    """This is the key of the profile that names the topic."""
    outward: bool


class Problem(NamedTuple):
    text: str
    lasting: bool
    """This is true if waiting will not fix the problem."""


def _as_discovered(qos: QoSProfile) -> QoSProfile:
    """Return the QoS with "none" as infinite, as discovery has it. ROS takes zero to differ."""
    spelt_out = copy(qos)
    spelt_out.deadline = spelt_out.liveliness_lease_duration = Infinite
    return spelt_out


def diagnose(node: Node, connection: Connection) -> Problem | None:
    """Return what is wrong with a connection, or None if its other end exists and matches."""
    topic, message, qos, key, outward = connection
    ask = node.get_subscriptions_info_by_topic if outward else node.get_publishers_info_by_topic
    wanted, ends = type_name(message), ask(topic)
    if not ends:
        alike = [
            name
            for name, types in node.get_topic_names_and_types()
            if wanted in types
            and any(end.node_namespace != node.get_namespace() for end in ask(name))
        ]
        fix = (
            f"--set robot.{key}={' or '.join(alike[:5])}"
            if alike
            else f"correct {key} in the profile"
        )
        fix += ". With no such topic, set it to null" * (key in OPTIONAL)
        verb = "subscribes to" if outward else "publishes"
        return Problem(
            f"no node {verb} {topic} ({wanted}). "
            f"Start the robot's driver in this ROS domain, or {fix}",
            False,
        )
    if not (fitting := [end for end in ends if end.topic_type == wanted]):
        setting = _OTHER_TYPE.get((wanted, ends[0].topic_type))
        fix = f"Use --set robot.{setting}" if setting else f"Give {key} a topic of that type"
        return Problem(f"{topic} is {ends[0].topic_type} on the robot, not {wanted}. {fix}", True)
    qos = _as_discovered(qos)
    verdicts = [
        qos_check_compatible(*((qos, end.qos_profile) if outward else (end.qos_profile, qos)))
        for end in fitting
    ]
    if all(verdict == QoSCompatibility.ERROR for verdict, _ in verdicts):
        reason = verdicts[0][1].removeprefix("ERROR: ").rstrip(";")
        return Problem(
            f"the QoS of {fitting[0].node_name} on {topic} does not match: {reason}. "
            "Make it volatile, with no deadline and automatic liveliness",
            True,
        )
    return None
