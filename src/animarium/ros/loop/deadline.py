"""The C library ends a process at a deadline, which works even if Python can no longer run.

The middleware can hang while it holds Python's lock, or after Python has stopped its threads.
"""

import ctypes
import time

_SIGEV_THREAD = 2


class _Event(ctypes.Structure):
    """This is Linux's `struct sigevent`, which is padded to 64 bytes."""

    _fields_ = (
        ("argument", ctypes.c_long),
        ("signal", ctypes.c_int),
        ("kind", ctypes.c_int),
        ("function", ctypes.c_void_p),
        ("rest", ctypes.c_char * 40),
    )


def exit_after(seconds: float, status: int) -> None:
    """End this process with a status, and without tidying, if it still runs after some seconds."""
    library, timer = ctypes.CDLL("librt.so.1"), ctypes.c_void_p()
    event = _Event(status, 0, _SIGEV_THREAD, ctypes.cast(library["_exit"], ctypes.c_void_p))
    library.timer_create(time.CLOCK_MONOTONIC, ctypes.byref(event), ctypes.byref(timer))
    once = (ctypes.c_long * 4)(0, 0, *divmod(round(seconds * 1e9), 10**9))
    library.timer_settime(timer, 0, once, None)
