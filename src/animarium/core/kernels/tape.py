"""A tape repeats a kernel's compiled calls, without the Python that gathered their arguments."""

from collections.abc import Callable
from functools import partial
from typing import Any

import numba

Then = Callable[[Any], None]
Tape = list[tuple[Callable[[], Any], Then | None]]


class Recordable:
    """This base makes compiled calls in a way that can be recorded."""

    recording: Tape | None = None

    def invoke(self, function: Any, *arguments: Any, then: Then | None = None) -> None:
        """Call a compiled function. If it returns something true, pass that to `then`."""
        if self.recording is not None:
            # Choosing a version by the arguments' types takes four times as long as calling it.
            version = function.compile(tuple(map(numba.typeof, arguments)))
            self.recording.append((partial(version, *arguments), then))
        if (result := function(*arguments)) and then:
            then(result)
