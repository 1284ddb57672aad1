import json
from pathlib import Path

import pytest
from commands import rows, summary
from geometry_msgs.msg import PointStamped
from rcl_interfaces.srv import GetParameters
from ros_client import Tree, set_parameter
from scenarios import agent, write
from std_srvs.srv import SetBool

from animarium.msg import Event, Signals
from animarium.srv import Step

TRANSPORTS = pytest.mark.parametrize("transport", ["ros", "processes"])


def episodes(folder, name="khepera"):
    """The trajectory, cut wherever time goes back."""
    found = [[]]
    for row in (row for row in rows(f"{folder}/trajectory.csv") if row["agent"] == name):
        if found[-1] and float(row["time"]) <= float(found[-1][-1]["time"]):
            found.append([])
        found[-1].append(row)
    return found


@TRANSPORTS
def test_step_reset_save_and_load(start, client, transport):
    run = start(
        "run",
        "forager",
        "--set=world.physics=planar",
        "--paused",
        "--transport",
        transport,
        "--out=out",
    )
    assert [client.step(0), client.step(2.9)] == [0.1, 3]
    assert not client.call(Step, "/world/step", duration=float("nan")).success
    saved = client.send("save").document
    assert client.step(3) == 6
    for bad in ("", "{}", saved[:-2000] + '"}', saved.replace('"format":1', '"format":9')):
        assert not client.send("load", bad).success
    assert client.send("load", saved).success
    assert client.step(3) == 6
    client.reset()
    assert client.step(6) == 6
    client.call(SetBool, "/world/pause", data=False)
    run.finish()
    first, loaded, reset = episodes("out")
    assert loaded == first[30:]
    assert reset[:61] == first


@TRANSPORTS
def test_spawn_and_remove(start, client, transport):
    run = start(
        "run", write(agent(), duration=100), "--paused", "--transport", transport, "--out=out"
    )
    events, tree = client.listen(Event, "/world/events"), Tree(client)
    client.step(1)
    additions = {
        "agents": [agent("guest", pose=[1, 1, 0])],
        "items": [{"kind": "fruit", "at": [1.1, 1]}],
        "obstacles": [{"at": [-1, -1], "size": [0.2, 0.2, 0.2]}],
    }
    names = json.loads(client.send("spawn", json.dumps(additions)).document)
    assert names == ["obstacle/0", "fruit/0", "guest"]
    refused = client.send("spawn", json.dumps({"agents": [agent("other", "os:system")]}))
    assert (refused.success, "refused" in refused.message) == (False, True)
    client.step(2)
    client.wait(lambda: "guest/eye" in tree.edges and "guest/odom" in tree.edges)
    client.wait(lambda: ("guest", "ate", "fruit") in [(e.agent, e.event, e.detail) for e in events])
    assert "did you mean 'guest'" in client.send("remove", "[khepera, gust]").message
    assert client.send("remove", "[khepera, obstacle/0, fruit/0]").success
    assert client.step(1) == 4
    client.wait(lambda: not any(frame.startswith("khepera") for frame in tree.edges))
    run.process.terminate()
    run.finish()
    assert list(summary("out")["agents"]) == ["guest"]
    assert [len(episodes("out", name)[0]) for name in ("khepera", "guest")] == [31, 30]


def test_a_stage_that_cannot_be_created_is_refused_and_the_world_goes_on(start, client):
    scenario = write(agent(), agent("none", "stages:Stillborn", count=0))
    run = start("run", scenario, "--paused")
    answer = client.send("spawn", json.dumps({"agents": [agent("new", "stages:Stillborn")]}))
    assert "/new/controller failed: RuntimeError: never born" in answer.message
    waiting = agent("new", {"type": "external", "lockstep": True})
    assert (
        "start the lock-step node first"
        in client.send("spawn", json.dumps({"agents": [waiting]})).message
    )
    client.pause(False)
    assert "Finished" in run.finish()


def test_settings_are_live_parameters_and_inner_state_is_published(start, client):
    run = start(
        "run", "forager", "--speed=5", "--duration=1e4", "--transport=processes", "--out=out"
    )
    node = "/khepera/controller"
    activity, modulation = (
        client.listen(Signals, f"{node}/{v}") for v in ("activity", "modulation")
    )
    client.wait(lambda: len({tuple(message.values) for message in activity}) > 3 and modulation)
    assert (activity[-1].names[0], activity[-1].names[-1]) == ("fruit/0", "motor/right")
    assert list(modulation[-1].names) == list(activity[-1].names[7:])
    client.pause()
    assert "greater than or equal to 0" in set_parameter(client, node, "max_speed", -1.0).reason
    assert not set_parameter(client, node, "rate", 20).successful
    assert set_parameter(client, node, "max_speed", 0).successful
    assert set_parameter(client, "/world", "speed", 0).successful
    assert client.send("load", client.send("save").document).success
    client.reset()
    client.step(3)
    assert (
        client.call(GetParameters, f"{node}/get_parameters", names=["rate"]).values[0].integer_value
        == 10
    )
    run.process.terminate()
    run.finish()
    assert summary("out")["agents"]["khepera"]["distance"] < 0.02
    assert "controller.max_speed=0.0" in [row["detail"] for row in rows("out/events.csv")]


def test_publish_point_places_an_item(start, client):
    run = start("run", "beca", "--paused", "--out=out")
    client.pause()
    clicks, click = client.publisher(PointStamped, "/clicked_point"), PointStamped()
    click.header.frame_id, click.point.x, click.point.y = "map", 1.0, -0.5
    assert set_parameter(client, "/world", "clicked_kind", "grass").successful
    clicks.publish(click)
    run.until(lambda: "grass" in Path("out/items.csv").read_text())
    assert [rows("out/items.csv")[-1][axis] for axis in "xy"] == ["1.000000", "-0.500000"]
