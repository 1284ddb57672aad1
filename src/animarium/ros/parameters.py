"""This module exposes scalar settings as ROS parameters, checked by their schema."""

import math
import sys
from collections.abc import Callable
from copy import copy
from functools import cache
from typing import Any

from pydantic import TypeAdapter
from rcl_interfaces.msg import (
    FloatingPointRange,
    IntegerRange,
    ParameterDescriptor,
    SetParametersResult,
)
from rclpy.node import Node
from rclpy.parameter import Parameter

from animarium.core.errors import InputError
from animarium.core.settings import Settings

_BOUNDS = {
    "minimum": "at least",
    "exclusiveMinimum": "above",
    "maximum": "at most",
    "exclusiveMaximum": "below",
}
_TYPES = {"boolean": bool, "integer": int, "number": float, "string": str}


@cache
def _describe(model: type[Settings], name: str) -> tuple[type | None, ParameterDescriptor]:
    """Return a setting's type, or None if it may have several, and its descriptor."""
    field = model.model_fields[name]
    schema = TypeAdapter(field.rebuild_annotation()).json_schema()
    kind = _TYPES.get(schema.get("type", ""))
    # Behind a validator, pydantic lists a bound under the name that it was given.
    short = dict(zip(("ge", "gt", "le", "lt"), _BOUNDS, strict=True))
    schema = {short.get(key, key): value for key, value in schema.items()}
    limits = [f"{words} {schema[key]:g}" for key, words in _BOUNDS.items() if key in schema]
    choices = [f"one of: {', '.join(map(str, schema['enum']))}"] if "enum" in schema else []
    descriptor = ParameterDescriptor(
        dynamic_typing=kind is None,
        read_only=bool(field.frozen),
        description=field.description or "",
        additional_constraints=", ".join(limits + choices),
    )
    if limits and kind in (int, float):
        far = sys.maxsize if kind is int else math.inf
        low = kind(schema.get("minimum", schema.get("exclusiveMinimum", -far)))
        high = kind(schema.get("maximum", schema.get("exclusiveMaximum", far)))
        if kind is int:
            descriptor.integer_range = [IntegerRange(from_value=low, to_value=min(high, far))]
        else:
            descriptor.floating_point_range = [FloatingPointRange(from_value=low, to_value=high)]
    return kind, descriptor


Exposed = tuple[Callable[[], Settings], Callable[[Any, dict[str, Any]], None]]
"""The first returns the present settings. The second gets new ones, and the values that changed."""


def _typed(settings: Settings, name: str) -> Any:
    kind, value = _describe(type(settings), name)[0], getattr(settings, name)
    return kind(value) if kind in (int, float) else value


def expose(node: Node, *groups: Exposed) -> None:
    """Declare the parameters. They start as the settings, into which `--ros-args` have gone."""
    owners, refusal = dict[str, Exposed](), ""
    for group in groups:
        settings = group[0]()
        names = [name for name, value in settings if isinstance(value, bool | int | float | str)]
        owners |= dict.fromkeys(names, group)
        declared = [(n, _typed(settings, n), copy(_describe(type(settings), n)[1])) for n in names]
        node.declare_parameters("", declared, ignore_override=True)

    def changes(group: Exposed, parameters: list[Any]) -> dict[str, Any]:
        return {given.name: given.value for given in parameters if owners.get(given.name) is group}

    def convert(parameters: list[Any]) -> list[Any]:
        """Give each value its setting's type, so that `0` and `"0.5"` can set a float.

        Refused values are swapped for the present ones, or rclpy would answer first with less.
        """
        nonlocal refusal
        try:
            refusal, new = "", {g: g[0]().changed(**changes(g, parameters)) for g in groups}
        except InputError as error:
            refusal, new = str(error), {group: group[0]() for group in groups}
        return [
            Parameter(p.name, value=_typed(new[owners[p.name]], p.name)) if p.name in owners else p
            for p in parameters
        ]

    def commit(parameters: list[Any]) -> None:
        for group in groups:
            if values := changes(group, parameters):
                current, apply = group
                apply(current().changed(**values), values)

    node.add_pre_set_parameters_callback(convert)
    node.add_on_set_parameters_callback(
        lambda _: SetParametersResult(successful=not refusal, reason=refusal)
    )
    node.add_post_set_parameters_callback(commit)
