"""This module holds what differs between operating systems, and between kinds of install."""

import ctypes
import os
import signal
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from importlib.util import find_spec
from pathlib import Path

import psutil

HAS_ROS = find_spec("animarium.msg") is not None
"""This is false in the pure wheel, which lacks the messages that are compiled for ROS."""
DEFAULT_TRANSPORT = "ros" if HAS_ROS else "direct"
HOW_TO_GET_ROS = (
    "this install of Animarium has no ROS 2. On Linux x86-64, install it again with ANIMARIUM_ROS "
    "unset; with your own ROS 2 Jazzy, build it with colcon. See install.md in the manual"
)


def usable_cores() -> int:
    process = psutil.Process()
    return len(process.cpu_affinity()) if hasattr(process, "cpu_affinity") else os.cpu_count() or 1


def signals_named(*names: str) -> list[signal.Signals]:
    """Return those of the signals that this system has."""
    return [getattr(signal, name) for name in names if hasattr(signal, name)]


def set_alarm(seconds: int) -> None:
    """Have SIGALRM sent after that long, or with 0 never. Windows has no such signal."""
    if hasattr(signal, "alarm"):
        signal.alarm(seconds)


@contextmanager
def deaf_to_ctrl_c() -> Iterator[None]:
    """Put off Ctrl-C in this thread, and in the processes that it starts, where the system can."""
    if not hasattr(signal, "pthread_sigmask"):
        yield
        return
    before = signal.pthread_sigmask(signal.SIG_BLOCK, {signal.SIGINT})
    try:
        yield
    finally:
        signal.pthread_sigmask(signal.SIG_SETMASK, before)


def flush_c_streams() -> None:
    ctypes.CDLL("ucrtbase" if sys.platform == "win32" else None).fflush(None)


def lock_folder(folder: Path) -> int:
    """Return a descriptor that locks a folder while it is open, or raise BlockingIOError."""
    if sys.platform == "win32":
        try:
            return os.open(folder / ".lock.partial", os.O_CREAT | os.O_EXCL | os.O_TEMPORARY)
        except FileExistsError:
            raise BlockingIOError from None
    import fcntl

    handle = os.open(folder, os.O_RDONLY)
    try:
        fcntl.flock(handle, fcntl.LOCK_EX | fcntl.LOCK_NB)
    except BlockingIOError:
        os.close(handle)
        raise
    except OSError:
        pass  # some cluster file systems have no locks
    return handle
