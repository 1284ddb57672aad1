"""This module finds the bodies, scenarios, brains and views that ship with the package."""

from functools import cache
from pathlib import Path

from animarium.core.errors import RunError


@cache
def share_folder() -> Path:
    """Return the checkout in an editable install, or else the prefix's `share/animarium`."""
    module = Path(__file__).absolute()
    for folder in (module.parents[3], *(parent / "share/animarium" for parent in module.parents)):
        if (folder / "config/scenarios").is_dir() and (folder / "urdf").is_dir():
            return folder
    raise RunError("share/animarium is missing from this install; install Animarium again")


def shipped(folder: str, suffix: str) -> dict[str, Path]:
    """Return the shipped files of one kind, by name."""
    return {path.stem: path for path in sorted((share_folder() / folder).glob(f"*{suffix}"))}
