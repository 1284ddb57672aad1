"""These functions spend and gain the forager's energy. They run on robots too."""

import math
from typing import NamedTuple

from animarium.core.compiled import compiled
from animarium.creatures.forager.settings import Effect, EnergySettings

STEPS_PER_SECOND = 10
"""Eq. 6 gives a cost per step, and is taken to mean this many steps per second."""


class Costs(NamedTuple):
    capacity: float
    effort: float
    resting: float
    steps_per_period: float

    @classmethod
    def of(cls, settings: EnergySettings) -> "Costs":
        steps = STEPS_PER_SECOND / settings.rate
        return cls(settings.capacity, settings.effort_cost, settings.resting_cost, steps)


def effect_numbers(effect: Effect) -> tuple[float, float]:
    """Return an effect as the `gain` and `drop_to` arguments of `digest`."""
    return effect.gain, math.nan if effect.drop_to is None else effect.drop_to


@compiled
def spend(costs: Costs, energy: float, effort: float) -> float:
    """Return the energy left after one period (Eq. 6). `effort` is the motors' |o1| + |o2|."""
    return max(
        energy - ((costs.effort * effort) ** 2 + costs.resting) * costs.steps_per_period, 0.0
    )


@compiled
def digest(costs: Costs, energy: float, gain: float, drop_to: float) -> float:
    """Return the energy after eating an item."""
    if not math.isnan(drop_to):
        energy = drop_to if energy > drop_to else 0.0
    return min(max(energy + gain, 0.0), costs.capacity)


@compiled
def exhaustion(costs: Costs, energy: float) -> float:
    """Return the forager's sense of its energy: 0 when it is full, and 1 when it is spent."""
    return 1 - energy / costs.capacity
