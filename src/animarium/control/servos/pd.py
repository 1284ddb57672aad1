"""The torque servo uses PD feedback, made linear and decoupled by a model of the body."""

from collections.abc import Mapping
from typing import Annotated, Any, ClassVar, TypeVar

import numpy as np
from pydantic import Field

from animarium.control.chain import chain_of
from animarium.control.vectors import Floats
from animarium.core.errors import unknown
from animarium.core.signals import JointState, Signal, Signals, restore_signal, save_signal
from animarium.core.stage import Anatomy, PartSettings, Ports, Stage, Topics
from animarium.core.state import State

Frequency = Annotated[float, Field(gt=0, le=1000)]
MAX_PHASE_PER_STEP = 0.5
"""Frequency times the servo's period may be this many radians. The loop goes unstable at 0.83."""
HORIZON = 0.2
"""A target is extrapolated at its velocity for at most this many seconds."""


class ServoSettings(PartSettings):
    feedforward: bool = True
    report: bool = Field(default=False, frozen=True)
    """If true, the servo publishes each joint's acceleration and load on `servo_state`."""


OwnSettings = TypeVar("OwnSettings", bound=ServoSettings)


class TorqueServo(Stage[OwnSettings]):
    """This servo follows `joint_targets`, and holds joints that they never name as at birth."""

    inputs: ClassVar[Topics] = {"joint_states": JointState, "joint_targets": JointState}

    def __init__(
        self, settings: OwnSettings, anatomy: Anatomy, random: np.random.Generator
    ) -> None:
        super().__init__(settings, anatomy, random)
        joints = anatomy.robot.moving_joints
        self.names = tuple(joint.name for joint in joints)
        self.birth_posture = np.array([joint.start for joint in joints])
        self.limits = np.array([joint.max_effort for joint in joints])
        self._reported = [
            f"{what}/{name}" for what in ("acceleration", "load") for name in self.names
        ]
        self._targets: Signal = JointState()
        self._goal = np.array([self.birth_posture, np.zeros(len(joints))])
        """These are the target positions and velocities, received `_age` steps ago."""
        self._age = 0
        self._last: list[Floats] = []
        """This holds the last step's inertia matrix, torque net of bias, and velocities."""

    @classmethod
    def ports(cls, settings: OwnSettings, anatomy: Anatomy) -> Ports:
        report = {"servo_state": Signals} if settings.report else {}
        return Ports(cls.inputs, {"joint_commands": JointState, **report})

    def model(
        self, position: Floats, velocity: Floats, inputs: Mapping[str, Any]
    ) -> tuple[Floats, Floats]:
        """Return the inertia matrix M and bias torques V + G, with the root upright and still."""
        return chain_of(self.anatomy.robot).dynamics(position, velocity)

    def law(self, inertia: Floats, bias: Floats, error: Floats, error_rate: Floats) -> Floats:
        """Return the joint torques, before they are clipped to their limits."""
        raise NotImplementedError

    def step(self, time: float, inputs: Mapping[str, Any]) -> Mapping[str, Signal]:
        joints = inputs["joint_states"]
        position, velocity = np.array(joints.position), np.array(joints.velocity)
        self._follow(inputs.get("joint_targets", self._targets))
        age = self._age / self.settings.rate
        error = self._goal[0] + self._goal[1] * min(age, HORIZON) - position
        error_rate = self._goal[1] * (age < HORIZON) - velocity
        inertia, bias = self.model(position, velocity, inputs)
        torque = np.minimum(
            np.maximum(self.law(inertia, bias, error, error_rate), -self.limits), self.limits
        )
        outputs: dict[str, Signal] = {
            "joint_commands": JointState(self.names, effort=torque.tolist())
        }
        if self.settings.report:
            outputs["servo_state"] = self._report(velocity)
            self._last = [inertia, torque - bias, velocity]
        return outputs

    def _follow(self, targets: JointState) -> None:
        self._age += 1
        if targets != self._targets:
            if strangers := [name for name in targets.names if name not in self.names]:
                raise ValueError(f"joint_targets: {unknown('joint', strangers[0], self.names)}")
            rows = [self.names.index(name) for name in targets.names]
            self._targets, self._age, self._goal[1] = targets, 0, 0
            self._goal[1, rows] = targets.velocity or 0
            if targets.position:
                self._goal[0, rows] = targets.position
            for row, joint in enumerate(self.anatomy.robot.moving_joints):
                if mimic := joint.mimic:
                    self._goal[:, row] = (
                        mimic.multiplier * self._goal[:, self.names.index(mimic.leader)]
                    )
                    self._goal[0, row] += mimic.offset
                elif joint.locked:
                    self._goal[:, row] = joint.start, 0

    def _report(self, velocity: Floats) -> Signals:
        """Return the last step's accelerations, and the torques that the model cannot explain."""
        if not self._last:
            return Signals(self._reported, [0] * len(self._reported))
        inertia, net_torque, before = self._last
        acceleration = (velocity - before) * self.settings.rate
        load = net_torque - inertia @ acceleration
        return Signals(self._reported, [*acceleration.tolist(), *load.tolist()])

    def save(self) -> State:
        targets = save_signal(self._targets)
        return {"targets": targets, "goal": self._goal.copy(), "age": self._age, "last": self._last}

    def restore(self, state: State) -> None:
        self._targets, self._age = restore_signal(state["targets"]), int(state["age"])
        self._goal[...], self._last = state["goal"], list(state["last"])


class PdSettings(ServoSettings):
    frequency: Frequency = 20.0
    """This is the natural frequency of every joint's response, in rad/s."""
    frequencies: dict[str, Frequency] = {}
    """These override `frequency` for the joints that they name."""
    damping_ratio: float = Field(default=1.0, gt=0, le=4)


class PdServo(TorqueServo[PdSettings]):
    """This computed-torque servo makes each joint respond as a unit mass on a spring and damper."""

    Settings = PdSettings

    @classmethod
    def ports(cls, settings: PdSettings, anatomy: Anatomy) -> Ports:
        names = [joint.name for joint in anatomy.robot.moving_joints]
        for name in settings.frequencies.keys() - names:
            raise ValueError(f"frequencies: {unknown('joint', name, names)}")
        fastest = max([settings.frequency, *settings.frequencies.values()])
        if fastest * max(settings.damping_ratio, 1) > MAX_PHASE_PER_STEP * settings.rate:
            raise ValueError(
                f"a frequency of {fastest:g} rad/s is unstable at a rate of {settings.rate} Hz; "
                "raise the rate, or lower the frequency"
            )
        return super().ports(settings, anatomy)

    def law(self, inertia: Floats, bias: Floats, error: Floats, error_rate: Floats) -> Floats:
        settings = self.settings
        frequency = np.array([settings.frequencies.get(n, settings.frequency) for n in self.names])
        wanted = frequency * (frequency * error + 2 * settings.damping_ratio * error_rate)
        if settings.feedforward:
            return np.asarray(inertia @ wanted + bias)
        # Plain PD, with each joint's gains scaled by the inertia that it meets at birth.
        at_birth, _ = chain_of(self.anatomy.robot).dynamics(
            self.birth_posture, np.zeros(len(error))
        )
        return np.asarray(wanted / np.linalg.inv(at_birth).diagonal())
