"""The real `ros2` command, where there is one."""

import os
import shutil
import sys
from importlib.util import find_spec
from pathlib import Path

import pytest

ROS2 = shutil.which("ros2", path=f"{Path(sys.executable).parent}{os.pathsep}{os.environ['PATH']}")
HAS_LAUNCH = bool(find_spec("launch_ros") and ROS2)


def needs_launch(test):
    skip = pytest.mark.skipif(not HAS_LAUNCH, reason="needs `ros2`; see `make ros-tools`")
    return pytest.mark.system(skip(test))


def ros2(start, *words):
    return start(*words, program=[ROS2])


def launch(start, *arguments, scenario="forager"):
    file = f"{scenario}.launch.py"
    return ros2(start, "launch", "animarium", file, "rviz:=false", "out:=out", *arguments)
