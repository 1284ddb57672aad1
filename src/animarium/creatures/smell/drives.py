"""A smell creature has four drives, each 1 when satisfied. They are computed without a world."""

import math
from typing import NamedTuple, Self

from animarium.core.compiled import compiled
from animarium.creatures.smell.odours import Floats
from animarium.creatures.smell.settings import DriveSettings

ENERGY, GROUPING, SPACING, FEAR = range(4)
SECONDS_TO_SETTLE = (1.0, 0.2, 0.5)
"""These are for grouping, spacing and fear."""


class Needs(NamedTuple):
    """These are the numbers of `DriveSettings`, with the body's diameter and a step's seconds."""

    diameter: float
    seconds: float
    upkeep: float
    intake: float
    reach: float
    encounter: float
    company: float
    lonely_at: float
    personal_space: float
    safe_at: float

    @classmethod
    def of(cls, settings: DriveSettings, radius: float) -> Self:
        numbers = (float(getattr(settings, name)) for name in cls._fields[2:])
        return cls(2 * radius, 1 / settings.rate, *numbers)


@compiled
def _ramp(distance: float, start: float, end: float) -> float:
    """Return 0 up to `start`, rising linearly to 1 from `end` on."""
    return min(max((distance - start) / max(end - start, 1e-9), 0.0), 1.0)


@compiled
def mouthful(needs: Needs, levels: Floats) -> float:
    return min(needs.intake * needs.seconds, 1 - levels[ENERGY] + needs.upkeep * needs.seconds)


@compiled
def pass_time(needs: Needs, levels: Floats, own: float, other: float, eaten: float) -> None:
    """Update the drives. `own` and `other` are metres to the nearest smelt kin and stranger."""
    levels[ENERGY] = min(max(levels[ENERGY] + eaten - needs.upkeep * needs.seconds, 0.0), 1.0)
    goals = (
        1 - _ramp(own, needs.company, needs.lonely_at),
        _ramp(min(own, other), needs.diameter, needs.personal_space),
        _ramp(other, needs.diameter, needs.safe_at),
    )
    for index, goal in enumerate(goals):
        kept = math.exp(-needs.seconds / SECONDS_TO_SETTLE[index])
        levels[GROUPING + index] = goal + (levels[GROUPING + index] - goal) * kept
