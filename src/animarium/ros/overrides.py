"""This module turns `--ros-args -p` and `--params-file` into changes to a scenario.

They are made before the world is built, so its scenario.yaml repeats the run.
"""

import warnings
from array import array
from collections.abc import Mapping
from typing import Any

from animarium.core.errors import AnimariumWarning, InputError, suggestion
from animarium.ros.graph import Graph
from animarium.ros.services import Parameters
from animarium.scenario.agents import STAGES
from animarium.scenario.schema import Scenario


def as_settings(overrides: Mapping[str, Any]) -> dict[str, Any]:
    """Return parameters' values as plain data."""
    return {k: list(v) if isinstance(v, array) else v for k, v in overrides.items()}


def parameter_changes(scenario: Scenario, namespace: str) -> dict[str, Any]:
    """Return, by `--set` path, what the command line's parameters ask of a scenario's stages."""
    changes, given = dict[str, Any](), dict[str, None]()
    known = dict.fromkeys(Parameters.model_fields)
    with Graph(namespace) as graph:
        for agent in scenario.members():
            for role in STAGES:
                fields, path = type(agent.stage(role)).model_fields, f"agents.{agent.name}.{role}"
                values = as_settings(graph.overrides(role, agent.namespace))
                if values.pop("type", agent.stage(role).type) != agent.stage(role).type:
                    raise InputError(
                        f"the parameter `type` cannot replace the {role} of {agent.name}; "
                        f"use --set {path}={{type: NAME}}"
                    )
                own = {key: v for key, v in values.items() if key.partition(".")[0] in fields}
                changes |= {f"{path}.{key}": value for key, value in own.items()}
                given |= dict.fromkeys(values)
                known |= dict.fromkeys([*fields, *own])
    for name in (name for name in given if name not in known):
        warnings.warn(
            f"no stage has the parameter '{name}'{suggestion(name, known)}, so it is ignored",
            AnimariumWarning,
            stacklevel=1,
        )
    return changes
