"""The manual's commands are run as written, and cut short. A synopsis must match its command.

The studies run in test/studies, the tutorial's scripts and the guide to creatures in
test_examples.py, and pip in .ci/run.
"""

import re
import shlex
import shutil
import subprocess
from pathlib import Path

import numpy as np
import pytest
import typer
from browser import address_of
from commands import animarium
from launching import ROS2, needs_launch
from manual import PAGES, ROOT, commands
from mocap import walk_bvh
from PIL import Image
from robots import TURTLEBOT3
from scipy.ndimage import uniform_filter

from animarium.cli.app import app

SMALL = {"population": 20, "elites": 2, "trials": 1, "lifetime": 1, "finalists": 2}
SMALL |= {"validation_trials": 1, "test_trials": 1}
TINY = [f"--set=evolution.{k}={v}" for k, v in (SMALL | {"population": 4}).items()]
SHORTER = {
    "run": ["--duration=0.2"],
    "rehearse": ["--duration=0.5"],
    "drive": ["--duration=0.5"],
    "train": ["--episodes=1", "--duration=1"],
    "render": ["--frames=2"],
    "evolve cells": ["--generations=1", "--set=world.cells.epoch_steps=100"],
    "evolve worm_obstacle": ["--generations=1", "--workers=1", *TINY],
    "evolve crawler": ["--generations=1", "--workers=1", *TINY],
    "evolve": ["--generations=1", *(f"--set=evolution.{k}={v}" for k, v in SMALL.items())],
}
COMMANDS = typer.main.get_command(app).commands


def is_synopsis(command):
    """It has a placeholder or an optional part, or it only names a command."""
    bare = re.fullmatch(r"(ros2 |animarium (?!list|lab))\w+( --\w+)?", command)
    return bool(bare or re.search(r"\b[A-Z]{3,}\b", command.partition(" #")[0]))


def examples(page, program):
    own = [command for command in commands(page) if command.startswith(program)]
    return list(dict.fromkeys(command for command in own if not is_synopsis(command)))


def lay_out_the_readers_files(start, command):
    if "my_walk.bvh" in command:
        Path("my_walk.bvh").write_text(walk_bvh())
    if "calibrate camera.png" in command:
        halves = np.repeat(np.uint8([[(50, 170, 70), (180, 40, 130)]]), 80, axis=1)
        Image.fromarray(np.repeat(halves, 120, axis=0)).save("camera.png")
    if "examples/" in command:
        shutil.copytree(ROOT / "examples", "examples", dirs_exist_ok=True)
    if "mine.yaml" in command:
        shutil.copytree(ROOT / "examples/braitenberg", ".", dirs_exist_ok=True)
        shutil.copy(ROOT / "config/robots/turtlebot3.yaml", "mine.yaml")
        start("rehearse", "turtlebot3", "--scenario=garden.yaml")


def pointed_at_a_ball(command):
    """The tutorial's X,Y, which its reader finds by eye."""
    red, green, blue = np.asarray(Image.open("runs/real/camera.png"), int).transpose(2, 0, 1)
    y, x = np.unravel_index(np.argmax(uniform_filter(2 * green - red - blue, 5)), green.shape)
    return command.replace("X,Y", f"{x},{y}")


@pytest.mark.parametrize(
    "page", [page for page in PAGES if examples(page, "animarium") and page != "docs/creatures.md"]
)
def test_a_page_is_followed_from_top_to_bottom(page, start, monkeypatch):
    monkeypatch.setenv("ROS_PACKAGE_PATH", str(TURTLEBOT3.parents[1]))
    for command in examples(page, "animarium"):
        if "package://" in command and not TURTLEBOT3.is_dir():
            continue
        lay_out_the_readers_files(start, command)
        command, _, output = command.partition(" > ")
        words = shlex.split(pointed_at_a_ball(command) if "X,Y" in command else command, True)[1:]
        if words[0] == "lab":
            lab = start(*words)
            assert address_of(lab).startswith("http://127.0.0.1:")
            lab.process.terminate()
            lab.finish()
            continue
        shorter = SHORTER.get(" ".join(words[:2])) or SHORTER.get(words[0], [])
        end = words.index("--ros-args") if "--ros-args" in words else len(words)
        words[end:end] = *shorter, *["--replicates=2"] * ("--replicates" in words)
        printed = animarium(*words).stdout
        assert printed
        if output:
            Path(output).write_text(printed)


def test_the_synopses_have_every_flag_and_no_other():
    documented = {}
    for command in (command for page in PAGES for command in commands(page)):
        if command.startswith("animarium"):
            documented.setdefault(command.split()[1], set()).update(
                re.findall(r"--[a-z-]+", command.partition("--ros-args")[0])
            )
    assert documented.keys() == COMMANDS.keys()
    for name, command in COMMANDS.items():
        options = [p for p in command.params if p.param_type_name == "option" and not p.hidden]
        assert documented[name] == {option.opts[0] for option in options}, name


def test_every_make_target_exists():
    targets = {c.split()[1] for page in PAGES for c in commands(page) if c.startswith("make")}
    assert {"demo", "test", "setup", "bench", "studies"} <= targets
    subprocess.run(["make", "--dry-run", "-C", ROOT, *targets], check=True, capture_output=True)


@needs_launch
@pytest.mark.parametrize("command", sorted({c for page in PAGES for c in examples(page, "ros2")}))
def test_a_ros2_command_does_what_it_says(command, start):
    words = shlex.split(command)
    if words[1] == "run":
        node = start(*words[1:], program=[ROS2])
        node.until(lambda: "reads /khepera/percept and sends /khepera/cmd_vel" in node.output)
        return
    if words[1] == "launch":
        Path("examples").symlink_to(ROOT / "examples")
        start(*words[1:], "rviz:=false", "duration:=1", program=[ROS2]).finish()
        assert list(Path("runs").glob("*/trajectory.csv"))
        return
    if words[1] == "topic":
        start("rehearse", "khepera4")
        target, event = start("drive", "khepera4", "--out=out"), "halted,emergency"
    else:
        target = start("run", "forager", "--speed=1", "--out=out")
        event = {"service": "spawned", "param": "plasticity"}[words[1]]
    target.until((events := Path("out/events.csv")).exists)
    start(
        *words[1:], *["--no-daemon", "--spin-time=5"] * (words[1] == "param"), program=[ROS2]
    ).finish()
    target.until(lambda: event in events.read_text())
