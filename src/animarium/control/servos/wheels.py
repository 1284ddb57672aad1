"""This servo drives the two wheels of a differential-drive body."""

import math
from collections.abc import Mapping
from typing import Any, ClassVar

import numpy as np
from pydantic import Field

from animarium.core.compiled import compiled
from animarium.core.compiled.splitmix import normal_pair
from animarium.core.kernels.base import Array, Indices, Streams
from animarium.core.kernels.stage import KernelStage
from animarium.core.signals import JointState, Velocity
from animarium.core.stage import Anatomy, PartSettings, Ports, Topics
from animarium.robot.drive import Drive, wheel_speeds
from animarium.robot.wheels import find_wheels


class WheelSettings(PartSettings):
    noise: float = Field(default=0.0, ge=0, le=1)
    """This is the standard deviation of each wheel's speed, as a fraction of that speed."""


@compiled
def _turn_wheels(
    drive: tuple[float, float, float, float],
    commands: Array,
    due: Indices,
    streams: Streams,
    noise: float,
    speeds: Array,
) -> bool:
    """Fill `speeds` with left and right rad/s, or return True at a command that is not finite."""
    for row in due[1 : due[0]]:
        if not (math.isfinite(commands[row, 0]) and math.isfinite(commands[row, 1])):
            return True
        # Far beyond any wheel, yet small enough that nothing overflows.
        forward = min(max(commands[row, 0], -1e6), 1e6)
        turn = min(max(commands[row, 1], -1e6), 1e6)
        left, right = wheel_speeds(Drive(*drive), forward, turn)
        if noise:
            first, second = normal_pair(streams[row])
            left, right = left * (1 + noise * first), right * (1 + noise * second)
        speeds[row, 0], speeds[row, 1] = left, right
    return False


def _refuse(_: bool) -> None:
    raise ValueError("the controller sent a cmd_vel that is not finite")


class WheelServo(KernelStage[WheelSettings]):
    """This stage turns `cmd_vel` into wheel speeds. No command means stop."""

    Settings = WheelSettings
    heeds_live = steady = True
    inputs: ClassVar[Topics] = {"cmd_vel": Velocity}
    outputs: ClassVar[Topics] = {"joint_commands": JointState}

    @classmethod
    def ports(cls, settings: WheelSettings, anatomy: Anatomy) -> Ports:
        find_wheels(anatomy.robot)
        return super().ports(settings, anatomy)

    def prepare(self) -> None:
        wheels, drive = find_wheels(self.anatomy.robot)
        self.names["joint_commands"] = [f"{wheel}/velocity" for wheel in wheels]
        self._drive: Any = tuple(map(float, drive))
        self._stop, self._speeds = np.zeros((2, self.rows, 2))

    def kernel(self, time: Array, inputs: Mapping[str, Array]) -> Mapping[str, Array]:
        commands, noise = inputs.get("cmd_vel", self._stop), self.settings.noise
        rows = commands, self.due, self.streams
        self.invoke(_turn_wheels, self._drive, *rows, noise, self._speeds, then=_refuse)
        return {"joint_commands": self._speeds}
