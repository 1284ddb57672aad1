"""This module carries private messages between the world and a process that hosts stages."""

import math
import os
import time
from array import array
from collections.abc import Callable
from contextlib import suppress
from typing import Any

import psutil
from rclpy.duration import Duration
from rclpy.node import Node
from rclpy.qos import DurabilityPolicy, QoSProfile
from std_msgs.msg import UInt8MultiArray

from animarium.core.state import State, pack, unpack

# Keeping messages for late readers makes start-up order moot.
_QOS = QoSProfile(depth=32, durability=DurabilityPolicy.TRANSIENT_LOCAL)
GRACE_SECONDS = 3.0
"""A process may be seen stopped for this long, as one is while its whole job is continued."""
START_SECONDS = 90.0


class Channel:
    """Both ends are on one machine, so each asks the system whether the other still runs.

    That needs nothing of the middleware, and a slow stage cannot be mistaken for a dead one.
    """

    def __init__(
        self, node: Node, key: str, host: str, at_world: bool, receive: Callable[[State], None]
    ) -> None:
        orders, reports = (f"world/_hosts/run_{key}/{host}/{end}" for end in ("orders", "reports"))
        outgoing, incoming = (orders, reports) if at_world else (reports, orders)
        self._publisher = node.create_publisher(UInt8MultiArray, outgoing, _QOS)
        self._incoming, self._receive = incoming, receive
        node.create_subscription(UInt8MultiArray, incoming, self._hear, _QOS)
        self.heard = False
        self._other: psutil.Process | None = None
        self._deadline = time.monotonic() + START_SECONDS
        self.send(process=os.getpid())

    def _hear(self, packed: Any) -> None:
        message = unpack(packed.data.tobytes(), self._incoming)
        if "process" not in message:
            self._receive(message)
            return
        self.heard, self._deadline = True, math.inf
        with suppress(psutil.NoSuchProcess):
            self._other = psutil.Process(message["process"])

    def fate(self) -> str | None:
        """Return what has become of the other end, or None if it runs or may yet start."""
        now = time.monotonic()
        if not self.heard:
            return "never started" if now > self._deadline else None
        status = psutil.STATUS_ZOMBIE
        with suppress(psutil.NoSuchProcess):
            status = self._other.status() if self._other else status
        if status in (psutil.STATUS_ZOMBIE, psutil.STATUS_DEAD):
            return "has died"
        stopped = status == psutil.STATUS_STOPPED
        self._deadline = min(self._deadline, now + GRACE_SECONDS) if stopped else math.inf
        return "is suspended" if now > self._deadline else None

    def send(self, **message: Any) -> None:
        self._publisher.publish(UInt8MultiArray(data=array("B", pack(message))))

    def drain(self) -> None:
        """Wait briefly until what was sent has been received."""
        self._publisher.wait_for_all_acked(Duration(seconds=0.5))
