"""This module checks the environment and sets its defaults, before rclpy is imported."""

import os
import sys
from importlib.util import find_spec
from pathlib import Path

from animarium.core.errors import InputError, RunError
from animarium.core.system import HAS_ROS, HOW_TO_GET_ROS

RANGE = "ROS_AUTOMATIC_DISCOVERY_RANGE"


def prepare_environment() -> None:
    """Keep discovery on this machine unless the user chose otherwise."""
    os.environ.setdefault(RANGE, "LOCALHOST")
    check_environment()


def describe_discovery() -> str:
    chosen = (
        f"{RANGE}={os.environ[RANGE]}"
        if os.environ.get(RANGE)
        else f"{RANGE} is unset, so the whole subnet"
    )
    return f"ROS discovery is left as you set it: domain {domain_id()}, {chosen}"


def check_environment() -> None:
    """Raise an error if ROS is missing, two installs are mixed, or the domain ID is invalid."""
    if not HAS_ROS:
        raise RunError(HOW_TO_GET_ROS)
    domain_id()
    rclpy, wheels = find_spec("rclpy"), find_spec("ros_wheels_bootstrapper")
    if rclpy is None or rclpy.origin is None:
        raise RunError("rclpy is missing: source ROS 2 Jazzy, or use --transport direct")
    if wheels is not None and not Path(rclpy.origin).is_relative_to(sys.prefix):
        raise RunError(
            f"this environment has its own ROS 2, but PYTHONPATH leads to {rclpy.origin}. Use a "
            "shell in which no ROS is sourced, or build Animarium with colcon"
        )


def domain_id() -> int:
    text = os.environ.get("ROS_DOMAIN_ID") or "0"
    if not (text.isdecimal() and int(text) <= 232):
        raise InputError(f"ROS_DOMAIN_ID: found {text!r}; should be a whole number from 0 to 232")
    return int(text)
