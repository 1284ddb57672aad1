"""This module gives a robot's brain the ROS topics, views and parameters of a simulated one."""

from collections.abc import Mapping
from functools import partial
from typing import Any

from animarium.core.signals import Signal, Signals
from animarium.core.stage import Stage
from animarium.hardware.brain import Brain
from animarium.ros.convert import SignalPublisher
from animarium.ros.graph import Graph
from animarium.ros.parameters import expose


def _configure(stage: Stage[Any], settings: Any, _: dict[str, Any]) -> None:
    stage.settings = settings


class BrainNodes:
    def __init__(self, graph: Graph, brain: Brain) -> None:
        name, frame = brain.agent.name, "base_link"
        self._sensors = graph.node("sensors", name)
        senses = {
            f"sensors/{sensor}": brain.agent.anatomy.senses[f"sensors/{sensor}"]
            for sensor in brain.sensors
        }
        self._publishers = {
            topic: SignalPublisher(self._sensors, topic, kind, frame)
            for topic, kind in senses.items()
        }
        self._views = []
        for role, runner in brain.runners.items():
            node, stage = graph.node(role, name), runner.stage
            expose(node, (partial(getattr, stage, "settings"), partial(_configure, stage)))
            for topic, kind in runner.node.outputs.items():
                # A robot in this namespace must not hear commands that have not been checked.
                private = topic in ("cmd_vel", "joint_targets", "actions")
                self._publishers[topic] = SignalPublisher(
                    node, f"~/{topic}" if private else topic, kind, frame
                )
            self._views += [
                (SignalPublisher(node, f"~/{view}", Signals, frame), stage, view)
                for view in stage.views
            ]

    def publish(self, sent: Mapping[str, Signal]) -> None:
        stamp = self._sensors.get_clock().now().to_msg()
        for topic, signal in sent.items():
            if self._publishers[topic].listeners:
                self._publishers[topic].publish(stamp, signal)
        for publisher, stage, view in self._views:
            if publisher.listeners:
                publisher.publish(stamp, stage.view(view))
