"""A saved state is a tree of plain values and arrays, stored as NPZ without pickle."""

import csv
import io
import json
import zipfile
import zlib
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

from animarium.core import limits
from animarium.core.errors import InputError

State = dict[str, Any]

_TREE = "tree"
_ARRAY = "$array"
_CONTAINERS = (dict, list, tuple)
_LEAVES = (float, str, int, type(None), np.ndarray, np.generic)


def pack(state: State) -> bytes:
    """Return an NPZ whose entry `tree` is JSON, where `{"$array": KEY}` names another entry."""
    _check_tree(state)
    arrays: dict[str, Any] = {}

    def set_aside(value: object) -> object:
        if isinstance(value, np.generic):
            return value.item()
        arrays[key := str(len(arrays))] = value
        return {_ARRAY: key}

    arrays[_TREE] = np.frombuffer(json.dumps(state, default=set_aside).encode(), np.uint8)
    content = io.BytesIO()
    np.savez_compressed(content, **arrays)
    return content.getvalue()


def _check_tree(tree: Any, *path: str | int) -> None:
    """Refuse what cannot be saved, by its path. JSON would quietly turn a numeric key into text."""
    keyed = isinstance(tree, dict)
    for key, part in tree.items() if keyed else enumerate(tree):
        if keyed and not isinstance(key, str):
            problem = "this key cannot be saved; keys must be text"
        elif isinstance(part, _LEAVES):
            continue
        elif isinstance(part, _CONTAINERS):
            _check_tree(part, *path, key)
            continue
        else:
            problem = f"a {type(part).__name__} cannot be saved; use plain data or arrays"
        raise TypeError(f"{'.'.join(map(str, (*path, key)))}: {problem}")


def unpack(content: bytes, source: str) -> State:
    """Undo `pack`, except that tuples come back as lists."""
    try:
        with zipfile.ZipFile(io.BytesIO(content)) as archive:
            if sum(entry.file_size for entry in archive.infolist()) > limits.STATE_BYTES:
                raise ValueError(f"it unpacks to more than {limits.STATE_BYTES // 2**20} MiB")
        with np.load(io.BytesIO(content), allow_pickle=False) as arrays:
            state = json.loads(
                arrays[_TREE].tobytes(),
                object_hook=lambda node: arrays[node[_ARRAY]] if _ARRAY in node else node,
            )
        if not isinstance(state, dict):
            raise ValueError("it holds no mapping")
    except (
        *(zipfile.BadZipFile, zlib.error, EOFError, OSError, KeyError, ValueError),
        *(NotImplementedError, RuntimeError, MemoryError),
    ) as error:
        raise InputError(f"{source}: damaged, or not saved by Animarium ({error})") from None
    return state


def read_state(path: Path) -> State:
    try:
        return unpack(path.read_bytes(), str(path))
    except OSError as error:
        raise InputError(f"{path}: cannot be read: {error.strerror}") from None


@contextmanager
def explaining_damage(source: str | Path) -> Iterator[None]:
    """Turn whatever stored data provokes while it is taken up into one message."""
    try:
        yield
    except InputError as error:
        named = str(error).startswith(str(source))
        raise InputError(str(error) if named else f"{source}: {error}") from None
    except (LookupError, TypeError, ValueError, AttributeError, OverflowError, csv.Error) as error:
        cause = f"it lacks {error}" if isinstance(error, KeyError) else error
        raise InputError(f"{source}: damaged, or not as Animarium wrote it ({cause})") from None


def restore_array(target: NDArray[Any], saved: Any) -> None:
    """Fill `target` in place. Compiled code trusts shapes, so they must match exactly."""
    if np.shape(saved) != target.shape:
        raise ValueError(f"a saved array has shape {np.shape(saved)}, not {target.shape}")
    target[...] = saved
