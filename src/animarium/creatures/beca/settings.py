"""These settings describe an animat's controller, sight and internal medium in a scenario."""

from typing import TYPE_CHECKING, Annotated, Any, Self

from pydantic import Field, create_model, model_validator

from animarium.core.settings import Fraction, Length, Name, Settings, over_defaults
from animarium.core.stage import PartSettings
from animarium.creatures.beca.columns import BOTH, Column, Kind, innate_columns, kinds_in

WANDER, EXPLORE, AVOID = FALLBACKS = ("wander", "explore", "avoid_obstacle")
"""These behaviours belong to no behavioural column."""

Speed = Annotated[float, Field(ge=0, le=100)]
PerSecond = Annotated[float, Field(ge=0, le=100)]


def _parameter(default: float, meaning: str) -> Any:
    return Field(default=default, description=meaning)


if TYPE_CHECKING:
    _WithLambda = PartSettings
else:  # a class body cannot name a field after a keyword
    _WithLambda = create_model(
        "_WithLambda",
        __base__=PartSettings,
        **{"lambda": (Fraction, _parameter(0.1, "How fast a cue is learnt"))},
    )


class BecaSettings(_WithLambda):
    alpha: Fraction = _parameter(0.8, "How much a need counts with no stimulus for it")
    beta: Fraction = _parameter(0.01, "How much of a coupling each lesson replaces")
    gamma: Fraction = _parameter(0.0, "How much a stimulus counts with no need for it")
    kappa: Fraction = _parameter(0.25, "How fast a perception stops reverberating")
    mu: Fraction = _parameter(0.005, "How fast a cue that predicts nothing is unlearnt")
    phi: Fraction = _parameter(1.0, "How much of a need reaches the choice of behaviour")
    rho: Fraction = _parameter(0.1, "How fast what has left view is forgotten")
    speed: Speed = _parameter(0.3, "Metres per second at full strength")
    turn_rate: Speed = _parameter(3.0, "Radians per second at full strength")
    kind: Kind = Field(default="prey", frozen=True)
    columns: dict[Name, Column | None] = Field(max_length=256)
    """These are merged into the innate columns of the animat's kind. Null removes a column."""
    cues: tuple[Name, ...] = Field(default=("red", "yellow"), max_length=64)
    """Cues are stimuli that mean nothing until they are conditioned."""

    @model_validator(mode="before")
    @classmethod
    def _with_innate_columns(cls, data: Any) -> Any:
        if not isinstance(data, dict):
            return data
        return data | {
            "columns": over_defaults(innate_columns(data.get("kind")), data.get("columns", {}))
        }

    @model_validator(mode="after")
    def _check(self) -> Self:
        if taken := set(self.columns) & set(FALLBACKS):
            raise ValueError(f"columns: '{min(taken)}' is a behaviour already; choose another name")
        if not self.repertoire:
            raise ValueError("columns: an animat needs at least one")
        return self

    @property
    def learning_rate(self) -> float:
        return float(getattr(self, "lambda"))

    @property
    def repertoire(self) -> dict[str, Column]:
        return {name: column for name, column in self.columns.items() if column}

    @property
    def stimuli(self) -> list[str]:
        innate = [stimulus for column in self.repertoire.values() for stimulus in column.stimuli]
        return list(dict.fromkeys([*innate, *self.cues]))

    @property
    def needs(self) -> list[str]:
        return list(dict.fromkeys(n for column in self.repertoire.values() for n in column.needs))

    @property
    def seen_kinds(self) -> list[str]:
        return list(dict.fromkeys(kind for stimulus in self.stimuli for kind in kinds_in(stimulus)))

    @property
    def simple_needs(self) -> list[str]:
        return list(dict.fromkeys(part for need in self.needs for part in need.split(BOTH)))


class SightSettings(PartSettings):
    kinds: tuple[Name, ...] = Field(max_length=256)
    """The animat sees these kinds of items and of animats."""
    radius: Length = Field(default=1.2, description="How far it sees at full lucidity, in metres")


class NeedSettings(Settings):
    level: Fraction = 0.1
    """The need has this level at birth."""
    growth: PerSecond = 0.0015
    relieved_by: dict[Name, PerSecond] = {}
    """The need falls by this much per unit of magnitude, or strength, consumed of each kind."""


class MediumSettings(PartSettings):
    kind: Kind = "prey"
    """Other animats see this one as this kind."""
    immortal: bool = Field(default=False, description="Cannot die")
    strength: float = Field(default=1.0, gt=0, le=1)
    lucidity: Fraction = 1.0
    needs: dict[Name, NeedSettings | None] = Field(max_length=64)
    distress: Fraction = 0.9
    """Strength and lucidity fall while a need that grows is above this, and recover otherwise."""
    decline: PerSecond = 0.02
    recovery: PerSecond = 0.01
    intake: PerSecond = 0.1
    """The animat consumes this much of an item's magnitude per second."""
    bite: PerSecond = 0.4
    """The animat drains this much of another animat's strength per second."""
    reach: Length = 0.03
    bite_reach: Length = 0.12
    """An item is near within `reach` metres of the body's edge, an animat within `bite_reach`."""

    @model_validator(mode="before")
    @classmethod
    def _with_papers_needs(cls, data: Any) -> Any:
        if not isinstance(data, dict):
            return data
        food = {"prey": 0.5} if data.get("kind") == "predator" else {"food": 1}
        papers: dict[str, dict[str, Any]] = {
            "hunger": {"relieved_by": food},
            "thirst": {"relieved_by": {"water": 1}},
            "fatigue": {"relieved_by": {"grass": 1}},
            "safety": {"level": 0.8, "growth": 0},
        }
        return data | {"needs": over_defaults(papers, data.get("needs", {}))}

    @property
    def felt(self) -> dict[str, NeedSettings]:
        return {name: need for name, need in self.needs.items() if need}
