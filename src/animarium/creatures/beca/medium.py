"""The internal medium is an animat's bodily state. It needs no world, so it can run on a robot."""

from animarium.core.signals import Signals
from animarium.core.state import State
from animarium.creatures.beca.settings import MediumSettings

IMMORTAL_FLOOR = 0.2
"""An immortal's strength and lucidity never fall below this, so that it can still help itself."""
CONSUME = "consume/"


def wanted_kinds(actions: Signals) -> list[str]:
    chosen = (name for name, on in actions.columns().items() if on and name.startswith(CONSUME))
    return [name.removeprefix(CONSUME) for name in chosen]


class Medium:
    """The medium holds an animat's strength, lucidity and needs, each within 0..1."""

    def __init__(self, settings: MediumSettings) -> None:
        self._settings, self._felt = settings, settings.felt
        self._floor = IMMORTAL_FLOOR if settings.immortal else 0.0
        self.strength, self.lucidity = settings.strength, settings.lucidity
        self.needs = {name: need.level for name, need in self._felt.items()}

    @property
    def worst_need(self) -> str | None:
        """Return the highest of the needs that grow, if it is high enough to do harm."""
        growing = [name for name, need in self._felt.items() if need.growth]
        worst = max(growing, key=self.needs.__getitem__, default=None)
        return worst if worst and self.needs[worst] > self._settings.distress else None

    def pass_time(self, seconds: float) -> None:
        for name, need in self._felt.items():
            self.needs[name] = min(self.needs[name] + need.growth * seconds, 1.0)
        rate = -self._settings.decline if self.worst_need else self._settings.recovery
        self.strength = min(max(self.strength + rate * seconds, self._floor), 1.0)
        self.lucidity = min(max(self.lucidity + rate * seconds, self._floor), 1.0)

    def ingest(self, kind: str, amount: float) -> None:
        for name, need in self._felt.items():
            self.needs[name] = max(self.needs[name] - amount * need.relieved_by.get(kind, 0), 0.0)

    def drain(self, amount: float) -> float:
        """Lose strength to a predator, and return how much the predator got."""
        taken = amount if self._settings.immortal else min(amount, self.strength)
        self.strength = max(self.strength - taken, self._floor)
        return taken

    def levels(self) -> Signals:
        needs = {f"need/{name}": level for name, level in self.needs.items()}
        return Signals.of({"strength": self.strength, "lucidity": self.lucidity, **needs})

    def restore(self, levels: State) -> None:
        """Restore the medium from the columns of an earlier result of `levels()`."""
        if not all(0 <= level <= 1 for level in levels.values()):
            raise ValueError("a level of the internal medium is outside 0..1")
        self.strength, self.lucidity = levels["strength"], levels["lucidity"]
        self.needs = {name: levels[f"need/{name}"] for name in self.needs}
