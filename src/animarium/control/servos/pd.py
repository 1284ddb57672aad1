"""This torque servo uses PD feedback, made linear and decoupled by a model of the body."""

from collections.abc import Callable
from typing import Annotated

import numpy as np
from pydantic import Field

from animarium.control.chain import chain_of
from animarium.control.servos.torque import ServoSettings, TorqueServo, errors
from animarium.core.compiled import bound, compiled
from animarium.core.compiled.vectors import Floats
from animarium.core.errors import unknown
from animarium.core.stage import Anatomy, Ports

Frequency = Annotated[float, Field(gt=0, le=1000)]
MAX_PHASE_PER_STEP = 0.5
"""Frequency times the servo's period may be this many radians. The loop goes unstable at 0.83."""


@compiled
def _compute_torque(
    gains: Floats,
    goal: Floats,
    state: Floats,
    inertia: Floats,
    bias: Floats,
    torque: Floats,
    age: float,
) -> None:
    for joint in range(len(torque)):
        torque[joint] = bias[joint]
    for joint in range(len(torque)):
        error, error_rate = errors(goal, state, age, joint)
        wanted = gains[0, joint] * error + gains[1, joint] * error_rate
        for other in range(len(torque)):
            torque[other] += inertia[joint, other] * wanted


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

    def law(self) -> Callable[[float], None]:
        settings, model = self.settings, self.model
        frequency = np.array([settings.frequencies.get(n, settings.frequency) for n in self.names])
        gains = np.array([frequency**2, 2 * settings.damping_ratio * frequency], float)
        inertia, bias = model.inertia, model.bias
        if not settings.feedforward:
            # Plain PD, with each joint's gains scaled by the inertia that it meets at birth.
            still = np.zeros(len(self.names))
            at_birth, _ = chain_of(self.anatomy.robot).dynamics(self.birth_posture, still)
            inertia, bias = np.diag(1 / np.linalg.inv(at_birth).diagonal()), still
        arrays = gains, self.goal, model.state, inertia, bias, self.torque
        return bound(_compute_torque, *arrays, later=(0.0,))
