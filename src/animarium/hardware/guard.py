"""This module keeps a wheeled robot's commands within its limits, and stops it before obstacles."""

import math

import numpy as np

from animarium.core.signals import Velocity
from animarium.hardware.profile import Profile
from animarium.hardware.sensing.ranging import Points
from animarium.robot.wheels import find_wheels

REACTION = 0.25
"""The stopping distance allows this many seconds between a reading and the wheels' response."""
SIDE_MARGIN = 0.5
"""This share of the safety gap is kept clear at the robot's sides."""


def within_limits(profile: Profile, wanted: Velocity) -> Velocity:
    """Limit a velocity. If the outer wheel is too fast, shrink both speeds, keeping curvature."""
    limits, (_, drive) = profile.limits, find_wheels(profile.build.robot)
    forward = min(max(wanted.forward, -limits.speed), limits.speed)
    turn = min(max(wanted.turn, -limits.turn_rate), limits.turn_rate)
    excess = max((abs(forward) + abs(turn) * drive.track / 2) / limits.speed, 1.0)
    return Velocity(forward / excess, turn / excess)


class Guard:
    """A guard limits commands. It sees the robot as a circle about mid-axle, so free to turn."""

    def __init__(self, profile: Profile) -> None:
        self._profile = profile
        self.sent = Velocity()

    def _safe_speed(self, obstacles: Points, radius: float) -> float:
        """Return the highest forward speed from which the robot could stop before the obstacles."""
        gap, braking = self._profile.safety.gap, self._profile.limits.acceleration
        half_width = radius + SIDE_MARGIN * gap
        ahead = obstacles[(obstacles.real > 0) & (np.abs(obstacles.imag) < half_width)]
        free = ahead.real - np.sqrt(half_width**2 - ahead.imag**2)
        room = max(free.min(initial=math.inf) - (1 - SIDE_MARGIN) * gap, 0)
        return math.sqrt((braking * REACTION) ** 2 + 2 * braking * room) - braking * REACTION

    def allow(self, wanted: Velocity, obstacles: Points, radius: float, seconds: float) -> Velocity:
        """Return a safe command, `seconds` after the last. Braking for safety is not smoothed."""
        limits, goal, sent = self._profile.limits, within_limits(self._profile, wanted), self.sent
        faster, sharper = goal.forward - sent.forward, goal.turn - sent.turn
        # Both change by one share, so that no wheel is too fast on the way.
        needed = max(abs(faster) / limits.acceleration, abs(sharper) / limits.turn_acceleration)
        if needed > seconds:
            goal = Velocity(
                sent.forward + faster * seconds / needed, sent.turn + sharper * seconds / needed
            )
        backward = min(self._safe_speed(-obstacles, radius), limits.reverse)
        forward = min(max(goal.forward, -backward), self._safe_speed(obstacles, radius))
        self.sent = Velocity(forward + 0.0, goal.turn)
        return self.sent

    def stop(self) -> Velocity:
        self.sent = Velocity()
        return self.sent
