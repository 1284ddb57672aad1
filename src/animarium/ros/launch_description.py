"""This module builds what each launch file returns. No other needs `launch` or `launch_ros`."""

import secrets
import shlex
from collections.abc import Callable, Mapping
from typing import Any

from launch import LaunchDescription
from launch.actions import DeclareLaunchArgument, OpaqueFunction, Shutdown, TimerAction
from launch_ros.actions import Node

from animarium.core.errors import RunError
from animarium.core.resources import shipped
from animarium.ros.environment import prepare_environment
from animarium.ros.loop.processes import PYTHON, host_commands
from animarium.scenario.files import load_scenario
from animarium.scenario.overrides import parse_assignments

NOTICE_SECONDS = 8.0
"""The world gets this long to notice a dead process and finish its files before launch fails."""


def describe_launch(scenario: str) -> Any:
    """Describe a launch of the world, its stages' processes and rviz for a shipped scenario."""
    arguments = {
        "scenario": (scenario, "a shipped scenario, or the path of a YAML file"),
        "seed": ("", "replaces the scenario's seed"),
        "duration": ("", "simulated seconds"),
        "speed": ("", "a factor of real time, or max; 1 by default with rviz"),
        "out": ("", "the run folder; by default a new one under runs/"),
        "set": ("", "changes to the scenario, as PATH=VALUE separated by spaces"),
        "paused": ("false", "wait for /world/pause or /world/step"),
        "rviz": ("true", "open rviz2"),
        "record": ("false", "keep a rosbag2 in the run folder"),
    }
    return _described(arguments, lambda given: _actions(given, scenario))


def describe_hardware() -> Any:
    """Describe a launch of `animarium drive`, with ROS discovery left as the user set it."""
    arguments = {
        "profile": (None, "a shipped robot, or the path of a YAML file"),
        "scenario": ("", "whose agent's brain it runs"),
        "agent": ("", "by default the first"),
        "set": ("", "changes, as PATH=VALUE or robot.PATH=VALUE separated by spaces"),
        "dry_run": ("false", "show what the robot perceives, and never move it"),
        "duration": ("", "seconds; by default until stopped"),
        "record": ("false", "keep a rosbag2 in the folder"),
        "wait": ("", "seconds to wait for the robot's topics"),
        "out": ("", "the folder; by default a new one under runs/"),
    }

    def on_exit(event: Any, context: Any) -> None:
        if event.returncode != 0 and not context.is_shutdown:
            raise RunError(f"drive ended with status {event.returncode}")

    def actions(given: dict[str, str]) -> list[Any]:
        command = [
            *PYTHON,
            "animarium",
            "drive",
            given["profile"],
            *_flags(given, "scenario", "agent", "duration", "wait", "out"),
        ]
        return [
            _process(
                "drive",
                command
                + ["--dry-run"] * _is_true(given, "dry_run")
                + ["--record"] * _is_true(given, "record"),
                on_exit,
            )
        ]

    return _described(arguments, actions)


def _described(
    arguments: Mapping[str, tuple[str | None, str]], actions: Callable[[dict[str, str]], list[Any]]
) -> Any:
    def start(context: Any) -> list[Any]:
        return actions({name: context.launch_configurations[name] for name in arguments})

    declared = [
        DeclareLaunchArgument(name, default_value=default, description=description)
        for name, (default, description) in arguments.items()
    ]
    return LaunchDescription([*declared, OpaqueFunction(function=start)])


def _flags(given: dict[str, str], *names: str) -> list[str]:
    changes = [f"--set={change}" for change in shlex.split(given["set"])]
    return changes + [f"--{name}={given[name]}" for name in names if given[name]]


def _process(name: str, command: list[str], on_exit: Any) -> Any:
    return Node(
        executable=command[0],
        arguments=command[1:],
        exec_name=name,
        output="screen",
        sigterm_timeout="15",
        on_exit=on_exit,
    )


def _is_true(given: dict[str, str], name: str) -> bool:
    if given[name].lower() not in ("true", "false", "1", "0"):
        raise RunError(f"{name}: found {given[name]!r}; should be true or false")
    return given[name].lower() in ("true", "1")


def _actions(given: dict[str, str], view: str) -> list[Any]:
    prepare_environment()
    changes, key, rviz = shlex.split(given["set"]), secrets.token_hex(4), _is_true(given, "rviz")
    scenario = load_scenario(given["scenario"], parse_assignments(changes))
    given["speed"] = given["speed"] or ("1" if rviz else "")
    world = [*PYTHON, "animarium", "run", given["scenario"], "--transport=processes"]
    world += [f"--launch-key={key}", *_flags(given, "seed", "duration", "speed", "out")]
    world += [f"--{flag}" for flag in ("paused", "record") if _is_true(given, flag)]
    failures: list[str] = []

    def fail_if_any(_: Any) -> None:
        if failures:  # only an exception gives `ros2 launch` a status other than 0
            raise RunError("; ".join(failures))

    def on_exit(name: str) -> Any:
        def handle(event: Any, context: Any) -> list[Any]:
            if event.returncode != 0 and not context.is_shutdown:
                failures.append(f"{name} ended with status {event.returncode}")
            verdict = OpaqueFunction(function=fail_if_any)
            if context.is_shutdown:
                return []
            if name == "world":
                return [verdict, Shutdown(reason="the run has ended")]
            return [TimerAction(period=NOTICE_SECONDS, actions=[verdict])] if failures else []

        return handle

    actions = [
        _process(name, command, on_exit(name))
        for name, command in ({"world": world} | host_commands(scenario, key)).items()
    ]
    if rviz:
        arguments = ["-d", str(shipped("config/rviz", ".rviz")[view])]
        parameters = [{"use_sim_time": True}]
        actions.append(
            Node(package="rviz2", executable="rviz2", arguments=arguments, parameters=parameters)
        )
    return actions
