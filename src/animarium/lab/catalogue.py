"""config/lab.yaml lists the creatures that can be placed, and the ready-made experiments."""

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


class Catalogue(Settings):
    creatures: dict[str, dict[str, Any]]
    presets: dict[str, Preset]


@cache
def catalogue() -> Catalogue:
    path = share_folder() / "config/lab.yaml"
    return parse(Catalogue, parse_yaml(read_text(path), str(path)), str(path))
