import math
from itertools import pairwise
from pathlib import Path

import numpy as np
import pybullet_data
import pytest
from bodies import UPRIGHT, arm, joint, link, urdf
from scenarios import advance, agent, simulate, write

from animarium import api
from animarium.core.errors import AnimariumWarning, InputError

DATA = Path(pybullet_data.getDataPath())
pytestmark = pytest.mark.filterwarnings("ignore::animarium.core.errors.AnimariumWarning")


def posed(body, **joints):
    return agent("arm", {"type": "stages:Pose", "joints": joints}, body=body)


def pushed(body, **efforts):
    return posed(body) | {"servo": {"type": "stages:Push", "joints": efforts, "rate": 240}}


def joints(simulation, quantity="position"):
    state = simulation.world.physics.joints("arm")
    return dict(zip(state.names, getattr(state, quantity), strict=True))


def after(seconds, own, quantity="position"):
    with simulate(own) as simulation:
        advance(simulation, seconds)
        return joints(simulation, quantity)


def one_joint(kind="revolute", axis=UPRIGHT, kg=1.0, **rest):
    bob = link("bob", kg, at="0.2 0 0")
    return urdf(link("base"), bob, joint("bob", "base", kind, "0 0 0.6", axis, **rest))


@pytest.mark.parametrize("root", ["world", "base"])
@pytest.mark.parametrize("controller", [{"type": "external"}, {"type": "stages:Pose"}])
def test_an_arm_stands_and_holds_its_pose_with_no_settings(root, controller):
    with simulate(agent("arm", controller, body=arm(root), pose=[0.5, 0.2, 1])) as simulation:
        advance(simulation, 2)
        assert simulation.pose("arm") == pytest.approx((0.5, 0.2, 1), abs=1e-3)
        assert joints(simulation) == pytest.approx({"upper": 0, "lower": 0}, abs=0.002)


def test_an_arm_that_is_said_to_be_free_topples_and_is_reported():
    with simulate(posed({"file": arm(), "base": "free"})) as simulation:
        advance(simulation, 2)
        assert simulation.results()["arm"]["fell"] and len(simulation.events("fell")) == 1


def test_an_arm_starts_at_given_angles_and_keeps_those_that_targets_leave_out():
    with simulate(posed({"file": arm(), "start": {"upper": 0.4, "lower": -0.8}}, lower=1)) as sim:
        assert joints(sim) == {"upper": 0.4, "lower": -0.8}
        advance(sim, 1.5)
        assert joints(sim) == pytest.approx({"upper": 0.4, "lower": 1}, abs=0.002)


@pytest.mark.parametrize(
    ("start", "message"), [({"uper": 0}, "did you mean 'upper'"), ({"upper": 3}, "limit")]
)
def test_a_wrong_start_is_refused(start, message):
    with pytest.raises(InputError, match=message):
        simulate(posed({"file": arm(), "start": start}))


@pytest.mark.parametrize("file", ["kuka_iiwa/model.urdf", "franka_panda/panda.urdf"])
def test_pybullets_arms_hold_a_pose_and_reach_another(file):
    with simulate(agent("arm", "external", body=f"package://pybullet_data/{file}")) as simulation:
        began = joints(simulation)
        advance(simulation, 1)
        assert joints(simulation) == pytest.approx(began, abs=0.02)
        goal = dict(zip(began, (0.5, -0.4, 0.3, -1.2, 0.2, 1.0, -0.6), strict=False))
        simulation.command("arm", joint_targets=api.JointState(goal, goal.values()))
        advance(simulation, 2)
        assert joints(simulation) == pytest.approx(began | goal, abs=0.02)


def test_a_gripper_of_many_light_mimics_closes_evenly():
    body = str(DATA / "xarm/xarm6_with_gripper.urdf")
    with simulate(posed(body, drive_joint=0.6, joint2=-0.5)) as simulation:
        advance(simulation, 2)
        fingers = [angle for name, angle in joints(simulation).items() if name[:5] != "joint"]
        assert fingers == pytest.approx([0.6] * 6, abs=0.01)
        assert max(map(abs, joints(simulation, "velocity").values())) < 0.05


def test_a_quadruped_stands_on_its_legs():
    with simulate(posed({"file": str(DATA / "a1/a1.urdf"), "base": "free"})) as simulation:
        began, (_, _, height) = joints(simulation), simulation.world.physics.placement("arm")[0]
        advance(simulation, 3)
        assert joints(simulation) == pytest.approx(began, abs=0.02)
        assert simulation.world.physics.placement("arm")[0][2] == pytest.approx(height, abs=0.01)
        assert height > 0.25 and not simulation.events("fell")


