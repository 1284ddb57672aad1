"""A viewer reads a world's scene from its messages, as they come or from a recording."""

import json
from collections.abc import Callable
from functools import partial
from typing import Any

from sensor_msgs.msg import PointCloud2
from std_msgs.msg import String

from animarium.core.documents import check_format
from animarium.core.state import explaining_damage
from animarium.msg import Event
from animarium.ros.stamps import SECOND, nanoseconds
from animarium.ros.viewers.cell_topics import BONDS, CELLS, with_cloud
from animarium.ros.viewers.lab_topics import FRAME, LAYOUT
from animarium.viz.live_world import LatestScene, StampedEvent
from animarium.viz.scene import FORMAT, Frame, Layout, from_json

EVENTS = "world/events"


class SceneReader(LatestScene):
    def __init__(self) -> None:
        super().__init__()
        self.readers: dict[str, tuple[Any, Callable[[Any], None]]] = {
            LAYOUT: (String, self._read_layout),
            FRAME: (String, self._read_frame),
            CELLS: (PointCloud2, partial(self._read_cloud, CELLS)),
            BONDS: (PointCloud2, partial(self._read_cloud, BONDS)),
            EVENTS: (Event, self._read_event),
        }

    def _read_layout(self, message: Any) -> None:
        with explaining_damage(LAYOUT):
            check_format(json.loads(message.data), LAYOUT, FORMAT)
            self.layout = from_json(Layout, message.data)

    def _read_frame(self, message: Any) -> None:
        with explaining_damage(FRAME):
            self.frame = from_json(Frame, message.data)

    def _read_event(self, message: Any) -> None:
        stamp = nanoseconds(message.header.stamp) / SECOND
        self.note(StampedEvent(stamp, message.agent, message.event, message.detail))

    def _read_cloud(self, topic: str, cloud: Any) -> None:
        self.cells = with_cloud(self.cells, topic, cloud)
