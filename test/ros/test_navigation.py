"""A client checks what slam_toolbox and Nav2 need of a robot. Neither of them is run."""

import math
from itertools import pairwise
from pathlib import Path

import numpy as np
import pytest
from geometry_msgs.msg import Twist, TwistStamped
from nav_msgs.msg import Odometry
from rclpy.qos import qos_profile_sensor_data
from ros_client import LATCHED, Tree, seconds
from rosgraph_msgs.msg import Clock
from sensor_msgs.msg import LaserScan
from std_msgs.msg import String

from animarium.core.signals import JointState
from animarium.robot.odometry import WheelOdometry
from animarium.scenario.files import load_scenario

ROOMS = Path(__file__).parents[2] / "examples/navigation/rooms.yaml"


def test_the_example_robot_offers_what_mapping_and_navigation_need(start, client):
    run = start("run", ROOMS, "--speed=2")
    scans = client.listen(LaserScan, "/scan", qos_profile_sensor_data)
    odometry, clock = client.listen(Odometry, "/odom"), client.listen(Clock, "/clock")
    descriptions, tree = client.listen(String, "/robot_description", LATCHED), Tree(client)
    commands, command = client.publisher(Twist, "/cmd_vel"), Twist()
    command.linear.x = 0.2
    client.wait(
        lambda: odometry and odometry[-1].pose.pose.position.x > 0.5,
        lambda: commands.publish(command),
    )
    assert odometry[-1].twist.twist.linear.x == pytest.approx(0.2, abs=0.05)
    client.wait(lambda: odometry[-1].twist.twist.linear.x == pytest.approx(0, abs=0.005))
    client.pause()
    last, scan = client.fresh(odometry), scans[-1]

    parents = {child: edge.header.frame_id for child, edge in tree.edges.items()}
    assert "odom" not in parents and "map" not in parents.values(), "that edge is theirs"
    chain = ["base_scan", "base_link", "base_footprint", "odom"]
    assert [parents[child] for child in chain[:-1]] == chain[1:]
    assert (last.header.frame_id, last.child_frame_id) == ("odom", "base_footprint")
    x = last.pose.pose.position.x
    assert tree.edges["base_footprint"].transform.translation.x == x
    assert "base_scan" in descriptions[0].data

    assert (scan.header.frame_id, scan.scan_time) == ("base_scan", pytest.approx(0.2))
    assert len(scan.ranges) == round((scan.angle_max - scan.angle_min) / scan.angle_increment) + 1
    assert scan.ranges[0] == pytest.approx(0.95 - (x - 0.03), abs=0.05), "the wall ahead"
    assert all(scan.range_min <= reach <= scan.range_max for reach in scan.ranges)
    stamps = [seconds(message.transforms[0].header.stamp) for message in tree.moving]
    assert stamps[0] < seconds(scan.header.stamp) <= stamps[-1] <= seconds(clock[-1].clock)
    gaps = [seconds(b.header.stamp) - seconds(a.header.stamp) for a, b in pairwise(odometry)]
    assert np.median([gap for gap in gaps if gap]) == pytest.approx(1 / 30)

    for covariance in (last.pose.covariance, last.twist.covariance):
        assert np.linalg.eigvalsh(np.reshape(covariance, (6, 6))).min() > 0
    assert last.pose.covariance[0] == pytest.approx(0.005**2 * x / 2, rel=0.1)
    run.process.terminate()
    run.finish()


def test_the_covariance_of_wheel_odometry_is_that_of_its_errors():
    robot, ends = load_scenario(ROOMS).member(None).body.robot, []
    for seed in range(200):
        wheels = WheelOdometry(robot, 0.005, np.random.default_rng(seed))
        for step in range(21):
            wheels.read(
                step, JointState(["left_wheel_joint", "right_wheel_joint"], [step, 1.2 * step])
            )
        ends.append(wheels.pose)
    turn, radius = 0.2 * 20 * 0.033 / 0.16, 0.08 * 2.2 / 0.2
    arc = radius * math.sin(turn), radius * (1 - math.cos(turn)), turn
    assert np.mean(ends, axis=0) == pytest.approx(arc, abs=0.01)
    assert np.cov(np.transpose(ends)) == pytest.approx(wheels.covariance, rel=0.3)


def test_a_rehearsed_robot_has_frames_and_its_commands_have_stamps(start, client):
    start("rehearse", "turtlebot3", "--ros-args", "-r", "/scan:=/laser")
    scans = client.listen(LaserScan, "/laser", qos_profile_sensor_data)
    odometry, tree = client.listen(Odometry, "/odom", qos_profile_sensor_data), Tree(client)
    client.wait(lambda: scans and odometry)
    sent = [edge for message in (*tree.fixed, *tree.moving) for edge in message.transforms]
    parents = {edge.child_frame_id: edge.header.frame_id for edge in sent}
    assert parents[scans[0].header.frame_id] == odometry[0].child_frame_id == "base_link"
    assert scans[0].scan_time == pytest.approx(0.2)
    client.wait(lambda: any(m.transforms[0].header.frame_id == "odom" for m in tree.moving))

    lost = start("drive", "turtlebot3", "--wait=0.5", "--ros-args", "-r", "/scan:=/lidar")
    assert "no node publishes /lidar" in (said := lost.finish(status=1)) and "/scan" not in said
    commands = client.listen(TwistStamped, "/cmd_vel")
    start("drive", "turtlebot3", "--ros-args", "-r", "/scan:=/laser")
    client.wait(lambda: commands and commands[-1].twist.linear.x)
    assert seconds(commands[-1].header.stamp) == pytest.approx(
        seconds(odometry[-1].header.stamp), abs=1
    )
