"""The motor system turns each kind of behaviour into fractions of full speed and full turn rate."""

import math
from collections.abc import Sequence

import numpy as np

from animarium.creatures.beca.memory import Place

Command = tuple[float, float]

STEERING = 1.2
"""The animat steers by this fraction of its full turn rate per radian off course."""
WANDER_SPEED, WANDER_SWERVE = 0.5, 0.25
EXPLORE_SWERVE = 0.03
SWERVE_SECONDS = 1.0
"""A random swerve lasts for about this many seconds."""
FLIGHT_SPEED = 1.2
STANDOFF = 0.08
"""An animat feeding on another keeps this gap in metres: within reach, and clear of the reflex."""
PURSUIT = 25.0
"""A feeding animat closes in at this fraction of full speed per metre beyond the standoff."""


def drift(swerve: float, seconds: float, random: np.random.Generator) -> float:
    """Return the next value of a smooth random signal of unit variance."""
    kept = math.exp(-seconds / SWERVE_SECONDS)
    return kept * swerve + math.sqrt(1 - kept**2) * random.normal()


def wander(swerve: float) -> Command:
    return WANDER_SPEED, WANDER_SWERVE * swerve


def explore(swerve: float) -> Command:
    return 1.0, EXPLORE_SWERVE * swerve


def approach(place: Place) -> Command:
    bearing = math.atan2(place[1], place[0])
    return max(math.cos(bearing), 0.0), min(max(STEERING * bearing, -1.0), 1.0)


def consume(place: Place, radius: float) -> Command:
    """Face the source and stay with it."""
    forward, turn = approach(place)
    return forward * min(
        max(PURSUIT * (math.hypot(*place) - 2 * radius - STANDOFF), 0.0), 1.0
    ), turn


def runaway(threats: Sequence[tuple[Place, float]]) -> Command:
    """Return the command that flees from all the threats, each counted by its weight."""
    pulls = [(place, weight / max(math.hypot(*place), 1e-6)) for place, weight in threats]
    ahead, left = (-sum(place[axis] * pull for place, pull in pulls) for axis in (0, 1))
    forward, turn = approach((ahead, left))
    return FLIGHT_SPEED * forward, turn
