"""A smell creature has four drives, each 1 when satisfied. They are computed without a world."""

import math

from animarium.creatures.smell.settings import DRIVES, DriveSettings

SECONDS_TO_SETTLE = {"grouping": 1.0, "spacing": 0.2, "fear": 0.5}


def _ramp(distance: float, start: float, end: float) -> float:
    """Return 0 up to `start`, rising linearly to 1 from `end` on."""
    return min(max((distance - start) / max(end - start, 1e-9), 0.0), 1.0)


class Drives:
    def __init__(self, settings: DriveSettings, diameter: float) -> None:
        self._settings, self._diameter = settings, diameter
        self.levels = dict.fromkeys(DRIVES, 1.0) | {"energy": settings.energy}

    def mouthful(self, seconds: float) -> float:
        room = 1 - self.levels["energy"] + self._settings.upkeep * seconds
        return min(self._settings.intake * seconds, room)

    def pass_time(self, seconds: float, own: float, other: float, eaten: float) -> None:
        """Update the drives. `own` and `other` are metres to the nearest smelt kin and stranger."""
        settings, levels = self._settings, self.levels
        levels["energy"] = min(max(levels["energy"] + eaten - settings.upkeep * seconds, 0.0), 1.0)
        goals = {
            "grouping": 1 - _ramp(own, settings.company, settings.lonely_at),
            "spacing": _ramp(min(own, other), self._diameter, settings.personal_space),
            "fear": _ramp(other, self._diameter, settings.safe_at),
        }
        for name, goal in goals.items():
            levels[name] = goal + (levels[name] - goal) * math.exp(
                -seconds / SECONDS_TO_SETTLE[name]
            )
