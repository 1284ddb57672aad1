"""These are the settings of sensors that both a simulated and a physical robot can have."""

import math
from typing import Annotated, Self

from pydantic import Field, model_validator

from animarium.core.settings import Fraction, Length, Name
from animarium.core.stage import PartSettings
from animarium.robot.camera import CameraIntrinsics, Degrees, Mount

Pixels = Annotated[int, Field(ge=2, le=4096)]
Metres = Annotated[float, Field(ge=0, le=1e4)]


class ProximitySettings(PartSettings):
    rays: int = Field(default=8, ge=1, le=2048)
    range: Length = 0.25
    """The rays reach this many metres from the body's edge."""
    noise: float = Field(default=0.0, ge=0, le=10)
    """This is the standard deviation of each range, in metres."""

    @property
    def readings(self) -> tuple[str, ...]:
        return tuple(map(str, range(self.rays)))


class NeighbourSettings(PartSettings):
    groups: tuple[Name, ...] = Field(min_length=1, max_length=16)
    """Each names an agent or a group."""
    sectors: int = Field(default=8, ge=1, le=360)
    """The sectors divide a full turn, leftward from one that is centred straight ahead."""
    range: Length = 2.0
    noise: float = Field(default=0.0, ge=0, le=10)
    """This is the standard deviation of each distance, in metres."""

    @model_validator(mode="after")
    def _check(self) -> Self:
        if len(set(self.groups)) < len(self.groups):
            raise ValueError(f"groups: found {list(self.groups)}; name each once")
        return self

    @property
    def readings(self) -> tuple[str, ...]:
        return tuple(f"{group}/{sector}" for group in self.groups for sector in range(self.sectors))

    @property
    def spans(self) -> dict[str, tuple[float, float]]:
        return dict.fromkeys(self.readings, (self.range, 0.0))


class CameraSettings(PartSettings, Mount):
    size: tuple[Pixels, Pixels] = (160, 120)
    width_degrees: float = Field(default=62.0, ge=1, le=160)
    noise: Fraction = 0.0
    """This is the standard deviation of each pixel, where white is 1."""

    @property
    def lens(self) -> CameraIntrinsics:
        return CameraIntrinsics.ideal(*self.size, self.width_degrees)


class LaserSettings(PartSettings, Mount):
    rays: int = Field(default=360, ge=2, le=2048)
    from_degrees: Degrees = 0.0
    to_degrees: Degrees = 359.0
    min_range: Metres = 0.12
    range: Length = 3.5
    noise: float = Field(default=0.0, ge=0, le=10)
    """This is the standard deviation of each range, in metres."""

    @model_validator(mode="after")
    def _check(self) -> Self:
        if self.from_degrees >= self.to_degrees:
            raise ValueError("from_degrees must be less than to_degrees")
        if self.min_range >= self.range:
            raise ValueError("min_range must be less than range")
        return self

    @property
    def increment(self) -> float:
        """Neighbouring rays are this many radians apart."""
        return math.radians(self.to_degrees - self.from_degrees) / (self.rays - 1)

    @property
    def readings(self) -> tuple[str, ...]:
        return tuple(map(str, range(self.rays)))


class FanSettings(LaserSettings):
    """A fan is a laser with the defaults of an eye."""

    rays: int = Field(default=121, ge=2, le=2048)
    from_degrees: Degrees = -60
    to_degrees: Degrees = 60
    min_range: Metres = 0.0
    range: Length = 1.0
