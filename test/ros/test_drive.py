"""`animarium drive`, against a robot that is a plain rclpy node, and against rehearsals."""

import math
import signal
import time
from pathlib import Path

import pytest
from commands import animarium, has_rows, rows, summary
from geometry_msgs.msg import Twist, TwistStamped
from rclpy.qos import qos_profile_sensor_data
from robots import BURGER, needs_turtlebot3
from ros_client import LATCHED, seconds, set_parameter
from scenarios import agent, cruiser, write
from sensor_msgs.msg import Image as ImageMessage
from sensor_msgs.msg import JointState as JointStateMessage
from sensor_msgs.msg import LaserScan
from std_msgs.msg import Bool, Empty
from trajectory_msgs.msg import JointTrajectory

from animarium.api import JointState
from animarium.core.signals import Image
from animarium.hardware.sensing.readings import Range
from animarium.ros.driver.robot_messages import FEEDS
from animarium.ros.environment import describe_discovery

BLIND = ("--set=robot.camera=null", "--set=robot.odometry=null", "--out=out")


class Robot:
    def __init__(self, client, commands=TwistStamped, qos=10, scan="/scan"):
        self.client, self.commands, self.scanned_at = client, [], 0
        client.node.create_subscription(commands, "/cmd_vel", self._hear, qos)
        self._scanner = client.node.create_publisher(LaserScan, scan, qos_profile_sensor_data)

    def _hear(self, message):
        self.commands.append((time.monotonic(), message.twist.linear.x))

    def scan(self, ranges=(math.inf,) * 36):
        if time.monotonic() > self.scanned_at + 0.05:
            self.scanned_at = time.monotonic()
            self._scanner.publish(
                LaserScan(
                    angle_increment=math.tau / 36, range_min=0.12, range_max=3.5, ranges=ranges
                )
            )

    def until_speed(self, speed, each=None):
        """When it was first told so."""
        self.commands.clear()
        self.client.wait(lambda: any(told == speed for _, told in self.commands), each or self.scan)
        return next(at for at, told in self.commands if told == speed)


def drive(start, *arguments, who=None):
    return start(
        "drive", "turtlebot3", "--scenario", write(who or cruiser("bot", 1.0)), *BLIND, *arguments
    )


def test_it_stops_on_silence_bad_scans_emergency_and_sigterm(start, client):
    run, robot = drive(start), Robot(client)
    robot.until_speed(0.22)
    assert robot.until_speed(0, lambda: None) - robot.scanned_at < 0.5
    client.wait(lambda: "halted: /scan: it has fallen silent" in run.output)
    for useless in ([], [math.nan] * 36):
        robot.until_speed(0.22)
        robot.until_speed(0, lambda ranges=useless: robot.scan(ranges))
    emergency = client.publisher(Bool, "/emergency_stop")
    robot.until_speed(0.22)
    pressed = time.monotonic()
    emergency.publish(Bool(data=True))
    assert robot.until_speed(0) - pressed < 0.5
    client.wait(lambda: len(robot.commands) > 12, robot.scan)
    assert [speed for _, speed in robot.commands[-8:]] == [0] * 8
    emergency.publish(Bool(data=False))
    robot.until_speed(0.22)
    signalled = time.monotonic()
    run.process.send_signal(signal.SIGTERM)
    assert robot.until_speed(0) - signalled < 0.5
    assert "left as you set it" in run.finish() and summary("out")["ended"] == "interrupted"
    assert {"emergency stop", "/scan: it has fallen silent"} <= {
        row["detail"] for row in rows("out/events.csv")
    }


@pytest.mark.parametrize(("fault", "status"), [("Raises", 1), ("Stalls", 0)])
def test_a_brain_that_raises_or_stalls_leaves_the_robot_standing(start, client, fault, status):
    run, robot = (
        drive(start, "--duration=2", who=agent("bot", f"stages:{fault}Underway")),
        Robot(client),
    )
    robot.until_speed(0.22)
    robot.until_speed(0)
    client.wait(lambda: run.process.poll() is not None, robot.scan)
    assert ("/bot/controller failed" in run.finish(status)) == bool(status)
    assert robot.commands[-1][1] == 0


def test_a_stop_of_the_wrong_type_and_ctrl_z_stop_it_too(start, client):
    run, robot = drive(start), Robot(client)
    robot.until_speed(0.22)
    wrong = client.node.create_publisher(Empty, "/emergency_stop", 1)
    robot.until_speed(0)
    client.wait(lambda: "is std_msgs/msg/Empty; send std_msgs/msg/Bool" in run.output, robot.scan)
    client.node.destroy_publisher(wrong)
    robot.until_speed(0.22)
    run.process.send_signal(signal.SIGTSTP)
    robot.until_speed(0)
    run.finish()


def test_joint_states_may_hold_nan_for_what_is_not_measured():
    message = JointStateMessage(
        name=["a", "b"], position=[1, math.nan], velocity=[math.nan, 2], effort=[math.nan] * 2
    )
    assert FEEDS[JointState].read(message) == JointState(["a"], [1], [0])


