"""This servo drives the two wheels of a differential-drive body."""

from collections.abc import Mapping
from typing import ClassVar

from pydantic import Field

from animarium.core.signals import JointState, Signal, Velocity
from animarium.core.stage import Anatomy, PartSettings, Ports, Stage, Topics
from animarium.robot.drive import wheel_speeds
from animarium.robot.wheels import find_wheels

STOP = Velocity()


class WheelSettings(PartSettings):
    noise: float = Field(default=0.0, ge=0, le=1)
    """This is the standard deviation of each wheel's speed, as a fraction of that speed."""


class WheelServo(Stage[WheelSettings]):
    """This stage turns `cmd_vel` into wheel speeds. No command means stop."""

    Settings = WheelSettings
    inputs: ClassVar[Topics] = {"cmd_vel": Velocity}
    outputs: ClassVar[Topics] = {"joint_commands": JointState}

    @classmethod
    def ports(cls, settings: WheelSettings, anatomy: Anatomy) -> Ports:
        find_wheels(anatomy.robot)
        return super().ports(settings, anatomy)

    def step(self, time: float, inputs: Mapping[str, Velocity]) -> Mapping[str, Signal]:
        wheels, drive = find_wheels(self.anatomy.robot)
        command = inputs.get("cmd_vel", STOP)
        # Far beyond any wheel, yet small enough that nothing overflows.
        forward, turn = (min(max(speed, -1e6), 1e6) for speed in (command.forward, command.turn))
        speeds = wheel_speeds(drive, forward, turn)
        if self.settings.noise:
            speeds = tuple(self.random.normal(1, self.settings.noise, 2) * speeds)
        return {"joint_commands": JointState(wheels, velocity=speeds)}
