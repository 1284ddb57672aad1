"""This module holds one jointed body in PyBullet."""

import math

import numpy as np

from animarium.core.errors import InputError, RunError
from animarium.core.signals import JointState, restore_signal, save_signal
from animarium.core.state import State
from animarium.robot.description import Robot, Transform
from animarium.world.bullet.client import BulletClient, as_transform, pybullet
from animarium.world.geometry import YAW, Floats, X, Y
from animarium.world.physics import Placement

UNLIMITED_EFFORT = 1e3
"""A joint whose URDF gives no limit may exert this much."""
ROOT = -1


class BulletBody:
    def __init__(self, bullet: BulletClient, name: str, robot: Robot, pose: Floats) -> None:
        moving = [joint.child for joint in robot.moving_joints]
        for link in moving if robot.anchored else (robot.root, *moving):
            if not robot.mass_beyond(link):
                raise InputError(f"link {link} needs an <inertial> with a mass to move in PyBullet")
        self._bullet, self._name, self.robot = bullet, name, robot
        heading = bullet.getQuaternionFromEuler((0, 0, pose[YAW]))
        self.id = bullet.load(robot, (pose[X], pose[Y], -robot.bottom), heading)
        loaded = [bullet.getJointInfo(self.id, i) for i in range(bullet.getNumJoints(self.id))]
        self.links = {robot.root: ROOT} | {info[12].decode(): info[0] for info in loaded}
        """This maps the name of each link that PyBullet keeps to its index there."""
        self.link_names = {index: link for link, index in self.links.items()}
        self._joints = {joint.name: joint for joint in robot.moving_joints}
        self._indices = {joint.name: self.links[joint.child] for joint in robot.moving_joints}
        # PyBullet's default drag has no counterpart in the URDF.
        bullet.changeDynamics(self.id, ROOT, linearDamping=0, angularDamping=0)
        # PyBullet reports the centre of mass, not the link's frame.
        self._root_in_inertial = bullet.invertTransform(*bullet.getDynamicsInfo(self.id, ROOT)[3:5])
        self._held = JointState()
        self.torques: dict[int, float] = {}
        self.wrench: list[float] = []
        """This force and torque, in the map, act on the root link's centre of mass."""
        for ends in robot.loops:
            self._close_loop(*ends)
        for joint in robot.moving_joints:
            if joint.start:
                bullet.resetJointState(self.id, self._indices[joint.name], joint.start)
        self.command(JointState(self._indices, velocity=[0] * len(self._indices)))

    def _close_loop(self, *ends: str) -> None:
        """Pin the origins of two links together. PyBullet wants them in inertial frames."""
        (first, on_first), (second, on_second) = (
            (
                index,
                np.linalg.inv(as_transform(*self._bullet.getDynamicsInfo(self.id, index)[3:5]))
                @ offset,
            )
            for index, offset in map(self._carrier, ends)
        )
        pin = self._bullet.createConstraint(
            *(self.id, first, self.id, second, pybullet.JOINT_POINT2POINT, (0, 0, 0)),
            *(on_first[:3, 3].tolist(), on_second[:3, 3].tolist()),
        )
        self._bullet.changeConstraint(pin, maxForce=UNLIMITED_EFFORT)

    def velocity(self) -> tuple[Floats, Floats]:
        """Return the velocity of the root link's centre of mass, and its spin, in the map."""
        linear, angular = self._bullet.getBaseVelocity(self.id)
        return np.array(linear), np.array(angular)

    def command(self, joints: JointState) -> None:
        if joints == self._held or not (joints.effort or joints.velocity):
            return
        if strangers := set(joints.names) - self._joints.keys():
            raise RunError(
                f"/{self._name}/servo named joints that the body lacks: {sorted(strangers)}"
            )
        self._held = joints
        indices, speeds, forces = [], [], []
        for name, value in zip(joints.names, joints.effort or joints.velocity, strict=True):
            joint, index = self._joints[name], self._indices[name]
            max_effort = min(joint.max_effort, UNLIMITED_EFFORT)
            limit = max_effort if joints.effort else joint.max_velocity
            value = min(max(value, -limit), limit)
            if not (joints.effort and index in self.torques):
                # Every joint has a velocity motor, which would fight a torque.
                indices.append(index)
                speeds.append(0.0 if joints.effort else value)
                forces.append(0.0 if joints.effort else max_effort)
            if joints.effort:
                self.torques[index] = value
            else:
                self.torques.pop(index, None)
        if indices:
            self._bullet.setJointMotorControlArray(
                self.id, indices, pybullet.VELOCITY_CONTROL, targetVelocities=speeds, forces=forces
            )

    def apply_forces(self) -> None:
        """Apply the held torques and wrench. A force lasts one step, so call this before each."""
        if self.wrench:
            centre, _ = self._bullet.getBasePositionAndOrientation(self.id)
            self._bullet.applyExternalForce(
                self.id, ROOT, self.wrench[:3], centre, pybullet.WORLD_FRAME
            )
            self._bullet.applyExternalTorque(self.id, ROOT, self.wrench[3:], pybullet.WORLD_FRAME)
        self._bullet.setJointMotorControlArray(
            self.id, list(self.torques), pybullet.TORQUE_CONTROL, forces=list(self.torques.values())
        )

    def placement(self) -> Placement:
        (x, y, z), turned = self._bullet.getBasePositionAndOrientation(self.id)
        # PyBullet's transforms are float32, so only the small offset goes through them.
        (dx, dy, dz), turned = self._bullet.multiplyTransforms(
            (0, 0, 0), turned, *self._root_in_inertial
        )
        return (x + dx, y + dy, z + dz), turned

    def _carrier(self, link: str) -> tuple[int, Transform]:
        """Return the index of a link, or of the one that carries it if it is only a frame."""
        offset = np.eye(4)
        for joint in reversed(self.robot.joints):
            if joint.child == link and link not in self.links:
                link, offset = joint.parent, joint.origin @ offset
        return self.links[link], offset

    def transform_link_to_map(self, link: str) -> Transform:
        index, offset = self._carrier(link)
        if index == ROOT:
            return as_transform(*self.placement()) @ offset
        state = self._bullet.getLinkState(self.id, index, computeForwardKinematics=1)
        return as_transform(*state[4:6]) @ offset

    def turning_speed(self, link: str) -> float:
        """Return how fast a link turns in the map, in rad/s."""
        if (index := self._carrier(link)[0]) == ROOT:
            return math.hypot(*self._bullet.getBaseVelocity(self.id)[1])
        return math.hypot(*self._bullet.getLinkState(self.id, index, computeLinkVelocity=1)[7])

    def joints(self) -> JointState:
        indices = list(self._indices.values())
        states = self._bullet.getJointStates(self.id, indices) or ()
        return JointState(
            self._indices,
            [state[0] for state in states],
            [state[1] for state in states],
            [self.torques.get(i, state[3]) for i, state in zip(indices, states, strict=True)],
        )

    def save(self) -> State:
        return {
            "centre_of_mass": self._bullet.getBasePositionAndOrientation(self.id),
            "velocity": self._bullet.getBaseVelocity(self.id),
            "joints": save_signal(self.joints()),
            "held": save_signal(self._held),
            "wrench": self.wrench,
        }

    def restore(self, state: State) -> None:
        if not np.isfinite(np.concatenate([*state["centre_of_mass"], *state["velocity"]])).all():
            raise ValueError("a body's pose or velocity is not finite")
        self._bullet.resetBasePositionAndOrientation(self.id, *state["centre_of_mass"])
        self._bullet.resetBaseVelocity(self.id, *state["velocity"])
        joints, held = restore_signal(state["joints"]), restore_signal(state["held"])
        if not (isinstance(joints, JointState) and isinstance(held, JointState)):
            raise TypeError("the joints are not a JointState")
        for joint, angle, speed in zip(joints.names, joints.position, joints.velocity, strict=True):
            self._bullet.resetJointState(self.id, self._indices[joint], angle, speed)
        self.command(held)
        self.wrench = list(map(float, state["wrench"]))
