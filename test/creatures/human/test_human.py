import pytest
from mocap import shared_clips

from animarium.api import simulate
from animarium.studies.human.trials import CONTROLLER, course_trial, level_trial


@pytest.mark.parametrize(("path", "reference"), shared_clips("walk|zombie"))
@pytest.mark.slow
def test_every_real_walk_carries_him_forward_upright(path, reference):
    walk = level_trial({f"{CONTROLLER}.clips.walk": str(path)}, 2)
    assert walk["speed"] > 0.5 and walk["worst_lean_degrees"] < 30 and walk["weight_on_feet"] > 0.8


@pytest.mark.slow
def test_slow_motion_halves_his_speed():
    slow, usual = (level_trial({f"{CONTROLLER}.pace": pace}, 2.5)["speed"] for pace in (0.5, 1))
    assert slow == pytest.approx(usual / 2, rel=0.05)


@pytest.mark.slow
def test_without_the_guide_he_falls():
    limp = {f"agents.human.sensors.guide.{limit}": 0 for limit in ("max_force", "max_torque")}
    assert level_trial(limp, 2)["worst_lean_degrees"] > 45


@pytest.mark.slow
def test_without_eyes_he_walks_into_the_bar():
    run = course_trial(0, {"agents.human.sensors": {"left_eye": None, "right_eye": None}})
    assert (run["hit"], run["duck"]) == ("obstacle/0", 0)


@pytest.mark.slow
def test_he_rounds_a_wall_that_he_sees_and_runs_where_it_is_clear():
    wall = {"at": [-3, -1.5], "size": [0.2, 1.2, 1.2]}
    changes = {"world.terrain": [], "world.obstacles": [wall], f"{CONTROLLER}.goals": [[10.5, 0]]}
    with simulate("human", seed=0, overrides=changes) as sim:
        sim.step(16)
        assert [d for *_, d in sim.events("behaviour")] == ["stand", "walk", "run", "walk", "stand"]
        assert ([d for *_, d in sim.events("goal")], sim.events("collided")) == (
            ["reached 10.5 0"],
            [],
        )
        assert sim.world.bodies["human"].pose[:2] == pytest.approx((5, -1.5), abs=0.45)
