"""A queue carries out one browser's requests in order, away from the drawing."""

import re
import time
import traceback
from collections.abc import Callable
from contextlib import suppress
from queue import Empty, SimpleQueue
from threading import Thread
from typing import Any

import viser

from animarium.core.errors import AnimariumError

POLL_SECONDS = 0.25
Tell = Callable[[str, str, bool], None]
"""This shows a title and a text, and is told whether they mean trouble."""
_PATHS = re.compile(r"^((agents|items|obstacles|objects|controller|sensors)(\.[\w/]+)*: )+")
_OVERLAP = re.compile(r"^(at: )?found \[[^\]]*\], where (?=it)")


def in_plain_words(message: str) -> str:
    """Return a refusal without the path in a request that the page wrote, and nobody saw."""
    plain = _OVERLAP.sub("", _PATHS.sub("", message))
    return plain.replace("enlarge world.size", "remove something first")


class RequestQueue:
    def __init__(self, tell: Tell) -> None:
        self.tell, self._jobs = tell, SimpleQueue[Callable[[], None]]()
        self.polls: list[Callable[[], None]] = []
        """These are called every `poll_seconds`, between requests."""
        self.poll_seconds = POLL_SECONDS
        self.asked_at = time.monotonic()
        self.busy_since: float | None = None
        self._thread, self._open = Thread(target=self._work, daemon=True), True

    def start(self) -> None:
        self._thread.start()

    def close(self) -> None:
        """End once the requests that are waiting have been carried out."""
        self._open = False

    def later(self, job: Callable[[], Any]) -> None:
        self.asked_at = time.monotonic()
        self._jobs.put(job)

    def on_change(self, handle: Any, act: Callable[[Any], Any]) -> Any:
        """Pass each value that a person gives a control to `act`, and return the control."""

        async def hear(event: Any) -> None:
            if event.client:
                value = handle.value
                self.later(lambda: act(value))

        clicked = isinstance(handle, viser.GuiButtonGroupHandle | viser.GuiButtonHandle)
        (handle.on_click if clicked else handle.on_update)(hear)
        return handle

    def on_click(self, button: viser.GuiButtonHandle, act: Callable[[], Any]) -> None:
        self.on_change(button, lambda _: act())

    def _work(self) -> None:
        due = 0.0
        while self._open or not self._jobs.empty():
            with suppress(Empty):
                self._do(self._jobs.get(timeout=max(due - time.monotonic(), 0)))
                due = 0.0
            if time.monotonic() >= due and self._jobs.empty() and self._open:
                for poll in self.polls:
                    self._do(poll)
                due = time.monotonic() + self.poll_seconds

    def _do(self, job: Callable[[], None]) -> None:
        self.busy_since = time.monotonic()
        try:
            job()
        except AnimariumError as error:
            self.tell("That did not work", in_plain_words(str(error)), True)
        except Exception:  # the page must outlive a fault of our own
            if self._open:
                traceback.print_exc()
                self.tell("Something broke", "The lab's terminal has the details.", True)
        self.busy_since = None
