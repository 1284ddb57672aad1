"""These sensors tell a body about its own joints and orientation."""

from transforms3d.euler import euler2quat
from transforms3d.quaternions import qmult

from animarium.core.kernels.base import Array
from animarium.core.signals import Attitude, JointState
from animarium.core.stage import PartSettings
from animarium.core.state import State
from animarium.world.geometry import YAW
from animarium.world.kernels import KernelSensor
from animarium.world.parts import Sensor
from animarium.world.planar.physics import joint_rows


class Joints(KernelSensor[PartSettings]):
    """These encoders read the state of every joint that moves."""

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

    signal = Attitude

    def prepare(self) -> None:
        self._physics = self.world.bullet
        self._birth_yaw = float(self.body.pose[YAW])

    def read(self) -> Attitude:
        body = self._physics.bodies[self.body.name]
        _, (x, y, z, w) = body.placement()
        spin = body.velocity()[1] @ Attitude((x, y, z, w)).rotation
        w, x, y, z = qmult(euler2quat(0, 0, -self._birth_yaw), (w, x, y, z))
        return Attitude((x, y, z, w), spin)

    def save(self) -> State:
        return {"birth_yaw": self._birth_yaw}

    def restore(self, state: State) -> None:
        self._birth_yaw = float(state["birth_yaw"])
