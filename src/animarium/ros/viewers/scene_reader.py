"""A viewer reads a world's scene from its messages, as they come or from a recording."""

import json
from collections import deque
from collections.abc import Callable
from functools import partial
from typing import Any

from sensor_msgs.msg import PointCloud2
from std_msgs.msg import String

from animarium.core.documents import check_format
from animarium.core.errors import RunError
from animarium.core.state import explaining_damage
from animarium.msg import Event
from animarium.ros.viewers.cell_topics import BONDS, CELLS, with_cloud
from animarium.ros.viewers.lab_topics import FRAME, LAYOUT
from animarium.viz.scene import FORMAT, Cells, Frame, Layout, Scene, from_json

EVENTS = "world/events"
EVENTS_KEPT = 2000
BEGINNINGS = ("reset", "loaded")


class SceneReader:
    """This keeps the latest scene. Each part is replaced whole, so another thread may read it."""

    def __init__(self) -> None:
        self.layout: Layout | None = None
        self.frame: Frame | None = None
        self._cells = Cells()
        self.events: deque[tuple[str, str, str]] = deque(maxlen=EVENTS_KEPT)
        self.readers: dict[str, tuple[Any, Callable[[Any], None]]] = {
            LAYOUT: (String, self._read_layout),
            FRAME: (String, self._read_frame),
            CELLS: (PointCloud2, partial(self._read_cloud, CELLS)),
            BONDS: (PointCloud2, partial(self._read_cloud, BONDS)),
            EVENTS: (Event, self._read_event),
        }

    @property
    def ready(self) -> bool:
        return bool(self.layout and self.frame)

    @property
    def scene(self) -> Scene:
        layout, frame = self.layout, self.frame
        if not (layout and frame):
            raise RunError("no world is running")
        return Scene(layout, frame, self._cells) if layout.has_cells else Scene(layout, frame)

    def _read_layout(self, message: Any) -> None:
        with explaining_damage(LAYOUT):
            check_format(json.loads(message.data), LAYOUT, FORMAT)
            self.layout = from_json(Layout, message.data)

    def _read_frame(self, message: Any) -> None:
        with explaining_damage(FRAME):
            self.frame = from_json(Frame, message.data)

    def _read_event(self, message: Any) -> None:
        if message.event in BEGINNINGS:
            self.events.clear()
        self.events.append((message.agent, message.event, message.detail))

    def _read_cloud(self, topic: str, cloud: Any) -> None:
        self._cells = with_cloud(self._cells, topic, cloud)
