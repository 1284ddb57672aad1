"""A body's motors hold its joint commands, carry them out in PyBullet, and read its joints."""

from collections.abc import Callable
from operator import add
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from animarium.core.compiled import bound, compiled, packer
from animarium.core.errors import RunError
from animarium.core.signals import JointState, restore_signal, save_signal
from animarium.core.state import State, restore_array
from animarium.robot.description import Mimic, Robot
from animarium.robot.wheels import copying_wheels
from animarium.world.bullet.client import BulletClient, pybullet
from animarium.world.bullet.joint_limits import (
    BRAKED,
    EFFORT,
    POSITION,
    UNLIMITED_EFFORT,
    VELOCITY,
    limits_of,
    plan_motors,
)
from animarium.world.geometry import Floats

GEAR_CORRECTION = 0.5
"""A joint that mimics another makes up this share of its error in each step."""
Rows = NDArray[np.int64]


class Route(NamedTuple):
    """A command's values are put here, and `hold` then gives them to its joints."""

    values: Floats
    pack: Callable[..., None]
    hold: Callable[[], bool]


@compiled
def _hold(
    rows: Rows, sources: Rows, ratios: Floats, kind: float, values: Floats, held: Floats
) -> bool:
    """Give each of the rows a value times a ratio. Return True if any has a new kind of command."""
    changed = False
    for index, row in enumerate(rows):
        value = values[sources[index]] * ratios[index]
        if value or (kind, held[0, row]) != (VELOCITY, BRAKED):
            changed |= held[0, row] != kind
            held[0, row], held[1, row] = kind, value
    return changed


