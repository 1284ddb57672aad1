"""An animat remembers stimuli, which fade once out of view (the remembered scenario, Eq. 7)."""

import math
from collections.abc import Mapping, Sequence

from animarium.core.state import State
from animarium.creatures.beca.blackboard import FAINT
from animarium.creatures.beca.columns import NEAR, kinds_in

Place = tuple[float, float]
"""A place is given in metres ahead of and to the left of the body."""


class RememberedScenario:
    """This memory keeps one source per kind, and moves it by commanded, not true, motion."""

    def __init__(self, kinds: Sequence[str]) -> None:
        self.strength = dict.fromkeys(kinds, 0.0)
        self.place: dict[str, Place] = dict.fromkeys(kinds, (1.0, 0.0))
        self.near = dict.fromkeys(kinds, 0.0)

    def perceive(self, percept: Mapping[str, float], rho: float, consuming: Sequence[str]) -> None:
        for kind in self.strength:
            seen, near = percept[f"{kind}/strength"], percept[f"{kind}/near"]
            # A source that vanishes as it is consumed is used up, and not worth remembering.
            gone = kind in consuming and self.near[kind] and not near
            faded = 0.0 if gone else self.strength[kind] * (1 - rho)
            if seen >= faded and seen:
                distance, bearing = percept[f"{kind}/distance"], percept[f"{kind}/bearing"]
                self.place[kind] = distance * math.cos(bearing), distance * math.sin(bearing)
            strength = max(seen, faded)
            self.strength[kind], self.near[kind] = strength if strength >= FAINT else 0.0, near

    def move(self, metres: float, radians: float) -> None:
        cos, sin = math.cos(radians), math.sin(radians)
        for kind, (ahead, left) in self.place.items():
            ahead -= metres
            self.place[kind] = ahead * cos + left * sin, left * cos - ahead * sin

    def signal(self, stimulus: str) -> float:
        """Return the strength of a stimulus, which is that of its weakest kind."""
        levels = self.near if stimulus.endswith(NEAR) else self.strength
        return min(levels[kind] for kind in kinds_in(stimulus))

    def locate(self, stimulus: str) -> Place:
        """Return the remembered place of the strongest kind in a stimulus."""
        return self.place[max(kinds_in(stimulus), key=self.strength.__getitem__)]

    def save(self) -> State:
        return {
            kind: [self.strength[kind], self.near[kind], *self.place[kind]] for kind in self.place
        }

    def restore(self, state: State) -> None:
        for kind in self.place:
            self.strength[kind], self.near[kind], ahead, left = map(float, state[kind])
            self.place[kind] = ahead, left
