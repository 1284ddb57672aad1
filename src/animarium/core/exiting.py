"""A whole process may put off tidying as it starts and ends. A library call may not."""

import gc
import os
import sys
import time
from collections.abc import Iterator
from contextlib import contextmanager

PATIENCE = 1.0
"""Tidying may take this many seconds."""
YOUNG_OBJECTS = 20_000
"""A command starts by seeking garbage after this many objects. Python's 700 slows its imports."""
_USUAL = gc.get_threshold()
_abandoned: list[object] | None = None


def abandon_if_late(thing: object, began: float) -> bool:
    """Return True if the system will free something instead, since tidying it takes too long."""
    if _abandoned is None or time.monotonic() < began + PATIENCE:
        return False
    _abandoned.append(thing)
    return True


def end_start_up() -> None:
    """Seek garbage as often as Python would again, which keeps a long run's memory flat."""
    if _abandoned is not None:
        gc.set_threshold(*_USUAL)


@contextmanager
def whole_process() -> Iterator[None]:
    """Mark a block after which the process exits."""
    global _abandoned
    _abandoned = []
    gc.set_threshold(YOUNG_OBJECTS)
    try:
        yield
    except SystemExit as leaving:
        if _abandoned and isinstance(leaving.code, int | None):
            sys.stdout.flush()
            sys.stderr.flush()
            os._exit(leaving.code or 0)
        raise
    finally:
        gc.freeze()  # a last collection would take a third of a second, and free nothing of use
