import math
import random
import subprocess
import sys

import pytest
from commands import rows
from scenarios import agent, cruiser, simulate

from animarium import api


@pytest.mark.parametrize(
    ("scenario", "seconds", "overrides"),
    [("forager", 12, {"world.physics": "planar"}), ("mixed", 1.03, {}), ("cells", 2, {})],
)
def test_uneven_pieces_end_where_a_run_does(scenario, seconds, overrides):
    same = {"seed": 4, "duration": seconds, "overrides": overrides}
    run, pieces = api.run(scenario, transport="direct", **same), random.Random(0)
    with api.simulate(scenario, **same) as sim:
        while not sim.done:
            sim.step(pieces.choice([None, 0, 0.013, 0.25, seconds / 7]))
        sim.step(1)
        sim.step()
        assert sim.time == run.summary["sim_seconds"]
        assert sim.results() == run.summary["agents"]
        assert sim.summary().items() <= run.summary.items()
        logged = [(row["agent"], row["event"]) for row in rows(run.folder / "events.csv")]
        assert [event[1:3] for event in sim.events()] == logged


def test_short_steps_add_up():
    with simulate(cruiser(forward=0.1), physics="planar") as sim:
        for _ in range(100):
            sim.step(0.03)
        assert sim.time == 3
        assert sim.pose("khepera") == pytest.approx((0.3, 0, 0))
        assert list(sim.steps(0.2)) == [3.1, 3.2]


def test_it_needs_no_ros_and_writes_nothing(tmp_path):
    program = (
        "import sys; from animarium import api; api.simulate('forager').step(0.2);"
        "assert not {'rclpy', 'matplotlib'} & set(sys.modules)"
    )
    subprocess.run([sys.executable, "-c", program], check=True)
    assert not list(tmp_path.iterdir())


def test_looking_inside_changing_and_restoring():
    with api.simulate("forager", overrides={"world.physics": "planar"}) as sim:
        sim.step(2)
        saved = sim.save()
        sim.step(3)
        end = (
            sim.pose("khepera"),
            sim.signals("khepera")["percept"],
            sim.view("khepera", "activity"),
        )
        assert {"sensors/eye", "cmd_vel", "joint_commands"} <= sim.signals("khepera").keys()
        assert sim.spawn({"agents": [agent("guest", "stages:Wander")]}) == ["guest"]
        sim.change("khepera", "controller.plasticity", "frozen")
        assert sim.stage("khepera").settings.plasticity == "frozen"
        sim.restore(sim.save())
        assert sim.remove("guest") == ["guest"]
        sim.restore(saved)
        sim.step(3)
        again = sim.signals("khepera")["percept"], sim.view("khepera", "activity")
        assert (sim.pose("khepera"), *again) == end
    assert sim.results()["khepera"]["lifespan"] == 5


def test_an_external_agent_is_driven_until_its_watchdog_runs_out():
    with simulate(agent("bot", "external"), physics="planar") as sim:
        sim.command("bot", cmd_vel=api.Velocity(0.2, 0))
        sim.step(2)
        assert sim.pose("bot")[0] == pytest.approx(0.1)


@pytest.mark.parametrize(
    ("use", "message"),
    [
        (lambda sim: sim.pose("kepera"), "did you mean 'khepera'"),
        (lambda sim: sim.view("khepera", "mind"), "accepted: activity"),
        (lambda sim: sim.stage("khepera", "brain"), "accepted: controller"),
        (lambda sim: sim.step(-1), "0 or more"),
        (lambda sim: sim.step(math.nan), "0 or more"),
        (lambda sim: sim.step("2"), "0 or more"),
        (lambda sim: sim.command("khepera", cmd_vel=api.Velocity()), "must be external"),
        (lambda sim: sim.restore("{"), "not valid JSON"),
        (lambda sim: (sim.close(), sim.step()), "closed"),
        (lambda sim: (sim.close(), sim.reset()), "closed"),
    ],
)
def test_misuse_is_explained(use, message):
    with (
        simulate(agent(), physics="planar") as sim,
        pytest.raises(api.AnimariumError, match=message),
    ):
        use(sim)
