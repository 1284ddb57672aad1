"""This module finds the ROS packages that a robot's description refers to, installed or not."""

import os
import re
from collections.abc import Iterable, Iterator
from contextlib import suppress
from functools import cached_property
from pathlib import Path
from xml.etree import ElementTree

import pybullet_data

from animarium.core.errors import InputError

SCHEME = "package://"
SEARCH_DEPTH = 5


def _listed(variable: str) -> list[Path]:
    return [Path(entry) for entry in os.environ.get(variable, "").split(os.pathsep) if entry]


def _manifests(folder: Path, depth: int = SEARCH_DEPTH) -> Iterator[Path]:
    """Yield the manifests in a source tree. As for colcon, no package lies within another."""
    if (folder / "package.xml").is_file():
        yield folder / "package.xml"
    elif depth and not (folder / "COLCON_IGNORE").exists():
        with suppress(OSError):
            for child in sorted(folder.iterdir()):
                if not child.name.startswith(".") and child.is_dir():
                    yield from _manifests(child, depth - 1)


def _named(manifests: Iterable[Path]) -> Iterator[tuple[str, Path]]:
    for manifest in manifests:
        with suppress(OSError, ElementTree.ParseError):
            yield ElementTree.parse(manifest).findtext("name", "").strip(), manifest.parent


def find_packages(near: Path) -> dict[str, Path]:
    """Return package folders by name, preferring the one that holds `near`, then those around."""
    around = [near.absolute(), *near.absolute().parents]
    own = [folder / "package.xml" for folder in around if (folder / "package.xml").is_file()]
    # Its repository comes first, then those beside that, and then the rest of its workspace.
    trees = [(folder, depth) for depth, folder in enumerate(own[0].parents[1:3], 1)] if own else []
    trees += [(folder, SEARCH_DEPTH) for folder in around if folder.name == "src"][:1]
    beside = [found for folder, depth in trees for found in _manifests(folder, depth)]
    sources = [found for folder in _listed("ROS_PACKAGE_PATH") for found in _manifests(folder)]
    installed = [
        (marker.name, prefix / "share" / marker.name)
        for prefix in _listed("AMENT_PREFIX_PATH")
        for marker in sorted(prefix.glob("share/ament_index/resource_index/packages/*"))
    ]
    copied = [(folder.name, folder) for folder in around]  # without its package.xml
    candidates = [*_named([*own, *beside, *sources]), *installed, *copied]
    candidates.append(("pybullet_data", Path(pybullet_data.getDataPath())))
    return {
        name: folder for name, folder in reversed(candidates) if re.fullmatch(r"\w[\w-]*", name)
    }


def no_package(name: str) -> InputError:
    fix = "Source its workspace, or add its folder to ROS_PACKAGE_PATH"
    return InputError(f"there is no package '{name}'. {fix}")


class Locator:
    """A locator finds the files that a description in some folder refers to."""

    def __init__(self, folder: Path) -> None:
        self._folder = folder

    @cached_property
    def _packages(self) -> dict[str, Path]:
        return find_packages(self._folder)

    def locate(self, address: str) -> Path:
        """Return the path for a `package://` or `file://` address, or for a relative one."""
        if not address.startswith(SCHEME):
            return self._folder / Path(address.removeprefix("file://")).expanduser()
        name, _, within = address.removeprefix(SCHEME).partition("/")
        places = [self._packages[name] / within] if name in self._packages else []
        # PyBullet takes the whole address as a path from the file's folder, or one above.
        folder = self._folder.absolute()
        loose = (above / name / within for above in (folder, *folder.parents[:2]))
        if found := next((path for path in (*places, *loose) if path.is_file()), None):
            return found
        if not places:
            raise no_package(name)
        return places[0]
