"""A topic holds its latest sample for every row, as an array or as signals, and converts."""

from typing import Any

import numpy as np

from animarium.core.kernels.base import Array, Indices, Mask
from animarium.core.kernels.forms import Form
from animarium.core.signals import Signal


class Topic:
    """A kernel puts an array here, and a part without one a list with None where it has nothing."""

    def __init__(self, rows: int) -> None:
        self.rows, self.tick = rows, -1
        self.form: Form | None = None
        """This is None until the first sample."""
        self.kept = False
        """This says that the topic is read at a later tick, after its kernel has fired again."""
        self.from_kernel = False
        self.steady = False
        """This says that the next samples will be written into the array that it holds now."""
        self._array: Array | None = None
        self._signals: list[Any] | None = [None] * rows

    def put_array(
        self, array: Array, form: Form, tick: int, due: Mask | None, steady: bool
    ) -> None:
        """Take a kernel's output. With `due`, the other rows keep their earlier samples."""
        self.steady = steady and not self.kept
        if due is not None and self.form and not self.steady:
            array = np.where(due[:, None], array, self.array())
        elif not self.steady:
            array = array.copy()  # a kernel may reuse its own
        self._array, self._signals, self.form, self.tick = array, None, form, tick
        self.from_kernel = True

    def put_signals(self, rows: list[int], signals: list[Signal], tick: int) -> None:
        """Take these rows' samples."""
        held = self._signals = self._signals or [None] * self.rows
        for row, signal in zip(rows, signals, strict=True):
            held[row] = signal
        if signals:
            self._array, self.tick = None, tick
            self.form = self.form or Form(signals[0])

    def array(self) -> Array:
        """Return the samples as rows by columns. A row that has none holds zeros."""
        if self._array is None:
            assert self.form and self._signals
            form, zeros = self.form, [0] * self.form.width
            values = [zeros if own is None else form.values(own) for own in self._signals]
            self._array = np.array(values, form.dtype)
        return self._array

    def signal(self, row: int) -> Any:
        """Return one row's sample, or None."""
        if self._signals is not None:
            return self._signals[row]
        assert self.form and self._array is not None
        return self.form.signal(self._array[row])

    def forget(self, rows: Indices) -> None:
        """Drop the samples of rows that begin another life."""
        if self._signals is not None:
            self._array = None
            for row in rows.tolist():
                self._signals[row] = None
        elif self.kept and self._array is not None:
            self._array[rows] = 0
