"""This PD servo drives a free-standing body, where computed torque fails once feet bear load."""

from collections.abc import Mapping
from typing import Any

import numpy as np
from pydantic import Field

from animarium.control.chain import chain_of
from animarium.control.servos.pd import ServoSettings, TorqueServo
from animarium.control.vectors import Floats
from animarium.core.stage import Anatomy, Ports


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

    def model(
        self, position: Floats, velocity: Floats, inputs: Mapping[str, Any]
    ) -> tuple[Floats, Floats]:
        return chain_of(self.anatomy.robot, floating=True).free_dynamics(position, velocity)

    def law(self, inertia: Floats, bias: Floats, error: Floats, error_rate: Floats) -> Floats:
        settings, step = self.settings, 1 / self.settings.rate
        stiffness = self.limits / settings.stiff_at
        damping = stiffness * settings.damping_time
        torque = (
            stiffness * (error + step * error_rate)
            + damping * error_rate
            + settings.feedforward * bias
        )
        acceleration = np.linalg.solve(inertia + np.diag(step * damping), torque - bias)
        return np.asarray(torque - step * damping * acceleration)
