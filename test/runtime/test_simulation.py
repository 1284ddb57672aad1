import pytest
from scenarios import advance, agent, cruiser, simulate

from animarium.core.errors import InputError, StageError
from animarium.core.state import pack, unpack

ITEMS = [{"kind": "fruit", "count": 15}, {"kind": "poison", "count": 30}]


def poses(simulation):
    return {name: body.pose.tolist() for name, body in simulation.world.bodies.items()}


@pytest.mark.parametrize("physics", ["bullet", "planar"])
def test_a_reset_repeats_the_episode(physics):
    with simulate(agent(), agent("other", "stages:Wander"), physics=physics, items=ITEMS) as sim:
        advance(sim, 5)
        first = poses(sim), sim.results()
        sim.spawn({"agents": [agent("guest")]})
        sim.reset()
        advance(sim, 5)
        assert (poses(sim), sim.results()) == first


def test_agents_have_random_streams_of_their_own():
    a, b = agent("a", "stages:Wander", pose=[-9, 0, 0]), agent("b", "stages:Wander", pose=[9, 0, 0])
    ends = []
    for agents in ([a, b], [b, a], [a]):
        with simulate(*agents, physics="planar", size=[40, 40]) as simulation:
            advance(simulation, 5)
            ends.append(poses(simulation))
    assert ends[0]["a"] == ends[1]["a"] == ends[2]["a"]
    assert ends[0]["a"][1:] != ends[0]["b"][1:]


def test_a_fast_torque_servo_holds_a_speed():
    with simulate(cruiser(forward=0.2, servo={"type": "stages:TorqueServo", "rate": 240})) as sim:
        advance(sim, 2)
        assert sim.world.physics.velocity("khepera")[0] == pytest.approx(0.2, rel=0.05)


def test_the_dead_are_not_waited_for():
    frail = agent("frail", sensors={"energy": {"capacity": 50}})
    with simulate(frail, cruiser("hardy", 0.1, pose=[-1, 1, 0]), physics="planar") as simulation:
        advance(simulation, 3)
        results = simulation.results()
        assert not results["frail"]["alive"]
        assert results["hardy"]["distance"] == pytest.approx(0.3)
        assert not simulation.world.extinct


@pytest.mark.parametrize(
    ("stage", "message"),
    [("Raises", r"ZeroDivisionError.*stages.py, line"), ("Forgets", "not {cmd_vel: Velocity}")],
)
def test_a_faulty_stage_is_named(stage, message):
    with (
        pytest.raises(StageError, match=f"/khepera/controller failed: .*{message}"),
        simulate(agent(controller=f"stages:{stage}"), physics="planar") as simulation,
    ):
        advance(simulation, 2)


@pytest.mark.parametrize(
    ("request_", "message"),
    [
        ({"agents": [agent()]}, "'khepera' is used 2 times"),
        ({"agents": [agent("new") | {"body": "scenario.yaml"}]}, "cannot name a file"),
        ({"agents": [agent("new", "stages:Wander")]}, "neither registered nor in the scenario"),
        ({"agents": [agent("new"), agent("blocked", pose=[0, 0, 0])]}, "overlaps"),
        ({"items": [{"kind": "fig"}]}, "unknown kind 'fig'"),
    ],
)
def test_a_refused_spawn_changes_nothing(request_, message):
    extras = {"items": [{"kind": "fruit"}], "obstacles": [{"at": [1, 1], "size": [0.1] * 3}]}
    ends = []
    for ask in (False, True):
        with simulate(agent(), physics="planar", items=ITEMS) as simulation:
            if ask:
                with pytest.raises(InputError, match=message):
                    simulation.spawn(extras | request_, trusted=False)
            advance(simulation, 20)
            ends.append(
                (poses(simulation), list(simulation.world.items), simulation.world.obstacles)
            )
    assert ends[0] == ends[1]


def damage_weights(state):
    state["stages"]["khepera"]["controller"]["own"]["weights"] = [1, 2]


def damage_items(state):
    state["world"]["items"]["kind"][0] = 99


def name_a_class(state):
    state["world"]["bodies"][0]["agent"]["controller"] = {"type": "stages:Cruise"}


@pytest.mark.parametrize("damage", [damage_weights, damage_items, name_a_class, dict.clear])
def test_a_refused_load_changes_nothing(damage):
    ends = []
    for ask in (False, True):
        with simulate(agent(), items=ITEMS) as simulation:
            state = unpack(pack(simulation.save_state()), "saved")
            advance(simulation, 2)
            if ask:
                damage(state)
                with pytest.raises(InputError, match=r"^saved: "):
                    simulation.load_state(state, "saved")
            advance(simulation, 2)
            ends.append(poses(simulation))
    assert ends[0] == ends[1]
