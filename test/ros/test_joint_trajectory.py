import pytest
from bodies import arm
from builtin_interfaces.msg import Duration, Time
from ros_client import seconds
from scenarios import agent, write
from sensor_msgs.msg import JointState
from trajectory_msgs.msg import JointTrajectory, JointTrajectoryPoint


def trajectory(joint, *points, stamp=0):
    message = JointTrajectory(joint_names=[joint])
    message.header.stamp = Time(sec=stamp)
    for at, position, *velocity in points:
        point = JointTrajectoryPoint(positions=[position], velocities=velocity)
        point.time_from_start = Duration(sec=at)
        message.points.append(point)
    return message


def test_an_arm_follows_trajectories_and_explains_those_that_it_drops(start, client):
    run = start("run", write(agent("arm", "external", body=arm()), duration=600), "--speed=2")
    states = client.listen(JointState, "/arm/joint_states")
    targets = client.listen(JointState, "/arm/joint_targets")
    publisher = client.publisher(JointTrajectory, "/arm/joint_trajectory")
    client.wait(lambda: states and publisher.get_subscription_count())
    client.wait(lambda: seconds(states[-1].header.stamp) > seconds(states[0].header.stamp) + 1)
    for message in (
        trajectory("upper", (2, -1.0)),
        trajectory("lower", (2, 1.0, 0.0)),  # it leaves the other joint's trajectory running
        trajectory("uper", (1, 0.5)),
        trajectory("upper", (1, 0.5, 1.0)),
        trajectory("upper", (1, 0.5), stamp=1_800_000_000),
    ):
        publisher.publish(message)
    client.wait(lambda: states[-1].position == pytest.approx([-1, 1], abs=0.002))
    fastest = [
        max(abs(t.velocity[t.name.index(joint)]) for t in targets if joint in t.name)
        for joint in ("upper", "lower")
    ]
    assert fastest == pytest.approx([0.5, 0.75], abs=0.01)  # a line, and a cubic
    for reason in ("did you mean 'upper'", "must be at rest", "Use zero, or /clock"):
        assert reason in run.output
