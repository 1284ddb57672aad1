"""The obstacle reflex sits below a controller, and can stop and turn a body but never propel it."""

import math
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from animarium.core.compiled import compiled

OBSTACLE_NAMES = (
    "obstacle/ahead",
    "obstacle/ahead_side",
    "obstacle/behind",
    "obstacle/behind_side",
)
"""These name the nearest gaps in metres (Inf if none) and sides (+1 left, -1 right)."""
Obstacles = tuple[float, float, float, float]

SECTOR_COSINE = 0.5
"""The sectors ahead and behind each span 60 degrees to either side."""
BOUNCE = 1.0
"""The turn goes on this many radians once the way is clear, or the body would creep along walls."""


class Reflex(NamedTuple):
    gap: float
    """The reflex takes over when an obstacle is within this many metres."""
    turn_rate: float
    seconds: float
    """This is the time between calls of `avoid`."""


@compiled
def nearest_obstacles(
    ranges: NDArray[np.float32], directions: NDArray[np.float64], radius: float
) -> Obstacles:
    """Summarise a scan as `OBSTACLE_NAMES`. Too near counts as touching, and NaN as nothing."""
    ahead, ahead_side, behind, behind_side = math.inf, 0.0, math.inf, 0.0
    for ray in range(len(ranges)):
        if ranges[ray] < math.inf:
            gap = max(ranges[ray] - radius, 0.0)
            side = 1.0 if directions[ray, 1] >= 0 else -1.0
            if directions[ray, 0] > SECTOR_COSINE and gap < ahead:
                ahead, ahead_side = gap, side
            elif directions[ray, 0] < -SECTOR_COSINE and gap < behind:
                behind, behind_side = gap, side
    return ahead, ahead_side, behind, behind_side


@compiled
def avoid(
    reflex: Reflex, forward: float, turn: float, obstacles: Obstacles, latch: float
) -> tuple[float, float, float]:
    """Return the forward speed and turn rate to send, and the next `latch`, which starts at 0.

    While something is near in the direction of travel, the body turns on the spot. The latch holds
    the radians still to turn, leftward if positive. It keeps the first direction chosen, or a
    corner's two walls would turn the body to and fro.
    """
    ahead, ahead_side, behind, behind_side = obstacles
    if forward > 0 and ahead < reflex.gap:
        forward, latch = 0.0, math.copysign(BOUNCE, latch or -ahead_side)
    elif forward < 0 and behind < reflex.gap:
        forward, latch = 0.0, math.copysign(BOUNCE, latch or behind_side)
    elif abs(latch) > reflex.turn_rate * reflex.seconds:
        latch -= math.copysign(reflex.turn_rate * reflex.seconds, latch)
    else:
        return forward, turn, 0.0
    return forward, math.copysign(reflex.turn_rate, latch), latch
