"""The model against two independent derivations: Lagrange's by hand, and PyBullet's."""

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from animarium.control.chain import Chain
from animarium.core.resources import shipped
from animarium.robot.urdf import parse_urdf
from animarium.world.bullet.client import BulletClient, pybullet

seeds = st.integers(0, 10_000)


def random_robot(random, count=6):
    def numbers(scale):
        return " ".join(map(str, random.uniform(-scale, scale, 3)))

    parts = ["<animarium><anchored/></animarium>"]
    for link in range(count + 1):
        a, b, c = random.uniform(0.02, 0.035, 3)
        parts.append(
            f'<link name="l{link}"><inertial><origin xyz="{numbers(0.2)}" rpy="{numbers(3)}"/>'
            f'<mass value="{random.uniform(0.2, 2)}"/>'
            f'<inertia ixx="{a}" iyy="{b}" izz="{c}" ixy="0" ixz="0" iyz="0"/></inertial>'
            '<collision><geometry><sphere radius="0.01"/></geometry></collision></link>'
        )
        if link:
            kind = (
                "continuous" if link == 1 else random.choice(["continuous", "prismatic", "fixed"])
            )
            parts.append(
                f'<joint name="j{link}" type="{kind}"><parent link="l{random.integers(link)}"/>'
                f'<child link="l{link}"/><origin xyz="{numbers(0.3)}" rpy="{numbers(3)}"/>'
                f'<axis xyz="{numbers(1)}"/>'
                '<limit lower="-9" upper="9" effort="1" velocity="1"/></joint>'
            )
    return parse_urdf(f'<robot name="r">{"".join(parts)}</robot>', "random")


@given(seeds)
def test_an_arm_obeys_lagranges_equations_for_two_links(seed):
    chain = Chain(parse_urdf(shipped("urdf", ".urdf")["crab"].read_text(), "crab"), "base_link")
    position, velocity = np.random.default_rng(seed).uniform(-2, 2, (2, len(chain.names)))
    arm = [chain.names.index(joint) for joint in ("left_shoulder", "left_elbow")]
    (_, bend), (swing, bending) = position[arm], velocity[arm]
    fore = 4.17e-3 + 0.2 * 0.25**2 + 5e-6 + 0.02 * 0.5**2
    upper = 4.17e-3 + 0.2 * 0.25**2 + 0.22 * 0.5**2
    coupling = 0.5 * (0.2 * 0.25 + 0.02 * 0.5)
    shared = fore + coupling * np.cos(bend)
    inertia, bias = chain.dynamics(position, velocity)
    assert inertia[np.ix_(arm, arm)] == pytest.approx(
        np.array([[upper - fore + 2 * shared, shared], [shared, fore]])
    )
    assert bias[arm] == pytest.approx(
        coupling * np.sin(bend) * np.array([-bending * (2 * swing + bending), swing**2])
    )


@pytest.mark.parametrize("seed", range(10))
def test_any_tree_explains_a_step_of_pybullet(seed):
    robot = random_robot(random := np.random.default_rng(seed))
    chain, bullet = Chain(robot, robot.root), BulletClient()
    bullet.setGravity(0, 0, -9.81)
    body = bullet.load(robot, (0, 0, 0), (0, 0, 0, 1))
    loaded = [bullet.getJointInfo(body, i)[1].decode() for i in range(bullet.getNumJoints(body))]
    indices = [loaded.index(name) for name in chain.names]
    position, velocity, torque = random.uniform(-1, 1, (3, len(indices)))
    bullet.changeDynamics(body, -1, linearDamping=0, angularDamping=0)
    for index, at, speed in zip(indices, position, velocity, strict=True):
        bullet.resetJointState(body, index, at, speed)
    bullet.setJointMotorControlArray(body, indices, pybullet.VELOCITY_CONTROL, forces=0 * torque)
    bullet.setJointMotorControlArray(body, indices, pybullet.TORQUE_CONTROL, forces=torque)
    bullet.stepSimulation()
    acceleration = ([state[1] for state in bullet.getJointStates(body, indices)] - velocity) * 240
    bullet.disconnect()
    inertia, bias = chain.dynamics(position, velocity)
    assert inertia @ acceleration + bias == pytest.approx(torque, abs=1e-4)


@given(seeds)
def test_rerooting_leaves_every_link_where_it_was(seed):
    robot = random_robot(random := np.random.default_rng(seed))
    chain = Chain(robot, root := f"l{random.integers(7)}")
    position = random.uniform(-3, 3, len(chain.names))
    world, frames = (
        robot.pose_links(dict(zip(chain.names, position, strict=True))),
        chain.pose(position),
    )
    for link, expected in world.items():
        assert world[root] @ chain.transform(frames, link) == pytest.approx(expected, abs=1e-9)


@given(seeds)
def test_the_jacobian_is_the_derivative_of_the_pose(seed):
    chain = Chain(random_robot(random := np.random.default_rng(seed)), "l3", floating=True)
    position, direction = random.uniform(-1, 1, (2, len(chain.names) + 6))
    before, after = (
        chain.transform(chain.pose(position + h * direction), "l6") for h in (-1e-6, 1e-6)
    )
    spin = (after - before)[:3, :3] @ before[:3, :3].T
    expected = np.array([*(after - before)[:3, 3], spin[2, 1], spin[0, 2], spin[1, 0]]) / 2e-6
    assert chain.jacobian(chain.pose(position), "l6") @ direction == pytest.approx(
        expected, abs=1e-4
    )
