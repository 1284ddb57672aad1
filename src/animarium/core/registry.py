"""The registry finds the class for a `type` in a scenario, be it shipped or a user's own."""

import importlib
import pkgutil
import re
from functools import cache
from importlib.metadata import entry_points
from pathlib import Path
from typing import Any

from animarium.core.errors import InputError, unknown
from animarium.core.settings import Origin
from animarium.core.stage import PartSettings
from animarium.core.user_modules import check_not_hidden, searching

_BASES = {
    "perception": ("Stage", "ports"),
    "controller": ("Stage", "ports"),
    "servo": ("Stage", "ports"),
    "sensor": ("Sensor", "read"),
    "rule": ("Rule", "start"),
}
"""Users can fill these roles. Each has a base class, which is known by one of its methods."""
_TYPES: dict[str, dict[str, str]] = {
    role: {} for role in (*_BASES, "onboard", "world", "world_settings")
}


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
    for role in _BASES:
        for entry in installed.select(group=f"animarium.{role}s"):
            _TYPES[role].setdefault(entry.name, f"{entry.module}:{entry.attr}")


def names(role: str) -> list[str]:
    _discover()
    return sorted(_TYPES[role])


def admit(role: str, name: object, origin: Origin) -> Any:
    """Return the class for a type that a document asks for, if that document may have it."""
    if name in names(role):
        return _checked(role, str(name))
    if not (isinstance(name, str) and re.fullmatch(r"\w+(\.\w+)*:\w+", name)):
        raise InputError(unknown(f"{role} type", name, [*names(role), "module:Class"]))
    if origin.folder is None:
        if name not in origin.known_types:
            raise InputError(
                f"'{name}' is neither registered nor in the scenario, so it is refused"
            )
        return _checked(role, name)
    beside = origin.folder / "inputs", origin.folder
    with searching([*beside, Path()]):
        found = _checked(role, name)
    check_not_hidden(name.partition(":")[0], beside)
    return found


def _checked(role: str, name: str) -> Any:
    try:
        found = find(role, name)
    except (Exception, SystemExit) as error:
        raise InputError(f"cannot load '{name}': {type(error).__name__}: {error}") from None
    base, method = _BASES[role]
    if not (isinstance(found, type) and hasattr(found, "Settings") and hasattr(found, method)):
        raise InputError(f"'{name}' is not a subclass of {base}")
    if not (isinstance(found.Settings, type) and issubclass(found.Settings, PartSettings)):
        raise InputError(f"the Settings of '{name}' must be a subclass of PartSettings")
    users = (each for each in found.__mro__[:-1] if not each.__module__.startswith("animarium."))
    own = {key for each in users for key in vars(each)}
    if base != "Stage" and "__init__" in own:
        raise InputError(f"'{name}' defines __init__; a {base} sets itself up in `prepare(self)`")
    if base != "Stage" and "save" in own and "restore" not in own:
        raise InputError(f"'{name}' has `save` but no `restore`, so a resume would lose its state")
    return found


def find(role: str, name: str) -> Any:
    """Return the class for a type that has been admitted."""
    _discover()
    module, _, attribute = _TYPES[role].get(name, name).partition(":")
    return getattr(importlib.import_module(module), attribute)
