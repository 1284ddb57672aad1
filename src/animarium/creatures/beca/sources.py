"""An animat's sight summarises the sources in view, with one set of readings for each kind."""

import math
from collections.abc import Sequence
from functools import lru_cache
from typing import Any, NamedTuple

from animarium.core.signals import Signals

NEAREST = 0.1
"""A source counts as at least this many metres away, so that its strength stays finite."""
READINGS = ("strength", "distance", "bearing", "near")


class Source(NamedTuple):
    kind: str
    magnitude: float
    distance: float
    bearing: float
    near: bool
    origin: Any
    """The source comes from an item's slot, another animat's medium, or a robot's sighting."""

    @property
    def strength(self) -> float:
        return self.magnitude / max(self.distance, NEAREST)


@lru_cache(maxsize=64)
def _names(kinds: tuple[str, ...]) -> tuple[str, ...]:
    return tuple(f"{kind}/{what}" for kind in kinds for what in READINGS)


def summarise(kinds: tuple[str, ...], sources: Sequence[Source]) -> Signals:
    """Return each kind's total strength, and the place of a near source or else the strongest."""
    values: list[float] = []
    for kind in kinds:
        if seen := [source for source in sources if source.kind == kind]:
            chosen = max(seen, key=lambda source: (source.near, source.strength))
            values += sum(s.strength for s in seen), chosen.distance, chosen.bearing, chosen.near
        else:
            values += 0, math.inf, 0, 0
    return Signals(_names(kinds), values)
