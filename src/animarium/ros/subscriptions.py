"""This module subscribes to the lock-step loop's topics, and to commands from external nodes."""

from collections.abc import Callable
from typing import Any

from geometry_msgs.msg import Twist
from rclpy.node import Node
from rclpy.qos import QoSProfile, ReliabilityPolicy

from animarium.core.signals import Signal
from animarium.ros.convert import CONVERSIONS, read_twist
from animarium.ros.graph import RELIABLE
from animarium.ros.stamps import PROBE, Stamps, nanoseconds
from animarium.runtime.lockstep.wiring import Input

ANY_PUBLISHER = QoSProfile(depth=1, reliability=ReliabilityPolicy.BEST_EFFORT)


class LockstepSubscription:
    """This subscribes to a lock-step input, and passes on only the running episode's samples."""

    def __init__(
        self,
        node: Node,
        topic: str,
        port: Input,
        horizon: Callable[[], tuple[Stamps, int]],
        deliver: Callable[[str, int, Signal], None],
    ) -> None:
        self.crossed = False
        """This is true once a probe, the message that tests the connection, has arrived."""
        self._node, self._port, self._horizon, self._deliver = node, port, horizon, deliver
        self._conversion = CONVERSIONS[port.signal]
        self._warned = False
        self.subscription = node.create_subscription(
            self._conversion.message, topic, self._receive, RELIABLE
        )

    def _receive(self, message: Any) -> None:
        stamp = nanoseconds(message.header.stamp)
        stamps, latest_possible = self._horizon()
        tick = stamps.tick(stamp)
        if stamp == PROBE:
            self.crossed = True
        elif tick is not None and tick <= latest_possible:
            self._deliver(self._port.topic, tick, self._conversion.read(message))
        elif stamp >= stamps.offset and not self._warned:
            self._warned = True
            self._node.get_logger().warning(
                f"ignoring messages on {self.subscription.topic_name} whose stamps are not the "
                "loop's. To drive an agent from outside, give it `controller: {type: external}`"
            )


class CommandSubscription:
    """This subscribes to an external node's commands, and filters as diff_drive_controller does."""

    def __init__(
        self,
        node: Node,
        port: Input,
        stamped: bool,
        oldest_stamp: Callable[[], int],
        deliver: Callable[[str, Signal], None],
    ) -> None:
        self._node, self._topic = node, port.topic
        self._stamped, self._conversion = (
            stamped or port.topic != "cmd_vel",
            CONVERSIONS[port.signal],
        )
        self._oldest_stamp, self._deliver = oldest_stamp, deliver
        self._warned: set[str] = set()
        kind = self._conversion.message if self._stamped else Twist
        self._subscription = node.create_subscription(
            kind, port.topic, self._receive, ANY_PUBLISHER
        )
        node.create_timer(1.0, self._check_publishers)

    def _receive(self, message: Any) -> None:
        if self._stamped and 0 < nanoseconds(message.header.stamp) < self._oldest_stamp():
            self._warn("dropping commands whose stamps are older than the watchdog")
            return
        try:
            command = self._conversion.read(message) if self._stamped else read_twist(message)
        except ValueError:
            self._warn("dropping commands that are not finite")
        else:
            self._deliver(self._topic, command)

    def _check_publishers(self) -> None:
        """Warn if a publisher uses the other kind of Twist, since ROS itself says nothing."""
        other = "Twist" if self._stamped else "TwistStamped"
        for info in self._node.get_publishers_info_by_topic(self._subscription.topic_name):
            if info.topic_type == f"geometry_msgs/msg/{other}":
                setting = f"agents{self._node.get_namespace().replace('/', '.')}.controller.stamped"
                self._warn(
                    f"a node publishes {other}, which is not heard. To accept it, use "
                    f"--set {setting}={str(not self._stamped).lower()}"
                )

    def _warn(self, problem: str) -> None:
        if problem not in self._warned:
            self._warned.add(problem)
            self._node.get_logger().warning(f"{self._subscription.topic_name}: {problem}")
