"""Add the `ros2` command to this environment, from ROS 2 Jazzy's sources.

The archives are downloaded, or taken from the folder that ROS_SOURCES names.
"""

import os
import shutil
import subprocess
import sys
import tempfile
import urllib.request
import venv
from pathlib import Path

HERE = Path(__file__).resolve().parent
COMMITS = {
    "ros2/launch": "09403fcebedb68dd259e9ab6b35bd8712b6596ec",
    "ros2/launch_ros": "62c56e53e86812023697fe330c83d327f54e7b18",
    "ros2/rcl_interfaces": "003987ecb81a32802ab27dd6d325b8c6b8b813cc",
    "ros2/ros2cli": "de6cd27284937044d8dff47a617581c28865210c",
    "ros2/rosidl_runtime_py": "df2361f64ecb85f65f4bf22e804424e0f1ac4197",
    "ros-simulation/simulation_interfaces": "a3c60ff2715dbe5e9d5cddce410d9a7ffe771960",
}
VERBS = ("cli", "action", "interface", "node", "param", "pkg", "run", "service", "topic")
PYTHON_PACKAGES = (
    *(f"launch/{name}" for name in ("launch", "launch_xml", "launch_yaml")),
    *(f"launch_ros/{name}" for name in ("launch_ros", "ros2launch")),
    *(f"ros2cli/ros2{verb}" for verb in VERBS),
    "rosidl_runtime_py",
)
INTERFACES = ("rcl_interfaces/composition_interfaces", "simulation_interfaces")
WRAPPER = """#!/bin/sh
# `activate` does not set AMENT_PREFIX_PATH, and `ros2 run` looks for python3 on the PATH.
prefix=$(dirname "$(dirname "$(readlink -f "$0")")")
export AMENT_PREFIX_PATH="$prefix${AMENT_PREFIX_PATH:+:$AMENT_PREFIX_PATH}" PATH="$prefix/bin:$PATH"
exec "$prefix/bin/python" -P "$prefix/lib/ros2cli/ros2" "$@"
"""


def unpack(repository: str, commit: str, sources: Path) -> None:
    name = repository.partition("/")[2]
    file = f"{name}-{commit}.tar.gz"
    if folder := os.environ.get("ROS_SOURCES"):
        if not (archive := Path(folder, file).expanduser()).is_file():
            sys.exit(f"error: ROS_SOURCES names {folder}, which holds no {file}")
    else:
        address = f"https://github.com/{repository}/archive/{commit}.tar.gz"
        try:
            with urllib.request.urlopen(address, timeout=60) as reply:
                (archive := sources / file).write_bytes(reply.read())
        except OSError as error:
            sys.exit(
                f"error: cannot download {address}: {error}. "
                f"With no network, set ROS_SOURCES to a folder that holds it as {file}"
            )
    shutil.unpack_archive(archive, sources)
    (sources / f"{name}-{commit}").rename(sources / name)


def pip_install(python: Path | str, *arguments: Path | str) -> None:
    subprocess.run([python, "-m", "pip", "install", "--quiet", *arguments], check=True)


def main() -> None:
    prefix = Path(sys.prefix)
    # The wheels restart Python with their libraries on its path, unless this says they have.
    os.environ.pop("_ROS_WHEELS_BOOTSTRAP_COMPLETE", None)
    with tempfile.TemporaryDirectory() as folder:
        sources, builder = Path(folder), Path(folder, "builder")
        for repository, commit in COMMITS.items():
            unpack(repository, commit, sources)
        print("Building the ros2 command; this takes a few minutes.", flush=True)
        venv.create(builder, with_pip=True, symlinks=True)
        python = builder / "bin/python"
        wheels = "ros-jazzy-action-msgs==2.0.3", "ros-jazzy-rcl-interfaces==2.0.3"
        pip_install(python, "setuptools>=77", "-r", HERE / "requirements-build.txt", *wheels)
        subprocess.run(
            [python, HERE / "ament_build.py", prefix, *(sources / name for name in INTERFACES)],
            env=os.environ | {"PATH": f"{python.parent}{os.pathsep}{os.environ['PATH']}"},
            stdout=subprocess.DEVNULL,
            check=True,
        )
        # With its dependencies, launch_ros would bring PyPI's `launch`, which is not ROS's.
        local = [sources / name for name in PYTHON_PACKAGES]
        building = "--no-build-isolation", "--wheel-dir", sources / "wheels"
        subprocess.run(
            [python, "-m", "pip", "wheel", "-q", "--no-deps", *building, *local], check=True
        )
        built = (sources / "wheels").iterdir()
        pip_install(
            sys.executable, "--no-deps", "--force-reinstall", "osrf-pycommon==2.0.2", *built
        )
    (prefix / "lib/ros2cli").mkdir(exist_ok=True)
    command = (prefix / "bin/ros2").replace(prefix / "lib/ros2cli/ros2")
    (prefix / "bin/ros2").write_text(WRAPPER, encoding="utf-8")
    shutil.copymode(command, prefix / "bin/ros2")


if __name__ == "__main__":
    try:
        main()
    except subprocess.CalledProcessError as error:
        sys.exit(f"error: a step of the build ended with status {error.returncode}")
