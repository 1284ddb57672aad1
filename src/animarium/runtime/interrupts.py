"""Ctrl-C and SIGTERM are taken as a request to stop between steps."""

import signal
import threading
import time
from types import FrameType
from typing import Any, Self

from animarium.core.system import set_alarm, signals_named

PATIENCE = 5
"""The step in progress gets this many seconds. Then, or at a second request, it is abandoned."""


class Interrupts:
    """This context catches the signals while it is entered. Only the main thread can."""

    def __init__(self, *others: str) -> None:
        self._signals = signals_named("SIGINT", "SIGTERM", "SIGHUP", "SIGALRM", *others)
        self.requested = False
        self._requested_at = 0.0
        self._finishing = False
        self._previous: dict[signal.Signals, Any] = {}

    def __enter__(self) -> Self:
        if threading.current_thread() is threading.main_thread():
            for number in self._signals:
                if number.name != "SIGHUP" or signal.getsignal(number) != signal.SIG_IGN:  # nohup
                    self._previous[number] = signal.signal(number, self._handle)
        return self

    def __exit__(self, *_: object) -> None:
        self.finish()
        for number, handler in self._previous.items():
            signal.signal(number, handler)

    def finish(self) -> None:
        """Ignore further signals, since files are about to be completed."""
        self._finishing = True
        if self.requested:
            set_alarm(0)

    def _handle(self, number: int, _: FrameType | None) -> None:
        if self._finishing:
            return
        if not self.requested:
            self.requested, self._requested_at = True, time.monotonic()
            set_alarm(PATIENCE)
        # A terminal and a launcher may both pass on one Ctrl-C.
        elif time.monotonic() - self._requested_at > 0.5:
            raise KeyboardInterrupt
