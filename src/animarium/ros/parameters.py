"""This module exposes scalar settings as ROS parameters, checked by their schema."""

from collections.abc import Callable
from typing import Any

from rcl_interfaces.msg import ParameterDescriptor, SetParametersResult
from rclpy.node import Node

from animarium.core.errors import InputError
from animarium.core.settings import Settings


def expose(
    node: Node,
    current: Callable[[], Settings],
    apply: Callable[[Any, dict[str, Any]], None],
) -> None:
    """Declare the parameters. `apply` gets the new settings, and the values that changed."""
    fields = type(current()).model_fields
    scalars = {name: v for name, v in current() if isinstance(v, bool | int | float | str)}
    for name, value in scalars.items():
        # Dynamic typing, or a float parameter would refuse `0`.
        descriptor = ParameterDescriptor(
            dynamic_typing=True,
            read_only=bool(fields[name].frozen),
            description=fields[name].description or "",
        )
        node.declare_parameter(name, value, descriptor, ignore_override=True)

    def changes(parameters: list[Any]) -> dict[str, Any]:
        return {given.name: given.value for given in parameters if given.name in scalars}

    def check(parameters: list[Any]) -> SetParametersResult:
        try:
            current().changed(**changes(parameters))
        except InputError as error:
            return SetParametersResult(successful=False, reason=str(error))
        return SetParametersResult(successful=True)

    def commit(parameters: list[Any]) -> None:
        if values := changes(parameters):
            apply(current().changed(**values), values)

    node.add_on_set_parameters_callback(check)
    node.add_post_set_parameters_callback(commit)
