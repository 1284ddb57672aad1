"""This is the `world` section of a scenario. Lengths are in metres, in the `map` frame."""

from collections.abc import Iterable
from itertools import count
from typing import Annotated, Any, Literal, Self

from pydantic import Field, SerializeAsAny, ValidationInfo, field_validator, model_validator

from animarium.core import limits, registry
from animarium.core.errors import unknown
from animarium.core.settings import Coordinate, Fraction, Length, Name, Settings, over_defaults
from animarium.core.shapes import OBSTACLE_SHADE
from animarium.core.stage import PartSettings
from animarium.scenario.agents import part_of
from animarium.scenario.landforms import Landform
from animarium.scenario.overrides import short_name
from animarium.scenario.prisms import ObjectSettings

ROWS_PER_SECOND = 10
"""trajectory.csv has this many rows a second. The physics rate is a multiple of it."""
DEFAULT_PHYSICS_RATE = {"bullet": 240, "planar": 10, "cells": 100}
MIN_BULLET_RATE = 60
FIELD_SIZE = (32, 32)
GRAVITY = 9.81


class ItemKind(Settings):
    colour: tuple[Fraction, Fraction, Fraction] = (0.55, 0.4, 0.75)
    radius: Length = 0.03
    flat: bool = False
    """A flat item is drawn as a patch on the ground, not as a ball."""
    respawn: bool = True
    """An item that is eaten reappears at a random place."""


BUILT_IN_KINDS: dict[str, dict[str, Any]] = {
    "fruit": {"colour": (0.2, 0.68, 0.28)},
    "poison": {"colour": (0.72, 0.16, 0.52)},
    "food": {"colour": (0.3, 0.75, 0.2), "radius": 0.06, "respawn": False},
    "water": {"colour": (0.2, 0.5, 0.9), "radius": 0.1, "flat": True, "respawn": False},
    "grass": {"colour": (0.55, 0.7, 0.35), "radius": 0.12, "flat": True, "respawn": False},
    "blob": {"colour": (0.1, 0.1, 0.1), "radius": 0.08, "respawn": False},
    "red": {"colour": (0.9, 0.15, 0.15), "radius": 0.08, "flat": True, "respawn": False},
    "yellow": {"colour": (0.95, 0.8, 0.1), "radius": 0.08, "flat": True, "respawn": False},
}


class ItemSettings(Settings):
    kind: Name
    count: int = Field(default=1, ge=0, le=limits.ITEMS)
    at: tuple[Coordinate, Coordinate] | None = None
    """Without a place, the items are scattered at random."""
    magnitude: float = Field(default=1.0, gt=0, le=1e6)
    """An item holds this much, for creatures that consume a little at a time."""

    @model_validator(mode="after")
    def _check(self) -> Self:
        if self.at is not None and self.count > 1:
            raise ValueError("`at` places one item; leave out either `at` or `count`")
        return self


class Obstacle(Settings):
    """An obstacle is a fixed box along the axes."""

    at: Annotated[tuple[Coordinate, ...], Field(min_length=2, max_length=3)]
    """This is its centre on the ground, and optionally the height of its underside."""
    size: tuple[Length, Length, Length]
    shade: Fraction = OBSTACLE_SHADE

    @property
    def centre(self) -> tuple[float, float, float]:
        x, y, underside = (*self.at, 0.0)[:3]
        return x, y, underside + self.size[2] / 2


