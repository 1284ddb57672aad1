"""Worlds and stages within somebody else's graph: namespaces, remappings, parameters, includes."""

import signal
from pathlib import Path

import pytest
import yaml
from commands import animarium, has_rows, recorded, summary
from geometry_msgs.msg import TwistStamped
from launching import launch, needs_launch, ros2
from rcl_interfaces.msg import Log, ParameterType
from rcl_interfaces.srv import DescribeParameters, GetParameters
from rclpy.parameter import Parameter
from ros_client import seconds, set_parameter
from rosgraph_msgs.msg import Clock
from scenarios import agent, write
from sensor_msgs.msg import LaserScan
from std_srvs.srv import SetBool

from animarium import api
from animarium.ros.graph import FULL_NODES
from animarium.ros.recording.replay import Replay, find_recording

INCLUDES = {
    "both.launch.py": """
from launch import LaunchDescription
from launch.actions import GroupAction, IncludeLaunchDescription
from launch_ros.actions import PushRosNamespace, SetParameter
from launch_ros.substitutions import FindPackageShare
def world(name, out, seconds):
    path = [FindPackageShare("animarium"), f"/launch/{name}.launch.py"]
    given = {"rviz": "false", "out": out, "duration": seconds}
    return IncludeLaunchDescription(path, launch_arguments=given.items())
def generate_launch_description():
    slow = [PushRosNamespace("a"), SetParameter("max_speed", 0.1), world("forager", "a", "1")]
    other = [PushRosNamespace("b"), world("beca", "b", "8")]
    return LaunchDescription([GroupAction(slow), GroupAction(other)])
""",
    "both.launch.yaml": """
launch:
- include:
    file: $(find-pkg-share animarium)/launch/forager.launch.py
    arg: [{name: rviz, value: "false"}, {name: out, value: a}, {name: namespace, value: a},
          {name: duration, value: "1"}, {name: set, value: agents.khepera.controller.max_speed=0.1}]
- include:
    file: $(find-pkg-share animarium)/launch/beca.launch.py
    arg: [{name: out, value: b}, {name: namespace, value: b}, {name: duration, value: "8"},
          {name: set, value: ""}]
""",
    "both.launch.xml": """<launch><arg name="rviz" default="false"/>
<group><push_ros_namespace namespace="a"/><set_parameter name="max_speed" value="0.1"/>
  <include file="$(find-pkg-share animarium)/launch/forager.launch.py">
    <arg name="out" value="a"/><arg name="duration" value="1"/></include></group>
<group><include file="$(find-pkg-share animarium)/launch/beca.launch.py">
  <arg name="out" value="b"/><arg name="duration" value="8"/></include></group>
</launch>""",
}


def test_two_worlds_share_a_domain_and_each_gives_the_bytes_of_a_lone_run(start, client):
    flags = {"a": ["--namespace=a", "--record"], "lab/b": ["--ros-args", "-r", "__ns:=/lab/b"]}
    runs = {}
    for seed, (name, own) in enumerate(flags.items()):
        api.run("forager", seed=seed, duration=6, out=f"lone/{name}", transport="direct")
        shared = f"--seed={seed}", "--duration=6", "--paused", f"--out={name}"
        runs[name] = start(
            "run", "forager", *shared, "--transport=processes", *own, cold_hosts=True
        )
    clocks = [client.listen(Clock, f"/{name}/clock") for name in runs]
    client.wait(lambda: all(clocks))
    topics = {name for name, _ in client.node.get_topic_names_and_types()}
    assert {"/a/tf", "/lab/b/tf_static", "/a/khepera/percept", "/lab/b/world/markers"} <= topics
    strays = {topic for topic in topics if not topic.startswith(("/a/", "/lab/b/"))}
    assert strays <= {"/rosout", "/parameter_events"}
    assert "namespace /a," in animarium("run", "forager", "--namespace=/a/", status=1).stderr
    for name in runs:
        assert client.call(SetBool, f"/{name}/world/pause", data=False).success
    for name, run in runs.items():
        run.finish()
        assert recorded(name) == recorded(f"lone/{name}")
    replay = Replay(find_recording(Path("a")))
    replay.seek(3)
    assert replay.duration == pytest.approx(6)
    assert replay.inspect({"agent": "khepera"})["views"]["activity"]


@pytest.mark.parametrize("transport", ["ros", "processes"])
def test_stages_honour_remappings_and_parameters(start, client, transport):
    slow = {"/khepera/controller": {"ros__parameters": {"max_speed": 0.1}}}
    Path("slow.yaml").write_text(yaml.safe_dump(slow))
    words = "-r", "/khepera/cmd_vel:=/wheels", "-p", "plasticity:=frozen", "-p", "max_sped:=1"
    flags = "--paused", "--duration=3", "--out=out", f"--transport={transport}"
    run = start(
        "run",
        "forager",
        *flags,
        "--ros-args",
        *words,
        "--params-file",
        "slow.yaml",
        cold_hosts=True,
    )
    commands = client.listen(TwistStamped, "/wheels")
    client.wait(lambda: client.node.count_publishers("/wheels"))
    client.fresh(client.listen(Clock, "/clock"))
    client.step(1)
    client.wait(lambda: len(commands) == 10)
    client.pause(False)
    assert "no stage has the parameter 'max_sped' (did you mean 'max_speed'?)" in run.finish()
    own = {"max_speed": 0.1, "plasticity": "frozen"}
    changes = {f"agents.khepera.controller.{key}": value for key, value in own.items()}
    api.run("forager", duration=3, overrides=changes, out="set", transport="direct")
    api.run("out/scenario.yaml", out="again", transport="direct")
    assert recorded("out") == recorded("set") == recorded("again")


