"""Two kinds of item can exchange their effects, which only a creature that learns will notice."""

from typing import Any, Self

from pydantic import Field, model_validator

from animarium.core.settings import Fraction, Name
from animarium.core.stage import PartSettings
from animarium.core.state import State
from animarium.world.parts import Rule


class SwapSettings(PartSettings):
    kinds: tuple[Name, Name] = Field(frozen=True)
    at: float | None = Field(default=None, ge=0)
    """They swap at this many seconds into the episode."""
    chance: Fraction | None = None
    """With this probability they start the episode swapped."""

    @model_validator(mode="after")
    def _check(self) -> Self:
        if self.kinds[0] == self.kinds[1]:
            raise ValueError(f"kinds: found {list(self.kinds)}; name two different kinds")
        if self.at is None and self.chance is None:
            raise ValueError("give `at`, a time in seconds, or `chance`, from 0 to 1, or both")
        return self


class Swap(Rule[SwapSettings]):
    Settings = SwapSettings

    def prepare(self) -> None:
        self.world.check_kinds(*self.settings.kinds)
        self._by_chance = self._by_time = False

    def start(self) -> None:
        if self.random.random() < (self.settings.chance or 0):
            self._by_chance = True
            self.world.swap(*self.settings.kinds)
        self.step()

    def step(self) -> None:
        at = self.settings.at
        if at is not None and self.world.time >= at and not self._by_time:
            self._by_time = True
            self.world.swap(*self.settings.kinds)

    def results(self) -> dict[str, Any]:
        return {"by_chance": self._by_chance, "by_time": self._by_time}

    save = results

    def restore(self, state: State) -> None:
        self._by_chance, self._by_time = bool(state["by_chance"]), bool(state["by_time"])
