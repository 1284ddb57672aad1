"""This module holds one jointed body in PyBullet."""

import math

import numpy as np

from animarium.core.compiled.vectors import Vector
from animarium.core.errors import InputError
from animarium.core.state import State
from animarium.robot.description import Robot, Transform
from animarium.robot.wheels import has_wheels
from animarium.scenario.world import GRAVITY
from animarium.world.bullet.client import BulletClient, as_transform, pybullet
from animarium.world.bullet.joint_limits import FASTEST, UNLIMITED_EFFORT
from animarium.world.bullet.motors import Motors
from animarium.world.bullet.urdf import ballast
from animarium.world.geometry import YAW, Floats, X, Y
from animarium.world.physics import Placement

ROOT = -1


class BulletBody:
    def __init__(
        self, bullet: BulletClient, name: str, robot: Robot, pose: Floats, rate: int
    ) -> None:
        moving = [joint.child for joint in robot.moving_joints]
        for link in moving if robot.anchored else (robot.root, *moving):
            if not robot.mass_beyond(link):
                raise InputError(f"link {link} needs an <inertial> with a mass to move in PyBullet")
        self._bullet, self._name, self.robot = bullet, name, robot
        heading = bullet.getQuaternionFromEuler((0, 0, pose[YAW]))
        self.id = bullet.load(robot, (pose[X], pose[Y], -robot.bottom), heading, rate)
        loaded = [bullet.getJointInfo(self.id, i) for i in range(bullet.getNumJoints(self.id))]
        self.links = {robot.root: ROOT} | {info[12].decode(): info[0] for info in loaded}
        """This maps the name of each link that PyBullet keeps to its index there."""
        self._carriers: dict[str, tuple[int, Transform]] = {}
        self.link_names = {index: link for link, index in self.links.items()}
        # PyBullet's default drag and top speed have no counterpart in the URDF.
        bullet.changeDynamics(
            self.id, ROOT, linearDamping=0, angularDamping=0, maxJointVelocity=FASTEST
        )
        self.rolls = has_wheels(robot) and all(j.type == "continuous" for j in robot.moving_joints)
        """Such a body has no limbs, so it keeps within its radius and height."""
        for index in self.links.values() if self.rolls else ():
            # A rolling wheel trails points that have left the ground, and each costs the solver.
            bullet.changeDynamics(self.id, index, contactProcessingThreshold=0)
        indices = [self.links[joint.child] for joint in robot.moving_joints]
        self.motors = Motors(bullet, self.id, name, robot, indices, rate)
        self._ballast = [
            (self.links[link], GRAVITY * kg) for link, kg in ballast(robot, rate).items()
        ]
        # PyBullet reports the centre of mass, not the link's frame.
        self._root_in_inertial = bullet.invertTransform(*bullet.getDynamicsInfo(self.id, ROOT)[3:5])
        self._centre: Placement | None = None
        self._placement: Placement | None = None
        self.wrench: list[float] = []
        """This force and torque, in the map, act on the root link's centre of mass."""
        for ends in robot.loops:
            self._close_loop(*ends)

    def _close_loop(self, *ends: str) -> None:
        """Pin the origins of two links together. PyBullet wants them in inertial frames."""
        (first, on_first), (second, on_second) = (
            (
                index,
                np.linalg.inv(as_transform(*self._bullet.getDynamicsInfo(self.id, index)[3:5]))
                @ offset,
            )
            for index, offset in map(self.carrier, ends)
        )
        pin = self._bullet.createConstraint(
            *(self.id, first, self.id, second, pybullet.JOINT_POINT2POINT, (0, 0, 0)),
            *(on_first[:3, 3].tolist(), on_second[:3, 3].tolist()),
        )
        self._bullet.changeConstraint(pin, maxForce=UNLIMITED_EFFORT)

    def stand(self, pose: Floats) -> None:
        """Put the root link upright and at rest, at the height at which it was born."""
        bullet, place = self._bullet, (pose[X], pose[Y], -self.robot.bottom)
        heading = bullet.getQuaternionFromEuler((0, 0, pose[YAW]))
        inertial = bullet.invertTransform(*self._root_in_inertial)
        offset, turned = bullet.multiplyTransforms((0, 0, 0), heading, *inertial)
        bullet.resetBasePositionAndOrientation(self.id, np.add(place, offset).tolist(), turned)
        self._centre = self._placement = None

    def forget(self) -> None:
        """Note that it has moved, so what PyBullet last said of it no longer holds."""
        self.motors.measured = None
        if not self.robot.anchored:
            self._centre = self._placement = None

    def centre(self) -> Placement:
        """Return the placement of the root link's inertial frame."""
        self._centre = self._centre or self._bullet.getBasePositionAndOrientation(self.id)
        return self._centre

    def velocity(self) -> tuple[Vector, Vector]:
        """Return the velocity of the root link's centre of mass, and its spin, in the map."""
        linear, angular = self._bullet.getBaseVelocity(self.id)
        return linear, angular

    @property
    def pushed(self) -> bool:
        """This says whether it needs `apply_forces` before every step, and not just the first."""
        return bool(self.motors.busy or self.wrench or self._ballast)

    def apply_forces(self) -> None:
        bullet = self._bullet
        if self.wrench:
            centre, _ = self.centre()
            bullet.applyExternalForce(self.id, ROOT, self.wrench[:3], centre, pybullet.WORLD_FRAME)
            bullet.applyExternalTorque(self.id, ROOT, self.wrench[3:], pybullet.WORLD_FRAME)
        for link, weight in self._ballast:  # it adds inertia, but must not weigh
            centre = bullet.getLinkState(self.id, link)[0]
            bullet.applyExternalForce(self.id, link, (0, 0, weight), centre, pybullet.WORLD_FRAME)
        self.motors.apply()

    def placement(self) -> Placement:
        if self._placement is None:
            (x, y, z), turned = self.centre()
            # PyBullet's transforms are float32, so only the small offset goes through them.
            offset = pybullet.multiplyTransforms((0, 0, 0), turned, *self._root_in_inertial)
            (dx, dy, dz), turned = offset
            self._placement = (x + dx, y + dy, z + dz), turned
        return self._placement

    def link_placement(self, index: int) -> Placement:
        """Return the placement of the link that has this index in PyBullet."""
        if index == ROOT:
            return self.placement()
        position, orientation = self._bullet.getLinkState(self.id, index, 0, 1)[4:6]
        return position, orientation

    def carrier(self, link: str) -> tuple[int, Transform]:
        """Return the index of a link, or of the one that carries it if it is only a frame."""
        if link not in self._carriers:
            above, offset = link, np.eye(4)
            for joint in reversed(self.robot.joints):
                if joint.child == above and above not in self.links:
                    above, offset = joint.parent, joint.origin @ offset
            self._carriers[link] = self.links[above], offset
        return self._carriers[link]

    def transform_link_to_map(self, link: str) -> Transform:
        index, offset = self.carrier(link)
        return as_transform(*self.link_placement(index)) @ offset

    def turning_speed(self, link: str) -> float:
        """Return how fast a link turns in the map, in rad/s."""
        if (index := self.carrier(link)[0]) == ROOT:
            return math.hypot(*self._bullet.getBaseVelocity(self.id)[1])
        return math.hypot(*self._bullet.getLinkState(self.id, index, computeLinkVelocity=1)[7])

    def save(self) -> State:
        return {
            "centre_of_mass": self._bullet.getBasePositionAndOrientation(self.id),
            "velocity": self._bullet.getBaseVelocity(self.id),
            **self.motors.save(),
            "wrench": self.wrench,
        }

    def restore(self, state: State) -> None:
        if not np.isfinite(np.concatenate([*state["centre_of_mass"], *state["velocity"]])).all():
            raise ValueError("a body's pose or velocity is not finite")
        self._bullet.resetBasePositionAndOrientation(self.id, *state["centre_of_mass"])
        self._bullet.resetBaseVelocity(self.id, *state["velocity"])
        self._centre = self._placement = None
        self.motors.restore(state)
        self.wrench = list(map(float, state["wrench"]))
