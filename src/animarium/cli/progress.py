"""This module shows progress as a bar on a terminal, and as an occasional line anywhere else."""

import sys
import time
from typing import Self

LINE_SECONDS = 5.0


def announce_compiling() -> None:
    """Print a notice when numba first compiles, and then a count now and then, to show life."""
    from numba.core import event

    class Notice(event.Listener):  # type: ignore[misc]
        done, next_at = 0, 0.0

        def on_start(self, _: object) -> None:
            if not self.next_at:
                self.next_at = time.monotonic() + LINE_SECONDS
                print("Compiling, for up to a minute. The result is kept.", file=sys.stderr)

        def on_end(self, _: object) -> None:
            self.done += 1
            if time.monotonic() >= self.next_at:
                self.next_at = time.monotonic() + LINE_SECONDS
                print(f"{self.done} functions compiled", file=sys.stderr, flush=True)

    event.register("numba:compile", Notice())


class Progress:
    def __init__(self, unit: str) -> None:
        from rich import progress
        from rich.console import Console

        self._unit = unit
        self._next_at = time.monotonic() + (0 if sys.stderr.isatty() else LINE_SECONDS)
        self._bar = progress.Progress(
            progress.BarColumn(),
            progress.TextColumn("{task.description}", markup=False),
            progress.TimeRemainingColumn(),
            console=Console(stderr=True),
            auto_refresh=False,
            transient=True,
            disable=not sys.stderr.isatty(),
            redirect_stdout=False,
        )
        self._task = self._bar.add_task("starting", total=None)

    def __enter__(self) -> Self:
        if not self._bar.disable:
            self._bar.start()
        return self

    def __exit__(self, *_: object) -> None:
        if not self._bar.disable:
            self._bar.stop()

    @property
    def due(self) -> bool:
        return time.monotonic() >= self._next_at

    def show(self, done: float, total: float | None, detail: str) -> None:
        of = "" if total is None else f"/{total:.0f}"
        text = f"{done:.0f}{of} {self._unit}  {detail}".rstrip()
        if self._bar.disable:
            print(text, file=sys.stderr, flush=True)
        self._bar.update(self._task, completed=done, total=total, description=text, refresh=True)
        self._next_at = time.monotonic() + (LINE_SECONDS if self._bar.disable else 0.1)
