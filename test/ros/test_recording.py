"""rosbags reads what the mcap library wrote, with only the definitions that are in the file."""

import json
import signal
import time
from collections import defaultdict
from pathlib import Path

import numpy as np
import pytest
from commands import animarium, has_rows, recorded, rows
from mcap.writer import Writer
from rclpy.qos import QoSProfile
from rclpy.serialization import deserialize_message
from rosbags.highlevel import AnyReader
from std_msgs.msg import String
from std_srvs.srv import SetBool

from animarium import api
from animarium.core.errors import InputError
from animarium.ros.recording.bag import message_class
from animarium.ros.recording.replay import Replay, find_recording


def decoded(folder):
    messages = defaultdict(list)
    with AnyReader([Path(folder)]) as reader:
        for connection, stamp, content in reader.messages():
            messages[connection.topic].append(
                (stamp / 1e9, reader.deserialize(content, connection.msgtype))
            )
    return messages


@pytest.mark.parametrize("transport", ["ros", "processes"])
def test_every_step_of_a_run_at_full_speed_is_recorded_and_nothing_changes(transport):
    api.run("beca", duration=8, out="plain", transport="direct")
    animarium("run", "beca", "--duration=8", "--record", "--transport", transport, "--out=out")
    assert recorded("out") == recorded("plain")
    messages = decoded("out/recording")
    for topic in (
        "sensors/sight",
        "sensors/proximity",
        "percept",
        "cmd_vel",
        "joint_commands",
        "controller/blackboard",
    ):
        assert len(messages[f"/animat/{topic}"]) == 80, topic
    assert all(
        messages[topic]
        for topic in ("/clock", "/tf", "/tf_static", "/world/markers", "/animat/robot_description")
    )
    assert [event.detail for _, event in messages["/world/events"]] == [
        row["detail"] for row in rows("out/events.csv")
    ]
    assert len(messages["/animat/odom"]) >= 80 and messages["/clock"][-1][0] == 9


def test_a_killed_run_is_readable_up_to_its_last_seconds(start):
    run = start("run", "forager", "--speed=1", "--record", "--out=out")
    run.until(lambda: has_rows("out/trajectory.csv", 40))
    run.process.send_signal(signal.SIGKILL)
    run.finish(-signal.SIGKILL)
    reached = float(rows("out/trajectory.csv")[-1]["time"])
    assert decoded("out/recording")["/khepera/percept"][-1][0] - 1 > reached - 2
    Path("cut.mcap").write_bytes(Path("out/recording/recording_0.mcap").read_bytes()[:-300])
    assert Replay(Path("cut.mcap")).duration > reached - 3
    Path("cut.mcap").write_bytes((cut := Path("cut.mcap").read_bytes())[: len(cut) // 2])
    assert 0 < Replay(Path("cut.mcap")).duration < reached
    Path("cut.mcap").write_bytes(b"junk")
    with pytest.raises(InputError, match="not a whole MCAP file"):
        Replay(Path("cut.mcap"))


def test_a_drive_is_recorded(start):
    start("rehearse", "khepera4")
    animarium("drive", "khepera4", "--duration=2", "--record", "--out=out")
    messages = decoded("out/recording")
    assert {
        "/khepera_1/camera/image_raw",
        "/khepera_1/us_sensors",
        "/khepera/percept",
        "/khepera/controller/activity",
    } <= messages.keys()
    speeds = [twist.linear.x for _, twist in messages["/khepera_1/cmd_vel"]]
    assert max(speeds) > 0 == speeds[-1]
    replay = Replay(find_recording(Path("out")))
    replay.seek(replay.duration)
    assert replay.reader.scene.frame.agents["khepera"].pose[0] > 0.05
    assert not replay.reader.scene.layout.takes_placed_items
    assert replay.inspect({"agent": "khepera"})["views"]["activity"]


def test_recording_needs_topics():
    assert (
        "--record needs a ROS transport"
        in animarium("run", "beca", "--record", "--transport=direct", status=2).stderr
    )


def test_a_plain_bag_of_all_visible_topics_replays_even_in_many_files(start, client):
    """It is written as `ros2 bag record -a -d 1` would: in wall time, without hidden topics."""
    run, heard = start("run", "forager", "--paused", "--namespace=a", "--speed=4"), []
    client.wait(lambda: client.node.count_publishers("/a/khepera/controller/activity"))
    client.wait(lambda: client.node.count_publishers("/a/world/frame"))
    kinds = {name: kind for name, (kind,) in client.node.get_topic_names_and_types()}
    for topic in (name for name in kinds if "/_" not in name):
        if offers := client.node.get_publishers_info_by_topic(topic):
            qos = QoSProfile(depth=100, durability=offers[0].qos_profile.durability)
            keep = lambda raw, name=topic: heard.append((name, time.time_ns(), raw))  # noqa: E731
            client.node.create_subscription(message_class(kinds[topic]), topic, keep, qos, raw=True)
    client.call(SetBool, "/a/world/pause", data=False)
    client.wait(lambda: sum(name == "/a/world/frame" for name, *_ in heard) > 24)
    run.process.terminate()
    Path("bag").mkdir()
    for number, part in enumerate(np.array_split(np.array(heard, object), 12)):
        with Path(f"bag/bag_{number}.mcap").open("wb") as file:
            (writer := Writer(file)).start("ros2")
            channels = {name: writer.register_channel(name, "cdr", 0) for name in kinds}
            for name, at, raw in part:
                writer.add_message(channels[name], at, raw, at)
            writer.finish()
    replay, times = Replay(find_recording(Path("bag"))), []
    for share in np.linspace(0, 1, 24):
        replay.seek(share * replay.duration)
        times.append(replay.reader.frame.time)
    frames = (raw for name, _, raw in reversed(heard) if name == "/a/world/frame")
    assert times == sorted(times)
    assert times[-1] == json.loads(deserialize_message(next(frames), String).data)["time"] > 1
    assert replay.inspect({"agent": "khepera"})["views"]["activity"]


def test_a_bag_in_another_storage_is_named():
    Path("bag_0.db3").touch()
    with pytest.raises(InputError, match="only plain MCAP can be replayed"):
        find_recording(Path())