class Motors:
    def __init__(
        self,
        bullet: BulletClient,
        body: int,
        name: str,
        robot: Robot,
        indices: list[int],
        rate: int,
    ) -> None:
        self._bullet, self._body, self._name, self._indices = bullet, body, name, indices
        self._joints = robot.moving_joints
        self.names = tuple(joint.name for joint in self._joints)
        self._limits, self._copies = limits_of(robot), copying_wheels(robot)
        self._held = (
            np.array([[POSITION, joint.start] for joint in self._joints]).reshape(-1, 2).T.copy()
        )
        self._plan = np.full((5, len(indices)), np.nan)
        self._state = np.zeros((2, len(indices)))
        self._pack, self._planned = packer(2 * len(indices)), self._plan[0]
        self._plan_motors = bound(
            plan_motors, self._limits, self._held, self._state, 1 / rate, self._plan
        )
        self._torques = [0.0] * len(indices)
        self.measured: JointState | None = None
        """Clear this whenever the joints move."""
        self._last, self._routes = JointState(), dict[tuple[tuple[str, ...], float], Route]()
        for row, joint in enumerate(self._joints):
            bullet.resetJointState(body, indices[row], joint.start)
            speed = self._limits[row]["speed"]  # only this call can cap the speed to a position
            bullet.setJointMotorControl2(
                body, indices[row], pybullet.POSITION_CONTROL, maxVelocity=speed
            )
            if joint.mimic:
                self._couple(row, joint.mimic)
        self._review()

    def _couple(self, row: int, mimic: Mimic) -> None:
        leader, here = self.names.index(mimic.leader), (0, 0, 0)
        ends = self._body, self._indices[row], self._body, self._indices[leader]
        gear = self._bullet.createConstraint(*ends, pybullet.JOINT_GEAR, (1, 0, 0), here, here)
        self._bullet.changeConstraint(
            gear,
            gearRatio=-mimic.multiplier,
            relativePositionTarget=mimic.offset,
            erp=GEAR_CORRECTION,
            maxForce=max(UNLIMITED_EFFORT, self._limits[leader]["effort"]),
        )
        self._held[:, row] = EFFORT, 0

    def _route(self, names: tuple[str, ...], kind: float) -> Route:
        if strangers := set(names) - set(self.names):
            raise RunError(
                f"/{self._name}/servo named joints that the body lacks: {sorted(strangers)}"
            )
        routes = []
        for row, joint in enumerate(self._joints):
            copied = self._copies.get(joint.name) if kind == VELOCITY else None
            if joint.name in names and not joint.locked and (kind == EFFORT or not joint.mimic):
                routes.append((row, names.index(joint.name), 1.0))
            elif copied and copied.leader in names:
                routes.append((row, names.index(copied.leader), copied.multiplier))
        rows, sources, ratios = np.reshape(routes, (-1, 3)).T
        arrays, values = (rows.astype(np.int64), sources.astype(np.int64)), np.zeros(len(names))
        return Route(
            values,
            packer(len(names)),
            bound(_hold, *arrays, ratios.copy(), kind, values, self._held),
        )

    def command(self, joints: JointState) -> None:
        """Hold the efforts, or with none the velocities, or with neither the positions."""
        values = joints.effort or joints.velocity or joints.position
        if not values or joints is self._last:
            return
        kind = EFFORT if joints.effort else VELOCITY if joints.velocity else POSITION
        if (route := self._routes.get(key := (joints.names, kind))) is None:
            route = self._routes[key] = self._route(*key)
        self._last, self._pending = joints, True
        route.pack(route.values, 0, *values)
        if route.hold():
            self._review()

    def _review(self) -> None:
        """Note whether the plan depends on how the joints move, and must be made at each step."""
        kinds, self._pending = self._held[0], bool(self._joints)
        driven = (kinds == EFFORT) & np.array([not joint.mimic for joint in self._joints], bool)
        softened = (kinds != POSITION) & (self._limits["k_position"] > 0)
        self._reactive = bool(driven.any() or softened.any())

    @property
    def busy(self) -> bool:
        """This says whether the next step needs `apply`. A torque lasts only one step."""
        return self._pending or self._reactive

    def apply(self) -> None:
        """Tell PyBullet what the joints are to do in the next step."""
        if not (self._pending or self._reactive):
            return
        joints, control = self.measure(), self._bullet.setJointMotorControlArray
        self._pack(self._state, 0, *joints.position, *joints.velocity)
        changed, self._pending = self._plan_motors()
        if changed:
            _, goals, gains, velocities, forces = self._plan.tolist()
            control(
                self._body,
                self._indices,
                pybullet.POSITION_CONTROL,
                goals,
                velocities,
                forces,
                gains,
            )
        if self._reactive:
            self._torques = self._planned.tolist()
            control(self._body, self._indices, pybullet.TORQUE_CONTROL, forces=self._torques)

    def measure(self) -> JointState:
        if self.measured is None:
            states = self._bullet.getJointStates(self._body, self._indices)
            position, velocity, _, effort = zip(*states, strict=False) if states else ((),) * 4
            if self._reactive:
                effort = tuple(map(add, effort, self._torques))
            self.measured = JointState.trusted(self.names, position, velocity, effort)
        return self.measured

    def save(self) -> State:
        joints, last = map(save_signal, (self.measure(), self._last))
        return {"joints": joints, "held": last, "commands": self._held.copy()}

    def restore(self, state: State) -> None:
        joints, last = restore_signal(state["joints"]), restore_signal(state["held"])
        if not (isinstance(joints, JointState) and isinstance(last, JointState)):
            raise TypeError("the joints are not a JointState")
        indices = dict(zip(self.names, self._indices, strict=True))
        for name, angle, speed in zip(joints.names, joints.position, joints.velocity, strict=True):
            self._bullet.resetJointState(self._body, indices[name], angle, speed)
        # PyBullet cannot be given back the efforts of the last step.
        self.measured = joints if joints.names == self.names else None
        if "commands" in state:
            restore_array(self._held, state["commands"])
        else:  # an earlier version kept the last command, and stopped the joints that it left out
            self.command(JointState(self.names, velocity=[0] * len(self.names)))
            self.command(last)
        self._last = last
        self._review()
