"""This module runs one stage as an rclpy node."""

from collections.abc import Callable
from typing import Any

from rclpy.publisher import Publisher

from animarium.core.errors import StageError
from animarium.core.signals import Signal, Signals
from animarium.ros.convert import SignalPublisher
from animarium.ros.graph import Graph
from animarium.ros.loop.connections import Connections
from animarium.ros.parameters import expose
from animarium.ros.stamps import Stamps
from animarium.ros.subscriptions import CommandSubscription, LockstepSubscription
from animarium.ros.viewers.inner_markers import InnerMarkers
from animarium.runtime.lockstep.runner import StageRunner, StageSpec
from animarium.runtime.lockstep.wiring import Timing, wire


class StageNode:
    """This node runs a stage. It survives a reset, which saves a round of ROS discovery."""

    def __init__(
        self,
        graph: Graph,
        runner: StageRunner,
        spec: StageSpec,
        stamps: Stamps,
        report: Callable[..., None],
        markers: Publisher,
    ) -> None:
        self.runner, self._stamps, self._report = runner, stamps, report
        agent, description = spec.agent, runner.node
        self._agent, wiring = agent, wire(agent, spec.physics_rate)
        self.node = node = graph.node(description.role, agent.namespace, agent.ros.topics)
        frame = agent.ros_name("base_link")
        self._publishers = {
            topic: SignalPublisher(node, topic, signal, frame)
            for topic, signal in description.outputs.items()
        }
        self._views = {
            view: SignalPublisher(node, f"~/{view}", Signals, frame) for view in runner.stage.views
        }
        self._markers = InnerMarkers(markers, agent, description.role) if self._views else None
        subscriptions = {}
        for port in description.inputs:
            if port.timing is Timing.FREE:
                stamped = getattr(agent.controller, "stamped", True)
                CommandSubscription(
                    node, agent.name, port, stamped, self._oldest_command, self._hold
                )
            else:
                subscriptions[port.topic] = LockstepSubscription(
                    node, port.topic, port, wiring, self._horizon, self._put
                )
        self._wiring = wiring
        self.connections = Connections(node, wiring, self._publishers, subscriptions)
        expose(node, (lambda: self.runner.stage.settings, self._configure))

    def adopt(self, runner: StageRunner, spec: StageSpec, stamps: Stamps) -> bool:
        """Take on a new runner if it needs the same topics and parameters. Return True if so."""
        old, new = self._agent, spec.agent
        had = self._wiring, self.runner.stage.settings, old.ros
        if had != (wire(new, spec.physics_rate), runner.stage.settings, new.ros):
            return False
        if new.controller.type == "external" and new.controller != old.controller:
            return False
        self.runner, self._stamps = runner, stamps
        return True

    def _horizon(self) -> tuple[Stamps, int]:
        return self._stamps, self.runner.next_tick

    def _oldest_command(self) -> int:
        runner = self.runner
        return self._stamps.at(runner.next_tick - runner.node.period - runner.watchdog)

    def _hold(self, topic: str, command: Signal) -> None:
        self.runner.hold(topic, command)

    def _configure(self, settings: Any, values: dict[str, Any]) -> None:
        self.runner.stage.settings = settings
        self._report(changed=[self.runner.node.agent, self.runner.node.role, values])

    def _put(self, topic: str, tick: int, signal: Signal) -> None:
        runner = self.runner
        runner.inbox.put(topic, tick, signal)
        try:
            if fired := runner.fire():
                stamp = self._stamps.message(fired[0])
                for output, emitted in fired[1].items():
                    self._publishers[output].publish(stamp, emitted)
                for view, publisher in self._views.items():
                    if publisher.listeners:
                        publisher.publish(stamp, runner.stage.view(view))
                if self._markers:
                    self._markers.offer(stamp, runner.stage)
        except StageError as error:
            self._report(failed=str(error))
        except (Exception, SystemExit) as error:
            self._report(failed=str(StageError(runner.node.name, error)))
