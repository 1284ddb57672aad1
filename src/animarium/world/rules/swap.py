"""Two kinds of item can exchange their effects, which only a creature that learns will notice."""

from typing import Any, Self

import numpy as np
from pydantic import Field, model_validator

from animarium.core.kernels.base import Mask
from animarium.core.settings import Fraction, Name
from animarium.core.stage import PartSettings
from animarium.world.kernels import KernelRule


class SwapSettings(PartSettings):
    kinds: tuple[Name, Name] = Field(frozen=True)
    at: float | None = Field(default=None, ge=0)
    """They swap at this many seconds into the episode."""
    spread: float = Field(default=0.0, ge=0, le=1e9)
    """In each episode that time is drawn evenly from this many seconds to either side."""
    chance: Fraction | None = None
    """With this probability they start the episode swapped."""

    @model_validator(mode="after")
    def _check(self) -> Self:
        if self.kinds[0] == self.kinds[1]:
            raise ValueError(f"kinds: found {list(self.kinds)}; name two different kinds")
        if self.at is None and self.chance is None:
            raise ValueError("give `at`, a time in seconds, or `chance`, from 0 to 1, or both")
        if self.spread > (self.at or 0):
            raise ValueError(f"spread: found {self.spread:g}; it needs an `at` of that or more")
        return self


class Swap(KernelRule[SwapSettings]):
    Settings = SwapSettings
    state = ("by_chance", "by_time", "delay")
    heeds_live = True

    def prepare(self) -> None:
        for kind in self.settings.kinds:
            self.worlds.kind(kind)
        self.by_chance, self.by_time = np.zeros((2, self.rows), np.bool_)
        self.delay = np.zeros(self.rows)

    def start(self) -> None:
        self._swap(self.uniform()[:, 0] < (self.settings.chance or 0), self.by_chance)
        if self.settings.spread:
            self.delay[self.live] = self.settings.spread * (2 * self.uniform()[self.live, 0] - 1)
        self.kernel()

    def kernel(self) -> None:
        if self.settings.at is not None:
            self._swap(self.worlds.time >= self.settings.at + self.delay, self.by_time)

    def _swap(self, due: Mask, done: Mask) -> None:
        if np.count_nonzero(due := due & self.live & ~done):
            done |= due
            self.worlds.swap(due, *self.settings.kinds)

    def results(self) -> dict[str, Any]:
        return {"by_chance": self.by_chance, "by_time": self.by_time}
