"""A form says how the signals of one topic are laid out as the rows of an array."""

from collections.abc import Sequence
from functools import cached_property
from typing import Any, Self

import numpy as np

from animarium.core.errors import brief
from animarium.core.kernels.base import Array
from animarium.core.signals import Attitude, Image, JointState, Scan, Signal, Signals, Velocity

_QUANTITIES = ("position", "velocity", "effort")
_DTYPES = {Scan: np.float32, Image: np.uint8}
_FLOAT = np.dtype(np.float64)


def parts_of(signal: Signal) -> tuple[Any, Any]:
    """Return what must stay the same from one sample to the next, and the values."""
    if isinstance(signal, Signals):
        return signal.names, signal.values
    if isinstance(signal, Velocity):
        return None, (signal.forward, signal.turn)
    if isinstance(signal, Scan):
        return len(signal.ranges), signal.ranges
    if isinstance(signal, JointState):
        quantities = signal.position, signal.velocity, signal.effort
        return (signal.names, *map(len, quantities)), sum(quantities, ())
    if isinstance(signal, Image):
        return signal.pixels.shape, signal.pixels.ravel()
    return None, signal.orientation + signal.angular_velocity


class Form:
    """A row holds the values of a signal's `columns`. `blank` supplies all else about it."""

    def __init__(self, blank: Signal) -> None:
        self.blank = blank
        self._layout, values = parts_of(blank)
        self.width, self.dtype = len(values), np.dtype(_DTYPES.get(type(blank), _FLOAT))

    @classmethod
    def named(cls, kind: type[Signal], names: Sequence[str] | None) -> Self:
        """Return the form with these column names, which for joints are `JOINT/QUANTITY`."""
        if kind in (Velocity, Attitude):
            return cls(kind())
        if names is None or isinstance(names, str) or kind not in (Signals, JointState):
            raise ValueError(f"it needs a list of `names` for the columns of its {kind.__name__}")
        if kind is Signals:
            return cls(Signals(names, [0] * len(names)))
        joints = tuple(dict.fromkeys(name.rpartition("/")[0] for name in names))
        given = {q: [0] * len(joints) for q in _QUANTITIES if f"{joints[0]}/{q}" in names}
        if (form := cls(JointState(joints, **given))).names != tuple(names):
            raise ValueError(f"found the names {brief(names)}; should be {brief(form.names)}")
        return form

    @cached_property
    def names(self) -> tuple[str, ...]:
        return tuple(self.blank.columns())

    def values(self, signal: Signal) -> Any:
        """Return a signal's values as one row."""
        layout, values = parts_of(signal)
        if layout != self._layout:
            raise ValueError(
                f"an input changed its columns from {brief(self._layout)} to {brief(layout)}, "
                "and a kernel needs the same ones at every step"
            )
        return values

    def signal(self, row: Array) -> Signal:
        """Return the signal that one row stands for."""
        blank = self.blank
        if isinstance(blank, Scan):
            return blank.with_ranges(row)
        if isinstance(blank, Image):
            return Image(row.reshape(blank.pixels.shape))
        values = row.tolist()
        if isinstance(blank, Signals):
            return Signals.trusted(blank.names, tuple(values))
        if isinstance(blank, JointState):
            first = len(blank.position)
            second = first + len(blank.velocity)
            return JointState(blank.names, values[:first], values[first:second], values[second:])
        return (
            Velocity(*values) if isinstance(blank, Velocity) else Attitude(values[:4], values[4:])
        )

    def checked(self, array: Any, rows: int, topic: str) -> Array:
        """Return a kernel's output as compiled code expects it, or raise ValueError."""
        if type(array) is not np.ndarray or array.shape != (rows, self.width):
            found = f"the shape {array.shape}" if isinstance(array, np.ndarray) else brief(array)
            raise ValueError(
                f"its kernel returned {found} for {topic}; should be an array of the shape "
                f"({rows}, {self.width}), with the columns {brief(self.names)}"
            )
        return np.ascontiguousarray(array, self.dtype)
