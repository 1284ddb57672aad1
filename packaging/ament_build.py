"""This module builds ament packages against the ROS 2 wheels, for setup.py and ros_tools.py."""

import os
import shutil
import subprocess
import sys
import tempfile
from importlib.util import find_spec
from pathlib import Path

SITE_PACKAGES = "lib/python{}.{}/site-packages".format(*sys.version_info)


def build_with_cmake(source: Path, prefix: Path, build_type: str = "Release") -> None:
    """Build one ament package, and install it under `prefix`."""
    ros = Path(find_spec("ament_package").origin).parents[4]
    environment = os.environ | {"AMENT_PREFIX_PATH": str(ros), "CMAKE_PREFIX_PATH": str(ros)}
    options = {
        "ANIMARIUM_PIP": "ON",
        "BUILD_TESTING": "OFF",
        "CMAKE_BUILD_TYPE": build_type,
        "CMAKE_INSTALL_PREFIX": prefix,
        "CMAKE_PROJECT_INCLUDE": Path(__file__).resolve().with_name("wheel_includes.cmake"),
        "PYTHON_INSTALL_DIR": SITE_PACKAGES,
        "Python3_EXECUTABLE": sys.executable,
    }
    definitions = [f"-D{name}={value}" for name, value in options.items()]
    with tempfile.TemporaryDirectory() as build:
        for arguments in (
            ["-S", source, "-B", build, "-G", "Ninja", "--no-warn-unused-cli", *definitions],
            ["--build", build, "--target", "install"],
        ):
            subprocess.run(["cmake", *arguments], env=environment, check=True)


def copy_installed(prefix: Path, destination: Path) -> None:
    leftovers = shutil.ignore_patterns("__pycache__", "*.egg-info", "*.c")
    shutil.copytree(prefix, destination, ignore=leftovers, dirs_exist_ok=True)


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder:
        for package in sys.argv[2:]:
            build_with_cmake(Path(package), Path(folder), "None")  # optimising them is slow
        copy_installed(Path(folder), Path(sys.argv[1]))
