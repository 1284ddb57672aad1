"""A viewer holds the latest scene of a world, and makes requests of it, with or without ROS."""

import json
from abc import ABC, abstractmethod
from collections import deque
from typing import Any, NamedTuple

from animarium.core.errors import RunError
from animarium.viz.scene import Cells, Frame, Layout, Scene

EVENTS_KEPT = 2000
BEGINNINGS = ("reset", "loaded")


class StampedEvent(NamedTuple):
    stamp: float
    """Less the frame's `began`, this is the episode's time in seconds."""
    agent: str
    event: str
    detail: str


class LatestScene:
    """This keeps the latest scene. Each part is replaced whole, so another thread may read it."""

    def __init__(self) -> None:
        self.layout: Layout | None = None
        self.frame: Frame | None = None
        self.cells = Cells()
        self.events: deque[StampedEvent] = deque(maxlen=EVENTS_KEPT)

    @property
    def ready(self) -> bool:
        return bool(self.layout and self.frame)

    @property
    def scene(self) -> Scene:
        layout, frame = self.layout, self.frame
        if not (layout and frame):
            raise RunError("no world is running")
        return Scene(layout, frame, self.cells) if layout.has_cells else Scene(layout, frame)

    def note(self, event: StampedEvent) -> None:
        if event.event in BEGINNINGS:
            self.events.clear()
        self.events.append(event)


class LiveWorld(ABC):
    """Its requests are the services of `/world`. One that is refused raises InputError."""

    reader: LatestScene

    @property
    def present(self) -> bool:
        """This says whether a world answers."""
        return True

    @abstractmethod
    def await_frame(self) -> None:
        """Wait until a frame has come that was made after this call began."""

    @abstractmethod
    def request(self, service: str, **fields: Any) -> Any:
        """Make a request, and return the reply."""

    @abstractmethod
    def set_speed(self, speed: float) -> None:
        """Set the speed of the world, where 0 is as fast as possible."""

    def send(self, service: str, text: str) -> str:
        return str(self.request(service, document=text).document)

    def ask(self, service: str, document: Any) -> Any:
        return json.loads(self.send(service, json.dumps(document, ensure_ascii=False)) or "null")

    def pause(self, paused: bool) -> None:
        self.request("pause", data=paused)

    def step(self, seconds: float) -> None:
        self.request("step", duration=float(seconds))

    def reset(self) -> None:
        self.request("reset")

    def inspect(self, request: dict[str, Any]) -> dict[str, Any]:
        return dict(self.ask("inspect", request))
