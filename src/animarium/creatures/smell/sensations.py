"""Smells are summed into sensations by sector, and one's equivalent source becomes the target."""

import math

from animarium.core.compiled import compiled
from animarium.creatures.smell.drives import GROUPING
from animarium.creatures.smell.odours import Floats

DISTANCE, BEARING, INTENSITY, ODOUR = range(4)
"""These are the columns of the row that describes a smell."""
NEAREST = 0.05
APPETITIVE, AVERSIVE = range(2)
WEIGHT, AHEAD, LEFT, STRENGTH, REAL_DISTANCE, REAL_BEARING = range(6)
"""A sensation holds four sums over its sources, then the distance and bearing of the nearest."""


@compiled
def feel(smells: Floats, variations: Floats, sensations: Floats) -> None:
    """Sum the smells into `sensations`, which is indexed by sector, drive and behaviour."""
    sensations[:] = 0
    sectors = len(sensations)
    for row, smell in enumerate(smells):
        distance, bearing = max(smell[DISTANCE], NEAREST), smell[BEARING]
        sector = math.floor(bearing / math.tau * sectors + 0.5) % sectors  # the first is dead ahead
        ahead, left = math.cos(bearing), math.sin(bearing)
        for drive, variation in enumerate(variations[row]):
            if variation:
                sensation = sensations[sector, drive, APPETITIVE if variation > 0 else AVERSIVE]
                if not sensation[WEIGHT] or distance < sensation[REAL_DISTANCE]:
                    sensation[REAL_DISTANCE], sensation[REAL_BEARING] = distance, bearing
                # Places are weighted by one over distance, which leaves their directions.
                sensation[WEIGHT] += 1 / distance
                sensation[AHEAD] += ahead
                sensation[LEFT] += left
                sensation[STRENGTH] += smell[INTENSITY] * abs(variation)


@compiled
def _distance(sensation: Floats) -> float:
    return max(math.sqrt(sensation[AHEAD] ** 2 + sensation[LEFT] ** 2) / sensation[WEIGHT], NEAREST)


@compiled
def equivalent_source(sensation: Floats) -> tuple[float, float]:
    """Return the distance and bearing of the single source that is equivalent to a sensation."""
    return _distance(sensation), math.atan2(sensation[LEFT], sensation[AHEAD])


@compiled
def choose(sensations: Floats, lacks: Floats, longing_at: float) -> tuple[int, int, int]:
    """Return the most intense sector, and the drive and behaviour that add most to it, or -1s.

    Intensity falls with distance, but that of company also falls within `longing_at` metres.
    """
    chosen, chosen_total = (-1, -1, -1), 0.0
    for sector in range(len(sensations)):
        total, largest, leading = 0.0, 0.0, (-1, -1, -1)
        for drive in range(len(lacks)):
            for behaviour in range(2):
                sensation = sensations[sector, drive, behaviour]
                if sensation[WEIGHT]:
                    distance = _distance(sensation)
                    distance += (drive == GROUPING) * longing_at**2 / distance
                    share = lacks[drive] * sensation[STRENGTH] / distance
                    total += share
                    if share > largest:
                        largest, leading = share, (sector, drive, behaviour)
        if total > chosen_total:
            chosen, chosen_total = leading, total
    return chosen
