"""`ros2 run animarium controller`, and its kin, with no world or beside one."""

import signal
import sys
from pathlib import Path

import pytest
from commands import rows, summary
from geometry_msgs.msg import Twist, TwistStamped
from launching import needs_launch, ros2
from ros_client import set_parameter
from scenarios import agent, write
from sensor_msgs.msg import JointState, LaserScan

from animarium import api
from animarium.core import registry
from animarium.core.errors import InputError
from animarium.msg import Signals
from animarium.ros.lone.setup import read_setup

LONE = sys.executable, "-m", "animarium.ros.lone"


def arguments(**parameters):
    words = (word for key, value in parameters.items() for word in ("-p", f"{key}:={value}"))
    return "--ros-args", "-r", "__ns:=/khepera", *words


def a_percept():
    with api.simulate("forager", overrides={"world.physics": "planar"}) as simulation:
        simulation.step()
        percept = simulation.signals("khepera")["percept"]
    return Signals(names=percept.names, values=percept.values)


def meals():
    return [row["detail"] for row in rows("out/events.csv") if row["event"] == "ate"]


@needs_launch
@pytest.mark.parametrize(("kind", "item"), [("neuromodulated", "fruit"), ("beca", "food")])
def test_a_lone_controller_drives_an_external_agent_to_food(start, kind, item):
    body = agent(controller={"type": "external", "like": kind})
    if kind == "beca":
        body["sensors"] = {"medium": {"needs": {"hunger": {"level": 0.8}}}}
    world = {"items": [{"kind": item, "at": [0.6, 0.15]}], "physics": "planar", "duration": "inf"}
    if kind == "neuromodulated":  # it is not in lock-step, so it could miss a single fruit for good
        world["items"] = [{"kind": item, "count": 40}]
    node = ros2(start, "run", "animarium", "controller", *arguments(type=kind, use_sim_time=True))
    node.until(lambda: "reads /khepera/percept" in node.output)
    run = start("run", write(body, **world), "--out=out", "--speed=2")
    run.until(lambda: Path("out/events.csv").exists() and meals())
    run.process.terminate()
    run.finish()
    assert summary("out")["agents"]["khepera"]["ate"][item] >= 1
    node.until(lambda: "stopped: " in node.output)
    node.children()
    node.process.terminate()
    node.finish(-signal.SIGTERM)


@pytest.mark.parametrize("ending", [signal.SIGINT, signal.SIGTERM])
def test_it_sends_zero_when_its_input_stops_and_when_it_exits(start, client, ending):
    words = *arguments(type="neuromodulated", stamped=False, max_speed=0.2), "-r", "cmd_vel:=/base"
    node, percept = start("controller", *words, program=LONE), a_percept()
    percepts, commands = (
        client.publisher(Signals, "/khepera/percept"),
        client.listen(Twist, "/base"),
    )

    def drive():
        seen = len(commands)
        client.wait(
            lambda: any(c.linear.x for c in commands[seen:]), lambda: percepts.publish(percept)
        )

    drive()
    client.wait(lambda: commands[-1] == Twist() and "/khepera/percept is silent" in node.output)
    assert max(abs(command.linear.x) for command in commands) <= 0.2
    assert set_parameter(client, "/khepera/controller", "timeout", 100).successful
    assert not set_parameter(client, "/khepera/controller", "max_speed", -1).successful
    drive()
    node.process.send_signal(ending)
    node.finish()
    client.wait(lambda: commands[-1] == Twist())


def test_a_lone_perception_and_servo_work_on_plain_topics(start, client):
    start("perception", *arguments(type="flat"), "-r", "sensors/proximity:=/scan", program=LONE)
    start("servo", *arguments(type="wheels"), program=LONE)
    scans, scan = client.publisher(LaserScan, "/scan"), LaserScan(ranges=[0.25] * 8)
    percepts = client.listen(Signals, "/khepera/percept")
    client.wait(lambda: percepts, lambda: scans.publish(scan))
    assert (percepts[0].names[7], list(percepts[0].values)) == ("proximity/7", [0.25] * 8)
    commands, command = client.publisher(TwistStamped, "/khepera/cmd_vel"), TwistStamped()
    command.twist.linear.x, wheels = 0.21, client.listen(JointState, "/khepera/joint_commands")
    client.wait(lambda: wheels and any(wheels[-1].velocity), lambda: commands.publish(command))
    assert list(wheels[-1].velocity) == pytest.approx([10, 10])
    client.wait(lambda: list(wheels[-1].velocity) == [0, 0])


@pytest.mark.parametrize("role", ["perception", "controller", "servo"])
def test_every_shipped_stage_can_run_alone_by_its_type(role):
    for kind in set(registry.names(role)) - {"external"}:
        given = {"type": kind} | ({"rate": 240} if role == "servo" else {})
        assert read_setup(role, given).runner.stage.settings.type == kind


def test_parameters_reach_the_stage_and_its_agent_and_bad_ones_are_named():
    laser = {"sensors.laser": "{type: laser, rays: 12}", "sensors.laser.range": 2}
    setup = read_setup("controller", {"type": "mlp", "hidden": [3], "rate": 25} | laser)
    assert (setup.agent.sensors["laser"].rays, setup.agent.sensors["laser"].range) == (12, 2)
    assert (setup.runner.stage.settings.hidden, setup.runner.stage.settings.rate) == ((3,), 25)
    assert read_setup("controller", {"scenario": "pursuit", "agent": "prey"}).agent.name == "prey"
    for given, words in (
        ({}, "give -p type:=NAME, one of: beca"),
        ({"type": "neuromodulate"}, "did you mean 'neuromodulated'"),
        ({"type": "neuromodulated", "max_sped": 1}, "did you mean 'max_speed'"),
        ({"scenario": "forager", "type": "beca"}, "in forager is neuromodulated"),
    ):
        with pytest.raises(InputError, match=words):
            read_setup("controller", given)


@pytest.mark.parametrize(
    ("controller", "advice"),
    [({}, "like: neuromodulated"), ({"like": "beca", "outputs": ["cmd_vel"]}, "Add `actions`")],
)
def test_an_external_agent_that_cannot_eat_is_told_why(controller, advice):
    parked = agent(controller={"type": "external"} | controller)
    scenario = write(parked, items=[{"kind": "food", "at": [0.03, 0]}], duration=0.2)
    with pytest.warns(UserWarning, match=f"khepera is on food/0 and cannot eat.*{advice}"):
        api.run(scenario, transport="direct")
