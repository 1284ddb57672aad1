"""This PD servo drives a free-standing body, where computed torque fails once feet bear load."""

from collections.abc import Callable, Mapping
from typing import Any

import numpy as np
from pydantic import Field

from animarium.control.servos.model import FLOATING
from animarium.control.servos.torque import ServoSettings, TorqueServo, errors
from animarium.core.compiled import bound, compiled
from animarium.core.compiled.vectors import Floats, solve
from animarium.core.stage import Anatomy, Ports


@compiled
def _predict_torque(
    gains: Floats,
    step: float,
    feedforward: bool,
    goal: Floats,
    state: Floats,
    inertia: Floats,
    bias: Floats,
    work: Floats,
    torque: Floats,
    age: float,
) -> None:
    count, acceleration = len(torque), work[-1]
    for joint in range(count):
        error, error_rate = errors(goal, state, age, joint)
        springs = gains[0, joint] * (error + step * error_rate) + gains[1, joint] * error_rate
        torque[joint] = springs + feedforward * bias[joint]
        acceleration[joint] = torque[joint] - bias[joint]
        for other in range(joint + 1):
            work[joint, other] = inertia[joint, other]
        work[joint, joint] += step * gains[1, joint]
    solve(work, acceleration, count)
    for joint in range(count):
        torque[joint] -= step * gains[1, joint] * acceleration[joint]


class StableSettings(ServoSettings):
    stiff_at: float = Field(default=0.1, ge=1e-3, le=10)
    """At this error, in radians, a joint's spring alone gives the effort limit in its URDF."""
    damping_time: float = Field(default=0.01, gt=0, le=10)
    """This is the ratio of damping to stiffness, in seconds."""


class StablePdServo(TorqueServo[StableSettings]):
    """This servo applies its PD gains to the state that the model predicts for the next step."""

    Settings = StableSettings

    @classmethod
    def ports(cls, settings: StableSettings, anatomy: Anatomy) -> Ports:
        for joint in anatomy.robot.moving_joints:
            if joint.max_effort == np.inf:
                raise ValueError(f"joint {joint.name} needs an effort in its <limit>")
        if settings.damping_time * settings.rate < 1:
            raise ValueError("damping_time must be at least one period of the servo")
        return super().ports(settings, anatomy)

    def held(self, inputs: Mapping[str, Any]) -> str:
        return FLOATING

    def law(self) -> Callable[[float], None]:
        settings, model, count = self.settings, self.model, len(self.names)
        gains = np.outer((1, settings.damping_time), self.limits / settings.stiff_at)
        tuning = gains, 1 / settings.rate, settings.feedforward
        arrays = self.goal, model.state, model.inertia, model.bias, np.zeros((count + 1, count))
        return bound(_predict_torque, *tuning, *arrays, self.torque, later=(0.0,))
