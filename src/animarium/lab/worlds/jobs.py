"""These are the messages between a lab and the process of one of its worlds."""

from pathlib import Path
from typing import Any, Literal, NamedTuple

from animarium.core.settings import Settings


class Job(NamedTuple):
    """A job says which world to run. If its folder holds one, that is continued."""

    folder: Path
    scenario: str
    overrides: dict[str, Any] = {}
    title: str = "Animarium"
    in_class: bool = False
    """A student's world has lower limits, and pauses when it is idle."""


class Order(Settings):
    """A teacher sends every world to a scenario, an experiment or a file."""

    number: int
    kind: Literal["scenario", "experiment", "file"]
    name: str
    content: str = ""
    """A file's bytes are here, in base 64."""


class Status(NamedTuple):
    label: str
    time: float
    paused: bool
    browsers: int
