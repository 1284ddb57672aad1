"""This servo passes positions on to the joints' own motors, which need no tuning."""

from collections.abc import Mapping
from typing import Any, ClassVar

import numpy as np

from animarium.core.errors import unknown
from animarium.core.signals import JointState, Signal
from animarium.core.stage import Anatomy, PartSettings, Stage, Topics
from animarium.core.state import State


class PositionServo(Stage[PartSettings]):
    """This servo follows `joint_targets`, and holds joints that they never name as at birth.

    A joint that is given a velocity and no position is moved on at it, for as long as that comes.
    """

    inputs: ClassVar[Topics] = {"joint_targets": JointState}
    outputs: ClassVar[Topics] = {"joint_commands": JointState}

    def __init__(
        self, settings: PartSettings, anatomy: Anatomy, random: np.random.Generator
    ) -> None:
        super().__init__(settings, anatomy, random)
        self._joints = {joint.name: joint for joint in anatomy.robot.moving_joints}
        self._goals = {name: joint.start for name, joint in self._joints.items()}

    def step(self, time: float, inputs: Mapping[str, Any]) -> Mapping[str, Signal]:
        targets, goals = inputs.get("joint_targets") or JointState(), self._goals
        for name in set(targets.names) - goals.keys():
            raise ValueError(f"joint_targets: {unknown('joint', name, goals)}")
        goals.update(zip(targets.names, targets.position, strict=False))
        for name, speed in zip(
            targets.names, () if targets.position else targets.velocity, strict=False
        ):
            lower, upper = self._joints[name].span
            goals[name] = min(max(goals[name] + speed / self.settings.rate, lower), upper)
        return {"joint_commands": JointState.trusted(tuple(goals), tuple(goals.values()), (), ())}

    def save(self) -> State:
        return {"goals": list(self._goals.values())}

    def restore(self, state: State) -> None:
        self._goals = dict(zip(self._goals, map(float, state["goals"]), strict=True))
