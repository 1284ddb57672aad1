import os
import signal
from pathlib import Path

import pytest
from commands import animarium, has_rows, is_gone, rows, summary, wait_for
from ros_client import LATCHED
from scenarios import agent, write
from std_msgs.msg import String

TRANSPORTS = pytest.mark.parametrize("transport", ["direct", "ros", "processes"])


def running(start, transport, controller="stages:Cruise"):
    scenario = write(agent(controller=controller), duration=1e6)
    run = start("run", scenario, "--speed=20", "--transport", transport, "--out=out")
    run.until(lambda: has_rows("out/trajectory.csv", 0))
    run.children()
    return run


def assert_complete(ended):
    result, trajectory = summary("out"), rows("out/trajectory.csv")
    assert result["ended"] == ended
    assert len(trajectory) == round(10 * result["sim_seconds"]) + 1
    assert all(trajectory[-1].values())


@TRANSPORTS
@pytest.mark.parametrize(
    ("number", "send"), [(signal.SIGINT, os.killpg), (signal.SIGTERM, os.kill)]
)
def test_ctrl_c_and_sigterm_leave_a_run_that_can_be_resumed(start, transport, number, send):
    run = running(start, transport)
    send(run.process.pid, number)
    assert "Interrupted" in run.finish()
    assert_complete("interrupted")
    animarium(
        "run", "--resume=out", "--transport=direct", "--duration", summary("out")["sim_seconds"] + 1
    )
    assert_complete("duration")


def test_ctrl_c_while_the_processes_start_is_clean_too(start):
    run = start("run", "forager", "--transport=processes", "--paused", cold_hosts=True)
    run.until(lambda: len(run.children()) == 3)
    os.killpg(run.process.pid, signal.SIGINT)
    run.finish(status=run.process.wait(30))
    assert run.process.poll() in (0, 130)


@TRANSPORTS
def test_a_stage_that_raises_ends_the_run_by_name(start, transport):
    run = start(
        "run", write(agent(controller="stages:Raises")), "--transport", transport, "--out=out"
    )
    assert "error: /khepera/controller failed: ZeroDivisionError" in run.finish(status=1)
    assert_complete("failed")


@pytest.mark.parametrize("number", [signal.SIGKILL, signal.SIGTERM, signal.SIGSTOP])
def test_a_process_that_dies_ends_the_run_by_name(start, number):
    run = running(start, "processes")
    _, _, servo = sorted(run.children(), key=lambda child: child.pid)
    servo.send_signal(number)
    assert "error: the process of /khepera/servo" in run.finish(status=1, seconds=30)
    assert_complete("failed")


def test_a_slow_stage_is_not_a_dead_one():
    animarium("run", write(agent(controller="stages:Stalls")), "--transport=processes", "--out=out")
    assert_complete("duration")


@pytest.mark.parametrize("transport", ["ros", "processes"])
def test_sigterm_ends_a_run_whose_stage_never_returns(start, transport):
    scenario = write(agent(controller="stages:Hangs"))
    run = start("run", scenario, "--transport", transport, "--out=out")
    run.until(Path("hanging").exists)
    run.children()
    run.process.terminate()
    run.finish(seconds=30)
    assert_complete("interrupted")


def test_a_killed_world_leaves_no_orphan(start):
    run = running(start, "processes")
    children = run.children()
    run.process.kill()
    assert len(children) == 3
    wait_for(lambda: all(map(is_gone, children)), seconds=20)


def test_a_second_world_in_the_domain_is_turned_away(start):
    first = running(start, "ros")
    second = animarium("run", "forager", "--out=second", status=1)
    assert "another Animarium world" in second.stderr
    assert "ROS_DOMAIN_ID" in second.stderr
    assert not Path("second").exists()
    first.process.terminate()
    first.finish()


def test_an_older_world_known_only_by_its_announcement_is_noticed(start, client):
    client.node.create_publisher(String, "/world/_presence", LATCHED).publish(
        String(data="0 older")
    )
    assert "on the network" in start("run", "forager", "--paused").finish(status=1)


def test_another_ros_on_the_path_is_explained(monkeypatch):
    pytest.importorskip(
        "ros_wheels_bootstrapper", reason="only an install from wheels can be mixed"
    )
    Path("other/rclpy").mkdir(parents=True)
    Path("other/rclpy/__init__.py").touch()
    monkeypatch.setenv("PYTHONPATH", str(Path("other").absolute()))
    assert "PYTHONPATH leads to" in animarium("run", "forager", status=1, cold=True).stderr
