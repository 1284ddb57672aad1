"""A step that takes very long is reported, with the code that it is waiting for."""

import sys
import threading
import time
import traceback
import warnings
from collections.abc import Iterator
from contextlib import contextmanager
from types import FrameType

from animarium.core.errors import AnimariumWarning, is_users
from animarium.core.stage import Stage
from animarium.world.parts import WorldPart

PATIENCE = 10.0
"""A call into a stage, sensor or rule is reported once it has lasted this many seconds."""
LOOKS = 4


def _call_in_progress(innermost: FrameType | None) -> tuple[FrameType, str] | None:
    """Return the outermost call of a part's method in a stack, and where it now is."""
    stack = list(traceback.walk_stack(innermost)) if innermost else []
    if any("numba" in frame.f_code.co_filename for frame, _ in stack):
        return None  # compiling is slow, and says so itself
    for frame, _ in reversed(stack):
        part = frame.f_locals.get("self") if "self" in frame.f_code.co_varnames[:1] else None
        if isinstance(part, Stage | WorldPart):
            own, line = next(
                (each for each in stack if is_users(each[0].f_code.co_filename)), stack[0]
            )
            owner = getattr(part, "anatomy", None) or getattr(part, "body", None)
            call = f"{type(part).__name__}.{frame.f_code.co_name}"
            what = f"{call} of {getattr(owner, 'name', 'many lives') if owner else 'the world'}"
            return frame, f"{what} ({own.f_code.co_filename}, line {line})"
    return None


@contextmanager
def reporting_stalls() -> Iterator[None]:
    """Watch this thread from another, and warn once of each call that does not return."""
    watched, ended = threading.get_ident(), threading.Event()

    def watch() -> None:
        call, since, told = None, 0.0, False
        while not ended.wait(PATIENCE / LOOKS):
            frame, where = _call_in_progress(sys._current_frames().get(watched)) or (None, "")
            if frame is None or frame is not call:
                call, since, told = frame, time.monotonic(), False
            elif not told and (told := time.monotonic() >= since + PATIENCE):
                advice = f"{where} has not returned for {PATIENCE:g} s, and holds up the run"
                warnings.warn(advice, AnimariumWarning, stacklevel=1)

    threading.Thread(target=watch, daemon=True).start()
    try:
        yield
    finally:
        ended.set()
