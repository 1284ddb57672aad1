"""A playhead moves through the time of a recording, and each browser has a panel for it."""

import time
from typing import TYPE_CHECKING, Any

import viser

from animarium.lab.page.boxes import Box, read_number
from animarium.lab.page.request_queue import RequestQueue

if TYPE_CHECKING:
    from animarium.ros.recording.replay import Replay

SPEEDS = {"¼": 0.25, "½": 0.5, "1": 1, "2": 2, "4": 4, "8": 8, "20": 20}


class Playhead:
    def __init__(self, replay: "Replay") -> None:
        self.replay, self._ticked = replay, time.monotonic()
        self.seconds, self.speed, self.playing = 0.0, "1", False
        self.jumps = 0
        """This counts the jumps that have been made, across which no trail may be drawn."""
        self._target: float | None = None

    def jump(self, seconds: float) -> None:
        self._target = seconds

    def play(self, playing: bool) -> None:
        if playing and self.seconds >= self.replay.duration:
            self.jump(0)
        self.playing = playing

    def advance(self) -> None:
        before, self._ticked = self._ticked, time.monotonic()
        if self._target is not None:
            self.seconds, self._target, self.jumps = self._target, None, self.jumps + 1
        elif self.playing:
            self.seconds += SPEEDS[self.speed] * (self._ticked - before)
            self.playing = self.seconds < self.replay.duration
        self.seconds = min(self.seconds, self.replay.duration)
        self.replay.seek(self.seconds)


class Slider:
    def __init__(self, gui: viser.GuiApi, queue: RequestQueue, playhead: Playhead) -> None:
        self._playhead, end = playhead, max(round(playhead.replay.duration, 1), 0.1)
        self._handles: list[Any] = [
            queue.on_change(gui.add_checkbox("Play", False), playhead.play),
            queue.on_change(
                gui.add_dropdown("Speed", list(SPEEDS), initial_value="1"),
                lambda name: setattr(playhead, "speed", name),
            ),
            queue.on_change(gui.add_slider("Time", 0.0, end, 0.1, 0.0), playhead.jump),
        ]
        self._shown: tuple[Any, ...] = (False, "1", 0.0)
        Box(gui, queue, "Seconds", lambda text: playhead.jump(read_number("Seconds", text, 0, end)))
        queue.polls.append(self._refresh)

    def _refresh(self) -> None:
        own = self._playhead
        before, self._shown = self._shown, (own.playing, own.speed, round(own.seconds, 1))
        for handle, old, new in zip(self._handles, before, self._shown, strict=True):
            if new != old:
                handle.value = new
