"""A control is a value of a creature that a person may adjust, with its label and bounds."""

from functools import cache
from typing import Any, NamedTuple

from animarium.core.settings import Settings

_BOUNDS = ("minimum", "exclusiveMinimum", "ge", "gt"), ("maximum", "le")
"""Pydantic spells bounds in either way, depending on the order of a field's validators."""


class Control(NamedTuple):
    label: str
    value: bool | float | str
    low: float | None = None
    high: float | None = None
    choices: tuple[str, ...] = ()


@cache
def _schema(model: type[Settings]) -> dict[str, Any]:
    try:
        return dict(model.model_json_schema()["properties"])
    except Exception:  # a user's settings may hold what has no JSON schema
        return {}


def controls_of(settings: Settings) -> dict[str, Control]:
    """Return a control for each scalar setting that can change, labelled by its description."""
    controls = {}
    for name, field in type(settings).model_fields.items():
        value, known = getattr(settings, name), _schema(type(settings)).get(name, {})
        if isinstance(value, bool | int | float | str) and not field.frozen:
            low, high = (
                next((known[key] for key in keys if key in known), None) for keys in _BOUNDS
            )
            value = float(value) if known.get("type") == "number" else value
            choices = tuple(known.get("enum", ())) if isinstance(value, str) else ()
            controls[name] = Control(field.description or "", value, low, high, choices)
    return controls
