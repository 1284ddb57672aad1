"""Behavioural columns are data, so the architecture knows no stimulus or need by name."""

import re
from typing import Annotated, Any, Literal

from pydantic import AfterValidator, Field

from animarium.core.errors import brief
from animarium.core.settings import Settings

NEAR = "/near"
BOTH = "+"
Kind = Literal["prey", "predator"]
ANIMAT_KINDS = ("prey", "predator")

_NAME = "[a-z][a-z0-9_]*"


def _written_as(pattern: str, forms: str) -> AfterValidator:
    def check(text: str) -> str:
        if not re.fullmatch(pattern, text):
            raise ValueError(f"found {brief(text)}; should be {forms}")
        return text

    return AfterValidator(check)


Stimulus = Annotated[
    str, _written_as(rf"{_NAME}({NEAR}|(\+{_NAME})*)", "KIND, KIND/near or KIND+KIND")
]
Need = Annotated[str, _written_as(rf"{_NAME}(\+{_NAME})*", "NEED or NEED+NEED")]


class Column(Settings):
    """A column triggers the behaviour of its name on any of its stimuli, under any of its needs."""

    stimuli: tuple[Stimulus, ...] = Field(min_length=1, max_length=32)
    needs: tuple[Need, ...] = Field(min_length=1, max_length=32)
    motor: Literal["approach", "consume", "runaway"]
    salience: float = Field(default=1.0, gt=0, le=100)
    """This sets how strongly the column's stimuli rouse its needs (Eq. 4)."""
    priority: float = Field(default=1.0, gt=0, le=100)
    """This is the column's coupling strength when a behaviour is selected."""


def kinds_in(stimulus: str) -> list[str]:
    return stimulus.removesuffix(NEAR).split(BOTH)


def innate_columns(kind: object) -> dict[str, dict[str, Any]]:
    """Return the behavioural columns of the paper's prey, or of its predator."""
    food, threats = ("prey", ["blob"]) if kind == "predator" else ("food", ["predator", "blob"])
    columns = {
        "runaway": {"stimuli": threats, "needs": ["safety"], "motor": "runaway", "salience": 4}
    }
    for source, need, act in (
        (food, "hunger", "eat"),
        ("water", "thirst", "drink"),
        ("grass", "fatigue", "rest"),
    ):
        needs = [need] if act == "rest" else [need, "hunger+thirst"]
        columns[f"approach_{source}"] = {"stimuli": [source], "needs": [need], "motor": "approach"}
        columns[act] = {
            "stimuli": [source + NEAR],
            "needs": needs,
            "motor": "consume",
            "priority": 4,
        }
    columns[f"approach_{food}_and_water"] = {
        "stimuli": [f"{food}+water"],
        "needs": ["hunger+thirst"],
        "motor": "approach",
        "salience": 2.5,
    }
    return columns
