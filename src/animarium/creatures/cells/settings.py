"""These are the settings under `world.cells` in a scenario."""

from functools import lru_cache
from typing import Annotated, Self

from pydantic import Field, model_validator

from animarium.core import limits
from animarium.core.documents import parse_yaml
from animarium.core.errors import InputError
from animarium.core.settings import Coordinate, Fraction, Name, Settings, parse
from animarium.creatures.cells.description import Description, Specimen
from animarium.creatures.cells.writing import write
from animarium.scenario.input_file import InputFile

Base = Annotated[float, Field(ge=1, le=100)]
Gain = Annotated[float, Field(ge=0, le=1000)]


@lru_cache(maxsize=32)
def read_specimen(text: str, source: str) -> Specimen:
    document = parse_yaml(text, source)
    if isinstance(document, dict) and "cells" in document:
        return parse(Specimen, document, source)
    description = parse(Description, document, source)
    try:
        return write(description)
    except InputError as error:
        raise InputError(f"{source}: {error}") from None


class BookFile(InputFile):
    """A Book file holds a creature, as a readable description or as a literal specimen."""

    shipped_as = ("config/books", ".yaml")

    @property
    def specimen(self) -> Specimen:
        return read_specimen(self.text, self.name)

    @model_validator(mode="after")
    def _check(self) -> Self:
        read_specimen(self.text, self.name)
        return self


class Founders(Settings):
    name: Name = "founders"
    """The founders' descendants are counted under this name."""
    book: BookFile
    count: int = Field(default=1, ge=0, le=limits.CELLS)
    at: tuple[Coordinate, Coordinate] | None = None
    pinned: bool = False
    """If true, each creature's first cell is held in place, at twice its birth cost in energy."""

    @model_validator(mode="after")
    def _check(self) -> Self:
        if self.at is not None and self.count > 1:
            raise ValueError("`at` places one creature; leave out either `at` or `count`")
        return self


class Mutation(Settings):
    alpha: Fraction = 1e-5
    """Each cell mutates with this probability in each step."""
    beta: Fraction = 0.05
    """Each new cell mutates with this probability at birth."""


class CellSettings(Settings):
    founders: tuple[Founders, ...] = Field(default=(), max_length=100)
    population: int | None = Field(default=4000, ge=1, le=limits.CELLS)
    """The upkeep base A is regulated to keep this many cells. With None, A is fixed."""
    a: Base = 1.25
    a_range: tuple[Base, Base] = (1.001, 1.5)
    gains: tuple[Gain, Gain] = (6.0, 0.2)
    """These are the proportional and per-second integral gains on ln A, per unit relative error."""
    max_cells: int = Field(default=12_000, ge=1, le=limits.CELLS)
    max_book_length: int = Field(default=8192, ge=1, le=limits.BOOK_LENGTH)
    relief: float = Field(default=1.0, ge=0, le=5)
    friction: float = Field(default=0.1, ge=0, le=10)
    sunlight: float = Field(default=12.5, gt=0, le=1000)
    """This many photons fall per second and square metre."""
    dark: bool = False
    """If true, no sunlight falls, though births are priced as if it did."""
    sun_period: float = Field(default=100.0, ge=1, le=1e9)
    conversion: tuple[Fraction, Fraction, Fraction] = (0.8, 0.2, 0.8)
    upkeep: float = Field(default=1.0, gt=0, le=50)
    """A cell with six bonds spends this share of its energy per second (C of Eq. 2)."""
    death_energy: float = Field(default=1.1, gt=0, le=1e6)
    birth_share: float = Field(default=0.5, ge=0, le=100)
    least_endowment: float = Field(default=1.5, ge=1, le=1e6)
    """A new cell gets at least this many times `death_energy`."""
    delta_s: float = Field(default=0.1, ge=-10, le=10)
    predation: bool = True
    fusion: bool = True
    threads: int = Field(default=1, ge=1, le=64)
    """At most this many threads step one field. The results do not depend on it."""
    mutation: Mutation = Mutation()
    fields: tuple[Mutation, ...] = Field(
        default=tuple(Mutation(alpha=a, beta=b) for a in (1e-5, 1e-4) for b in (0.05, 0.25)),
        min_length=1,
        max_length=256,
    )
    epoch_steps: int = Field(default=10_000, ge=1, le=10**9)
    """`animarium evolve` runs each of `fields` for this many steps between mixings."""

    @model_validator(mode="after")
    def _check(self) -> Self:
        if self.population and self.population > self.max_cells:
            raise ValueError(f"population: found {self.population}; raise max_cells above it")
        if self.max_cells * self.max_book_length > 4 * limits.STATE_BYTES:
            raise ValueError("max_cells times max_book_length may be at most 4 GiB")
        return self
