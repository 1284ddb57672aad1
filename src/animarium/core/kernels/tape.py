"""A tape repeats a kernel's compiled calls, without the Python that gathered their arguments."""

from collections.abc import Callable
from typing import Any

from animarium.core.compiled import bound

Then = Callable[[Any], None]
Tape = list[tuple[Callable[[], Any], Then | None]]


class Recordable:
    """This base makes compiled calls in a way that can be recorded."""

    recording: Tape | None = None

    def invoke(self, function: Any, *arguments: Any, then: Then | None = None) -> None:
        """Call a compiled function. If it returns something true, pass that to `then`."""
        if self.recording is not None:
            self.recording.append((bound(function, *arguments), then))
        if (result := function(*arguments)) and then:
            then(result)
