"""This sensor tells a body what it has just eaten, by what that did and not by how it looked."""

import math

import numpy as np
from pydantic import Field

from animarium.core.compiled import compiled
from animarium.core.kernels.base import Array, Indices
from animarium.core.settings import Name
from animarium.core.stage import PartSettings
from animarium.world.kernels import KernelSensor


class TasteSettings(PartSettings):
    kinds: tuple[Name, ...] = Field(default=("fruit", "poison"), min_length=1, max_length=16)
    seconds: float = Field(default=0.2, gt=0, le=1e6)
    """A taste fades with this time constant."""

    @property
    def readings(self) -> tuple[str, ...]:
        return self.kinds


@compiled
def _taste(
    ate: Indices,
    kinds: Indices,
    bodies: Indices,
    due: Indices,
    kept: float,
    meals: Indices,
    tastes: Array,
) -> None:
    for row in due[1 : due[0]]:
        for column, kind in enumerate(kinds):
            count = ate[bodies[row], kind]
            tastes[row, column] = 1.0 if count > meals[row, column] else kept * tastes[row, column]
            meals[row, column] = count


class Taste(KernelSensor[TasteSettings]):
    """For each kind it reads 1 just after a meal that had that kind's effect, and then fades."""

    Settings = TasteSettings
    state = ("meals", "tastes")
    heeds_live = steady = True

    def prepare(self) -> None:
        settings, self.names = self.settings, self.settings.kinds
        self._kinds = np.array([self.worlds.kind(kind) for kind in settings.kinds])
        self._kept = math.exp(-1 / (settings.seconds * settings.rate))
        self.tastes = np.zeros((self.rows, len(self._kinds)))
        self.meals = np.zeros(self.tastes.shape, np.int64)

    def kernel(self) -> Array:
        rows = self.bodies, self.due, self._kept, self.meals, self.tastes
        self.invoke(_taste, self.worlds.ate, self._kinds, *rows)
        return self.tastes
