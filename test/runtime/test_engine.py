"""A life is the same to the last bit in a batch, in a swarm, and stepped alone."""

import warnings

import numpy as np
import pytest
from commands import recorded
from hypothesis import given, settings
from hypothesis import strategies as st
from scenarios import agent, write

from animarium import api
from animarium.runtime.engine.batch import Batch
from animarium.runtime.engine.swarm import Swarm
from animarium.runtime.simulation import Simulation
from animarium.scenario.files import load_scenario

BOXES = [{"at": [0.6, 0], "size": [0.1, 0.9, 0.2]}, {"at": [-0.6, 0.6], "size": [0.3, 0.3, 0.2]}]
ITEMS = [{"kind": "fruit", "count": 20}, {"kind": "poison", "count": 10}]
CONTROLLERS = [
    {"type": "mlp"},
    {"type": "mlp", "hidden": [3, 4], "rate": 5},
    {"type": "ctrnn", "rate": 20},
    {"type": "neuromodulated"},
    {"type": "kernels:Elman"},
    {"type": "kernels:Drunkard"},
    {"type": "kernels:Linear", "weights": [0.4, 0.1, 0.3]},
    {"type": "stages:Shy"},
]
SENSORS = {
    "eye": {"type": "eye", "noise": 0.01},
    "energy": {"type": "energy", "capacity": 150},
    "proximity": {"type": "proximity", "noise": 0.02},
    "laser": {"type": "laser", "rays": 9, "noise": 0.01, "rate": 5},
    "others": {"type": "neighbours", "groups": ["a"], "noise": 0.01},
    "nose": {"type": "kernels:Nose"},
}
RULES = [
    {"type": "swap", "kinds": ["fruit", "poison"], "chance": 0.5, "at": 1},
    {"type": "kernels:Lightning", "chance": 0.05, "rate": 5},
    {"type": "parts:Weather"},
]


def some_of(choices):
    return st.lists(st.sampled_from(range(len(choices))), unique=True).map(
        lambda chosen: [choices[n] for n in chosen]
    )


def agents(name):
    return st.builds(
        lambda controller, sensors, **rest: agent(name, controller, sensors=dict(sensors), **rest),
        st.sampled_from(CONTROLLERS),
        some_of(list(SENSORS.items())),
        count=st.sampled_from([None, None, 2, 5]),
        servo=st.sampled_from([{}, {"noise": 0.1}]),
    )


WORLDS = st.fixed_dictionaries(
    {
        "boundary": st.sampled_from(["walls", "wrap"]),
        "obstacles": some_of(BOXES),
        "rules": some_of(RULES),
    }
)


def alone(scenario, seed, swarming):
    simulation = Simulation(scenario.model_copy(update={"seed": seed}))
    simulation.swarming = swarming
    with simulation.start_here():
        simulation.step(scenario.duration)
        return simulation.summary()


def assert_batch_equals_live(scenario, seeds):
    batch = Batch(scenario, len(seeds))
    batch.live(seeds, [entry.name for entry in scenario.agents])
    summaries = batch.summaries()
    assert summaries == [alone(scenario, seed, False) for seed in seeds]
    assert summaries[0] == alone(scenario, seeds[0], True)
    return summaries


@pytest.mark.slow
@settings(max_examples=30)
@given(agents("a"), st.none() | agents("b"), WORLDS, st.integers(0, 2**32))
def test_any_combination_of_parts(first, second, world, seed):
    own = {"physics": "planar", "rate": 20, "size": [2, 2], "items": ITEMS, "duration": 3} | world
    with warnings.catch_warnings(action="ignore", category=api.AnimariumWarning):
        scenario = load_scenario(write(*filter(None, [first, second]), **own))
        summaries = assert_batch_equals_live(scenario, [seed, seed + 1, seed])
    assert summaries[0] == summaries[2] != summaries[1]


def test_a_sensor_and_rules_without_kernels():
    dancers = agent("a", "parts:Dancer", count=4)
    world = {"physics": "planar", "items": ITEMS, "rules": [{"type": "parts:Weather"}]}
    first, _ = assert_batch_equals_live(load_scenario(write(dancers, **world)), [1, 2])
    assert first["agents"]["a_0"]["ate"]["fruit"] and first["rules"]["weather"]["starts"] == 1


@pytest.mark.parametrize("scenario", ["predator_prey", "flock"])
def test_creatures_that_have_no_kernels(scenario):
    own = load_scenario(scenario, {"world.physics": "planar", "duration": 2})
    assert_batch_equals_live(own, [1, 2])


def crowd(count, **world):
    sensors = {name: SENSORS[name] for name in ("eye", "energy", "others")}
    members = agent("a", "ctrnn", count=count, sensors=sensors, trace=count < 9)
    return write(members, physics="planar", size=[3, 3], **({"items": ITEMS} | world))


