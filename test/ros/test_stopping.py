"""A rehearsed robot holds its last command for ever, so it must be stopped if `drive` is lost."""

import ast
import os
import shutil
import signal
import sys
import time
from pathlib import Path

import pytest
from commands import is_gone, summary, wait_for
from geometry_msgs.msg import Twist
from launching import needs_launch, ros2
from nav_msgs.msg import Odometry
from rclpy.qos import qos_profile_sensor_data
from ros_client import seconds
from scenarios import cruiser, write

from animarium.ros.driver import watchdog

NO_CAMERA = "--set=robot.camera=null"


class Rehearsal:
    def __init__(self, start, client):
        self._start, self._client, self.scenario = start, client, write(cruiser("bot", 0.2, 0.4))
        start("rehearse", "turtlebot3", NO_CAMERA, f"--scenario={self.scenario}")
        self._odometry = client.listen(Odometry, "/odom", qos_profile_sensor_data)

    def drive(self, *more):
        return self._start("drive", "turtlebot3", NO_CAMERA, f"--scenario={self.scenario}", *more)

    def until(self, condition):
        """Where it was when its wheels first had such a speed."""
        since = time.time()

        def places():
            new = (m for m in self._odometry if seconds(m.header.stamp) > since)
            return [m.pose.pose.position for m in new if condition(m.twist.twist.linear.x)]

        place = self._client.wait(places)[0]
        return complex(place.x, place.y)

    def seconds_to_stop(self, cause):
        """By the way that it went, so that a simulator that is kept waiting does not count."""
        began = self.until(lambda speed: speed > 0.18)
        cause()
        return abs(self.until(lambda speed: abs(speed) < 0.002) - began) / 0.18


def test_the_guard_stops_it_when_drive_is_frozen_and_when_its_group_is_killed(start, client):
    robot = Rehearsal(start, client)
    run = robot.drive()
    assert robot.seconds_to_stop(lambda: run.process.send_signal(signal.SIGSTOP)) < 0.5
    (guard,) = run.children()
    assert not [region for region in guard.memory_maps() if "/dev/shm/fast" in region.path]
    assert {socket.laddr.ip for socket in guard.net_connections()} == {"127.0.0.1"}
    run.process.send_signal(signal.SIGCONT)
    assert robot.seconds_to_stop(lambda: os.killpg(run.process.pid, signal.SIGKILL)) < 0.5
    wait_for(lambda: is_gone(guard))


@needs_launch
def test_the_guard_outlives_a_launch_whose_group_is_killed(start, client):
    robot = Rehearsal(start, client)
    words = "profile:=turtlebot3", "set:=robot.camera=null", f"scenario:={robot.scenario}"
    run = ros2(start, "launch", "animarium", "hardware.launch.py", *words)
    assert robot.seconds_to_stop(lambda: os.killpg(run.process.pid, signal.SIGKILL)) < 0.5


def test_it_does_not_drive_on_without_its_guard(start, client):
    robot = Rehearsal(start, client)
    run = robot.drive("--out=out")
    robot.seconds_to_stop(lambda: run.children()[0].kill())
    assert "stop guard's process has ended" in run.finish(status=1)
    assert summary("out")["ended"] == "failed"


def copied_watchdog(start, *arguments):
    return start(shutil.copy(watchdog.__file__, "."), *arguments, program=[sys.executable, "-I"])


def test_the_watchdog_stops_it_when_drive_and_its_guard_are_both_lost(start, client):
    robot, dog = Rehearsal(start, client), copied_watchdog(start)
    dog.until(lambda: "watching cmd_vel (TwistStamped)" in dog.output)
    run = robot.drive()

    def lose():
        for process in (*run.children(), run.process):
            process.send_signal(signal.SIGSTOP)

    assert robot.seconds_to_stop(lose) < 1
    client.wait(lambda: "commands have ceased" in dog.output)


def test_the_watchdog_takes_the_drivers_type_and_then_falls_silent(start, client):
    dog = copied_watchdog(start, "--ros-args", "-r", "cmd_vel:=base", "-p", "timeout:=0.05")
    dog.until(lambda: "no driver subscribes" in dog.output)
    heard, sender = client.listen(Twist, "/base"), client.node.create_publisher(Twist, "/base", 1)
    client.wait(lambda: sender.get_subscription_count() == 2 and "(Twist)" in dog.output)
    (turning := Twist()).angular.z = 1.0
    quiet_at = time.monotonic() + 0.5
    client.wait(lambda: time.monotonic() > quiet_at)
    assert not heard
    sender.publish(turning)
    client.wait(lambda: len(heard) == 4)
    quiet_at = time.monotonic() + 0.3
    client.wait(lambda: time.monotonic() > quiet_at)
    assert heard == [turning, Twist(), Twist(), Twist()]
    dog.process.terminate()
    dog.finish()


@pytest.mark.parametrize("timeout", ["0", "soon"])
def test_the_watchdog_refuses_a_bad_timeout(start, timeout):
    dog = copied_watchdog(start, "--ros-args", "-p", f"timeout:={timeout}")
    assert "should be a number of seconds" in dog.finish(status=1)


def test_the_watchdog_needs_only_foxys_python_and_ros():
    tree = ast.parse(Path(watchdog.__file__).read_text(), feature_version=(3, 8))
    names = [n.module for n in tree.body if isinstance(n, ast.ImportFrom)]
    names += [alias.name for n in tree.body if isinstance(n, ast.Import) for alias in n.names]
    packages = {name.partition(".")[0] for name in names}
    assert packages - sys.stdlib_module_names == {"rclpy", "geometry_msgs"}
