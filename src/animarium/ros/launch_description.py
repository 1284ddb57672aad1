"""This module builds what each launch file returns. No other needs `launch` or `launch_ros`."""

import os
import secrets
import shlex
import shutil
import tempfile
from collections.abc import Callable, Mapping
from pathlib import Path
from typing import Any

from launch import LaunchDescription
from launch.actions import (
    DeclareLaunchArgument,
    EmitEvent,
    GroupAction,
    LogInfo,
    OpaqueFunction,
    Shutdown,
    TimerAction,
)
from launch.events import matches_action
from launch.events.process import ShutdownProcess
from launch_ros.actions import Node

from animarium.core.errors import RunError
from animarium.ros.environment import RANGE, check_environment
from animarium.ros.loop.processes import BOUND, PYTHON, host_commands
from animarium.ros.viewers.rviz_view import view_file
from animarium.scenario.files import load_scenario
from animarium.scenario.overrides import parse_assignments

NOTICE_SECONDS = 8.0
"""The world gets this long to notice a dead process and finish its files before launch fails."""
EXIT_SECONDS = 2.0
"""The hosts get this long to follow their world, before they are sent a signal."""
SCREENS = ("DISPLAY", "WAYLAND_DISPLAY", "QT_QPA_PLATFORM")
RUNNING = "animarium_running"
"""Under this name a launch keeps the worlds and drives that have yet to end."""


def describe_launch(scenario: str) -> Any:
    """Describe a launch of the world, its stages' processes and rviz for a shipped scenario."""
    arguments = {
        "scenario": (scenario, "a shipped scenario, or the path of a YAML file"),
        "seed": ("", "replaces the scenario's seed"),
        "duration": ("", "simulated seconds; inf is until stopped"),
        "speed": ("", "a factor of real time, or max; 1 by default with rviz"),
        "out": ("", "the run folder; by default a new one under runs/"),
        "set": ("", "changes to the scenario, as PATH=VALUE separated by spaces"),
        "paused": ("false", "wait for /world/pause or /world/step"),
        "rviz": ("true", "open rviz2"),
        "record": ("false", "keep a rosbag2 in the run folder"),
        "namespace": ("", "moves the whole world, with its clock and TF"),
    }
    return _described(arguments, lambda given, context: _world(given, context, scenario))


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
        "namespace": ("", "of the brain's nodes, and of the robot unless its profile has one"),
    }

    def actions(given: dict[str, str], context: Any) -> list[Any]:
        command = [*BOUND, *PYTHON, "animarium", "drive", given["profile"]]
        command += _flags(given, "scenario", "agent", "duration", "wait", "out")
        command += _switches(given, "dry_run", "record")
        return _Job(context, given["namespace"], {}, {"drive": command}).actions

    return _described(arguments, actions)


def _described(
    arguments: Mapping[str, tuple[str | None, str]],
    actions: Callable[[dict[str, str], Any], list[Any]],
) -> Any:
    def start(context: Any) -> list[Any]:
        return actions({name: context.launch_configurations[name] for name in arguments}, context)

    declared = [
        DeclareLaunchArgument(name, default_value=default, description=description)
        for name, (default, description) in arguments.items()
    ]
    # In a scope of its own, or one file's default scenario would be the next one's too.
    return LaunchDescription([GroupAction([*declared, OpaqueFunction(function=start)])])


def _flags(given: dict[str, str], *names: str) -> list[str]:
    changes = [f"--set={change}" for change in shlex.split(given["set"])]
    return changes + [f"--{name}={given[name]}" for name in names if given[name]]


def _switches(given: dict[str, str], *names: str) -> list[str]:
    return [f"--{name.replace('_', '-')}" for name in names if _is_true(given, name)]


def _is_true(given: dict[str, str], name: str) -> bool:
    if given[name].lower() not in ("true", "false", "1", "0"):
        raise RunError(f"{name}: found {given[name]!r}; should be true or false")
    return given[name].lower() in ("true", "1")


