"""These settings describe the forager's eye and energy. The defaults are the paper's."""

from typing import Self

from pydantic import Field, model_validator

from animarium.core.settings import Coordinate, Length, Name, Settings
from animarium.core.stage import PartSettings

EXHAUSTION = "exhaustion"
ENERGY_NAMES = ("energy", EXHAUSTION)


class Cone(Settings):
    at: tuple[Coordinate, Coordinate] = (0.07, 0.0)
    """The cone's apex is this many metres ahead of and to the left of the body's centre."""
    aim_degrees: float = Field(default=0.0, ge=-360, le=360)
    """The cone points this many degrees to the left of straight ahead."""
    width_degrees: float = Field(default=20.0, gt=0, le=360)


class EyeSettings(PartSettings):
    kinds: tuple[Name, ...] = Field(default=("fruit", "poison"), min_length=1, max_length=16)
    cones: tuple[Cone, ...] = Field(
        default=(
            Cone(at=(0.07, 0.035), aim_degrees=20),
            Cone(),
            Cone(at=(0.07, -0.035), aim_degrees=-20),
        ),
        min_length=1,
        max_length=32,
    )
    range: Length = Field(default=0.84, description="How far it sees, in metres")
    """The default range is six diameters of the body."""
    edges: bool = False
    """If true, a cone sees an item as soon as it holds its edge, and not only its centre."""
    noise: float = Field(default=0.0, ge=0, le=10)
    """This is the standard deviation of the noise on each distance, in metres."""

    @model_validator(mode="after")
    def _check(self) -> Self:
        if len(set(self.kinds)) < len(self.kinds):
            raise ValueError(f"kinds: found {list(self.kinds)}; name each kind once")
        return self

    @property
    def readings(self) -> tuple[str, ...]:
        return tuple(f"{kind}/{cone}" for kind in self.kinds for cone in range(len(self.cones)))

    @property
    def spans(self) -> dict[str, tuple[float, float]]:
        return dict.fromkeys(self.readings, (self.range, 0.0))


class Effect(Settings):
    """An effect says what eating one item does to the forager's energy."""

    gain: float = 0.0
    drop_to: float | None = Field(default=None, ge=0)
    """Energy above this level falls to it, and any other energy falls to zero."""


class EnergySettings(PartSettings):
    capacity: float = Field(default=50_000.0, gt=0)
    """This is the most energy that the forager can hold, and its energy at birth."""
    effort_cost: float = Field(default=100.0, ge=0)
    resting_cost: float = Field(default=10.0, ge=0)
    """`effort_cost` and `resting_cost` are the two constants of the energy cost in Eq. 6."""
    mouth_at: Coordinate = 0.07
    """The mouth is this many metres ahead of the body's centre."""
    mouth_reach: Length = 0.06
    effects: dict[Name, Effect | None] = {}
    """The forager eats these kinds, besides fruit and poison. Null makes a kind inedible."""

    @model_validator(mode="before")
    @classmethod
    def _with_papers_effects(cls, data: object) -> object:
        if isinstance(data, dict) and isinstance(effects := data.get("effects", {}), dict):
            papers = {"fruit": {"gain": 10_000}, "poison": {"drop_to": 10_000}}
            return data | {"effects": papers | effects}
        return data

    @property
    def readings(self) -> tuple[str, ...]:
        """A network takes only exhaustion, which says as much as the energy and is within 0..1."""
        return (EXHAUSTION,)

    @property
    def foods(self) -> list[str]:
        return [kind for kind, effect in self.effects.items() if effect and effect.gain > 0]
