"""This queue carries out the page's requests one at a time, in order, away from the drawing."""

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


class RequestQueue:
    def __init__(self, server: viser.ViserServer) -> None:
        self._server, self._jobs = server, SimpleQueue[Callable[[], None]]()
        self.polls: list[Callable[[], None]] = []
        """These are called a few times a second, between requests."""
        self._thread, self._open = Thread(target=self._work, daemon=True), True

    def start(self) -> None:
        self._thread.start()

    def close(self) -> None:
        self._open = False
        self._thread.join(2)

    def tell(self, title: str, text: str, trouble: bool = False) -> None:
        for client in self._server.get_clients().values():
            client.add_notification(
                title,
                text,
                auto_close_seconds=12 if trouble else 5,
                color="red" if trouble else None,
            )

    def later(self, job: Callable[[], Any]) -> None:
        self._jobs.put(job)

    def on_change(self, handle: Any, act: Callable[[Any], Any]) -> Any:
        """Pass each value that a person gives a control to `act`, and return the control."""

        async def hear(event: Any) -> None:
            if event.client:
                value = handle.value
                self.later(lambda: act(value))

        (handle.on_click if isinstance(handle, viser.GuiButtonGroupHandle) else handle.on_update)(
            hear
        )
        return handle

    def button(self, label: str, act: Callable[[viser.ClientHandle], Any], **options: Any) -> Any:
        async def hear(event: Any) -> None:
            self.later(lambda: act(event.client))

        handle = self._server.gui.add_button(label, **options)
        handle.on_click(hear)
        return handle

    def _work(self) -> None:
        due = 0.0
        while self._open:
            with suppress(Empty):
                self._do(self._jobs.get(timeout=max(due - time.monotonic(), 0)))
            if time.monotonic() >= due and self._jobs.empty():
                for poll in self.polls if self._server.get_clients() else ():
                    self._do(poll)
                due = time.monotonic() + POLL_SECONDS

    def _do(self, job: Callable[[], None]) -> None:
        try:
            job()
        except AnimariumError as error:
            self.tell("That did not work", str(error), trouble=True)
        except Exception as error:  # the page must outlive a fault of our own
            traceback.print_exc()
            self.tell("Something broke", repr(error), trouble=True)
