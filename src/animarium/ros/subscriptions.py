"""This module subscribes to the lock-step loop's topics, and to commands from external nodes."""

from collections.abc import Callable
from typing import Any

from rclpy.clock import Clock, ClockType
from rclpy.node import Node
from rclpy.qos import HistoryPolicy, QoSProfile, ReliabilityPolicy

from animarium.core.signals import Signal
from animarium.ros.convert import CONVERSIONS, TWIST
from animarium.ros.stamps import PROBE, Stamps, nanoseconds
from animarium.ros.wire import PACKINGS, Wire, stamp_of
from animarium.runtime.lockstep.wiring import Input, Timing, Wiring

ANY_PUBLISHER = QoSProfile(depth=1, reliability=ReliabilityPolicy.BEST_EFFORT)
LOSSLESS = QoSProfile(history=HistoryPolicy.KEEP_ALL)
"""In a queue of fixed depth, a stray publisher could push out the message that the loop awaits."""
WALL = Clock(clock_type=ClockType.STEADY_TIME)


class LockstepSubscription:
    """This subscribes to a lock-step input, and passes on only the running episode's samples."""

    def __init__(
        self,
        node: Node,
        topic: str,
        port: Input,
        wiring: Wiring,
        horizon: Callable[[], tuple[Stamps, int]],
        deliver: Callable[[str, int, Signal], None],
    ) -> None:
        self.crossed = False
        """This is true once a probe, the message that tests the connection, has arrived."""
        self._node, self._port, self._horizon, self._deliver = node, port, horizon, deliver
        self._conversion = CONVERSIONS[port.signal]
        self._external = next(
            (stage for stage in wiring.stages if stage.external and port.topic in stage.outputs),
            None,
        )
        self._warned = False
        self._wire = (
            Wire(port.signal, self._conversion, node.resolve_topic_name(topic))
            if port.signal in PACKINGS
            else None
        )
        self._read = self._wire.read if self._wire else self._conversion.read
        self._lifetime = port.period + (port.timing is Timing.PREVIOUS)
        self.subscription = node.create_subscription(
            self._conversion.message, topic, self._receive, LOSSLESS, raw=bool(self._wire)
        )
        self.topic: str = self.subscription.topic_name
        self.reader: str = node.get_fully_qualified_name()

    def waiting_for(self) -> str | None:
        """Return what must happen before this subscription is known to work, if anything."""
        if self._external and not self.crossed:
            return f"an external {self._external.role} to answer a probe on {self.topic}"
        return None if self.subscription.get_publisher_count() else f"a publisher of {self.topic}"

    def _receive(self, message: Any) -> None:
        stamp = stamp_of(message) if self._wire else nanoseconds(message.header.stamp)
        stamps, latest_possible = self._horizon()
        if stamp == stamps.at(latest_possible):  # the usual case, which is quickest to tell
            self._deliver(self._port.topic, latest_possible, self._read(message))
        elif stamp == PROBE:
            self.crossed = True
        elif stamp <= stamps.at(latest_possible - self._lifetime):
            pass  # a later sample will be read
        elif (tick := stamps.tick(stamp)) is not None and tick <= latest_possible:
            self._deliver(self._port.topic, tick, self._read(message))
        elif stamp >= stamps.offset and not self._warned:
            self._warned = True
            self._node.get_logger().warning(
                f"ignoring messages on {self.topic} whose stamps are not the loop's. {self._advice}"
            )

    @property
    def _advice(self) -> str:
        if stage := self._external:
            return (
                f"An external {stage.role} must copy header.stamp from the `{stage.pacer.topic}` "
                "that it answers, and not read a clock"
            )
        return "To drive an agent from outside, give it `controller: {type: external}`"


class CommandSubscription:
    """This subscribes to an external node's commands, and filters as diff_drive_controller does."""

    def __init__(
        self,
        node: Node,
        agent: str,
        port: Input,
        stamped: bool,
        oldest_stamp: Callable[[], int],
        deliver: Callable[[str, Signal], None],
    ) -> None:
        self._node, self._agent, self._topic = node, agent, port.topic
        self._stamped = stamped or port.topic != "cmd_vel"
        self._conversion = CONVERSIONS[port.signal] if self._stamped else TWIST
        self._oldest_stamp, self._deliver = oldest_stamp, deliver
        self._warned: set[str] = set()
        self._subscription = node.create_subscription(
            self._conversion.message, port.topic, self._receive, ANY_PUBLISHER
        )
        node.create_timer(1.0, self._check_publishers, clock=WALL)

    def _receive(self, message: Any) -> None:
        if self._stamped and 0 < nanoseconds(message.header.stamp) < self._oldest_stamp():
            self._warn("dropping commands whose stamps are older than the watchdog")
            return
        try:
            command = self._conversion.read(message)
        except ValueError:
            self._warn("dropping commands that are not finite")
        else:
            self._deliver(self._topic, command)

    def _check_publishers(self) -> None:
        """Warn if a publisher uses the other kind of Twist, since ROS itself says nothing."""
        other = "Twist" if self._stamped else "TwistStamped"
        for info in self._node.get_publishers_info_by_topic(self._subscription.topic_name):
            if info.topic_type == f"geometry_msgs/msg/{other}":
                setting = f"agents.{self._agent}.controller.stamped"
                self._warn(
                    f"a node publishes {other}, which is not heard. To accept it, use "
                    f"--set {setting}={str(not self._stamped).lower()}"
                )

    def _warn(self, problem: str) -> None:
        if problem not in self._warned:
            self._warned.add(problem)
            self._node.get_logger().warning(f"{self._subscription.topic_name}: {problem}")
