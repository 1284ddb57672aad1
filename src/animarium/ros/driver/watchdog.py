#!/usr/bin/env python3
"""This node stops a robot whose velocity commands have ceased. Run it on the robot itself:

    python3 watchdog.py [--ros-args -r cmd_vel:=TOPIC -p timeout:=SECONDS]

It listens beside the base's driver, and sends zero to the same topic. It needs only Python 3.8,
rclpy and geometry_msgs, so that this one file can be copied to a robot with an older ROS 2.
"""

from __future__ import annotations

import math
import signal
import sys
import time
from typing import Any

import rclpy
from geometry_msgs.msg import Twist, TwistStamped
from rclpy.executors import SingleThreadedExecutor
from rclpy.node import Node
from rclpy.qos import qos_profile_sensor_data

TYPES = {"geometry_msgs/msg/Twist": Twist, "geometry_msgs/msg/TwistStamped": TwistStamped}
TIMEOUT, POLL_SECONDS = 0.3, 0.02
STOPS = 3
"""After this many zeros it is silent, so that it never fights another source of commands."""


class Watchdog:
    def __init__(self, node: Node, kind: Any, timeout: float) -> None:
        self._node, self._kind, self._timeout = node, kind, timeout
        self._heard_at, self._stops_left = 0.0, 0
        self._publisher = node.create_publisher(kind, "cmd_vel", 1)
        node.create_subscription(kind, "cmd_vel", self._hear, qos_profile_sensor_data)

    def _hear(self, message: Any) -> None:
        self._heard_at = time.monotonic()
        if getattr(message, "twist", message) != Twist():
            self._stops_left = STOPS

    def check(self) -> None:
        """Send zero if commands have ceased, even if the last was zero: the base may lack it."""
        if self._stops_left and time.monotonic() - self._heard_at > self._timeout:
            stop = self._kind()
            if self._kind is TwistStamped:
                stop.header.stamp = self._node.get_clock().now().to_msg()
            self._publisher.publish(stop)
            if self._stops_left == STOPS:
                self._node.get_logger().warning("commands have ceased, so the robot is stopped")
            self._heard_at, self._stops_left = time.monotonic(), self._stops_left - 1


def _wait_for_driver(node: Node) -> Any:
    """Return the type of message that the base takes, since a wrong guess would fail silently."""
    while True:
        ends = node.get_subscriptions_info_by_topic("cmd_vel")
        taken = {end.topic_type for end in ends} & set(TYPES)
        if len(taken) == 1:
            return TYPES[taken.pop()]
        lack = "both Twist and TwistStamped are taken on" if taken else "no driver subscribes to"
        node.get_logger().warning(f"not watching yet: {lack} cmd_vel", throttle_duration_sec=5)
        time.sleep(0.2)


def watch(node: Node, executor: Any) -> None:
    timeout = node.get_parameter_or("timeout").value
    timeout = TIMEOUT if timeout is None else timeout
    if type(timeout) not in (int, float) or not 0 < timeout < math.inf:
        sys.exit(f"error: timeout: found {timeout!r}; should be a number of seconds above 0")
    watchdog = Watchdog(node, kind := _wait_for_driver(node), timeout)
    node.get_logger().info(f"watching cmd_vel ({kind.__name__}), with a timeout of {timeout} s")
    executor.add_node(node)
    while True:  # a ROS timer would stall when the robot's clock is set back
        executor.spin_once(timeout_sec=POLL_SECONDS)
        watchdog.check()


def main() -> None:
    signal.signal(signal.SIGTERM, signal.default_int_handler)
    signal.signal(signal.SIGHUP, signal.SIG_IGN)  # a lost network ends the shell that started it
    context = rclpy.Context()
    context.init(sys.argv)
    node = Node("watchdog", context=context, automatically_declare_parameters_from_overrides=True)
    try:
        watch(node, SingleThreadedExecutor(context=context))
    except KeyboardInterrupt:
        node.destroy_node()
        context.shutdown()


if __name__ == "__main__":
    main()