class _Job:
    """These processes end with the first of them, and the launch ends with its last job."""

    def __init__(
        self,
        context: Any,
        namespace: str,
        environment: Mapping[str, str],
        commands: Mapping[str, list[str]],
    ) -> None:
        self._namespace, self._environment = namespace.strip().rstrip("/"), environment
        self._main, self._failures = next(iter(commands)), list[str]()
        self._left = set(commands)
        self._running = context.get_locals_as_dict().get(RUNNING, set())
        context.extend_globals({RUNNING: self._running})
        self._running.add(self)
        self.actions: list[Any] = []
        for name, command in commands.items():
            self.add(name, command, on_exit=self._on_exit(name))

    def add(self, name: str, command: list[str], **options: Any) -> None:
        self.actions.append(
            Node(
                executable=command[0],
                arguments=command[1:],
                exec_name=name,
                namespace=self._namespace or None,
                additional_env=dict(self._environment),
                output="screen",
                sigterm_timeout="15",
                **options,
            )
        )

    def _judge(self, _: Any) -> None:
        if self._failures:  # only an exception gives `ros2 launch` a status other than 0
            raise RunError("; ".join(self._failures))

    def _on_exit(self, name: str) -> Any:
        def handle(event: Any, context: Any) -> list[Any]:
            self._left.remove(name)
            if context.is_shutdown:
                return []
            if event.returncode != 0 and (name == self._main or self._main in self._left):
                self._failures.append(f"{name} ended with status {event.returncode}")
            ending = OpaqueFunction(function=self._end)
            if not self._left:
                return [ending]
            if name == self._main:  # launch misreads a process that it signals as it exits
                return [TimerAction(period=EXIT_SECONDS, actions=[ending])]
            verdict = TimerAction(
                period=NOTICE_SECONDS, actions=[OpaqueFunction(function=self._judge)]
            )
            return [verdict] * bool(self._failures)

        return handle

    def _end(self, _: Any) -> list[Any]:
        self._judge(None)
        if self not in self._running:
            return []
        self._running.remove(self)
        if not self._running:
            return [Shutdown(reason="the run has ended")]
        left = (action for action in self.actions if action.return_code is None)
        return [EmitEvent(event=ShutdownProcess(process_matcher=matches_action(a))) for a in left]


def _world(given: dict[str, str], context: Any, view: str) -> list[Any]:
    check_environment()
    changes, key, rviz = shlex.split(given["set"]), secrets.token_hex(4), _is_true(given, "rviz")
    scenario = load_scenario(given["scenario"], parse_assignments(changes))
    given["speed"] = given["speed"] or ("1" if rviz else "")
    world = [*BOUND, *PYTHON, "animarium", "run", given["scenario"], "--transport=processes"]
    world += [f"--launch-key={key}", *_flags(given, "seed", "duration", "speed", "out")]
    commands = {"world": world + _switches(given, "paused", "record")} | host_commands(
        scenario, key
    )
    job = _Job(context, given["namespace"], {RANGE: os.environ.get(RANGE, "LOCALHOST")}, commands)
    if not rviz:
        return job.actions
    program = shutil.which("rviz2")
    if not (program and any(map(os.environ.get, SCREENS))):
        lack = "there is no display" if program else "rviz2 is not installed"
        advice = "`animarium lab --attach` shows it in a browser"
        return [LogInfo(msg=f"{lack}, so the world runs without the view. {advice}"), *job.actions]
    folder = tempfile.TemporaryDirectory()
    job.add(
        "rviz2",
        [*BOUND, program, "-d", str(view_file(view, scenario, Path(folder.name)))],
        parameters=[{"use_sim_time": True}],
        remappings=[(f"/{name}", name) for name in ("clock", "tf", "tf_static")],
        on_exit=lambda *_: folder.cleanup(),
    )
    return job.actions
