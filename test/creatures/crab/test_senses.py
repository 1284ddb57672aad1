import cmath

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from animarium.api import simulate
from animarium.creatures.crab import features
from animarium.creatures.crab.kinematics import HEAD_JOINTS, horopter, measure
from animarium.scenario.files import load_scenario

ROBOT = load_scenario("crab").agents[0].body.robot
HEAD, ARMS = measure(ROBOT)


@given(
    st.sampled_from(list(ARMS.values())),
    st.floats(-1.69, 1.69),
    st.floats(0.05, 2.79),
    st.sampled_from([1, -1]),
)
def test_arm_kinematics_agree_with_the_urdf_and_invert(arm, shoulder, bend, sign):
    angles = np.array([shoulder, sign * bend])
    _, hand = arm.forward(angles)
    links = ROBOT.pose_links(dict(zip(arm.joints, angles, strict=True)))
    assert hand == pytest.approx(complex(*links[arm.hand][:2, 3]), abs=1e-6)
    assert any(found == pytest.approx(angles, abs=1e-6) for found in arm.inverse(hand))
    assert arm.inverse(arm.shoulder + 1.001) == []


@given(st.floats(0.2, 5), st.floats(-3.1, 3.1), st.floats(-9, 9))
def test_the_horopter_is_where_the_eyes_were_aimed(distance, bearing, neck):
    angles = HEAD.fixate(point := cmath.rect(distance, bearing), neck)
    assert abs(angles[0] - neck) <= np.pi
    assert horopter(*HEAD.eyes(dict(zip(HEAD_JOINTS, angles, strict=True)))) == pytest.approx(point)


def test_parallel_eyes_have_no_horopter():
    assert horopter(*HEAD.eyes(dict.fromkeys(HEAD_JOINTS, 0))) is None


def test_a_retina_shows_phong_shading_on_uniform_noisy_walls():
    circle = {"shape": "circle", "size": 0.4, "shade": 0.5, "at": [1, 0.08]}
    with simulate(
        "crab",
        seed=0,
        overrides={"world.objects": [circle], "world.wall_shades": [0.8, 0.3, 0, 0.3]},
    ) as sim:
        left, right = (
            sim.world.bodies["roger"].sensors[f"sensors/{s}_eye"].read().pixels
            for s in ("left", "right")
        )
    assert left.shape == (1, 256)
    assert (left[0, 20:90].mean(), left[0, 20:90].std()) == pytest.approx((204, 1.06), abs=0.35)
    assert left[0, 126:130].mean() / 255 == pytest.approx(0.6, abs=0.01)
    assert left[0, 103] / 255 < 0.42
    width = 2 * 128 * np.tan(np.arcsin(0.2))
    assert (np.abs(left[0, 20:236] - 204.0) > 30).sum() == pytest.approx(width, abs=1.5)
    assert np.flatnonzero(right[0, 20:236] < 170).mean() + 20.5 == pytest.approx(128 - 21.3, abs=1)


@pytest.mark.parametrize("shift", [-9, 0, 5, 13])
def test_disparity_is_found_at_every_level(shift):
    left = np.where(np.abs(np.arange(256) - 128) < 9, 0.3, 0.9)
    found = features.disparity(features.pyramid(left), features.pyramid(np.roll(left, -shift)))
    assert found[:, 16] == pytest.approx(shift, abs=1)
