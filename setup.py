"""This script builds one of two wheels.

On Linux x86-64 the wheel brings ROS 2, and holds what CMake builds. Elsewhere, or with
ANIMARIUM_ROS=0, it is pure Python, with the bodies and scenarios as data files.
"""

import os
import platform
import sys
import tempfile
from pathlib import Path

from setuptools import Command, Distribution, setup

ROOT = Path(__file__).resolve().parent
sys.path.append(str(ROOT / "packaging"))
from ament_build import SITE_PACKAGES, build_with_cmake, copy_installed  # noqa: E402


class InstallRosFiles(Command):
    """Stands in for `install_data`, which both plain and editable installs run."""

    def initialize_options(self) -> None:
        self.install_dir = None

    def finalize_options(self) -> None:
        self.set_undefined_options("install", ("install_data", "install_dir"))

    def run(self) -> None:
        with tempfile.TemporaryDirectory() as folder:
            prefix = Path(folder)
            build_with_cmake(ROOT, prefix)
            build_with_cmake(ROOT / "packaging" / "tf2_msgs", prefix)
            # The generator's empty file would replace ours, or hide it in an editable install.
            (prefix / SITE_PACKAGES / "animarium" / "__init__.py").unlink()
            copy_installed(prefix, Path(self.install_dir))

    def get_outputs(self) -> list[str]:
        return []


class CompiledDistribution(Distribution):
    """Tags the wheel with its platform and makes setuptools run `install_data`."""

    def has_ext_modules(self) -> bool:
        return True

    def has_data_files(self) -> bool:
        return True

    has_data = has_data_files  # the name that editable installs ask for


def requirements(path: str) -> list[str]:
    lines = (ROOT / path).read_text(encoding="utf-8").splitlines()
    return [line for line in lines if not line.startswith("#")]


def data_files() -> list[tuple[str, list[str]]]:
    found = (path for top in ("config", "urdf") for path in (ROOT / top).rglob("*"))
    files = sorted(path.relative_to(ROOT) for path in found if path.is_file())
    return [(f"share/animarium/{path.parent.as_posix()}", [path.as_posix()]) for path in files]


if (choice := os.environ.get("ANIMARIUM_ROS") or "1") not in ("0", "1"):
    sys.exit(f"ANIMARIUM_ROS: found {choice!r}; should be 0 for no ROS, or 1")
common = requirements("requirements.txt")
if choice == "1" and (sys.platform, platform.machine()) == ("linux", "x86_64"):
    setup(
        distclass=CompiledDistribution,
        cmdclass={"install_data": InstallRosFiles},
        setup_requires=requirements("packaging/requirements-build.txt"),
        install_requires=[*common, *requirements("packaging/requirements-ros.txt")],
    )
else:
    setup(install_requires=common, data_files=data_files())
