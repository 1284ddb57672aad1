"""From the `type` in a scenario to its class. Creatures and users come in by the same door."""

import importlib
import pkgutil
import re
import sys
from functools import cache
from importlib.metadata import entry_points
from pathlib import Path
from typing import Any

from animarium.core.documents import read_text
from animarium.core.errors import InputError, unknown
from animarium.core.settings import Origin
from animarium.core.stage import PartSettings

_TYPES: dict[str, dict[str, str]] = {
    "sensor": {},
    "perception": {},
    "controller": {},
    "servo": {},
    "world": {},
    "world_settings": {},
    "onboard": {},
}
ENTRY_POINTS = {f"animarium.{role}s": role for role in ("controller", "perception", "servo")}


def register(role: str, name: str, target: str) -> None:
    """Give `module:Class` a short name. The module is imported when a scenario first uses it."""
    _TYPES[role][name] = target


@cache
def _discover() -> None:
    """Our packages register their parts as they are imported, and others' by entry points."""
    creatures = importlib.import_module("animarium.creatures")
    found = [f"creatures.{module.name}" for module in pkgutil.iter_modules(creatures.__path__)]
    for package in ("world", "control", *found):
        importlib.import_module(f"animarium.{package}")
    installed = entry_points()
    for group, role in ENTRY_POINTS.items():
        for entry in installed.select(group=group):
            _TYPES[role].setdefault(entry.name, f"{entry.module}:{entry.attr}")


def names(role: str) -> list[str]:
    _discover()
    return sorted(_TYPES[role])


def admit(role: str, name: object, origin: Origin) -> Any:
    """The class for a type that a document asks for, if that document may have it."""
    if name in names(role):
        return _checked(role, str(name))
    if not (isinstance(name, str) and re.fullmatch(r"\w+(\.\w+)*:\w+", name)):
        raise InputError(unknown(f"{role} type", name, [*names(role), "module:Class"]))
    if origin.folder is not None:
        # Last on the path, so that nothing beside a scenario can hide an installed module.
        for folder in (origin.folder / "inputs", origin.folder, Path()):
            if str(folder.absolute()) not in sys.path and folder.is_dir():
                sys.path.append(str(folder.absolute()))
        importlib.invalidate_caches()
    elif name not in origin.known_types:
        raise InputError(f"'{name}' is neither registered nor in the scenario, so it is refused")
    found = _checked(role, name)
    if origin.folder is not None:
        _check_not_hidden(name.partition(":")[0], origin.folder)
    return found


def _checked(role: str, name: str) -> Any:
    try:
        found = find(role, name)
    except Exception as error:
        raise InputError(f"cannot load '{name}': {type(error).__name__}: {error}") from None
    base, method = ("Sensor", "read") if role == "sensor" else ("Stage", "step")
    if not (isinstance(found, type) and hasattr(found, "Settings") and hasattr(found, method)):
        raise InputError(f"'{name}' is not a subclass of {base}")
    if not (isinstance(found.Settings, type) and issubclass(found.Settings, PartSettings)):
        raise InputError(f"the Settings of '{name}' must be a subclass of PartSettings")
    return found


def _check_not_hidden(module: str, folder: Path) -> None:
    """Python keeps one module of a name, which may not be the one beside this scenario."""
    loaded = Path(sys.modules[module].__file__ or "")
    beside = [path for path in (folder / "inputs", folder) if (path / f"{module}.py").is_file()]
    if (
        beside
        and loaded.is_file()
        and read_text(meant := beside[0] / f"{module}.py") != read_text(loaded)
    ):
        raise InputError(f"{meant} is hidden by {loaded}, which differs; rename one of them")


def find(role: str, name: str) -> Any:
    """The class for a type that has been admitted."""
    _discover()
    module, _, attribute = _TYPES[role].get(name, name).partition(":")
    return getattr(importlib.import_module(module), attribute)
