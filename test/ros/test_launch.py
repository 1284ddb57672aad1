import os
import signal

import pytest
from commands import has_rows, recorded, summary
from launching import launch, needs_launch, ros2
from scenarios import agent, write

from animarium import api


@needs_launch
def test_busy_cores_change_nothing(start):
    api.run("forager", seed=5, duration=20, out="direct", transport="direct")
    for _ in range(2):
        start(program=["sh", "-c", "while :; do :; done"])
    assert "[ERROR]" not in launch(start, "seed:=5", "duration:=20").finish()
    assert recorded("out") == recorded("direct")


@needs_launch
def test_the_hardware_launch_drives_a_rehearsal_and_fails_without_one(start):
    words = "launch", "animarium", "hardware.launch.py", "profile:=khepera4", "duration:=4"
    assert "no node publishes" in ros2(start, *words, "wait:=0.5").finish(status=1)
    robot = start("rehearse", "khepera4", "--out=robot")
    assert "[ERROR]" not in ros2(start, *words, "out:=out").finish()
    robot.process.terminate()
    robot.finish()
    assert summary("out")["ended"] == "duration"
    assert summary("robot")["agents"]["khepera"]["distance"] > 0.1


@needs_launch
@pytest.mark.parametrize("send", [os.kill, os.killpg])
def test_ctrl_c_completes_the_files(start, send):
    run = launch(start, "speed:=1")
    run.until(lambda: has_rows("out/trajectory.csv", 3))
    run.children()
    send(run.process.pid, signal.SIGINT)
    assert "[ERROR]" not in run.finish()
    assert summary("out")["ended"] == "interrupted"


@needs_launch
def test_it_fails_when_a_process_dies(start):
    run = launch(start, "speed:=1")
    run.until(lambda: has_rows("out/trajectory.csv", 3))
    (servo,) = [child for child in run.children() if "khepera_servo" in child.cmdline()]
    servo.kill()
    assert "the process of /khepera/servo has died" in run.finish(status=1, seconds=30)
    assert summary("out")["ended"] == "failed"


@needs_launch
def test_it_fails_when_a_stage_raises_or_input_is_bad(start):
    faulty = launch(start, f"scenario:={write(agent(controller='stages:Raises'))}")
    assert "/khepera/controller failed" in faulty.finish(status=1)
    assert "seed: found -1" in launch(start, "seed:=-1").finish(status=1)
    assert "did you mean 'size'" in launch(start, "set:=world.sise=1").finish(status=1)
