import re

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy.spatial.transform import Rotation

from animarium.api import simulate
from animarium.core.errors import InputError
from animarium.creatures.worm.posture import Stance
from animarium.robot.urdf import parse_urdf
from animarium.scenario.body_file import BodyFile
from animarium.scenario.files import load_scenario
from animarium.studies.worm.trials import BLIND, LOOPED, worm_trial

BODIES = [BodyFile.model_validate(name).robot for name in ("worm", "worm_branched", "worm_loop")]
NEAR = {"agents.worm.pose": [-0.85, 0, 0], "agents.worm.controller.goal": 0.65}


@given(st.sampled_from(BODIES), st.integers(0, 10_000))
def test_rerooting_leaves_every_segments_world_pose_unchanged(robot, seed):
    random, links, place = np.random.default_rng(seed), list(robot.solids), np.eye(4)
    place[:3, :3], place[:3, 3] = (
        Rotation.from_rotvec(random.normal(size=3)).as_matrix(),
        random.normal(size=3),
    )
    angles, stance = (
        random.uniform(-2, 2, len(robot.moving_joints)),
        Stance(robot, robot.root, place),
    )
    before = np.array(list(stance.poses(angles, links).values()))
    for root in random.choice(links, 4):
        stance = stance.rerooted(angles, str(root))
        assert np.array(list(stance.poses(angles, links).values())) == pytest.approx(
            before, abs=1e-9
        )


def test_motors_that_are_too_weak_are_seen_to_saturate():
    urdf = load_scenario("worm_stairs").agents[0].body.text
    weak = {"name": "weak.urdf", "text": re.sub(r'effort="[^"]*"', 'effort="0.02"', urdf)}
    trial = worm_trial("worm_stairs", 0, {"agents.worm.body": weak, "duration": 1})
    assert trial["saturated"] > 0.1 and not trial["reached"]


@pytest.mark.slow
def test_it_climbs_the_highest_steps_by_sight_and_not_blind():
    changes = NEAR | {"world.terrain.0.rise": 0.1}
    seeing = worm_trial("worm_stairs", 0, changes)
    assert seeing["reached"] and seeing["grip_drift"] < 0.002 and seeing["saturated"] < 0.01
    assert not worm_trial("worm_stairs", 0, changes | BLIND | {"world.terrain.0.rise": 0.05})[
        "reached"
    ]


@pytest.mark.slow
def test_a_looped_worm_stays_closed_over_the_highest_obstacle():
    changes = {
        "agents.worm.pose": [-0.85, 0, 0],
        "agents.worm.controller.goal": 1.05,
        "world.terrain.0.height": 0.2,
    }
    run = worm_trial("worm_obstacle", 0, LOOPED | changes)
    assert run["reached"] and run["loop_gap"] < 0.002


def test_it_grips_only_where_it_touches_and_knows_where_it_is():
    with simulate("worm_obstacle", seed=0, overrides={"agents.worm.pose": [0.6, 0, np.pi]}) as sim:
        physics, held, roots = sim.world.bullet, set(), set()
        worm = sim.stage("worm")
        for _ in sim.steps(6):
            now = {link for link in ("head", "tail") if physics.grips.held("worm", link)}
            assert now - held <= {touch.link for touch in physics.touches("worm")}
            held = now
            roots.add(worm.stance.root)
        assert {"head", "tail"} <= roots
        assert worm.base[0, 3] == pytest.approx(0.6 - sim.world.bodies["worm"].pose[0], abs=0.02)
        assert worm.base[0, 3] > 0.3


def test_it_reports_a_wall_that_it_cannot_climb():
    changes = {"agents.worm.pose": [-0.85, 0, 0], "world.terrain.0.height": 1.0}
    with simulate("worm_obstacle", seed=0, overrides=changes) as sim:
        for _ in sim.steps(60):
            if sim.events("goal"):
                break
        assert [detail for *_, detail in sim.events("goal")] == ["blocked 1.7"]


def test_a_body_must_have_the_effectors_and_a_loop_must_be_born_closed():
    with (
        pytest.raises(InputError, match="no link 'head_eye'"),
        simulate("worm_stairs", seed=0, overrides={"agents.worm.body": "worm_branched"}),
    ):
        pass
    with pytest.raises(InputError, match="lower_end and head_1 are born"):
        parse_urdf(
            BODIES[2].urdf.replace('"lower_1" position="0.9"', '"lower_1" position="1"'), "x"
        )
