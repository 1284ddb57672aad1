"""A torque servo follows joint targets by a law of its own, and a model of the body."""

import math
from collections.abc import Callable, Mapping
from typing import Any, ClassVar, TypeVar

import numpy as np
from pydantic import Field

from animarium.control.servos.model import Model
from animarium.core.compiled import bound, compiled, packer
from animarium.core.compiled.vectors import Floats
from animarium.core.errors import unknown
from animarium.core.signals import JointState, Signal, Signals, restore_signal, save_signal
from animarium.core.stage import Anatomy, PartSettings, Ports, Stage, Topics
from animarium.core.state import State, restore_array

HORIZON = 0.2
"""A target is extrapolated at its velocity for at most this many seconds."""


class ServoSettings(PartSettings):
    feedforward: bool = True
    report: bool = Field(default=False, frozen=True)
    """If true, the servo publishes each joint's acceleration and load on `servo_state`."""


OwnSettings = TypeVar("OwnSettings", bound=ServoSettings)


@compiled
def errors(goal: Floats, state: Floats, age: float, joint: int) -> tuple[float, float]:
    """Return how far a joint's position and velocity are from a goal that is `age` seconds old."""
    ahead = goal[0, joint] + goal[1, joint] * min(age, HORIZON)
    return ahead - state[0, joint], goal[1, joint] * (age < HORIZON) - state[1, joint]


@compiled
def _limit(limits: Floats, torque: Floats) -> bool:
    """Clip the torques, and return whether all are finite."""
    total = 0.0
    for joint in range(len(torque)):
        total += torque[joint]
        torque[joint] = min(max(torque[joint], -limits[joint]), limits[joint])
    return math.isfinite(total)


@compiled
def _report(
    state: Floats,
    inertia: Floats,
    bias: Floats,
    torque: Floats,
    rate: int,
    last: Floats,
    out: Floats,
) -> None:
    """Fill in the last step's accelerations, and the torques that the model cannot explain.

    The rows of `last` are that step's inertia matrix, its torque net of bias, and its velocities.
    """
    count = len(torque)
    for joint in range(count):
        out[joint] = (state[1, joint] - last[-1, joint]) * rate
    for joint in range(count):
        out[count + joint] = last[-2, joint]
        for other in range(count):
            out[count + joint] -= last[joint, other] * out[other]
            last[joint, other] = inertia[joint, other]
        last[-2, joint], last[-1, joint] = torque[joint] - bias[joint], state[1, joint]


class TorqueServo(Stage[OwnSettings]):
    """This servo follows `joint_targets`, and holds joints that they never name as at birth."""

    inputs: ClassVar[Topics] = {"joint_states": JointState, "joint_targets": JointState}

    def __init__(
        self, settings: OwnSettings, anatomy: Anatomy, random: np.random.Generator
    ) -> None:
        super().__init__(settings, anatomy, random)
        joints = anatomy.robot.moving_joints
        self.names = tuple(joint.name for joint in joints)
        self.birth_posture = np.array([joint.start for joint in joints], float)
        self.limits = np.array([joint.max_effort for joint in joints], float)
        self.model, self.torque = Model(anatomy.robot), np.zeros(count := len(joints))
        self.goal = np.array([self.birth_posture, np.zeros(count)])
        """These are the target positions and velocities, received `_age` steps ago."""
        self._targets: Signal = JointState()
        self._age, self._rows = 0, np.zeros(0, int)
        self._named: tuple[str, ...] = ()
        self._tuned: OwnSettings | None = None
        self._bound_joints = [(row, j) for row, j in enumerate(joints) if j.mimic or j.locked]
        self._position, self._velocity = self.model.state[:, :count]
        self._reported = tuple(
            f"{q}/{name}" for q in ("acceleration", "load") for name in self.names
        )
        self._last, self._loads = np.zeros((count + 2, count)), np.zeros(2 * count)
        self._has_last, self._pack = False, packer(count)

    @classmethod
    def ports(cls, settings: OwnSettings, anatomy: Anatomy) -> Ports:
        report = {"servo_state": Signals} if settings.report else {}
        return Ports(cls.inputs, {"joint_commands": JointState, **report})

    def held(self, inputs: Mapping[str, Any]) -> str:
        """Return the link that the model takes to be held still, or `FLOATING`."""
        return self.anatomy.robot.root

    def law(self) -> Callable[[float], None]:
        """Return a function of the goal's age that fills in `torque`, for the present settings."""
        raise NotImplementedError

    def _tune(self) -> None:
        model, rate = self.model, self.settings.rate
        self._law, self._limit = self.law(), bound(_limit, self.limits, self.torque)
        if self.settings.report:
            now = model.state, model.inertia, model.bias, self.torque
            self._report = bound(_report, *now, rate, self._last, self._loads)

    def step(self, time: float, inputs: Mapping[str, Any]) -> Mapping[str, Signal]:
        joints, settings = inputs["joint_states"], self.settings
        if settings is not self._tuned:
            self._tune()
            self._tuned = settings
        self._pack(self._position, 0, *joints.position)
        self._pack(self._velocity, 0, *joints.velocity)
        self._age += 1
        if (targets := inputs.get("joint_targets", self._targets)) is not self._targets:
            self._follow(targets)
        self.model.update(self.held(inputs))
        self._law(self._age / settings.rate)
        if not self._limit():
            raise ValueError(f"its torques are not finite: {self.torque.tolist()}")
        commands = JointState.trusted(self.names, (), (), tuple(self.torque.tolist()))
        if not settings.report:
            return {"joint_commands": commands}
        self._report()
        if not self._has_last:
            self._loads[:], self._has_last = 0, True
        report = Signals.trusted(self._reported, tuple(self._loads.tolist()))
        return {"joint_commands": commands, "servo_state": report}

    def _follow(self, targets: JointState) -> None:
        before, self._targets, goal = self._targets, targets, self.goal
        if targets == before:
            return
        if targets.names != self._named:
            if strangers := [name for name in targets.names if name not in self.names]:
                raise ValueError(f"joint_targets: {unknown('joint', strangers[0], self.names)}")
            self._named = targets.names
            self._rows = np.array([self.names.index(name) for name in targets.names], int)
        self._age, goal[1] = 0, 0
        goal[1, self._rows] = targets.velocity or 0
        if targets.position:
            goal[0, self._rows] = targets.position
        for row, joint in self._bound_joints:
            if mimic := joint.mimic:
                goal[:, row] = mimic.multiplier * goal[:, self.names.index(mimic.leader)]
                goal[0, row] += mimic.offset
            else:
                goal[:, row] = joint.start, 0

    def save(self) -> State:
        last = self._last.copy()
        return {
            "targets": save_signal(self._targets),
            "goal": self.goal.copy(),
            "age": self._age,
            "last": [last[:-2], *last[-2:]] * self._has_last,
        }

    def restore(self, state: State) -> None:
        self._targets, self._age = restore_signal(state["targets"]), int(state["age"])
        self.goal[...], self._has_last = state["goal"], bool(len(state["last"]))
        if self._has_last:
            restore_array(self._last, np.vstack(state["last"]))
