"""This module publishes an agent's sensors from the world's process, and receives its commands."""

from collections.abc import Callable, Mapping

from builtin_interfaces.msg import Time
from nav_msgs.msg import Odometry
from rclpy.node import Node
from sensor_msgs.msg import CameraInfo
from std_msgs.msg import String

from animarium.core.signals import Signal, Signals
from animarium.ros.convert import SignalPublisher, camera_info
from animarium.ros.graph import LATCHED, RELIABLE, Graph
from animarium.ros.stamps import Stamps
from animarium.ros.subscriptions import LockstepSubscription
from animarium.ros.viewers.frames import sensor_frame
from animarium.runtime.lockstep.transport import Link
from animarium.runtime.lockstep.wiring import TICK
from animarium.scenario.instruments import CameraSettings


class AgentNode:
    def __init__(
        self, graph: Graph, world_node: Node, link: Link, horizon: Callable[[], tuple[Stamps, int]]
    ) -> None:
        self.link = link
        self._graph, self._world_node = graph, world_node
        name = link.body.name
        self._node = node = graph.node("sensors", name)
        self._consumed = link.wiring.consumed
        self._publishers = {
            topic: SignalPublisher(node, topic, sensor.signal, sensor_frame(link.body, topic))
            for topic, sensor in link.body.sensors.items()
        }
        self._camera_infos = {
            topic: (
                node.create_publisher(CameraInfo, f"{topic}/camera_info", RELIABLE),
                camera_info(settings.lens),
            )
            for topic, settings in link.body.agent.fitted_sensors.items()
            if isinstance(settings, CameraSettings)
        }
        if TICK in link.wiring.sensors:
            self._publishers[TICK] = SignalPublisher(node, TICK, Signals, "")
        self._subscriptions = {
            port.topic: LockstepSubscription(
                world_node, f"/{name}/{port.topic}", port, horizon, self._put
            )
            for port in link.wiring.awaited
        }
        self.odometry = node.create_publisher(Odometry, "odom", RELIABLE)
        description = node.create_publisher(String, "robot_description", LATCHED)
        description.publish(String(data=link.body.agent.body.text))

    def adopt(self, link: Link) -> bool:
        """Serve a new episode's agent if it has the same body and topics. Return True if so."""
        old, new = self.link.body.agent, link.body.agent
        if (old.body, old.sensors, self.link.wiring) != (new.body, new.sensors, link.wiring):
            return False
        self.link = link
        for subscription in self._subscriptions.values():
            subscription.crossed = False
        return True

    def _put(self, topic: str, tick: int, signal: Signal) -> None:
        self.link.inbox.put(topic, tick, signal)

    def publish(self, stamp: Time, samples: Mapping[str, Signal]) -> None:
        for topic, signal in samples.items():
            if topic in self._consumed or self._publishers[topic].watched:
                self._publishers[topic].publish(stamp, signal)
            if topic in self._camera_infos:
                publisher, info = self._camera_infos[topic]
                info.header.stamp, info.header.frame_id = stamp, sensor_frame(self.link.body, topic)
                publisher.publish(info)

    def probe(self) -> list[str]:
        """Send test messages to the stages, and return the world's inputs that have had none."""
        for topic in self._consumed & self._publishers.keys():
            self._publishers[topic].probe()
        name = self.link.body.name
        return [
            f"/world on /{name}/{t}"
            for t, subscription in self._subscriptions.items()
            if not subscription.crossed
        ]

    def destroy(self) -> None:
        self._graph.release(self._world_node)
        for subscription in self._subscriptions.values():
            self._world_node.destroy_subscription(subscription.subscription)
        self._graph.destroy(self._node)
