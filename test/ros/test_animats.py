import json
from pathlib import Path

from commands import animarium, recorded, rows
from ros_client import set_parameter
from visualization_msgs.msg import MarkerArray

from animarium.msg import Signals
from animarium.viz.recorded import RecordedRun

NODE = "/animat/controller"


def test_predators_and_prey_resume_exactly_through_a_kill():
    planar = "--set=world.physics=planar", "--set=world.size=[4,4]"
    animarium("run", "predator_prey", *planar, "--duration=20", "--transport=direct", "--out=whole")
    animarium("run", "predator_prey", *planar, "--duration=5", "--transport=ros", "--out=parts")
    animarium("run", "--resume=parts", "--duration=20", "--transport=direct")
    assert recorded("parts") == recorded("whole")
    assert {"ate", "behaviour", "died"} <= {row["event"] for row in rows("whole/events.csv")}


def test_parameters_inner_state_and_saving_an_animat(start, client):
    run = start("run", "beca", "--paused", "--out=out")
    views = {
        view: client.listen(Signals, f"{NODE}/{view}")
        for view in ("blackboard", "couplings", "medium", "behaviour")
    }

    def latest(view):
        return dict(zip(views[view][-1].names, views[view][-1].values, strict=True))

    for name, value in (("phi", 1.5), ("lambda", -0.1), ("kappa", float("nan")), ("alpha", "high")):
        assert name in set_parameter(client, NODE, name, value).reason
    client.wait(lambda: all(views.values()), lambda: client.step(0))
    drawn = client.listen(MarkerArray, "/world/markers")
    client.wait(lambda: drawn and any(m.ns.startswith("sensors") for m in drawn[-1].markers))
    client.reset()
    client.step(2.5)
    client.wait(lambda: latest("behaviour")["eat"] and latest("blackboard")["drive/hunger"] > 0)
    assert latest("couplings")["motivation/red>safety"] == 0
    assert latest("medium")["need/thirst"] > 0.7

    assert set_parameter(client, NODE, "phi", 0).successful
    saved = json.loads(client.send("save", "{agent: animat}").document)
    assert client.send("load", json.dumps(saved | {"name": "twin", "pose": [1, -1, 0]})).success
    client.step(1)
    run.process.terminate()
    run.finish()
    record = RecordedRun(Path("out"))
    assert [name for name, _, _ in record.ethogram("animat")] == ["approach_food", "eat", "wander"]
    assert [name for name, _, _ in record.ethogram("twin")] == ["wander"]
    assert record.signals("twin")["sensors/medium/need/hunger"][0] < 0.45
    assert record.taken() == []