def test_nodes_follow_the_conventions_of_ros(start, client):
    count = FULL_NODES // 4 + 2
    crowd = agent("bot", "external", count=count, trace=False)
    start("run", write(agent(), crowd, physics="planar", duration="inf"), "--speed=1")
    scans = client.listen(LaserScan, "/khepera/sensors/proximity")
    client.wait(lambda: len(scans) > 2)
    assert {(scan.header.frame_id, round(scan.scan_time, 3)) for scan in scans} == {
        ("khepera/proximity", 0.1)
    }
    for node in ("/world", "/khepera/controller", f"/bot_{count - 1}/servo"):
        asked = client.call(GetParameters, f"{node}/get_parameters", names=["use_sim_time"])
        assert asked.values[0].bool_value, node

    node, names = "/khepera/controller", ["max_speed", "plasticity"]
    assert set_parameter(client, node, "max_speed", "0.2").successful
    assert not set_parameter(client, node, "max_speed", "fast").successful
    assert set_parameter(client, node, "max_speed", 0).successful
    speed, _ = client.call(GetParameters, f"{node}/get_parameters", names=names).values
    assert (speed.type, speed.double_value) == (ParameterType.PARAMETER_DOUBLE, 0)
    described = client.call(DescribeParameters, f"{node}/describe_parameters", names=names)
    assert described.descriptors[0].floating_point_range[0].from_value == 0
    assert "frozen" in described.descriptors[1].additional_constraints

    logs = client.listen(Log, "/rosout")
    late = TwistStamped()
    late.header.stamp.nanosec, commands = 1, client.publisher(TwistStamped, "/bot_0/cmd_vel")
    client.wait(
        lambda: any(log.name == "bot_0.servo" for log in logs), lambda: commands.publish(late)
    )


def test_a_timer_on_simulated_time_can_be_faster_than_the_controller(start, client):
    start("run", write(agent(), physics="planar", duration="inf"), "--speed=0.5")
    client.node.set_parameters([Parameter("use_sim_time", value=True)])
    clock, fired = client.listen(Clock, "/clock"), []
    client.wait(lambda: clock and seconds(clock[-1].clock) > 1.3)
    client.node.create_timer(0.05, lambda: fired.append(seconds(clock[-1].clock)))
    client.wait(lambda: fired and fired[-1] - fired[0] > 1)
    assert len(fired) >= 17
    assert [seconds(m.clock) for m in clock] == sorted(seconds(m.clock) for m in clock)


@needs_launch
@pytest.mark.parametrize("file", INCLUDES)
def test_a_launch_file_includes_two_of_ours(start, file):
    Path(file).write_text(INCLUDES[file])
    assert "[ERROR]" not in ros2(start, "launch", file).finish()
    slow = {"agents.khepera.controller.max_speed": 0.1}
    api.run("forager", duration=1, overrides=slow, out="lone", transport="direct")
    assert recorded("a") == recorded("lone")
    assert (summary("b")["ended"], list(summary("b")["agents"])) == ("duration", ["animat"])


@needs_launch
def test_nothing_outlives_a_launch_that_gets_sigterm_and_rviz_is_not_needed(start, monkeypatch):
    for name in ("DISPLAY", "WAYLAND_DISPLAY", "QT_QPA_PLATFORM"):
        monkeypatch.delenv(name, raising=False)
    run = launch(start, "rviz:=true", "duration:=inf")
    run.until(lambda: has_rows("out/trajectory.csv", 3))
    assert len(run.children()) == 4
    run.process.terminate()
    assert "runs without the view" in run.finish(run.process.wait(20))
    assert summary("out")["ended"] == "interrupted"


@needs_launch
@pytest.mark.parametrize("number", [signal.SIGTERM, signal.SIGKILL])
def test_a_robot_is_stopped_when_its_launch_is_ended(start, client, number):
    start("rehearse", "turtlebot3", "--ros-args", "-r", "__ns:=/tb")
    words = "hardware.launch.py", "profile:=turtlebot3", "namespace:=tb", "out:=out"
    run, commands = (
        ros2(start, "launch", "animarium", *words),
        client.listen(TwistStamped, "/tb/cmd_vel"),
    )
    client.wait(lambda: commands and commands[-1].twist.linear.x > 0.05)
    run.children()
    run.process.send_signal(number)
    run.finish(run.process.wait(20))
    client.wait(lambda: commands[-1].twist == TwistStamped().twist)
    assert summary("out")["ended"] == "interrupted"
