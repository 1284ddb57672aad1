"""Users' modules are imported from beside their scenarios, without a change to `sys.path`."""

import importlib
import sys
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from importlib.machinery import ModuleSpec, PathFinder
from pathlib import Path
from typing import Any

from animarium.core.documents import read_text
from animarium.core.errors import InputError


class _Finder:
    """Python asks this finder for modules. No folder of it can hide an installed module."""

    def __init__(self) -> None:
        self.folders: list[str] = []

    def find_spec(self, name: str, path: Any = None, target: Any = None) -> ModuleSpec | None:
        return None if path is not None else PathFinder.find_spec(name, [*sys.path, *self.folders])


_FINDER = _Finder()


def folders_in_use() -> list[str]:
    """Return the folders that users' modules have come from, which other processes need too."""
    return list(_FINDER.folders)


def use_folders(folders: Iterable[str]) -> None:
    """Look in these folders, from now on, for modules that are not installed."""
    _FINDER.folders = list(dict.fromkeys([*_FINDER.folders, *folders]))
    if _FINDER not in sys.meta_path:
        sys.meta_path.insert(sys.meta_path.index(PathFinder), _FINDER)


@contextmanager
def searching(folders: Sequence[Path]) -> Iterator[None]:
    """Import from these folders within the block. Only those that gave a module stay in use."""
    kept, before = folders_in_use(), set(sys.modules)
    use_folders(str(folder.absolute()) for folder in folders)
    importlib.invalidate_caches()
    try:
        yield
    finally:
        new = [name for name in sys.modules.keys() - before if "." not in name]
        _FINDER.folders = [
            folder
            for folder in _FINDER.folders
            if folder in kept or any(PathFinder.find_spec(name, [folder]) for name in new)
        ]


def check_not_hidden(module: str, folders: Iterable[Path]) -> None:
    """Refuse a module in these folders if Python already holds a different one of that name."""
    loaded = Path(sys.modules[module].__file__ or "")
    meant = next(filter(Path.is_file, (folder / f"{module}.py" for folder in folders)), None)
    if meant and loaded.is_file() and read_text(meant) != read_text(loaded):
        raise InputError(f"{meant} is hidden by {loaded}, which differs; rename one of them")
