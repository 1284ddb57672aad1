"""This module stops a second world in one domain and namespace, which would mix topics."""

import hashlib
import socket
import time
from collections.abc import Iterator
from contextlib import contextmanager

from rclpy.node import Node
from rclpy.qos import QoSProfile
from std_msgs.msg import String

from animarium.core.errors import RunError
from animarium.ros.environment import domain_id
from animarium.ros.graph import LATCHED


def _crowded(namespace: str, where: str) -> RunError:
    return RunError(
        f"another Animarium world is running in ROS domain {domain_id()}"
        f"{namespace and f', namespace {namespace},'} {where}, and the two would mix their topics. "
        "Stop it, give this one a namespace or another ROS_DOMAIN_ID, or use --transport direct"
    )


@contextmanager
def claim_domain(namespace: str) -> Iterator[None]:
    """Exclude other worlds on this machine at once, where discovery could take seconds.

    The name of an abstract socket is a lock that dies with its process. Nothing listens on it.
    """
    with socket.socket(socket.AF_UNIX) as lock:
        try:
            digest = namespace and hashlib.sha256(namespace.encode()).hexdigest()
            lock.bind(f"\0animarium-world-{domain_id()}{digest}")
        except OSError:
            raise _crowded(namespace, "on this machine") from None
        yield


def domain_is_taken(namespace: str) -> bool:
    try:
        with claim_domain(namespace):
            return False
    except RunError:
        return True


class Presence:
    """This announces a world to its ROS domain, and notices an older one on another machine."""

    def __init__(self, node: Node, key: str) -> None:
        self._own = f"{time.time_ns():020d} {key}"
        self._namespace, self._outranked = node.get_namespace().rstrip("/"), False
        node.create_publisher(String, "world/_presence", LATCHED).publish(String(data=self._own))
        # With room for only one, a world's own announcement could push out the older one's.
        everyones = QoSProfile(depth=32, durability=LATCHED.durability)
        node.create_subscription(String, "world/_presence", self._meet, everyones)

    def _meet(self, message: String) -> None:
        self._outranked |= message.data < self._own

    def check(self) -> None:
        if self._outranked:
            raise _crowded(self._namespace, "on the network")
