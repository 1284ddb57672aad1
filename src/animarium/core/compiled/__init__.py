"""Functions are compiled in one way, so that they give the same bits wherever they are called."""

import hashlib
import os
import re
import struct
from collections.abc import Callable
from functools import cache, partial
from pathlib import Path
from typing import Any, TypeVar, cast

import numba
import numpy as np
from numba.extending import register_jitable

Function = TypeVar("Function", bound=Callable[..., Any])
_IMPORT = re.compile(r"^from (animarium[\w.]*) import (\([^)]*\)|.*)", re.MULTILINE)
_OPTIONS: dict[str, Any] = {
    "nogil": True,
    "forceinline": True,
    "no_cfunc_wrapper": True,
    "_nrt": False,
}
_OPTIONS["error_model"] = "numpy"
unsigned = cast(Callable[[Any], int], np.uint32)
"""Compiled code does not check whether an index of this type counts from the end."""
_SOURCES = Path(__file__).parents[3]


@cache
def _source(module: str) -> tuple[str, list[str]]:
    """Return a module's text and the names that it imports, or nothing if it is not a module."""
    stem = _SOURCES.joinpath(*module.split("."))
    found = [path for path in (stem.with_suffix(".py"), stem / "__init__.py") if path.is_file()]
    text = found[0].read_text(encoding="utf-8") if found else ""
    return text, [
        imported
        for package, names in _IMPORT.findall(text)
        for imported in (package, *(f"{package}.{name}" for name in re.findall(r"\w+", names)))
    ]


@cache
def _cache_folder(module: str) -> str:
    """Return a folder named after the source of a module and of all of ours that it imports.

    Numba checks only the file of the function it loads, so it would go on running old code after
    a change to a function or a constant that comes from another file.
    """
    digest, modules = hashlib.blake2b(digest_size=8), [module]
    for name in modules:
        text, imports = _source(name)
        digest.update(text.encode())
        modules += [other for other in imports if other not in modules and _source(other)[0]]
    home = Path(os.environ.get("XDG_CACHE_HOME") or Path.home() / ".cache")
    return str(Path(numba.config.CACHE_DIR or home / "animarium", digest.hexdigest()))


def compiled(function: Function) -> Function:
    """Compile on first use and keep the result on disk.

    There is no fast-math, which would let inlining reorder sums. There is no reference counting
    either, so a compiled function cannot allocate: callers pass the arrays it fills.
    """
    users_folder = numba.config.CACHE_DIR
    numba.config.CACHE_DIR = _cache_folder(function.__module__)
    try:
        return cast(Function, numba.njit(cache=True, **_OPTIONS)(function))
    finally:
        numba.config.CACHE_DIR = users_folder


def inlined(function: Function) -> Function:
    """Compile a function only into its compiled callers. Python runs it as it is written."""
    return cast(Function, register_jitable(**_OPTIONS)(function))


def bound(function: Any, *arguments: Any, later: tuple[Any, ...] = ()) -> Callable[..., Any]:
    """Return a compiled function with its first arguments fixed, and the rest typed like `later`.

    Choosing a version by the arguments' types takes four times as long as calling it.
    """
    return partial(function.compile(tuple(map(numba.typeof, (*arguments, *later)))), *arguments)


def packer(count: int) -> Callable[..., None]:
    """Return `pack(array, first_byte, *floats)`, which is quicker than assigning a tuple."""
    return struct.Struct(f"{count}d").pack_into
