"""This module publishes an agent's sensors from the world's process, and receives its commands."""

from collections.abc import Callable, Mapping
from functools import cached_property

from builtin_interfaces.msg import Time
from nav_msgs.msg import Odometry
from rclpy.node import Node
from rclpy.task import Future
from sensor_msgs.msg import CameraInfo
from std_msgs.msg import String

from animarium.core import registry
from animarium.core.signals import JointState, Signal, Signals
from animarium.ros.convert import SignalPublisher, camera_info
from animarium.ros.graph import LATCHED, RELIABLE, Graph
from animarium.ros.loop.connections import Connections
from animarium.ros.stamps import Stamps, nanoseconds
from animarium.ros.subscriptions import CommandSubscription, LockstepSubscription
from animarium.ros.viewers.frames import sensor_frame
from animarium.runtime.lockstep.transport import Link
from animarium.runtime.lockstep.wiring import TICK, Timing
from animarium.scenario.instruments import CameraSettings


class AgentNode:
    def __init__(
        self, graph: Graph, world_node: Node, link: Link, horizon: Callable[[], tuple[Stamps, int]]
    ) -> None:
        self.link = link
        self._graph, self._world_node = graph, world_node
        agent, wiring = link.body.agent, link.wiring
        self._node = node = graph.node("sensors", agent.namespace, agent.ros.topics)
        self._consumed = wiring.consumed
        self._publishers = {
            topic: SignalPublisher(
                node, topic, sensor.signal, sensor_frame(link.body, topic), sensor.settings.rate
            )
            for topic, sensor in link.body.sensors.items()
        }
        self._camera_infos = {
            topic: (
                node.create_publisher(
                    CameraInfo, f"{agent.ros.topics.get(topic, topic)}/camera_info", RELIABLE
                ),
                camera_info(settings.lens),
            )
            for topic, settings in agent.fitted_sensors.items()
            if isinstance(settings, CameraSettings)
        }
        if TICK in wiring.sensors:
            self._publishers[TICK] = SignalPublisher(node, TICK, Signals, "")
        self._subscriptions = {
            port.topic: LockstepSubscription(
                world_node, node.resolve_topic_name(port.topic), port, wiring, horizon, self._put
            )
            for port in wiring.awaited
        }
        self._horizon = horizon
        for port in wiring.unawaited:
            CommandSubscription(node, agent.name, port, True, self._oldest_command, self._hold)
        self._answered: Future | None = None
        self._follower = None
        inputs = (port for stage in wiring.own_stages for port in stage.inputs)
        if any((port.topic, port.timing) == ("joint_targets", Timing.FREE) for port in inputs):
            from animarium.ros.loop.trajectory_follower import TrajectoryFollower  # slow to import

            self._follower = TrajectoryFollower(node, agent.body.robot, agent.ros_name("base_link"))
        self.connections = Connections(node, wiring, self._publishers, self._subscriptions)
        self.odometry = node.create_publisher(Odometry, "odom", RELIABLE)
        description = node.create_publisher(String, "robot_description", LATCHED)
        description.publish(String(data=agent.body.text))

    def adopt(self, link: Link) -> bool:
        """Serve a new episode's agent if it has the same body and topics. Return True if so."""
        old, new = self.link.body.agent, link.body.agent
        had = old.body, old.sensors, old.ros, self.link.wiring
        if had != (new.body, new.sensors, new.ros, link.wiring):
            return False
        self.link = link
        if self._follower:
            self._follower.cancel()
        return True

    def resolve(self, topic: str) -> str:
        """Return the full name of one of the agent's topics, after any remapping."""
        return str(self._node.resolve_topic_name(topic))

    @cached_property
    def topics(self) -> set[str]:
        """These are the full names of the agent's topics, its stages' included."""
        agent, stages = self.link.body.agent, self.link.wiring.stages
        own = [*self._publishers, "odom", "robot_description"]
        for stage in stages:
            views = registry.find(stage.role, agent.stage(stage.role).type).views
            own += [*stage.outputs, *(f"{stage.role}/{view}" for view in views)]
        infos = {publisher.topic_name for publisher, _ in self._camera_infos.values()}
        return {*map(self.resolve, own), *infos}

    def _put(self, topic: str, tick: int, signal: Signal) -> None:
        self.link.inbox.put(topic, tick, signal)
        if self._answered and self.link.inbox.due(self._horizon()[1]) is not None:
            self._answered.set_result(True)
            self._answered = None

    def answer(self) -> Future:
        """Return a future that is done once all that the world awaits at this tick has come."""
        self._answered = Future()
        return self._answered

    def _oldest_command(self) -> int:
        stamps, tick = self._horizon()
        return stamps.at(tick - self.link.spec.watchdog)

    def _hold(self, topic: str, command: Signal) -> None:
        self.link.inbox.hold(topic, self._horizon()[1] + 1 + self.link.spec.watchdog, command)

    def publish(self, stamp: Time, samples: Mapping[str, Signal]) -> None:
        if self._follower and self._follower.busy:
            measured = self.link.inbox.latest()["joint_states"]
            assert isinstance(measured, JointState)
            self._follower.step(nanoseconds(stamp), measured)
        for topic, signal in samples.items():
            if topic in self._consumed or self._publishers[topic].listeners:
                self._publishers[topic].publish(stamp, signal)
            if topic in self._camera_infos:
                publisher, info = self._camera_infos[topic]
                info.header.stamp, info.header.frame_id = stamp, sensor_frame(self.link.body, topic)
                publisher.publish(info)

    def destroy(self) -> None:
        self._graph.release(self._world_node)
        for subscription in self._subscriptions.values():
            self._world_node.destroy_subscription(subscription.subscription)
        self._graph.destroy(self._node)