class WorldSettings(Settings):
    size: tuple[Length, Length] = (4.0, 4.0)
    boundary: Literal["walls", "wrap"] = "walls"
    physics: Literal["bullet", "planar", "cells"] = "bullet"
    rate: int = Field(gt=0, le=10_000, multiple_of=ROWS_PER_SECOND)
    """The physics takes this many steps per simulated second."""
    kinds: dict[Name, ItemKind] = Field(max_length=256)
    items: tuple[ItemSettings, ...] = ()
    obstacles: tuple[Obstacle, ...] = Field(default=(), max_length=limits.OBSTACLES)
    cells: SerializeAsAny[Settings] | None = None
    """The creature defines these settings, which go with `physics: cells`."""
    terrain: tuple[Landform, ...] = Field(default=(), max_length=limits.LANDFORMS)
    objects: tuple[ObjectSettings, ...] = ()
    wall_height: Length = 0.2
    wall_shades: tuple[Fraction, Fraction, Fraction, Fraction] = (0.85, 0.95, 0.9, 1.0)
    """These are the shades of the east, north, west and south walls."""
    rules: tuple[Annotated[SerializeAsAny[PartSettings], part_of("rule")], ...] = Field(
        default=(), max_length=limits.RULES
    )

    @model_validator(mode="before")
    @classmethod
    def _fill(cls, data: Any) -> Any:
        if not isinstance(data, dict):
            return data
        kinds = over_defaults(BUILT_IN_KINDS, data.get("kinds", {}))
        physics = str(data.get("physics")).lower()
        rate = DEFAULT_PHYSICS_RATE.get(physics, DEFAULT_PHYSICS_RATE["bullet"])
        own = {"size": FIELD_SIZE, "cells": {}} if physics == "cells" else {}
        return {"rate": rate, **own, **data, "kinds": kinds}

    @field_validator("cells", mode="before")
    @classmethod
    def _check_cells(cls, data: Any, info: ValidationInfo) -> Any:
        schema = data is not None and registry.find("world_settings", "cells")
        return schema.model_validate(data, context=info.context) if schema else None

    @model_validator(mode="after")
    def _check(self) -> Self:
        if self.boundary == "wrap" and self.physics != "planar":
            raise ValueError("boundary: wrap needs physics: planar")
        if self.physics == "bullet" and self.rate < MIN_BULLET_RATE:
            raise ValueError(
                f"rate: found {self.rate}; PyBullet needs {MIN_BULLET_RATE} or more, such as 240"
            )
        if (self.physics == "cells") != (self.cells is not None):
            raise ValueError("`cells` and physics: cells go together")
        if self.cells is not None and self.rate != DEFAULT_PHYSICS_RATE["cells"]:
            raise ValueError(f"rate: found {self.rate}; cells take {DEFAULT_PHYSICS_RATE['cells']}")
        if self.cells is not None and (
            self.items or self.obstacles or self.objects or self.terrain
        ):
            raise ValueError("a field of cells holds no items, obstacles, objects or terrain")
        if self.physics != "bullet" and any(form.kind == "hills" for form in self.terrain):
            raise ValueError("terrain: hills need physics: bullet")
        for name, rule in self.named_rules.items():
            if self.rate % rule.rate:
                raise ValueError(
                    f"rules.{name}.rate: found {rule.rate}; it must divide world.rate, which is "
                    f"{self.rate}"
                )
        self.check_items(self.items)
        return self

    @property
    def named_rules(self) -> dict[str, PartSettings]:
        """These are the rules by name. The second `swap` is called `swap_2`."""
        named: dict[str, PartSettings] = {}
        for rule in self.rules:
            name = short_name(rule.type)
            named[next(n for i in count(1) if (n := name + f"_{i}" * (i > 1)) not in named)] = rule
        return named

    def check_items(self, items: Iterable[ItemSettings], present: int = 0) -> None:
        """Raise ValueError unless these items can be added to `present` others."""
        for index, item in enumerate(items):
            if item.kind not in self.kinds:
                raise ValueError(f"items.{index}: {unknown('kind', item.kind, self.kinds)}")
            if item.at is not None and not self.contains(*item.at):
                raise ValueError(f"items.{index}.at: found {list(item.at)}; {self.extent}")
            present += item.count
        if present > limits.ITEMS:
            raise ValueError(f"items: found {present}; the limit is {limits.ITEMS}")

    def contains(self, x: float, y: float) -> bool:
        return abs(x) <= self.size[0] / 2 and abs(y) <= self.size[1] / 2

    @property
    def extent(self) -> str:
        return f"the world spans ±{self.size[0] / 2:g} by ±{self.size[1] / 2:g} m"
