"""What the lab draws from. They are private, and cost far less than markers."""

import json
import time
from typing import Any

from rclpy.node import Node
from std_msgs.msg import String

from animarium.ros.graph import LATCHED
from animarium.runtime.session import Session
from animarium.viz import scene

LAYOUT, FRAME = "/world/_layout", "/world/_frame"
INTERVAL, SHARE = 0.05, 0.04
"""Wall seconds between frames, unless that would take more than this share of the time."""


class LabTopics:
    def __init__(self, node: Node) -> None:
        self._layout, self._frame = (
            node.create_publisher(String, t, LATCHED) for t in (LAYOUT, FRAME)
        )
        self._shown: Any = None
        self._due = 0.0

    def publish(self, layout: dict[str, Any] | None, frame: dict[str, Any]) -> None:
        if layout:
            self._layout.publish(String(data=json.dumps(layout)))
        self._frame.publish(String(data=json.dumps(frame)))

    def offer(self, session: Session, needed: bool) -> None:
        if not (needed or (time.monotonic() >= self._due and self._frame.get_subscription_count())):
            return
        began, simulation = time.monotonic(), session.simulation
        world = simulation.world
        shown = world, world.obstacles, *(body.agent for body in world.bodies.values())
        same = self._shown and list(map(id, shown)) == list(map(id, self._shown))
        pace = {"paused": session.paused, "speed": 0 if session.speed > 1e9 else session.speed}
        self.publish(None if same else scene.layout(simulation), scene.frame(simulation) | pace)
        spent = (time.monotonic() - began) * bool(same)
        self._shown, self._due = shown, began + max(INTERVAL, spent / SHARE)
