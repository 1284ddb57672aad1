import math
from itertools import groupby

import pytest
from scenarios import advance, agent, simulate, write

from animarium.core.errors import InputError
from animarium.scenario.files import load_scenario
from animarium.studies.beca.observation import watching


def animat(name="animat", medium=None, needs=None, pose=None, **controller):
    needs = {need: {"level": level} for need, level in (needs or {}).items()}
    sensors = {"medium": {"needs": needs} | (medium or {})}
    return agent(name, {"type": "beca"} | controller, sensors=sensors, pose=pose or [0, 0, 0])


def watch(*agents, seconds, **world):
    return watching(load_scenario(write(*agents, duration=seconds, physics="planar", **world)))


def finish(run):
    run.simulation.step(math.inf)
    return run


def sight(items, medium=None, **world):
    with simulate(animat(medium=medium), physics="planar", items=items, **world) as simulation:
        return simulation.world.sense(simulation.world.bodies["animat"])["sensors/sight"]


def test_strength_is_magnitude_over_distance_within_the_half_disc():
    seen = sight([
        {"kind": "food", "at": [0.3, 0.4], "magnitude": 2},
        {"kind": "water", "at": [-0.01, 0.5]},
        {"kind": "grass", "at": [1.21, 0]},
    ])  # fmt: skip
    assert (seen["food/strength"], seen["food/bearing"]) == pytest.approx((4, math.atan2(4, 3)))
    assert seen["water/strength"] == seen["grass/strength"] == seen["food/near"] == 0


def test_obstacles_hide_and_low_lucidity_shortens_sight():
    food, wall = [{"kind": "food", "at": [1, 0]}], [{"at": [0.5, 0], "size": [0.1, 0.4, 0.2]}]
    assert sight(food)["food/strength"] == 1
    assert sight(food, obstacles=wall)["food/strength"] == 0
    assert sight(food, {"lucidity": 0.8})["food/strength"] == 0


def test_speed_follows_strength():
    with simulate(animat(medium={"strength": 0.5, "recovery": 0}), physics="planar") as simulation:
        advance(simulation, 2)
        assert simulation.results()["animat"]["distance"] == pytest.approx(0.5 * 0.3 * 2, rel=0.01)


@pytest.mark.parametrize("immortal", [False, True])
def test_an_unmet_need_kills_all_but_the_immortal(immortal):
    with watch(animat(medium={"immortal": immortal}, needs={"thirst": 1}), seconds=70) as run:
        deaths = finish(run).deaths()
    assert deaths == ({} if immortal else {"animat": (pytest.approx(50, abs=0.2), "thirst")})


def test_two_equal_needs_are_served_one_after_the_other():
    items = [{"kind": "food", "at": [0.7, 0.5]}, {"kind": "grass", "at": [0.7, -0.5]}]
    with watch(
        animat(needs={"hunger": 0.6, "fatigue": 0.6, "thirst": 0}), seconds=7, items=items
    ) as run:
        names = [name for name, _ in groupby(name for name, _, _ in finish(run).bouts("animat"))]
    assert names[:2] == ["approach_food", "eat"]
    assert run.bouts("animat")[1][2] - run.bouts("animat")[1][1] > 2


def test_it_runs_from_a_blob_that_it_no_longer_sees():
    with watch(animat(), seconds=2.5, items=[{"kind": "blob", "at": [0.6, 0.1]}]) as run:
        last = finish(run).notes["animat"][-1]
    assert (last["doing"], last["blob/strength"]) == ("runaway", 0)
    assert last["x"] < -0.3


@pytest.mark.parametrize(("hunger", "killed"), [(0.8, True), (0, False)])
def test_only_a_hungry_predator_hunts(hunger, killed):
    predator = animat(
        "predator", needs={"hunger": hunger, "thirst": 0, "fatigue": 0}, kind="predator"
    )
    with watch(predator, animat("prey", pose=[0.6, 0, 0], speed=0), seconds=8) as run:
        finish(run)
        assert run.times("predator", "prey/strength")
        assert bool(run.doing("predator", "approach_prey")) == killed
        assert [cause for _, cause in run.deaths().values()] == ["killed by predator"] * killed
        if killed:
            assert run.notes["predator"][-1]["need/hunger"] == pytest.approx(0.3, abs=0.03)


@pytest.mark.parametrize(
    ("controller", "message"),
    [
        ({"alpha": 1.5}, "controller.alpha: found 1.5"),
        ({"lambda": -1}, "controller.lambda: found -1"),
        ({"cues": ["purple"]}, "sensors.sight: unknown stimulus 'purple'"),
        ({"columns": {"eat": {"needs": ["greed"]}}}, "unknown need 'greed'"),
        ({"columns": {"eat": {"stimuli": ["Food near"]}}}, "should be KIND, KIND/near"),
        (
            {"columns": {"wander": {"stimuli": ["red"], "needs": ["safety"], "motor": "runaway"}}},
            "already",
        ),
    ],
)
def test_bad_settings_are_named(controller, message):
    with pytest.raises(InputError, match=message), simulate(animat(**controller)):
        pass
