"""This module finds the ROS packages that a robot's description refers to, installed or not."""

import os
from collections.abc import Iterable, Iterator
from contextlib import suppress
from pathlib import Path
from xml.etree import ElementTree

from animarium.core.errors import InputError

SCHEME = "package://"


def _listed(variable: str) -> list[Path]:
    return [Path(entry) for entry in os.environ.get(variable, "").split(os.pathsep) if entry]


def _manifests(folder: Path) -> Iterator[Path]:
    for depth in range(3):
        yield from sorted(folder.glob("*/" * depth + "package.xml"))


def _named(manifests: Iterable[Path]) -> Iterator[tuple[str, Path]]:
    for manifest in manifests:
        with suppress(OSError, ElementTree.ParseError):
            yield ElementTree.parse(manifest).findtext("name", "").strip(), manifest.parent


def find_packages(near: Path) -> dict[str, Path]:
    """Return package folders by name, preferring the one that holds `near`, then its siblings."""
    around = [near.absolute(), *near.absolute().parents]
    own = [folder / "package.xml" for folder in around if (folder / "package.xml").is_file()]
    beside = sorted(own[0].parent.parent.glob("*/package.xml")) if own else []
    sources = [found for folder in _listed("ROS_PACKAGE_PATH") for found in _manifests(folder)]
    installed = [
        (marker.name, prefix / "share" / marker.name)
        for prefix in _listed("AMENT_PREFIX_PATH")
        for marker in sorted(prefix.glob("share/ament_index/resource_index/packages/*"))
    ]
    copied = [(folder.name, folder) for folder in around]  # without its package.xml
    candidates = [*_named([*own, *beside, *sources]), *installed, *copied]
    return {name: folder for name, folder in reversed(candidates) if name.isidentifier()}


def no_package(name: str) -> InputError:
    fix = "Source its workspace, or add its folder to ROS_PACKAGE_PATH"
    return InputError(f"there is no package '{name}'. {fix}")


def locate(address: str, folder: Path) -> Path:
    """Return the path for a `package://` or `file://` address, or for one relative to `folder`."""
    if not address.startswith(SCHEME):
        return folder / Path(address.removeprefix("file://")).expanduser()
    name, _, within = address.removeprefix(SCHEME).partition("/")
    if (package := find_packages(folder).get(name)) is None:
        raise no_package(name)
    return package / within
