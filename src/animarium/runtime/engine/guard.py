"""A guard holds a kernel's state, so that no row is affected by which others share its batch."""

import warnings
from collections.abc import Callable
from typing import Any, TypeVar

import numpy as np

from animarium.core.errors import AnimariumWarning
from animarium.core.kernels.base import Array, Indices, Kernel, state_arrays

Result = TypeVar("Result")


class Guard:
    """Make one once its part is prepared. The part's `state` then stays in the same arrays."""

    def __init__(self, part: Kernel) -> None:
        self.part, self._arrays = part, state_arrays(part)
        self._at_birth = {name: array.copy() for name, array in self._arrays.items()}
        self._unlisted = {} if part.steady else self._copy_unlisted()

    def _copy_unlisted(self) -> dict[str, Array]:
        """Return the part's public arrays by row that are not in its `state`, nor views of it."""
        return {
            name: array.copy()
            for name, array in vars(self.part).items()
            if isinstance(array, np.ndarray)
            and array.shape[:1] == (self.part.rows,)
            and not (name.startswith("_") or name in ("live", "due", "streams"))
            and not any(np.may_share_memory(array, own) for own in self._arrays.values())
        }

    def audit(self) -> None:
        """Warn of an array that has changed but is not guarded, reset or saved."""
        for name, before in self._unlisted.items():
            if np.asarray(getattr(self.part, name)).tobytes() != before.tobytes():
                warnings.warn(
                    f"{type(self.part).__name__} changes `{name}`, so a life may depend on others; "
                    "list it in `state`, or if it is only scratch start its name with _",
                    AnimariumWarning,
                    stacklevel=1,
                )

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
        self.audit()
        for name, array in self._arrays.items():
            array[rows] = self._at_birth[name][rows]

    def share(self, row: int, single: Kernel, take: bool) -> None:
        """Make a part of one row a view of this row. With `take`, the row first gets its state."""
        own = state_arrays(single) | {"streams": single.streams}
        for name, array in (self._arrays | {"streams": self.part.streams}).items():
            if take:
                array[row] = own[name][0]
            setattr(single, name, array[row : row + 1])
