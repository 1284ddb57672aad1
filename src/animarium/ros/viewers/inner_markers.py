"""This module shows a stage's inner state as text above its body in rviz."""

import time
from typing import Any

from builtin_interfaces.msg import Time
from rclpy.publisher import Publisher
from visualization_msgs.msg import Marker, MarkerArray

from animarium.core.shapes import Line, Sector
from animarium.core.stage import Stage
from animarium.ros.viewers.markers import as_text, field_marker, line_marker
from animarium.scenario.agents import AgentSettings

INTERVAL = 0.25
"""The text is renewed after this many wall seconds."""
LIFETIME = 5
"""The text of a dead or removed agent goes after this many simulated seconds."""
LINE_HEIGHT = 0.045
LINE_RISE = 2 * LINE_HEIGHT
"""Texts face the camera, which looks down, so they need more height than they have."""
CLEARANCE = 0.3
"""The text begins this many metres above the body, which leaves room for its label."""
MAX_LINES = 24


class InnerMarkers:
    """These markers have one namespace per agent and view, so that rviz can hide each."""

    def __init__(self, publisher: Publisher, agent: AgentSettings, role: str) -> None:
        self._publisher, self._agent, self._role = publisher, agent.name, role
        self._frame = agent.ros_name("base_link")
        self._lowest = agent.body.robot.bottom + agent.body.robot.height + CLEARANCE
        self._due = 0.0
        self._line_names: set[str] = set()

    def offer(self, stamp: Time, stage: Stage[Any]) -> None:
        if (now := time.monotonic()) < self._due:
            return
        self._due = now + INTERVAL
        if not self._publisher.get_subscription_count():
            return
        markers, height = [], self._lowest
        for view in reversed(stage.views):
            values = stage.view(view).columns()
            if values and all(map(str.isdecimal, values)):  # a map, which its stage draws
                continue
            active = [(name, value) for name, value in values.items() if value]
            lines = [
                view.upper(),
                *(f"{name}={round(value, 2):g}" for name, value in active[:MAX_LINES]),
            ]
            namespace = f"{self._agent}/{self._role}/{view}"
            marker = Marker(ns=namespace, type=Marker.TEXT_VIEW_FACING, text=as_text(lines))
            marker.header.stamp, marker.header.frame_id = stamp, self._frame
            marker.frame_locked, marker.lifetime.sec, marker.scale.z = True, LIFETIME, LINE_HEIGHT
            marker.color.r = marker.color.g = marker.color.b = marker.color.a = 1.0
            marker.pose.position.z = height + LINE_RISE * len(lines) / 2
            height += LINE_RISE * (len(lines) + 1)
            markers.append(marker)
        self._publisher.publish(MarkerArray(markers=[*markers, *self._drawings(stamp, stage)]))

    def _drawings(self, stamp: Time, stage: Stage[Any]) -> list[Any]:
        namespace, frame, shapes = f"{self._agent}/{self._role}", self._frame, stage.fields()
        lines = [shape for shape in shapes if isinstance(shape, Line)]
        self._line_names.update(line.name for line in lines)
        drawings = [
            field_marker(namespace, frame, [s for s in shapes if isinstance(s, Sector)], 0.02, 0.9)
        ]
        for name in sorted(self._line_names):
            named = [line for line in lines if line.name == name]
            drawings.append(line_marker(f"{namespace}/lines/{name}", frame, named))
        for drawing in drawings:
            drawing.header.stamp, drawing.lifetime.sec = stamp, LIFETIME
            drawing.action = Marker.ADD if drawing.points else Marker.DELETE
        return drawings
