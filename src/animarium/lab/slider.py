"""This slider moves through the time of a recording."""

import time
from typing import Any

import viser

from animarium.lab.request_queue import RequestQueue
from animarium.ros.recording.replay import Replay


class Slider:
    def __init__(self, gui: viser.GuiApi, queue: RequestQueue, replay: Replay) -> None:
        self._replay, self._position, self._ticked = replay, 0.0, time.monotonic()
        self._playing: Any = gui.add_checkbox("Play", False)
        self._speed = gui.add_slider("Speed", 0.25, 20.0, 0.25, 1.0)
        self._slider: Any = gui.add_slider(
            "Seconds", 0.0, max(round(replay.duration, 1), 0.1), 0.1, 0.0
        )
        queue.on_change(self._slider, self._jump)

    def _jump(self, seconds: float) -> None:
        self._position = seconds

    def advance(self) -> None:
        before, self._ticked = self._ticked, time.monotonic()
        if self._playing.value:
            self._position = min(
                self._position + self._speed.value * (self._ticked - before), self._replay.duration
            )
            self._slider.value, self._playing.value = (
                round(self._position, 1),
                self._position < self._replay.duration,
            )
        self._replay.seek(self._position)
