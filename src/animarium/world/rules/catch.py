"""Hunters catch the prey that they touch, which gives a chase its end and its score."""

import math
from typing import Any

import numpy as np
from pydantic import Field

from animarium.core.compiled import compiled
from animarium.core.errors import unknown
from animarium.core.kernels.base import Indices, Mask
from animarium.core.settings import Name
from animarium.core.stage import PartSettings
from animarium.world.geometry import Floats, Spaces, X, Y, arena_of, shortest
from animarium.world.kernels import KernelRule


class CatchSettings(PartSettings):
    hunters: Name = Field(frozen=True)
    prey: Name = Field(frozen=True)
    """Each of these two names an agent or a group."""
    reach: float = Field(default=0.01, ge=0, le=1e4)
    """Prey is caught once the gap between two bodies is at most this many metres."""


@compiled
def _hunt(
    spaces: Spaces,
    bodies: tuple[Floats, Floats, Mask],
    live: Mask,
    sides: tuple[Indices, Indices],
    reach: float,
    tallies: Floats,
    victims: Indices,
) -> int:
    """List the victims and return their number. A tally is catches, summed gaps and periods."""
    (poses, sizes, alive), (hunters, prey), count = bodies, sides, 0
    for world in range(len(live)):
        arena, nearest = arena_of(spaces, world), math.inf
        for victim in prey[world]:
            gap = math.inf
            for hunter in hunters[world]:
                if live[world] and alive[victim] and alive[hunter] and hunter != victim:
                    dx, dy = (
                        poses[victim, X] - poses[hunter, X],
                        poses[victim, Y] - poses[hunter, Y],
                    )
                    dx, dy = shortest(arena, dx, dy)
                    apart = math.sqrt(dx * dx + dy * dy)
                    gap = min(gap, apart - sizes[victim, 0] - sizes[hunter, 0])
            nearest = min(nearest, gap)
            if gap <= reach:
                victims[count], count = victim, count + 1
                tallies[world, 0] += 1
        if nearest < math.inf:
            tallies[world, 1] += max(nearest, 0.0)
            tallies[world, 2] += 1
    return count


class Catch(KernelRule[CatchSettings]):
    Settings = CatchSettings
    state = ("tallies",)
    heeds_live = steady = True

    def prepare(self) -> None:
        self.tallies = np.zeros((self.rows, 3))

    def start(self) -> None:
        for name in (self.settings.hunters, self.settings.prey):
            if name not in {*self.worlds.names(), *(own.name for own in self.worlds.agents)}:
                raise ValueError(unknown("agent or group", name, self.worlds.names()))

    def kernel(self) -> None:
        w, settings = self.worlds, self.settings
        sides = w.bodies_of(settings.hunters), w.bodies_of(settings.prey)
        victims, bodies = np.empty(sides[1].size, np.int64), (w.pose, w.size, w.alive)
        own = self.live, sides, settings.reach, self.tallies, victims
        self.invoke(_hunt, w.spaces, bodies, *own, then=lambda n: w.kill(victims[:n], "caught"))

    def results(self) -> dict[str, Any]:
        caught, gaps, periods = self.tallies.T
        return {"caught": caught.astype(int), "mean_gap": gaps / np.maximum(periods, 1)}