@pytest.mark.parametrize("boundary", ["walls", "wrap"])
def test_a_crowd_finds_through_grids_what_a_few_find_without(boundary):
    items = [{"kind": "fruit", "count": 300}]
    scenario = load_scenario(crowd(40, items=items, boundary=boundary, duration=1.5))
    (summary,) = assert_batch_equals_live(scenario, [3])
    lives = summary["agents"].values()
    assert sum(life["collisions"] for life in lives) and sum(x["ate"]["fruit"] for x in lives) > 9


def test_a_swarm_can_be_changed_saved_and_read_like_lone_agents():
    def story(swarming):
        simulation = Simulation(load_scenario(crowd(6)))
        simulation.swarming = swarming
        with simulation.start_here() as sim:
            sim.step(0.5)
            assert any(isinstance(entry, Swarm) for entry in sim.roster.order) == swarming
            seen = [sim.signals("a_2")["percept"].values, sim.view("a_2", "activity").values]
            saved = sim.save()
            sim.change("a_1", "controller.max_speed", 0.1)
            sim.change("a_3", "levels.energy", 1)
            sim.step(0.5)
            sim.remove("a_0")
            sim.spawn({"agents": [agent("late", "mlp", count=4)]})
            sim.step(0.5)
            changed = sim.summary()
            sim.restore(saved)
            sim.step(1)
            return seen, changed, sim.summary(), sim.events()

    assert story(True) == story(False)
    assert story(True)[2] == alone(load_scenario(crowd(6, duration=1.5)), 0, False)


@pytest.mark.ros
def test_a_swarm_writes_the_files_of_ros_nodes_and_resumes():
    scenario = crowd(4, rules=RULES[:2], duration=2)
    api.run(scenario, out="ros", transport="ros")
    api.run(scenario, out="direct", transport="direct", duration=1)
    api.resume("direct", duration=2, transport="direct")
    assert recorded("direct") == recorded("ros")


def test_with_no_genome_the_weights_come_from_the_seed():
    def weights(seed):
        with api.simulate(write(agent(controller="mlp"), physics="planar"), seed=seed) as sim:
            sim.step()
            return sim.stage("khepera").weights

    assert np.array_equal(weights(1), weights(1)) and not np.array_equal(weights(1), weights(2))
    assert weights(1).shape == (1, 9 * 8 + 9 * 2)


@pytest.mark.parametrize(
    ("fault", "message"),
    [
        ("shape", r"/khepera/controller.*`forward` returned the shape \(1,\).*\(1, 2\)"),
        ("nan", "/khepera/controller.*`forward` of Faulty returned NaN"),
    ],
)
def test_a_faulty_kernel_is_named(fault, message):
    scenario = write(agent(controller={"type": "kernels:Faulty", "fault": fault}), physics="planar")
    with api.simulate(scenario) as sim, pytest.raises(api.RunError, match=message):
        sim.step()


@pytest.mark.parametrize(
    ("slip", "kind", "message"),
    [
        ("state", api.AnimariumWarning, "Slips changes `count`.*list it in `state`"),
        ("name", api.AnimariumWarning, "did you mean 'khepera'"),
        ("mask", api.RunError, "found bool values; give whole numbers"),
        ("random", api.RunError, "use self.uniform or self.normal"),
    ],
)
def test_the_usual_mistakes_in_a_kernel_are_named(slip, kind, message):
    rules = [{"type": "kernels:Slips", "slip": slip}]
    batch = Batch(load_scenario(write(agent(controller="mlp"), physics="planar", rules=rules)), 2)
    with (pytest.warns if issubclass(kind, Warning) else pytest.raises)(kind, match=message):
        batch.live([1, 2], ["khepera"])
        batch.summaries()


@pytest.mark.parametrize(
    ("path", "value", "size"),
    [
        ("controller.hidden", [3], 35),
        ("sensors.proximity.rays", 4, 58),
        ("sensors.energy", {"type": "energy"}, 98),
    ],
)
def test_a_network_starts_afresh_when_its_shape_changes(path, value, size):
    with api.simulate(write(agent(controller="mlp"), physics="planar")) as sim:
        sim.step(0.5)
        sim.change("khepera", path, value)
        sim.step(0.5)
        assert sim.stage("khepera").weights.shape == (1, size)


def test_a_new_genome_replaces_the_weights_of_a_running_network():
    changes = {"world.physics": "planar", "agents.bot.controller.genome": None}
    with api.simulate("aggregation", overrides=changes) as sim:
        sim.step(0.2)
        sim.change("bot_3", "controller.genome", "aggregation")
        sim.step(0.2)
        stage = sim.stage("bot_3")
        assert tuple(stage.weights[0]) == stage.settings.genome.content.weights
