"""This module works out, from a lone node's parameters, which agent its stage is a part of."""

import math
from collections.abc import Mapping
from pathlib import Path
from typing import Any, NamedTuple

from pydantic import Field

from animarium.control.external import usual_equipment
from animarium.control.networks.base import Network
from animarium.core import registry
from animarium.core.documents import parse_yaml
from animarium.core.errors import InputError
from animarium.core.settings import Origin, Settings, parse
from animarium.runtime.lockstep.runner import StageRunner, StageSpec
from animarium.runtime.lockstep.wiring import wire
from animarium.scenario.agents import STAGES, AgentSettings
from animarium.scenario.files import load_scenario, scenario_document, shipped_scenarios
from animarium.scenario.overrides import apply_override


class LoneSettings(Settings):
    """These parameters are the node's own. The others are its stage's or its agent's."""

    scenario: str = Field(default="", frozen=True, description="Take the stage from this scenario")
    agent: str = Field(default="", frozen=True, description="Of this agent; else of the first")
    seed: int = Field(default=0, ge=0, lt=2**63, frozen=True)
    timeout: float = Field(
        default=0.5, gt=0, le=1e6, description="Seconds for which an input may be overdue"
    )
    stamped: bool = Field(
        default=True, frozen=True, description="cmd_vel is a TwistStamped, or if false a Twist"
    )


class Setup(NamedTuple):
    settings: LoneSettings
    agent: AgentSettings
    runner: StageRunner


def _usual_agent(role: str, kind: Any) -> dict[str, Any]:
    """Return the controller and the body that a type of stage goes with in shipped scenarios."""
    if not isinstance(kind, str) or kind == "external":
        known = sorted(set(registry.names(role)) - {"external"})
        raise InputError(f"give -p type:=NAME, one of: {', '.join(known)}, or -p scenario:=FILE")
    registry.admit(role, kind, Origin(Path()))
    model, agent = kind, {"name": "robot", "controller": dict[str, Any](type=kind)}
    if role != "controller":
        fitted = ((name, usual_equipment(name)[1]) for name in registry.names("controller"))
        model = next((name for name, own in fitted if own.get(role, {}).get("type") == kind), "")
        either = {"outputs": ["cmd_vel", "joint_targets"]}
        agent["controller"] = {"type": "external"} | ({"like": model} if model else either)
    listed = (a for name in shipped_scenarios() for a in scenario_document(name).get("agents", ()))
    bodies = [a["body"] for a in listed if a["controller"]["type"] == model]
    # A network suits any body, and is usually given wheels.
    general = model and issubclass(registry.find("controller", model), Network)
    return agent | {"body": "khepera" if general or not bodies else bodies[0]}


def _as_value(name: str, value: Any) -> Any:
    """Read a text that is a list or a map, since a ROS parameter cannot hold every such value."""
    return parse_yaml(value, name) if isinstance(value, str) and value[:1] in ("[", "{") else value


def read_setup(role: str, parameters: Mapping[str, Any]) -> Setup:
    own = {key: value for key, value in parameters.items() if key in LoneSettings.model_fields}
    settings, origin = parse(LoneSettings, own, "parameters"), Origin(Path())
    if settings.scenario:
        scenario = load_scenario(settings.scenario)
        document = scenario.member(settings.agent or None).document()
        settings = settings.model_copy(update={"seed": own.get("seed", scenario.seed)})
        if parameters.get("type", document[role]["type"]) != document[role]["type"]:
            raise InputError(f"type: the {role} in {settings.scenario} is {document[role]['type']}")
    else:
        document = _usual_agent(role, parameters.get("type"))
    for name, value in parameters.items():
        if name not in own:
            of_agent = name.partition(".")[0] in ("body", "sensors", *STAGES)
            apply_override(document, name if of_agent else f"{role}.{name}", _as_value(name, value))
    agent = parse(AgentSettings, document, "parameters", origin)
    rate = math.lcm(
        *(part.rate for part in (*map(agent.stage, STAGES), *agent.fitted_sensors.values()))
    )
    stages = {stage.role: stage for stage in wire(agent, rate).own_stages}
    if role not in stages:
        raise InputError(f"the {role} of {agent.name} is external, so there is none to run")
    return Setup(
        settings, agent, StageRunner(stages[role], StageSpec(agent, settings.seed, rate, 0, 0))
    )
