"""An ideal arm follows the cubics that joint_trajectory_controller would make of our points."""

from collections import deque

import numpy as np
import pytest
from scipy.interpolate import CubicHermiteSpline

from animarium.core.signals import JointState
from animarium.hardware.profile import load_profile
from animarium.hardware.trajectories import ArmPlanner

ROBOT, PERIOD = load_profile("crab").build.robot, 0.05
(EYE,) = (joint for joint in ROBOT.moving_joints if joint.name == "left_eye")


def follow(targets, speed, late):
    """The positions and velocities passed through, when readings are `late` periods old."""
    states, path = deque([(0.0, 0.0)] * (late + 1), late + 1), []
    planner = ArmPlanner(ROBOT, [EYE.name], PERIOD, speed)
    for step, (position, velocity) in enumerate(targets):
        measured = JointState([EYE.name], *np.transpose([states[0]]))
        target = JointState([EYE.name], [position], [velocity])
        _, points = planner.toward(step * PERIOD, measured, target)
        knots = [(0, *states[-1]), *((t, p, v) for t, (p,), (v,) in points)]
        cubics = CubicHermiteSpline(*np.transpose(knots))
        times = np.linspace(0, cubics.x[-1], 200)  # to the end, as if no other were to come
        path.append((cubics(times), cubics(times, 1)))
        states.append((float(cubics(PERIOD)), float(cubics(PERIOD, 1))))
    return *np.concatenate(path, axis=1), states[-1][0]


def wild_targets():
    random = np.random.default_rng(0)
    for _ in range(30):
        target = random.uniform(-2, 2) * EYE.upper, random.choice([0, 1]) * random.uniform(-9, 9)
        yield from [target] * random.integers(1, 40)


@pytest.mark.parametrize("late", [0, 1, 2])
@pytest.mark.parametrize("speed", [1, 4])
def test_the_spline_keeps_within_the_limits(speed, late):
    positions, velocities, _ = follow(wild_targets(), speed, late)
    assert 0.8 * speed < np.abs(velocities).max() < 1.001 * speed
    assert EYE.upper - 0.02 < np.abs(positions).max() < EYE.upper + 0.001


@pytest.mark.parametrize("late", [0, 1, 2])
def test_it_reaches_a_far_target_in_good_time(late):
    assert follow([(1.5, 0)] * 60, 1, late)[2] == pytest.approx(1.5, abs=0.005)
