"""This module turns joint targets into trajectories for ROS's joint_trajectory_controller."""

from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray
from scipy.interpolate import PPoly

from animarium.core.signals import JointState
from animarium.robot.description import Robot
from animarium.robot.trajectories import Trajectory, Waypoint, reached, spline, values_of

Array = NDArray[np.float64]
HORIZON = 0.3
"""A trajectory goes only as far as these seconds allow, so an arm that hears no more soon stops."""
LATENCY = 0.1
"""The joints may move on for this many seconds between a reading and the trajectory's arrival."""
DURATIONS = 6
"""This many durations are tried, and the shortest that reaches the targets is taken."""
_MOMENTS = np.linspace(0, 1, 66)[1:-1, None, None]


def _ends_within(
    starts: Array, final: Array, seconds: Array, order: int, least: Array, most: Array
) -> tuple[Array, Array]:
    """Return the lowest and highest ends that keep all the cubics between `least` and `most`.

    These bound the position if `order` is 0, and else the velocity. A cubic leads from each of
    the `starts`, a position and a velocity, and has the velocity `final` after `seconds`. At each
    moment it is linear in its end, so each moment bounds that end.
    """
    s, (position, velocity) = _MOMENTS, starts.transpose(1, 0, 2)[:, :, None, None]
    if order == 0:
        drift = position + seconds * s * (1 - s) * ((1 - s) * velocity - s * final)
        gain = s * s * (3 - 2 * s)
        # A joint that is past a limit may stay there, or come back.
        least, most = np.minimum(least, position), np.maximum(most, position)
    else:
        drift = (1 - s) * (1 - 3 * s) * velocity + s * (3 * s - 2) * final
        gain = 6 * s * (1 - s) / seconds
    low, high = position + (least - drift) / gain, position + (most - drift) / gain
    return low.max(axis=(0, 1)), high.min(axis=(0, 1))


class ArmPlanner:
    """This plans an arm's trajectories, one every `seconds`.

    The controller joins their points by cubics, which must keep within the URDF's limits and
    `max_speed`. The cubics start where the joints are by then, and readings are late. So they are
    bounded both from the measured state and from the one that the last trajectory leads to.
    """

    def __init__(
        self, robot: Robot, joints: Sequence[str], seconds: float, max_speed: float
    ) -> None:
        own = [next(j for j in robot.moving_joints if j.name == name) for name in joints]
        self._lower, self._upper, self._fastest = np.transpose(
            [(joint.lower, joint.upper, min(joint.max_velocity, max_speed)) for joint in own]
        )
        self._joints, self._seconds, self._rest = joints, seconds, [0.0] * len(joints)
        durations = np.geomspace(seconds, max(HORIZON, 2 * seconds), DURATIONS)
        # Each duration is tried with the targets' velocities, and then ending at rest.
        self._durations = np.tile(durations, 2)[:, None]
        self._carries_on = np.repeat([1.0, 0.0], DURATIONS)[:, None]
        self._last: tuple[float, PPoly] | None = None

    def _state(self, given: JointState, otherwise: Sequence[float]) -> Array:
        velocity = values_of(self._joints, given, "velocity", self._rest)
        position = values_of(self._joints, given, "position", otherwise)
        return np.array([position, np.clip(velocity, -self._fastest, self._fastest)])

    def _starts(self, now: float, measured: JointState, stale: bool) -> Array:
        """Return the measured state and the expected one."""
        present = expected = self._state(measured, self._rest)
        if self._last:
            sent_at, path = self._last
            expected = self._state(reached(path, self._joints, now - sent_at), self._rest)
        if stale:  # a hold at the last reading would jerk the arm back
            return np.array([expected, expected])
        lead = self._fastest * LATENCY  # an arm that is further behind is not following
        expected[0] = np.clip(expected[0], present[0] - lead, present[0] + lead)
        return np.array([present, expected])

    def toward(
        self, now: float, measured: JointState, targets: JointState, stale: bool = False
    ) -> Trajectory:
        """Plan a move toward the targets. Joints with no target are held still."""
        lower, upper, fastest, seconds = self._lower, self._upper, self._fastest, self._seconds
        starts = self._starts(now, measured, stale)
        target, wanted = self._state(targets, starts[0, 0].tolist())
        goal = np.clip(target + wanted * seconds, lower, upper)
        wanted = np.clip(wanted, 2 * (lower - goal) / seconds, 2 * (upper - goal) / seconds)
        finals = wanted * self._carries_on
        low, high = _ends_within(starts, finals, self._durations, 0, lower, upper)
        slow, fast = _ends_within(starts, finals, self._durations, 1, -fastest, fastest)
        ends = np.clip(np.clip(goal, low, high), np.minimum(slow, fast), np.maximum(slow, fast))
        ends = ends.clip(np.minimum(lower, starts[0, 0]), np.maximum(upper, starts[0, 0]))
        stops = ends + finals * seconds / 2
        overrun = np.abs(stops - stops.clip(lower, upper)) * (finals != 0)
        breach = np.max([low - ends, ends - high, slow - ends, ends - fast, overrun], axis=0)
        best = np.lexsort([cost.sum(axis=1).round(6) for cost in (np.abs(goal - ends), breach)])[0]
        duration = self._durations[best].item()
        points = [
            Waypoint(duration, ends[best].tolist(), finals[best].tolist()),
            Waypoint(duration + seconds, stops[best].tolist(), self._rest),
        ]
        trajectory = Trajectory(self._joints, points)
        self._last = now, spline(trajectory, JointState(self._joints, *starts[1]))
        return trajectory
