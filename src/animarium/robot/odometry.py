"""This module reckons a robot's pose from the angles of its wheels, as its driver would."""

import math

import numpy as np

from animarium.core.signals import JointState
from animarium.robot.description import Robot
from animarium.robot.wheels import find_wheels


class WheelOdometry:
    """The pose is of the axle's middle, and drifts as the wheels slip or are misjudged.

    Each wheel's error has a variance of `noise` squared times the metres that it rolls.
    """

    def __init__(self, robot: Robot, noise: float, random: np.random.Generator) -> None:
        (self._wheels, self._drive), self._noise, self._random = find_wheels(robot), noise, random
        self.pose, self.covariance = np.zeros(3), np.zeros((3, 3))
        """These are of x, y and yaw."""
        self.speeds, self.speed_covariance = np.zeros(2), np.zeros((2, 2))
        """These are of the forward speed and the rate of turn, since the reading before."""
        self._last: tuple[float, np.ndarray] | None = None

    def read(self, time: float, joints: JointState) -> None:
        drive, angles = self._drive, dict(zip(joints.names, joints.position, strict=True))
        rims = np.multiply(
            [angles[w] for w in self._wheels], (drive.left_radius, drive.right_radius)
        )
        before, self._last = self._last, (time, rims)
        if before is None or time <= before[0]:
            return
        rolled, seconds = rims - before[1], time - before[0]
        variances = self._noise**2 * np.abs(rolled)
        to_body = np.array([[0.5, 0.5], [-1 / drive.track, 1 / drive.track]])
        forward, turn = moved = to_body @ self._random.normal(rolled, np.sqrt(variances))
        doubt = to_body @ np.diag(variances) @ to_body.T
        cos, sin = math.cos(self.pose[2] + turn / 2), math.sin(self.pose[2] + turn / 2)
        by_pose = np.array([[1, 0, -forward * sin], [0, 1, forward * cos], [0, 0, 1]])
        by_move = np.array([[cos, -forward * sin / 2], [sin, forward * cos / 2], [0, 1]])
        self.pose = self.pose + np.array([forward * cos, forward * sin, turn])
        self.covariance = by_pose @ self.covariance @ by_pose.T + by_move @ doubt @ by_move.T
        self.speeds, self.speed_covariance = moved / seconds, doubt / seconds**2
