import math

import pytest
from scenarios import advance, cruiser, simulate

from animarium.core.signals import Signals
from animarium.creatures.forager.metabolism import Costs, digest, spend

PAPER = Costs(capacity=50_000.0, effort=100.0, resting=10.0, steps_per_period=1.0)
ORGANS = {"eye": {"type": "eye"}, "energy": {"type": "energy"}}


def sees(items, pose=(0, 0, 0), eye=(), **world):
    items = [{"kind": kind, "at": list(at)} for kind, *at in items]
    with simulate(
        cruiser(sensors={"eye": {"type": "eye", **dict(eye)}}, pose=pose),
        physics="planar",
        items=items,
        **world,
    ) as sim:
        eye = sim.world.sense(sim.world.bodies["khepera"])["sensors/eye"]
    return {name: round(value, 3) for name, value in eye.columns().items() if value < math.inf}


def ahead(distance, degrees):
    return 0.07 + distance * math.cos(math.radians(degrees)), distance * math.sin(
        math.radians(degrees)
    )


def test_each_cone_reports_the_nearest_of_each_kind():
    items = [("fruit", 0.57, 0), ("fruit", 0.37, 0), ("poison", 0.47, 0), ("water", 0.2, 0)]
    assert sees(items) == {"fruit/1": 0.3, "poison/1": 0.4}


@pytest.mark.parametrize(
    ("distance", "degrees", "cones"),
    [(0.83, 0, [1]), (0.85, 0, []), (0.8, 9.9, [1]), (0.8, 10.1, []), (0.6, 22, [0]),
     (0.6, -22, [2]), (0.6, 40, []), (0.3, 180, [])],
)  # fmt: skip
def test_a_cone_is_20_degrees_wide_and_six_diameters_long(distance, degrees, cones):
    assert list(sees([("fruit", *ahead(distance, degrees))])) == [f"fruit/{c}" for c in cones]


@pytest.mark.parametrize("width", [20, 90, 180, 300])
@pytest.mark.parametrize(("outside", "seen"), [(0.029, True), (0.031, False)])
def test_with_edges_a_cone_sees_an_item_that_only_reaches_into_it(width, outside, seen):
    eye = {"edges": True, "cones": [{"width_degrees": width}]}
    beyond = width / 2 + math.degrees(math.asin(outside / 0.5))
    assert sees([("fruit", *ahead(0.5, -beyond))], eye=eye) == ({"fruit/0": 0.5} if seen else {})
    assert not sees([("fruit", *ahead(0.1, 180))], eye=eye)


def test_edges_close_the_blind_lanes_between_the_three_cones():
    between = [("poison", 0.37, 0.3 * math.tan(math.radians(10)) + 0.017)]
    assert not sees(between) and len(sees(between, eye={"edges": True})) == 2


def test_the_eye_turns_with_the_body_and_sees_round_a_wrapping_arena():
    assert sees([("fruit", 0, -1.8)], (0, 1.8, math.pi / 2), boundary="wrap") == {"fruit/1": 0.33}


def test_an_obstacle_hides_only_what_is_behind_it():
    wall = [{"at": [0.4, 0], "size": [0.02, 1, 0.1]}]
    assert sees([("fruit", 0.6, 0), ("poison", 0.27, 0)], obstacles=wall) == {"poison/1": 0.2}


def test_equation_6():
    assert spend(PAPER, 50_000.0, 0.0) == 49_990
    assert spend(PAPER, 50_000.0, 0.1 + 0.2) == pytest.approx(50_000 - 910)


@pytest.mark.parametrize(
    ("before", "gain", "drop_to", "after"),
    [(20e3, 10e3, math.nan, 30e3), (45e3, 10e3, math.nan, 50e3),
     (45e3, 0.0, 10e3, 10e3), (10e3, 0.0, 10e3, 0)],
)  # fmt: skip
def test_fruit_and_poison(before, gain, drop_to, after):
    assert digest(PAPER, before, gain, drop_to) == after


def test_it_eats_what_its_mouth_touches_and_a_second_poison_kills():
    places = [
        ("fruit", 0.3, 0.05),
        ("fruit", 0.3, 0.07),
        ("water", 0.4, 0),
        ("poison", 0.6, 0),
        ("poison", 0.9, 0),
    ]
    items = [{"kind": kind, "at": at} for kind, *at in places]
    kinds = {"poison": {"respawn": False}}
    with simulate(
        cruiser(forward=0.2, sensors=ORGANS), physics="planar", items=items, kinds=kinds
    ) as sim:
        advance(sim, 6)
        results, body = sim.results()["khepera"], sim.world.bodies["khepera"]
        assert results["ate"] == {"fruit": 1, "water": 0, "poison": 2}
        assert (results["alive"], results["lifespan"]) == (False, 3.9)
        assert body.pose[0] == pytest.approx(0.78)
        assert sorted(item.kind for _, item in sim.world.items) == ["fruit", "fruit", "water"]


def test_effort_is_paid_for():
    with simulate(cruiser(sensors=ORGANS), physics="planar") as simulation:
        simulation.world.bodies["khepera"].actions = Signals.of({"effort": 0.1})
        advance(simulation, 1)
        assert simulation.results()["khepera"]["energy"] == pytest.approx(50_000 - 10 * 110)


def test_taste_tells_what_a_meal_did_and_then_fades():
    swap = {"type": "swap", "kinds": ["fruit", "poison"], "chance": 1}
    eater = cruiser(forward=0.2, sensors=ORGANS | {"taste": {"type": "taste"}})
    items = [{"kind": "poison", "at": [0.3, 0]}]
    with simulate(eater, physics="planar", items=items, rules=[swap]) as simulation:
        tastes = [simulation.signals("khepera")["sensors/taste"] for _ in simulation.steps(1.5)]
    fading = [taste["fruit"] for taste in tastes if taste["fruit"]]
    assert fading[:3] == pytest.approx([1, math.exp(-0.5), math.exp(-1)])
    assert not any(taste["poison"] for taste in tastes)
