"""What a viewer knows of a world, from its messages as they come or from a recording."""

import json
from collections import deque
from collections.abc import Callable
from typing import Any

import numpy as np
from numpy.typing import NDArray
from sensor_msgs.msg import PointCloud2
from std_msgs.msg import String

from animarium.core.documents import check_format
from animarium.msg import Event
from animarium.ros.viewers.lab_topics import FRAME, LAYOUT
from animarium.viz.scene import FORMAT

EVENTS = "/world/events"
EVENTS_KEPT = 2000
BEGINNINGS = ("reset", "loaded")


class Sight:
    """Each member is replaced whole, so another thread may read it."""

    def __init__(self) -> None:
        self.layout: dict[str, Any] = {}
        self.frame: dict[str, Any] = {}
        self.clouds: dict[str, NDArray[np.float32]] = {}
        """`cells` and `bonds`, as rows of x, y, z, radius and packed colour."""
        self.events: deque[tuple[str, str, str]] = deque(maxlen=EVENTS_KEPT)
        self.readers: dict[str, tuple[Any, Callable[[Any], None]]] = {
            LAYOUT: (String, self._read_layout),
            FRAME: (String, self._read_frame),
            "/world/cells": (PointCloud2, lambda cloud: self._read_cloud("cells", cloud)),
            "/world/bonds": (PointCloud2, lambda cloud: self._read_cloud("bonds", cloud)),
            EVENTS: (Event, self._read_event),
        }

    def _read_layout(self, message: Any) -> None:
        check_format(layout := json.loads(message.data), LAYOUT, FORMAT)
        self.layout = layout

    def _read_frame(self, message: Any) -> None:
        self.frame = json.loads(message.data)

    def _read_event(self, message: Any) -> None:
        if message.event in BEGINNINGS:
            self.events.clear()
        self.events.append((message.agent, message.event, message.detail))

    def _read_cloud(self, name: str, cloud: Any) -> None:
        self.clouds = self.clouds | {name: np.frombuffer(cloud.data, "<f4").reshape(-1, 5)}