@pytest.mark.parametrize(("multiplier", "offset"), [(-1, 0), (0.5, 0.01)])
def test_a_mimic_follows_its_leader(multiplier, offset):
    mimic = f'<mimic joint="left" multiplier="{multiplier}" offset="{offset}"/>'
    body = urdf(
        *(link("base"), link("left", 0.05), link("right", 0.05)),
        joint("left", "base", "prismatic", "0 0 0.3"),
        joint("right", "base", "prismatic", "0 0 0.3", extra=mimic),
    )
    wanted = {"left": 0.03, "right": 0.03 * multiplier + offset}
    assert after(1, posed(body, left=0.03)) == pytest.approx(wanted, abs=0.001)


@pytest.mark.parametrize("kind", ["continuous", "prismatic"])
@pytest.mark.parametrize("damping", [2, 50, 5000])
def test_a_damped_joint_settles_at_its_effort_over_its_damping(kind, damping):
    axis = UPRIGHT if kind == "continuous" else "1 0 0"
    body = one_joint(kind, axis, 0.1, extra=f'<dynamics damping="{damping}"/>')
    speed = after(1, pushed(body, bob=1), "velocity")["bob"]
    assert speed == pytest.approx(1 / damping, rel=0.02)


@pytest.mark.parametrize(("friction", "held"), [(2.5, True), (1.0, False)])
def test_friction_holds_a_joint_against_a_smaller_load(friction, held):
    body = one_joint(axis="0 1 0", extra=f'<dynamics friction="{friction}"/>')  # loaded by 1.96 N m
    assert (abs(after(1, pushed(body, bob=0))["bob"]) < 0.01) == held


@pytest.mark.parametrize("effort", [0.3, -20])
def test_an_effort_cannot_drive_a_joint_past_its_top_speed(effort):
    with simulate(pushed(one_joint("continuous", effort=50, velocity=1), bob=effort)) as simulation:
        speeds = [joints(simulation, "velocity")["bob"] for _ in simulation.steps(1)]
    assert max(np.abs(speeds)) <= 1.001 and speeds[-1] == pytest.approx(np.sign(effort), abs=0.01)


def test_a_joint_with_no_limit_passes_100_radians_a_second():
    assert after(1, pushed(one_joint("continuous", kg=0.1), bob=1), "velocity")["bob"] > 200


@pytest.mark.parametrize("driven", [posed, pushed])
def test_a_safety_controller_stops_a_joint_at_its_soft_limit(driven):
    soft = 'soft_lower_limit="-0.5" soft_upper_limit="0.5" k_position="20" k_velocity="10"'
    body = one_joint(extra=f"<safety_controller {soft}/>")
    assert after(2, driven(body, bob=1.5))["bob"] == pytest.approx(0.5, abs=0.03)


@pytest.mark.parametrize("driven", [posed, pushed])
@pytest.mark.parametrize(("kind", "at"), [("revolute", 0), ("revolute", 0.7), ("prismatic", 0.1)])
def test_equal_limits_lock_a_joint(driven, kind, at):
    body = one_joint(kind, "0 1 0", lower=at, upper=at)
    assert after(1, driven(body, bob=2))["bob"] == pytest.approx(at, abs=0.001)


def test_what_is_ignored_is_said_once():
    body = urdf(link("base"), "<gazebo/><gazebo/><transmission/>")
    with pytest.warns(AnimariumWarning) as said:
        api.run(write(posed(body)), duration=0.1, transport="direct")
    assert [str(each.message) for each in said] == [
        "body.urdf: its <gazebo>, <transmission> elements are ignored"
    ]


def test_too_many_joints_get_a_plain_message():
    names = ["base", *(f"part{number}" for number in range(130))]
    chain = [joint(child, parent, at="0 0 0.1") for parent, child in pairwise(names)]
    with pytest.raises(InputError, match=r"130 moving joints.*at most 120"):
        simulate(posed(urdf(*map(link, names), *chain)))


def test_a_saved_arm_goes_on_to_its_goal():
    with simulate(posed(arm(), upper=-1, lower=math.pi / 2)) as simulation:
        advance(simulation, 0.1)
        simulation.restore(simulation.save())
        advance(simulation, 1.5)
        assert joints(simulation) == pytest.approx({"upper": -1, "lower": math.pi / 2}, abs=0.002)
