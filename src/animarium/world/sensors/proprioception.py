"""These sensors tell a body about its own joints and orientation."""

import math

from animarium.core.kernels.base import Array
from animarium.core.signals import Attitude, JointState
from animarium.core.stage import PartSettings
from animarium.core.state import State
from animarium.world.bullet.client import pybullet
from animarium.world.geometry import YAW
from animarium.world.kernels import KernelSensor
from animarium.world.parts import Sensor
from animarium.world.planar.physics import joint_rows


class Joints(KernelSensor[PartSettings]):
    """These encoders read the state of every joint that moves."""

    caption = "Radians and radians per second, or metres for a joint that slides."
    signal = JointState

    def prepare(self) -> None:
        joints = self.robot.moving_joints
        self.blank = JointState([j.name for j in joints], [0] * len(joints), [0] * len(joints))

    def kernel(self) -> Array:
        return joint_rows(self.worlds, self.bodies, self.robot)

    def read(self) -> JointState:
        return self.world.physics.joints(self.body.name)


class AttitudeSensor(Sensor[PartSettings]):
    """This is an ideal inertial unit on the root link. Its yaw is zero at birth."""

    caption = "A quaternion, and radians per second about each axis."
    signal = Attitude

    def prepare(self) -> None:
        self._physics = self.world.bullet
        self._birth_yaw = float(self.body.pose[YAW])

    def read(self) -> Attitude:
        body = self._physics.bodies[self.body.name]
        (_, (x, y, z, w)), (_, (p, q, r)) = body.placement(), body.velocity()
        m = pybullet.getMatrixFromQuaternion((x, y, z, w))
        spin = [m[axis] * p + m[3 + axis] * q + m[6 + axis] * r for axis in range(3)]
        cos, sin = math.cos(self._birth_yaw / 2), math.sin(self._birth_yaw / 2)
        since_birth = cos * x + sin * y, cos * y - sin * x, cos * z - sin * w, cos * w + sin * z
        return Attitude(since_birth, spin)

    def save(self) -> State:
        return {"birth_yaw": self._birth_yaw}

    def restore(self, state: State) -> None:
        self._birth_yaw = float(state["birth_yaw"])
