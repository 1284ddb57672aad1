"""A guard holds a kernel's state, so that no row is affected by which others share its batch."""

from collections.abc import Callable
from typing import Any, TypeVar

from animarium.core.kernels.base import Indices, Kernel, state_arrays

Result = TypeVar("Result")


class Guard:
    """Make one once its part is prepared. The part's `state` then stays in the same arrays."""

    def __init__(self, part: Kernel) -> None:
        self.part, self._arrays = part, state_arrays(part)
        self._at_birth = {name: array.copy() for name, array in self._arrays.items()}

    def call(self, act: Callable[..., Result], *arguments: Any, idle: Indices | None) -> Result:
        """Call a method of the part, and undo whatever it does to the state of the `idle` rows."""
        arrays, part = self._arrays, self.part
        before = [] if idle is None else [(array, array[idle]) for array in arrays.values()]
        result = act(*arguments)
        for name, array in arrays.items():
            if (replaced := getattr(part, name)) is not array:
                array[...] = replaced
                setattr(part, name, array)
        for array, values in before:
            array[idle] = values
        return result

    def reset(self, rows: Indices) -> None:
        """Put rows back as `prepare` left them."""
        for name, array in self._arrays.items():
            array[rows] = self._at_birth[name][rows]

    def share(self, row: int, single: Kernel, take: bool) -> None:
        """Make a part of one row a view of this row. With `take`, the row first gets its state."""
        own = state_arrays(single) | {"streams": single.streams}
        for name, array in (self._arrays | {"streams": self.part.streams}).items():
            if take:
                array[row] = own[name][0]
            setattr(single, name, array[row : row + 1])
