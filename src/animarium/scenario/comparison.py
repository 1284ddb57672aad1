"""This module finds where two scenarios first differ."""

from collections.abc import Collection, Iterator
from typing import Any

from animarium.core.errors import brief
from animarium.scenario.schema import Scenario


def first_difference(began: Scenario, asked: Scenario, ignored: Collection[str]) -> str | None:
    old, new = (dict(_flatten(scenario.document())) for scenario in (began, asked))
    for path in old | new:
        if old.get(path) != new.get(path) and path not in (*ignored, "camera"):
            return f"{path} was {brief(old.get(path))} and is now {brief(new.get(path))}"
    return None


def _flatten(value: Any, path: str = "") -> Iterator[tuple[str, Any]]:
    """Return every setting under its `--set` path. A file counts by its content."""
    if isinstance(value, dict) and set(value) == {"name", "text"}:
        yield path, value["text"]
    elif isinstance(value, dict):
        for key, part in value.items():
            yield from _flatten(part, f"{path}.{key}" if path else key)
        if path == "evolution.parameters":  # their order is that of the genes
            yield path, list(value)
    elif isinstance(value, list) and any(isinstance(part, dict) for part in value):
        for index, part in enumerate(value):
            yield from _flatten(part, f"{path}.{part.get('name', index)}")
        if path == "agents":
            yield path, [agent["name"] for agent in value]
    else:
        yield path, value
