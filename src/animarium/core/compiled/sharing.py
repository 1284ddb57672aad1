"""Threads share the parts of a job inside compiled code, where a job may last only microseconds.

That is too short to wake a sleeping thread, so helpers spin on a *board*, with a row for each part.
The leader offers a job, does every part that no helper has taken, and waits for the rest. So it
never waits for a helper that has no core, unless that helper is in the middle of a part.
"""

from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from typing import Any

import numba
import numpy as np
from numba.core import cgutils
from numba.extending import intrinsic
from numpy.typing import NDArray

from animarium.core.compiled import inlined

Board = NDArray[np.int64]

ROW = 24
"""Rows of this many 8-byte numbers share no cache line, if only the first 16 are used."""
DONE, TAKEN = 0, -1
"""A part is in one of these states, or holds the job on offer. Helpers take only positive jobs."""
NONE = -1
_STATE, _PARTS, _OPEN = 0, 0, 1
"""The first is in each part's row, and the others are in the board's last row."""


def _cell(context: Any, builder: Any, kind: Any, values: Any) -> Any:
    array = context.make_array(kind)(context, builder, values[0])
    return cgutils.get_item_pointer(context, builder, kind, array, values[1:3], wraparound=True)


def _define_read(_: Any, board: Any, row: Any, column: Any) -> Any:
    def emit(context: Any, builder: Any, _: Any, values: Any) -> Any:
        address = _cell(context, builder, board, values)
        return builder.load_atomic(address, "acquire", 8, typ=cgutils.intp_t)

    return numba.int64(board, numba.intp, numba.intp), emit


def _define_write(_: Any, board: Any, row: Any, column: Any, value: Any) -> Any:
    def emit(context: Any, builder: Any, _: Any, values: Any) -> None:
        builder.store_atomic(values[3], _cell(context, builder, board, values), "release", 8)

    return numba.void(board, numba.intp, numba.intp, numba.int64), emit


def _define_replace(_: Any, board: Any, row: Any, column: Any, old: Any, new: Any) -> Any:
    def emit(context: Any, builder: Any, _: Any, values: Any) -> Any:
        address = _cell(context, builder, board, values)
        return builder.extract_value(builder.cmpxchg(address, *values[3:], "acquire", "acquire"), 1)

    return numba.boolean(board, numba.intp, numba.intp, numba.int64, numba.int64), emit


_read, _write, _replace = map(intrinsic, (_define_read, _define_write, _define_replace))


def make_board(parts: int) -> Board:
    return np.zeros((parts + 1, ROW), np.int64)


@inlined
def divide(board: Board, parts: int) -> None:
    """Say into how many parts the coming jobs are divided."""
    _write(board, -1, _PARTS, parts)


@inlined
def offer(board: Board, job: int) -> None:
    for part in range(_read(board, -1, _PARTS)):
        _write(board, part, _STATE, job)


@inlined
def finish(board: Board, part: int) -> None:
    _write(board, part, _STATE, DONE)


@inlined
def next_part(board: Board, job: int) -> int:
    """Return the next part that the leader has taken, or else NONE once every part is done."""
    parts = _read(board, -1, _PARTS)
    for part in range(0 if job == DONE else parts):
        if _read(board, part, _STATE) == job and _replace(board, part, _STATE, job, TAKEN):
            return part
    for part in range(parts):
        while _read(board, part, _STATE) != DONE:
            pass
    return NONE


@inlined
def await_part(board: Board, thread: int, threads: int) -> tuple[int, int]:
    """Return the next job and part that a helper has taken, or DONE once it is dismissed.

    A thread keeps to the same parts, which stay in its cache. It takes them from the last, and
    the leader, who is thread 0, from the first, so that they meet wherever the work is even.
    """
    while _read(board, -1, _OPEN):
        parts = _read(board, -1, _PARTS)
        for part in range(parts * (thread + 1) // threads - 1, parts * thread // threads - 1, -1):
            job = _read(board, part, _STATE)
            if job > DONE and _replace(board, part, _STATE, job, TAKEN):
                return job, part
    return DONE, 0


@contextmanager
def helping(board: Board, helpers: Sequence[Callable[[], None]]) -> Iterator[None]:
    """Run each helper in a thread while the caller leads. A helper calls `await_part` in a loop."""
    with ThreadPoolExecutor(max(len(helpers), 1)) as pool:
        try:
            board[-1, _OPEN] = 1
            for helper in helpers:
                pool.submit(helper)
            yield
        finally:
            board[-1, _OPEN] = 0
