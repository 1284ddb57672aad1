"""A creature is written either as a readable description, or as its cells letter for letter."""

from typing import Annotated, Literal, Self

from pydantic import AfterValidator, Field, model_validator

from animarium.core import limits
from animarium.core.errors import brief, unknown
from animarium.core.settings import Coordinate, Fraction, Label, Name, Settings
from animarium.creatures.cells.arrays import MAX_RADIUS
from animarium.creatures.cells.book import (
    ALPHABET,
    BODY_CHARACTERS,
    HIDDEN,
    MAX_BONDS,
    TRAIT_CHARACTERS,
)
from animarium.creatures.cells.engine.development import LEAST_MASS, LEAST_RADIUS, MASS_STEP

FORMAT = 1
STOP = "stop"
PLAIN_BODY = "------AAAAAAQ6" + "gA" * ((BODY_CHARACTERS - TRAIT_CHARACTERS) // 2)
"""The default cell is black, of mass 1 and radius 0.15, with every weight at zero."""
BOND_PORTS = ("signal", "length", "energy")
_BY_BOND = [f"{port}/{socket}" for port in BOND_PORTS for socket in range(MAX_BONDS)]
INPUT_NAMES = (*_BY_BOND, "red", "green", "blue", "touch", "bias")
OUTPUT_NAMES = (*_BY_BOND, "read", "eat", "fuse", "emit")

Weight = Annotated[float, Field(ge=-8, le=8)]
Colour = tuple[Fraction, Fraction, Fraction]


class CellKind(Settings):
    absorption: Colour = (1.0, 1.0, 1.0)
    glow: Colour = (0.0, 0.0, 0.0)
    mass: float = Field(default=1.0, ge=LEAST_MASS, le=LEAST_MASS + 63 * MASS_STEP)
    radius: float = Field(default=0.15, ge=round(LEAST_RADIUS, 3), le=MAX_RADIUS)
    hidden: dict[Name, dict[str, Weight]] = Field(default={}, max_length=HIDDEN)
    """These are the hidden layer's weights, by neuron and then by input."""
    outputs: dict[str, dict[str, Weight]] = {}
    """These are the output layer's weights, by output and then by hidden neuron."""

    @model_validator(mode="after")
    def _check(self) -> Self:
        for what, used, known in (
            (
                "input",
                [port for row in self.hidden.values() for port in row],
                INPUT_NAMES + BOND_PORTS,
            ),
            ("output", self.outputs, OUTPUT_NAMES + BOND_PORTS),
            ("neuron", [name for row in self.outputs.values() for name in row], self.hidden),
        ):
            for name in (name for name in used if name not in known):
                raise ValueError(unknown(what, name, known))
        return self


class Step(Settings):
    name: Name | None = None
    do: Literal["expand", "connect", "disconnect", "transition"]
    then: Name | None = None
    """This names the next step. The default is the following one, or `stop` after the last."""
    cell: Name | None = None
    child: Name | None = None
    """The new cell starts at this step."""
    inherits: tuple[Name, Name] | None = None
    """The new cell's Book runs from the first of these steps to the second; by default, all."""

    @model_validator(mode="after")
    def _check(self) -> Self:
        if self.do == "expand" and not (self.cell and self.child):
            raise ValueError("`expand` needs a `cell`, and the step at which its `child` starts")
        if self.do != "expand" and (self.cell or self.child or self.inherits):
            raise ValueError("only `expand` takes `cell`, `child` and `inherits`")
        return self


class Description(Settings):
    """A description lists kinds of cell and steps. The founder takes the first of each."""

    format: Literal[1] = 1
    label: Label = ""
    kinds: dict[Name, CellKind] = Field(min_length=1, max_length=500)
    steps: tuple[Step, ...] = Field(max_length=500)

    @model_validator(mode="after")
    def _check(self) -> Self:
        names = [step.name for step in self.steps if step.name]
        for name in (name for name in names if name == STOP or names.count(name) > 1):
            raise ValueError(f"steps: the name '{name}' is taken")
        for index, step in enumerate(self.steps):
            for what, used, known in (
                ("step", (step.then, step.child), [*names, STOP]),
                ("step", step.inherits or (), names),
                ("kind", (step.cell,), list(self.kinds)),
            ):
                for name in (name for name in used if name and name not in known):
                    raise ValueError(f"steps.{step.name or index}: {unknown(what, name, known)}")
        return self


def _letters(text: str) -> str:
    text = "".join(text.split())
    for index, character in enumerate(text):
        if character not in ALPHABET:
            raise ValueError(
                f"character {index + 1} is {brief(character)}; accepted: A-Z, a-z, 0-9, + and -"
            )
    return text


def _of_length(count: int) -> AfterValidator:
    def check(text: str) -> str:
        if len(text) != count:
            raise ValueError(f"found {len(text)} characters; should be {count}")
        return text

    return AfterValidator(check)


Letters = Annotated[str, AfterValidator(_letters)]


class WrittenCell(Settings):
    book: Letters
    bookmarker: Annotated[Letters, _of_length(2)]
    advance: Annotated[Letters, _of_length(1)] = "A"
    body: Annotated[Letters, _of_length(BODY_CHARACTERS)] = PLAIN_BODY
    """These are the cell's own traits and weights, encoded as in an expansion's record."""
    waiting: Literal["connect", "disconnect"] | None = None
    at: tuple[Coordinate, Coordinate, Coordinate] = (0.0, 0.0, 0.0)


class Specimen(Settings):
    format: Literal[1] = 1
    label: Label = ""
    cells: tuple[WrittenCell, ...] = Field(min_length=1, max_length=limits.CELLS)
    bonds: tuple[tuple[int, int], ...] = ()

    @model_validator(mode="after")
    def _check(self) -> Self:
        partners: list[set[int]] = [set() for _ in self.cells]
        for bond in self.bonds:
            if not 0 <= min(bond) < max(bond) < len(self.cells) or bond[0] in partners[bond[1]]:
                raise ValueError(
                    f"bonds: found {list(bond)}; should join two cells, counted from 0, once"
                )
            for cell, other in (bond, bond[::-1]):
                partners[cell].add(other)
        if max(map(len, partners)) > MAX_BONDS:
            raise ValueError(f"bonds: a cell has more than {MAX_BONDS}")
        return self
