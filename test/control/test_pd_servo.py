import numpy as np
import pytest

from animarium.control.servos.pd import PdServo
from animarium.core.errors import InputError
from animarium.core.signals import JointState
from animarium.runtime.simulation import Simulation
from animarium.scenario.files import load_scenario
from animarium.studies.crab.step_response import POSTURES, step_response


def departure(posture, joint, feedforward):
    _, designed, measured = step_response(posture, joint, feedforward).T
    return np.abs(measured - designed).max()


@pytest.mark.parametrize("joint", ["left_shoulder", "right_elbow"])
def test_a_step_has_the_designed_response_only_with_feedforward(joint):
    assert max(departure(posture, joint, True) for posture in POSTURES[::2]) < 0.05
    assert max(departure(posture, joint, False) for posture in POSTURES[::2]) > 0.05


def test_torques_answer_at_once_and_keep_within_the_urdfs_limits():
    (agent,) = load_scenario("crab").agents
    servo = PdServo(agent.servo, agent.anatomy, np.random.default_rng(0))
    still = JointState(servo.names, servo.birth_posture, [0] * len(servo.names))
    far = JointState(["left_shoulder"], [100])
    command = servo.step(0, {"joint_states": still, "joint_targets": far})["joint_commands"]
    efforts = dict(zip(command.names, command.effort, strict=True))
    assert (efforts["left_shoulder"], efforts["right_shoulder"]) == (25, pytest.approx(0))


@pytest.mark.parametrize(
    ("change", "message"),
    [
        ({"rate": 60}, "unstable at a rate of 60"),
        ({"frequencies": {"nek": 5}}, "did you mean 'neck'"),
    ],
)
def test_gains_that_cannot_work_are_refused(change, message):
    with pytest.raises(InputError, match=message):
        Simulation(load_scenario("crab", {"agents.roger.servo": change}))
