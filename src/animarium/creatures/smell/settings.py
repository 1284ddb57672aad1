"""These settings describe a smell creature's nose, drives and controller in a scenario."""

from functools import lru_cache
from typing import Annotated, Any, Literal

from pydantic import Field, model_validator

from animarium.core.settings import Fraction, Length, Name, Settings, over_defaults
from animarium.core.stage import PartSettings

GRADIENT_STEPS = 384
DRIVES = ("energy", "grouping", "spacing", "fear")

Weight = Annotated[float, Field(ge=0, le=1000)]
Layer = Annotated[int, Field(ge=1, le=256)]


@lru_cache(maxsize=16)
def nose_names(capacity: int, length: int) -> tuple[str, ...]:
    parts = ("distance", "bearing", "intensity", *(f"odour/{index}" for index in range(length)))
    return tuple(f"{smell}/{part}" for smell in range(capacity) for part in parts)


def drive_names(length: int) -> tuple[str, ...]:
    """Return the names of the drives, then of the latest experience's variations and odour."""
    variations = (f"variation/{name}" for name in DRIVES)
    return (*DRIVES, *variations, *(f"odour/{index}" for index in range(length)))


class Smell(Settings):
    colour: int = Field(ge=0, lt=GRADIENT_STEPS)
    """The kind's cluster is centred on this step of the gradient: 0 is red, 128 green, 256 blue."""
    width: int = Field(default=128, ge=1, le=GRADIENT_STEPS)
    intensity: float = Field(default=1.0, gt=0, le=1000)
    range: Length = 5.5
    edible: bool = False
    """If true, the name is a kind of item that is food. Otherwise it is a species."""


class NoseSettings(PartSettings):
    range: Length = Field(default=1.5, description="How far it smells, in metres")
    length: int = Field(default=3, ge=3, le=256)
    """An odour has this many values, of which the first three are its colour."""
    capacity: int = Field(default=24, ge=1, le=128)
    """The nose reports at most this many smells, keeping the strongest."""
    smells: dict[Name, Smell | None] = Field(max_length=64)

    @model_validator(mode="before")
    @classmethod
    def _with_papers_smells(cls, data: Any) -> Any:
        if not isinstance(data, dict):
            return data
        papers: dict[str, dict[str, Any]] = {
            "ruby": {"colour": 0},
            "food": {"colour": 128, "intensity": 4, "range": 1, "edible": True},
            "sapphire": {"colour": 256},
        }
        return data | {"smells": over_defaults(papers, data.get("smells", {}))}

    @property
    def known(self) -> dict[str, Smell]:
        return {kind: smell for kind, smell in self.smells.items() if smell}


class DriveSettings(PartSettings):
    species: Name = "ruby"
    energy: Fraction = 0.7
    """The creature has this much energy at birth."""
    upkeep: Fraction = 0.0025
    intake: Fraction = 0.1
    """`upkeep` and `intake` are energy per second. A unit of food's magnitude is one of energy."""
    reach: Length = 0.2
    """Food can be eaten within this many metres, measured between centres."""
    encounter: Length = 0.45
    """Another creature is experienced within this many metres, measured between centres."""
    company: Length = 0.5
    lonely_at: Length = 1.0
    """Grouping is satisfied with kin within `company` metres, and empty beyond `lonely_at`."""
    personal_space: Length = 0.3
    safe_at: Length = 7.0
    """Spacing is satisfied beyond `personal_space` metres, and fear beyond `safe_at`."""


class SmellSettings(PartSettings):
    predictor: Literal["foreteller", "backprop", "online"] = Field(
        default="foreteller", frozen=True
    )
    hidden: tuple[Layer, ...] = Field(default=(3,), max_length=8)
    """These are the sizes of the backpropagation network's hidden layers."""
    pretraining: int = Field(default=0, ge=0, le=100_000, frozen=True)
    """The backpropagation network trains on 96 smells for this many epochs before birth."""
    learning_rate: Fraction = Field(
        default=0.02, description="How fast the backpropagation network learns"
    )
    rounding: Fraction = Field(default=0.2, description="Smaller predictions count as zero")
    novelty: Weight = Field(
        default=0.15, description="How far an odour is from all known ones to be new"
    )
    energy: Weight = Field(default=1.0, description="Weight of the energy drive; 0 turns it off")
    grouping: Weight = Field(default=6.0, description="Weight of the grouping drive")
    spacing: Weight = Field(default=12.0, description="Weight of the spacing drive")
    fear: Weight = Field(default=2.0, description="Weight of the fear drive")
    curiosity: Weight = Field(default=6.0, description="Pull of smells new to the online learner")
    caution: Weight = Field(default=0.0, description="Push of walls that its `proximity` feels")
    sectors: int = Field(default=8, ge=1, le=64, frozen=True)
    speed: float = Field(default=0.2, ge=0, le=100, description="Top speed, in metres per second")
    turn_rate: float = Field(
        default=3.0, ge=0, le=100, description="Fastest turn, in radians per second"
    )
    veer_degrees: float = Field(
        default=2.0, ge=0, le=180, description="How far it turns from what it avoids in a tick"
    )
    least_pace: Fraction = Field(
        default=0.0, description="The share of its top speed that it keeps as it turns"
    )
    crowded_within: float = Field(
        default=1e4, ge=0, le=1e4, description="Metres within which a creature counts for spacing"
    )
    longing_at: float = Field(
        default=0.0, ge=0, le=1e4, description="Metres at which its own kind draws it most"
    )
