"""This module records topics inside the process that they wait for, so that none is outrun."""

import time
from collections.abc import Callable
from functools import partial
from itertools import count
from pathlib import Path

from rclpy.qos import DurabilityPolicy, QoSProfile, ReliabilityPolicy
from rclpy.subscription import Subscription

from animarium.ros.graph import Graph
from animarium.ros.recording.bag import Bag, message_class

DEPTH = 1000
INTERVAL = 1.0
"""The recorder flushes, and searches for new topics, after this many wall seconds."""


class Recorder:
    """Use it from the thread that spins the graph."""

    def __init__(
        self, graph: Graph, folder: Path, wanted: Callable[[str], bool], clock: Callable[[], int]
    ) -> None:
        self._graph, self._node = graph, graph.node("recorder")
        self._wanted, self._clock = wanted, clock
        names = ("recording" if copy == 1 else f"recording_{copy}" for copy in count(1))
        self._bag = Bag(next(folder / name for name in names if not (folder / name).exists()))
        self._known: dict[str, Subscription | None] = {}
        self._due, self._busy = 0.0, False
        self.tend()

    def tend(self, search: bool = False) -> None:
        if search or time.monotonic() >= self._due:
            self._due = time.monotonic() + INTERVAL
            for topic, (kind, *_) in self._node.get_topic_names_and_types():
                if topic not in self._known and "/_" not in topic and self._wanted(topic):
                    self._subscribe(topic, kind)
            self._bag.flush()

    def _subscribe(self, topic: str, kind: str) -> None:
        if not (
            offers := [end.qos_profile for end in self._node.get_publishers_info_by_topic(topic)]
        ):
            return
        self._known[topic] = None
        try:
            message = message_class(kind)
        except (ImportError, AttributeError):
            self._node.get_logger().warning(f"{topic} is not recorded, for {kind} is not installed")
            return
        latched = all(offer.durability == DurabilityPolicy.TRANSIENT_LOCAL for offer in offers)
        reliable = all(offer.reliability == ReliabilityPolicy.RELIABLE for offer in offers)
        qos = QoSProfile(
            depth=DEPTH,
            reliability=ReliabilityPolicy.RELIABLE if reliable else ReliabilityPolicy.BEST_EFFORT,
            durability=DurabilityPolicy.TRANSIENT_LOCAL if latched else DurabilityPolicy.VOLATILE,
        )
        self._bag.add_topic(topic, kind, latched)
        self._graph.release(self._node)
        keep = partial(self._keep, topic)
        self._known[topic] = self._node.create_subscription(message, topic, keep, qos, raw=True)

    def hears(self, topic: str) -> bool:
        subscription = self._known.get(topic)
        return bool(subscription and subscription.get_publisher_count())

    def _keep(self, topic: str, content: bytes) -> None:
        self._busy = True
        self._bag.write(topic, self._clock(), content)

    def drain(self, patience: float = 0.0) -> None:
        """Take what has arrived, until nothing does for `patience` seconds, or one second is up."""
        deadline, self._busy = time.monotonic() + 1, True
        while self._busy and time.monotonic() < deadline:
            self._busy = False
            for _ in range(3):  # other callbacks share the executor
                self._graph.spin(patience)

    def close(self) -> None:
        self._bag.close()
