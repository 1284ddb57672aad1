"""This module finds out when a node's lock-step topics work, so that no first sample is lost."""

from collections.abc import Mapping, Sequence

from rclpy.node import Node

from animarium.ros.convert import SignalPublisher
from animarium.ros.subscriptions import LockstepSubscription
from animarium.runtime.lockstep.wiring import Wiring

Reader = tuple[str, str]
"""A reader is the full name of a topic, and of a node that subscribes to it."""


class Connections:
    """Between our own nodes ROS discovery is asked. Probes are for external stages."""

    def __init__(
        self,
        node: Node,
        wiring: Wiring,
        publishers: Mapping[str, SignalPublisher],
        subscriptions: Mapping[str, LockstepSubscription],
    ) -> None:
        self._node, self._subscriptions = node, subscriptions
        outsider = any(stage.external and stage.inputs for stage in wiring.stages)
        ports = (port for stage in wiring.own_stages for port in stage.inputs)
        read = {port.topic for port in (*ports, *wiring.awaited)}  # an outsider reads what it likes
        self._publishers = [own for topic, own in publishers.items() if topic in read]
        self._probed = list(publishers.values()) if outsider else []

    def readers(self) -> list[Reader]:
        """Begin a new test, and return this node's inputs."""
        for subscription in self._subscriptions.values():
            subscription.crossed = False
        return [(own.topic, own.reader) for own in self._subscriptions.values()]

    def missing(self, readers: Mapping[str, Sequence[str]]) -> list[str]:
        """Return what does not work yet. `readers` has the nodes that must hear each topic."""
        for publisher in self._probed:
            publisher.probe()
        inputs = [own.waiting_for() for own in self._subscriptions.values()]
        outputs = [self._unheard(own, readers.get(own.topic, ())) for own in self._publishers]
        return [entry for entry in inputs + outputs if entry]

    def _unheard(self, publisher: SignalPublisher, readers: Sequence[str]) -> str | None:
        if publisher.listeners < max(len(readers), 1):
            return f"a subscriber to {publisher.topic}"
        if readers:  # a viewer may have been counted in the place of one
            ends = self._node.get_subscriptions_info_by_topic(publisher.topic)
            known = {f"{end.node_namespace.rstrip('/')}/{end.node_name}" for end in ends}
            for reader in set(readers) - known:
                return f"{reader} to subscribe to {publisher.topic}"
        return None
