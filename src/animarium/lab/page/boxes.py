"""A box applies what is typed in it once, at Enter or on leaving it."""

import math
import re
from collections.abc import Callable
from functools import partial
from typing import Any

import viser

from animarium.core.errors import InputError, brief
from animarium.lab.page.request_queue import RequestQueue

COMPLETE = "\N{INVISIBLE SEPARATOR}"
"""serving/browser.js ends a text with this, once it is complete."""


def read_number(
    label: str, text: str, low: float | None = None, high: float | None = None, whole: bool = False
) -> float:
    """Return a typed number, which may have a decimal comma, or raise InputError."""
    typed = text.strip().replace("\N{MINUS SIGN}", "-")
    if re.fullmatch(r"[-+]?[1-9]\d{0,2},\d{3}", typed):
        raise InputError(
            f"{label}: the comma in {typed} could mean thousands; use a point, or none"
        )
    try:
        value = float(typed.replace(",", "."))
    except ValueError:
        value = math.nan
    if not math.isfinite(value) or (whole and not value.is_integer()):
        raise InputError(f"{label}: {brief(text)} is not a {'whole ' * whole}number")
    if (low is not None and value < low) or (high is not None and value > high):
        bounds = (("at least", low), ("at most", high))
        wanted = " and ".join(f"{words} {own:g}" for words, own in bounds if own is not None)
        raise InputError(f"{label}: {value:g} should be {wanted}")
    return int(value) if whole else value


class Box:
    """After a request, refused or not, a box holds what `show` last gave it."""

    def __init__(
        self,
        gui: viser.GuiApi,
        queue: RequestQueue,
        label: str,
        apply: Callable[[str], Any],
        hint: str | None = None,
    ) -> None:
        self._queue, self._apply, self._shown, self._typed = queue, apply, "", False
        self._text: Any = gui.add_text(label, "", hint=hint)
        self._text.on_update(self._hear)

    async def _hear(self, event: Any) -> None:
        if event.client:
            text = self._text.value
            self._typed = not text.endswith(COMPLETE)
            if not self._typed:
                self._queue.later(lambda: self._submit(text.replace(COMPLETE, "")))

    def _submit(self, text: str) -> None:
        try:
            if text != self._shown:
                self._apply(text)
        finally:
            self._write()

    def show(self, text: str) -> None:
        if text != self._shown:
            self._shown = text
            self._write()

    def _write(self) -> None:
        if not (self._typed or self._text._impl.removed):
            self._text.value = self._shown


class NumberBox:
    """This box holds a number for a later request to use."""

    def __init__(
        self,
        gui: viser.GuiApi,
        queue: RequestQueue,
        label: str,
        value: float,
        bounds: tuple[float, float] | tuple[None, None] = (None, None),
        hint: str | None = None,
    ) -> None:
        self._read = partial(
            read_number, label, low=bounds[0], high=bounds[1], whole=isinstance(value, int)
        )
        self._box = Box(gui, queue, label, self._take, hint)
        self._take(str(value))

    def _take(self, text: str) -> None:
        self.value = self._read(text)
        self._box.show(f"{self.value:g}")
