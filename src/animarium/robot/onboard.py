"""A sensor's counterpart on a physical robot. It has no world, only what the robot makes out."""

import cmath
import math
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any, ClassVar, Generic, Protocol

import numpy as np
from numpy.typing import NDArray

from animarium.core.signals import Image, Signal, Signals
from animarium.core.stage import Anatomy, OwnSettings


@dataclass(eq=False)
class Sighting:
    """A coloured object that the camera sees, or saw a moment ago."""

    number: int
    kind: str
    hue_degrees: float
    place: complex
    """Metres ahead of the robot's centre, and as the imaginary part to its left."""
    magnitude: float = 1.0
    """What is left of it."""
    at_mouth: bool = False

    @property
    def polar(self) -> tuple[float, float]:
        return cmath.polar(self.place)


class Surroundings(Protocol):
    actions: Signals
    """The controller's latest."""
    sensors: Mapping[str, "Onboard[Any]"]
    sightings: Sequence[Sighting]
    obstacles: NDArray[np.complex128]
    """Points, placed as sightings are."""
    radius: float
    """Within which the robot lets no obstacle come."""

    def picture(self) -> Image: ...

    def count_meal(self, kind: str) -> None: ...

    def take(self, sighting: Sighting, amount: float = math.inf) -> float:
        """Consume an object, or some of it, and return how much that was."""

    def die(self, cause: str) -> None: ...


class Onboard(Generic[OwnSettings]):
    """Registered under the type of the sensor whose settings and readings it shares."""

    needs: ClassVar[str | None] = None
    """The key of the profile that it cannot do without."""

    def __init__(
        self,
        settings: OwnSettings,
        anatomy: Anatomy,
        around: Surroundings,
        random: np.random.Generator,
    ) -> None:
        self.settings, self.anatomy, self.around, self.random = settings, anatomy, around, random
        self.prepare()

    def prepare(self) -> None:
        """Set up, in place of `__init__`."""

    def sought(self) -> Mapping[str, float | None]:
        """The kinds of object that it is about, each with its hue in degrees if it has a say."""
        return {}

    def interact(self) -> None:
        """Eat and age. Called once a period, before any sensor is read."""

    def read(self) -> Signal:
        raise NotImplementedError
