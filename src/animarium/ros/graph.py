"""This module holds one process's ROS context, executor and nodes."""

from typing import Any, Self

import rclpy
from rclpy.executors import SingleThreadedExecutor
from rclpy.node import Node
from rclpy.qos import DurabilityPolicy, QoSProfile

try:
    from rclpy.experimental import EventsExecutor as Executor  # about ten times as fast
except ImportError:
    Executor = SingleThreadedExecutor

RELIABLE = QoSProfile(depth=10)
LATCHED = QoSProfile(depth=1, durability=DurabilityPolicy.TRANSIENT_LOCAL)


class Graph:
    """A graph runs nodes on one thread, in its own context so a script may use rclpy beside it."""

    def __init__(self) -> None:
        self._context = rclpy.Context()
        self._context.init()
        self._executor = Executor(context=self._context)
        self._nodes: list[Node] = []
        self._changed: dict[Node, None] = {}

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        for node in self._nodes[::-1]:
            self.destroy(node)
        self._executor.shutdown()
        self._context.try_shutdown()

    def node(self, name: str, agent: str | None = None, **options: Any) -> Node:
        """Create a node. It joins the executor at the next `spin`, with all that it has by then."""
        # rosout cannot tell a node from the one of the same name that it has just replaced.
        options["enable_rosout"] = agent is None
        node = Node(name, namespace=agent and f"/{agent}", context=self._context, **options)
        self._nodes.append(node)
        self._changed[node] = None
        return node

    def destroy(self, node: Node) -> None:
        self._nodes.remove(node)
        self.release(node)
        del self._changed[node]
        node.destroy_node()

    def wake(self) -> None:
        """Make `spin` return at once. Any thread may call this."""
        self._executor.create_task(lambda: None)

    def release(self, node: Node) -> None:
        """Take a node off the executor until the next `spin`, so its parts can be destroyed."""
        if node not in self._changed:
            self._executor.remove_node(node)
            self._changed[node] = None

    def spin(self, seconds: float) -> None:
        """Run one callback, waiting at most this long for it."""
        while self._changed:
            self._executor.add_node(self._changed.popitem()[0])
        self._executor.spin_once(timeout_sec=seconds)
