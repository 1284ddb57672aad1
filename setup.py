"""Adds what CMake builds (messages, launch files, bodies, scenarios) to a pip install."""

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


setup(distclass=CompiledDistribution, cmdclass={"install_data": InstallRosFiles})
