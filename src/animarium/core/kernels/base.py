"""This module holds what every part with a kernel has: rows, random streams and saved state."""

from collections.abc import Sequence
from functools import cache
from typing import Any, ClassVar

import numpy as np
from numpy.typing import NDArray

from animarium.core.compiled import compiled
from animarium.core.compiled.splitmix import chance, normal_pair
from animarium.core.kernels.tape import Recordable
from animarium.core.state import State, restore_array

Array = NDArray[Any]
Mask = NDArray[np.bool_]
Indices = NDArray[np.int64]
Streams = NDArray[np.uint64]


@compiled
def _draw(streams: Streams, drawing: Mask, normal: bool, numbers: Array) -> None:
    for row in range(len(numbers)):
        for column in range(numbers.shape[1] * drawing[row]):
            numbers[row, column] = normal_pair(streams[row])[0] if normal else chance(streams[row])


@compiled
def list_live(live: Mask, due: Indices) -> None:
    """Fill in a `Kernel.due` from its `live`."""
    end = 1
    for row in range(len(live)):
        due[end] = row
        end += live[row]
    due[0] = end


class _Absent:
    """This stands where a part with one row has something that a part with many cannot have."""

    def __init__(self, advice: str) -> None:
        self._advice = advice

    def __getattr__(self, name: str) -> Any:
        raise AttributeError(f"a kernel that serves many rows has no {self._advice}")


# One generator for many rows would tie each life to its batch.
NO_RANDOM: Any = _Absent("`random`; use self.uniform or self.normal")
NO_WORLD: Any = _Absent("`world` or `body`; use self.worlds and self.bodies")


class Kernel(Recordable):
    """A part with a kernel serves any number of rows. In a live run it usually has one."""

    state: ClassVar[tuple[str, ...]] = ()
    """These name its arrays that change in a life. Each has the rows as its first axis."""
    heeds_live: ClassVar[bool] = False
    """Set this if the kernel leaves the state of other rows alone, which saves guarding it."""
    steady: ClassVar[bool] = False
    """A steady kernel only ever invokes the same calls, which change no row that is not live."""

    def allot(self, seeds: Sequence[int]) -> None:
        """Give the part one row for each seed."""
        self.rows = len(seeds)
        self.live: Mask = np.ones(self.rows, np.bool_)
        """These rows are alive and due. What a kernel returns for the others is ignored."""
        self.due: Indices = np.array([1 + self.rows, *range(self.rows)])
        """`due[1 : due[0]]` lists the live rows, which compiled loops take faster than a mask."""
        self.streams: Streams = np.array(seeds, np.uint64).reshape(-1, 1)

    def uniform(self, count: int = 1, where: Mask | None = None) -> Array:
        """Return `count` numbers from 0 up to 1 for each row, or for those `where` it is true."""
        return self._numbers(count, where, False)

    def normal(self, count: int = 1, where: Mask | None = None) -> Array:
        """Return `count` standard normal numbers for each row, or for those `where` it is true."""
        return self._numbers(count, where, True)

    def _numbers(self, count: int, where: Mask | None, normal: bool) -> Array:
        drawing = self.live if where is None else self.live & np.asarray(where, np.bool_)
        numbers = np.zeros((self.rows, count))
        _draw(self.streams, drawing.reshape(self.rows), normal, numbers)
        return numbers

    def save(self) -> State:
        return {name: array[0].copy() for name, array in state_arrays(self).items()}

    def restore(self, state: State) -> None:
        for name, array in state_arrays(self).items():
            restore_array(array[0, ...], state[name])


@cache
def _state_names(kind: type) -> tuple[str, ...]:
    listed = (vars(base).get("state", ()) for base in kind.__mro__)
    return tuple(dict.fromkeys(n for own in listed for n in ([own] if type(own) is str else own)))


def state_arrays(part: Kernel) -> dict[str, Array]:
    """Return the arrays that a part and its bases name in `state`."""
    kind: type = type(part)
    arrays = {name: getattr(part, name, None) for name in _state_names(kind)}
    for name, array in arrays.items():
        if not (isinstance(array, np.ndarray) and array.shape[:1] == (part.rows,)):
            raise ValueError(
                f"`state` names '{name}', so `prepare` must make that an array whose first axis "
                "has `self.rows` entries"
            )
    return arrays  # type: ignore[return-value]


def seed_of(random: np.random.Generator) -> int:
    """Return the seed that a part's generator was made from, which also seeds its one row."""
    sequence: Any = random.bit_generator.seed_seq
    return int(sequence.entropy) % 2**64


def save_streams(part: object, random: np.random.Generator) -> State:
    """Return the state of a part's generator, and of its row's stream if it has a kernel."""
    stream = {"stream": int(part.streams[0, 0])} if isinstance(part, Kernel) else {}
    return {"random": random.bit_generator.state, **stream}


def restore_streams(part: object, random: np.random.Generator, saved: State) -> None:
    """Take up what `save_streams` returned. A stream that is absent stays as it is."""
    random.bit_generator.state = saved.get("random", random.bit_generator.state)
    if isinstance(part, Kernel) and "stream" in saved:
        part.streams[0] = saved["stream"]


def results_by_row(part: Kernel, results: dict[str, Any]) -> list[dict[str, Any]]:
    """Turn a kernel's results, which are arrays by row, into a dict for each row."""
    rows: list[dict[str, Any]] = [{} for _ in range(part.rows)]
    for name, values in results.items():
        if np.shape(values)[:1] != (part.rows,):
            raise ValueError(f"the result '{name}' must be an array with an entry for each row")
        for row, value in zip(rows, np.asarray(values).tolist(), strict=True):
            row[name] = value
    return rows
