import pytest
from scenarios import agent, write

from animarium.api import simulate
from animarium.core.errors import InputError
from animarium.runtime.simulation import Simulation
from animarium.scenario.files import load_scenario

SQUARE = {
    "name": "box",
    "shape": "square",
    "size": 0.15,
    "shade": 0.4,
    "mass": 0.3,
    "at": [0.8, 0.2],
    "yaw": 0.5,
}


def details(sim, kind):
    return [detail for *_, detail in sim.events(kind)]


@pytest.mark.parametrize("mass", [0.03, 1.5])
def test_he_finds_weighs_and_puts_back_an_object(mass):
    with simulate("crab", seed=0, overrides={"world.objects": [SQUARE | {"mass": mass}]}) as sim:
        sim.step(16)
        assert details(sim, "detected") == ["new square at 0.80 0.20, category 0"]
        (weighed,) = details(sim, "weighed")
        assert float(weighed.split()[0]) == pytest.approx(mass, rel=0.1)
        assert sim.world.objects.placed()["object/box"][1:3] == pytest.approx((0.8, 0.2), abs=0.03)
        assert sim.world.results(sim.world.bodies["roger"])["visited"] == ["object/box"]


def test_what_is_fixed_is_found_immovable():
    post = {"at": [0.8, 0.2], "size": [0.15, 0.15, 0.2], "shade": 0.4}
    with simulate(
        "crab", seed=0, overrides={"world.objects": [], "world.obstacles": [post]}
    ) as sim:
        sim.step(14)
        assert [detail.split()[0] for detail in details(sim, "weighed")] == ["immovable"]


def test_he_notices_objects_added_changed_and_removed():
    changes = {
        "world.objects": [SQUARE],
        "agents.roger.controller.weigh": False,
        "agents.roger.controller.recovery": 3,
    }
    with simulate("crab", seed=0, overrides=changes) as sim:
        sim.step(4)
        sim.spawn({"objects": [SQUARE | {"name": "twin", "at": [-1.2, 0.5]}]})
        sim.step(4)
        sim.spawn({"objects": [{"name": "box", "shape": "circle"}]})
        sim.step(5)
        sim.remove("object/twin")
        sim.step(4)
        seen = [detail.split()[:2] for detail in details(sim, "detected")]
        assert seen == [["new", "square"], ["known", "square"], ["new", "circle"]]
        assert [float(d.split()[1]) for d in details(sim, "lost")] == [pytest.approx(-1.2, rel=0.1)]


def test_an_arm_backs_out_when_it_touches_what_he_cannot_see():
    low = {"at": [0.75, 0.3], "size": [0.1, 0.5, 0.12]}
    changes = {
        "world.objects": [],
        "world.obstacles": [low],
        "agents.roger.controller.goals": [[0.9, 0.3]],
    }
    with simulate("crab", seed=0, overrides=changes) as sim:
        sim.step(10)
        assert details(sim, "goal") == ["blocked 0.9 0.3"]
        assert not sim.world.contacts


def test_he_needs_his_body_and_pybullet():
    with pytest.raises(InputError, match="needs a body like `crab`; this one lacks: neck"):
        Simulation(load_scenario(write(agent(controller="crab"))))
    with pytest.raises(InputError, match="found 0 wheel"):
        Simulation(load_scenario("crab", {"world.physics": "planar", "world.rate": 240}))
