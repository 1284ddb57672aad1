"""config/lab.yaml holds the creatures to place, the ready-made experiments and the diagrams."""

from functools import cache
from typing import Any

from animarium.core.documents import parse_yaml, read_text
from animarium.core.resources import share_folder
from animarium.core.settings import Settings, parse


class Preset(Settings):
    watch_for: str
    scenario: str | dict[str, Any]
    set: dict[str, Any] = {}
    speed: float = 1
    seconds: float
    """The lab pauses after this many simulated seconds."""
    select: str
    carry_to: tuple[float, float, float] | None = None
    """The selected creature comes along from the world before, with all that it has learnt."""


class Diagram(Settings):
    """A diagram shows a view whose names are `LEVEL/ELEMENT`, as two columns of levels."""

    columns: tuple[str, str]
    levels: dict[str, tuple[int, int, str]]
    """Each has its column, its row and its title."""
    arrows: tuple[tuple[str, str], ...]


class Catalogue(Settings):
    diagrams: dict[str, Diagram]
    verbs: dict[str, str]
    """This says what a meal of each kind is called, if not eating."""
    creatures: dict[str, dict[str, Any]]
    presets: dict[str, Preset]


@cache
def catalogue() -> Catalogue:
    path = share_folder() / "config/lab.yaml"
    return parse(Catalogue, parse_yaml(read_text(path), str(path)), str(path))
