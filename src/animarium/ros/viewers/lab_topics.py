"""The lab draws from these topics. They are not hidden, or `ros2 bag record -a` would skip them."""

import time

from rclpy.node import Node
from std_msgs.msg import String

from animarium.ros.graph import LATCHED
from animarium.viz.scene import Frame, Layout, to_json
from animarium.viz.world_scene import FIELDS_SHOWN, WorldScene

LAYOUT, FRAME = "world/layout", "world/frame"
INTERVAL, SHARE = 0.05, 0.04
"""Frames are this many wall seconds apart, unless they would take over this share of the time."""


class LabTopics:
    def __init__(self, node: Node) -> None:
        self._layout = node.create_publisher(String, LAYOUT, LATCHED)
        self._frame = node.create_publisher(String, FRAME, LATCHED)
        self._shown: Layout | None = None
        self._due = 0.0

    def publish(self, layout: Layout, frame: Frame) -> None:
        """Publish a frame, after its layout if that is new."""
        if layout is not self._shown:
            self._layout.publish(String(data=to_json(layout)))
            self._shown = layout
        self._frame.publish(String(data=to_json(frame)))

    def offer(self, scene: WorldScene, needed: bool, began_at: float) -> None:
        if not (needed or (time.monotonic() >= self._due and self._frame.get_subscription_count())):
            return
        began, layout, before = time.monotonic(), scene.layout(), self._shown
        self.publish(layout, scene.frame(len(layout.agents) <= FIELDS_SHOWN, began_at))
        spent = (time.monotonic() - began) * (layout is before)
        self._due = began + max(INTERVAL, spent / SHARE)
