"""This module turns joint commands into settings of PyBullet's motors, within a URDF's limits.

A motor reaches for a velocity with a limited force. Friction and every limit on speed are made
of that, since the solver keeps it stable at any step.
"""

import math
from functools import lru_cache

import numpy as np
from numpy.typing import NDArray

from animarium.core.compiled import compiled
from animarium.robot.description import Robot
from animarium.scenario.world import GRAVITY
from animarium.world.geometry import Floats

POSITION, VELOCITY, EFFORT, BRAKED = 0.0, 1.0, 2.0, 3.0
"""These are the kinds of command. A joint that has obeyed a velocity of zero is braked at its
position, since the solver's small errors in speed would add up."""
AT_REST = 0.5
"""A joint that is told to stop is braked once it is slower than this."""
UNLIMITED_EFFORT = 1e3
"""A joint whose URDF gives no limit may exert this much, or more in a very heavy body."""
FASTEST = 1e4
"""This stands for no limit on speed, in place of PyBullet's 100 rad/s."""
APPROACH = 24.0
"""A joint closes on a commanded position at this many times its distance, per second."""
NEAR_LIMIT = 0.9
"""Above this share of its top speed, a joint's effort is given by the motor that limits it."""
LIMIT = np.dtype(
    [
        (name, float)
        for name in (
            *("effort", "speed", "friction", "inertia"),
            *("lower", "upper", "k_position", "k_velocity"),
        )
    ]
)


@compiled
def plan_motors(
    limits: NDArray[np.void], held: Floats, state: Floats, step: float, plan: Floats
) -> tuple[bool, bool]:
    """Fill in each joint's torque, and its motor's position, gain, velocity and force.

    `held` has the kinds and values of the commands. Return whether any motor has changed, and
    whether any joint has yet to be braked.
    """
    changed = stopping = False
    for joint in range(len(limits)):
        own, position, speed = limits[joint], state[0, joint], state[1, joint]
        if held[0, joint] == VELOCITY and held[1, joint] == 0:
            stopping |= abs(speed) >= AT_REST
            if abs(speed) < AT_REST:
                held[0, joint], held[1, joint] = BRAKED, position
        kind, value = held[0, joint], held[1, joint]
        slowest, fastest = -own.speed, own.speed
        if own.k_position:
            slowest = min(max(own.k_position * (own.lower - position), -own.speed), own.speed)
            fastest = min(max(own.k_position * (own.upper - position), -own.speed), own.speed)
        torque, goal, gain, velocity, force = 0.0, 0.0, 0.0, 0.0, own.effort
        if kind in (POSITION, BRAKED):
            goal, gain = min(max(value, own.lower), own.upper), min(APPROACH * step, 1.0)
        elif kind == VELOCITY:
            velocity = min(max(value, slowest), fastest)
        else:
            torque, force = min(max(value, -own.effort), own.effort), own.friction
            net = max(abs(torque) - own.friction, 0.0)
            bound, way = (fastest, 1.0) if torque > 0 else (slowest, -1.0)
            near = way * speed + net * step / own.inertia > NEAR_LIMIT * way * bound
            excess = max(speed - fastest, slowest - speed, 0.0) if own.k_position else 0.0
            if excess:
                torque, velocity = 0.0, min(max(speed, slowest), fastest)
                force = min(max(own.k_velocity * excess, abs(value)), own.effort)
            elif net and near:
                torque, velocity, force = 0.0, bound, net
        plan[0, joint] = torque
        for row, new in enumerate((goal, gain, velocity, force)):
            changed |= plan[row + 1, joint] != new
            plan[row + 1, joint] = new
    return changed, stopping


@lru_cache(maxsize=64)
def limits_of(robot: Robot) -> NDArray[np.void]:
    joints = robot.moving_joints
    unlimited = max(UNLIMITED_EFFORT, 10 * robot.mass * GRAVITY * max(robot.radius, robot.height))
    rows = [
        (
            joint.max_effort if math.isfinite(joint.max_effort) and not joint.locked else unlimited,
            *(
                min(joint.max_velocity, FASTEST),
                joint.friction,
                max(robot.inertia_about(joint), 1e-12),
                *joint.span,
            ),
            *(joint.soft[2:] if joint.soft else (0, 0)),
        )
        for joint in joints
    ]
    return np.array(rows, LIMIT)
