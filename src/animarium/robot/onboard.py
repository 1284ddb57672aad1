"""This module defines onboard sensors, which work from a real robot's readings, with no world."""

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
    """A sighting is a coloured object that the camera sees, or saw a moment ago."""

    number: int
    kind: str
    hue_degrees: float
    place: complex
    """The real part is metres ahead of the robot's centre, the imaginary part metres leftward."""
    magnitude: float = 1.0
    """This is the share of the object that has not been consumed yet."""
    at_mouth: bool = False

    @property
    def polar(self) -> tuple[float, float]:
        return cmath.polar(self.place)


class Surroundings(Protocol):
    actions: Signals
    """These are the actions that the controller sent most recently."""
    sensors: Mapping[str, "Onboard[Any]"]
    sightings: Sequence[Sighting]
    obstacles: NDArray[np.complex128]
    """Each obstacle point is in metres: the real part ahead, the imaginary part to the left."""
    radius: float
    """The robot lets no obstacle come within this many metres of its centre."""

    def picture(self) -> Image: ...

    def count_meal(self, kind: str) -> None: ...

    def take(self, sighting: Sighting, amount: float = math.inf) -> float:
        """Consume an object, or some of it, and return how much that was."""

    def die(self, cause: str) -> None: ...


class Onboard(Generic[OwnSettings]):
    """This replaces a simulated sensor on a robot, with the same type, settings and readings."""

    needs: ClassVar[str | None] = None
    """This names the key that the robot's profile must set for this sensor to work."""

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
        """Set up the sensor's state. Subclasses override this in place of `__init__`."""

    def sought(self) -> Mapping[str, float | None]:
        """Return the kinds of object to look for, each with a fallback hue in degrees, or None."""
        return {}

    def interact(self) -> None:
        """Eat and age. This is called once a period, before any sensor is read."""

    def read(self) -> Signal:
        raise NotImplementedError
