"""This module carries private messages and a heartbeat between the world and a stage process."""

import time
from array import array
from collections.abc import Callable
from typing import Any

from rclpy.duration import Duration
from rclpy.event_handler import SubscriptionEventCallbacks
from rclpy.node import Node
from rclpy.qos import DurabilityPolicy, LivelinessPolicy, QoSProfile
from std_msgs.msg import UInt8MultiArray

from animarium.core.state import State, pack, unpack

# The middleware's own threads send the heartbeat, so a slow stage cannot hold it up, even one
# that never releases the interpreter. Keeping messages for late readers makes start-up order moot.
_QOS = QoSProfile(
    depth=32,
    durability=DurabilityPolicy.TRANSIENT_LOCAL,
    liveliness=LivelinessPolicy.AUTOMATIC,
    liveliness_lease_duration=Duration(seconds=2),
)
GRACE_SECONDS = 1.5
"""A lapsed heartbeat may take this long to return, as it does when a suspended job continues."""
START_SECONDS = 90.0


class Channel:
    def __init__(
        self, node: Node, key: str, host: str, at_world: bool, receive: Callable[[State], None]
    ) -> None:
        orders, reports = (f"/world/_hosts/run_{key}/{host}/{end}" for end in ("orders", "reports"))
        outgoing, incoming = (orders, reports) if at_world else (reports, orders)
        self._publisher = node.create_publisher(UInt8MultiArray, outgoing, _QOS)
        node.create_subscription(
            UInt8MultiArray,
            incoming,
            lambda message: receive(unpack(message.data.tobytes(), incoming)),
            _QOS,
            event_callbacks=SubscriptionEventCallbacks(liveliness=self._on_heartbeat),
        )
        self.heard = False
        self._deadline: float | None = time.monotonic() + START_SECONDS

    def _on_heartbeat(self, status: Any) -> None:
        if status.alive_count:
            self.heard, self._deadline = True, None
        elif self._deadline is None:
            self._deadline = time.monotonic() + GRACE_SECONDS

    @property
    def silent(self) -> bool:
        """Return whether the other end has stopped, or has failed to start in time."""
        return self._deadline is not None and time.monotonic() > self._deadline

    def send(self, **message: Any) -> None:
        self._publisher.publish(UInt8MultiArray(data=array("B", pack(message))))

    def drain(self) -> None:
        """Wait briefly until what was sent has been received."""
        self._publisher.wait_for_all_acked(Duration(seconds=0.5))