@pytest.mark.parametrize(
    ("encoding", "data", "pixels"),
    [
        ("bgr8", [1, 2, 3, 4, 5, 6], [[3, 2, 1], [6, 5, 4]]),
        ("rgba8", [1, 2, 3, 9, 4, 5, 6, 9], [[1, 2, 3], [4, 5, 6]]),
        ("mono8", [1, 2, 0, 0], [1, 2]),
        ("mono16", [0, 1, 0, 2], [1, 2]),
    ],
)
def test_a_picture_under_topics_is_read_by_its_encoding(encoding, data, pixels):
    message = ImageMessage(width=2, height=1, step=len(data), encoding=encoding, data=data)
    assert FEEDS[Image].read(message).pixels.tolist() == [pixels]


def test_an_epuck_that_is_not_heard_is_told_what_to_run(start, client):
    client.node.create_publisher(FEEDS[Range].message, "/ps0", 1)
    output = start("drive", "epuck", "--wait=2").finish(status=1)
    assert "/ps0: nothing has arrived. If its driver runs on ROS 2 Humble or older" in output
    assert "Foxy" in output and "camera is off by default" in output


def test_a_khepera_is_not_driven_by_the_topic_that_all_of_them_obey():
    done = animarium("drive", "khepera4", "--wait=0.1", "--ros-args", "-r", "__ns:=/two", status=1)
    assert "no node subscribes to /khepera_1/cmd_vel" in done.stderr
    assert "use --set robot.namespace=/two" in done.stdout


def test_a_dry_run_perceives_and_has_no_way_to_move_it(start, client):
    run, robot = drive(start, "--dry-run"), Robot(client)
    client.wait(
        lambda: "obstacle 0.47 m at +0°" in run.output, lambda: robot.scan([0.5] + [math.inf] * 35)
    )
    assert set_parameter(client, "/bot/controller", "forward", 0.1).successful
    client.wait(lambda: "wants +0.10 m/s" in run.output, robot.scan)
    assert "QoS" not in run.output
    assert not robot.commands and not client.node.get_publishers_info_by_topic("/cmd_vel")


@pytest.mark.parametrize(
    ("robot", "fixes"),
    [
        (
            {"commands": Twist, "scan": "/lidar"},
            ("--set robot.cmd_vel.type=Twist", "--set robot.scan.topic=/lidar"),
        ),
        ({"qos": LATCHED}, ("QoS of test_client on /cmd_vel does not match", "Make it volatile")),
    ],
)
def test_a_mismatch_is_named_with_its_fix(start, client, robot, fixes):
    Robot(client, **robot)
    output = drive(start).finish(status=1)
    assert all(fix in output for fix in fixes), output
    assert not Path("out").exists()


def test_with_no_robot_it_gives_up():
    assert (
        "no node publishes /camera/camera_info"
        in animarium("drive", "turtlebot3", "--wait=0.5", status=1).stderr
    )


def test_discovery_is_described_and_not_changed(monkeypatch):
    monkeypatch.delenv("ROS_AUTOMATIC_DISCOVERY_RANGE")
    assert "is unset, so the whole subnet" in describe_discovery()


def rehearsal(start, *arguments):
    robot = start("rehearse", *arguments, "--out=robot")
    robot.until(lambda: has_rows("robot/trajectory.csv", 1))
    return robot


@pytest.mark.parametrize(
    "robot",
    [
        pytest.param(["turtlebot3", f"--set=robot.body={BURGER}"], marks=needs_turtlebot3),
        ["epuck"],
        ["khepera4"],
    ],
)
def test_each_profile_drives_a_simulated_robot_to_a_fruit(start, robot):
    arguments = *robot, "--scenario", write(agent(), items=[{"kind": "fruit", "at": [0.3, 0.03]}])
    simulated, brain = rehearsal(start, *arguments), start("drive", *arguments, "--out=brain")
    brain.until(lambda: "ate: fruit" in brain.output)
    simulated.until(lambda: "visited,fruit/0" in Path("robot/events.csv").read_text())
    for process in (brain, simulated):
        process.process.terminate()
        process.finish()
    assert (
        Path("brain/seen.png").exists() and summary("robot")["agents"]["khepera"]["collisions"] == 0
    )


def test_a_simulated_arm_follows_rogers_trajectory(start, client):
    arguments = "crab", "--set=world.objects=[]", "--set=agents.roger.controller.goals=[[0.7, 0.6]]"
    simulated = rehearsal(start, *arguments)
    heard, brain = (
        client.listen(JointTrajectory, "/left_arm_controller/joint_trajectory"),
        start("drive", *arguments),
    )
    client.wait(lambda: "goal: reached" in brain.output)
    assert "refused" not in simulated.output
    assert {(seconds(m.header.stamp), *m.joint_names, *m.points[-1].velocities) for m in heard} == {
        (0, "left_shoulder", "left_elbow", 0, 0)
    }
