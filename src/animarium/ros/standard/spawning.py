"""This module lists what `spawn_entity` can add, and turns its request into a spawn."""

import re
from functools import cache
from itertools import count
from typing import Any
from xml.etree import ElementTree

from simulation_interfaces.msg import Result
from simulation_interfaces.srv import SpawnEntity

from animarium.core.errors import InputError, brief, unknown
from animarium.core.resources import shipped
from animarium.core.settings import parse
from animarium.robot.importing.urdf import BodyOptions, complete
from animarium.ros.standard.requests import RefusalError, planar_pose
from animarium.runtime.simulation import Simulation
from animarium.scenario.agents import AgentSettings, check_agent_name
from animarium.scenario.files import load_scenario, scenario_document, shipped_scenarios
from animarium.world.body_placing import place_bodies

Codes = SpawnEntity.Response
SCHEME = "animarium://"


@cache
def _with_agents() -> list[str]:
    return sorted(name for name in shipped_scenarios() if "agents" in scenario_document(name))


def spawnables(simulation: Simulation) -> dict[str, str]:
    """Return a description of each thing that can be spawned, by its URI."""
    kinds = simulation.world.settings.kinds
    return {
        **{f"{SCHEME}bodies/{n}": "a body to drive from outside" for n in shipped("urdf", ".urdf")},
        **{f"{SCHEME}creatures/{n}": "the first agent of that scenario" for n in _with_agents()},
        **{f"{SCHEME}items/{kind}": "an item, named by the world" for kind in kinds},
    }


def _free_name(simulation: Simulation, request: Any, default: str) -> str:
    name, taken = request.name or default, simulation.world.bodies
    try:
        check_agent_name(name)
    except ValueError as error:
        if not request.allow_renaming:
            raise RefusalError(Codes.NAME_INVALID, f"name: {error}") from None
        name = "entity"
    if name in taken and not request.allow_renaming:
        raise RefusalError(Codes.NAME_NOT_UNIQUE, f"the name '{name}' is taken")
    stem = re.sub(r"_+$", "", name[:24])
    return (
        name
        if name not in taken
        else next(n for i in count(1) if (n := f"{stem}_{i}") not in taken)
    )


def _urdf(text: str) -> tuple[dict[str, Any], str]:
    """Return a body as a document has it, and the name in its URDF."""
    try:
        root = ElementTree.fromstring(text)
    except ElementTree.ParseError as error:
        raise RefusalError(Codes.RESOURCE_PARSE_ERROR, f"resource_string: {error}") from None
    if root.tag != "robot":
        raise RefusalError(
            Codes.UNSUPPORTED_FORMAT, f"found {brief(root.tag)}; should be URDF's robot"
        )
    try:
        complete(root, BodyOptions(), None)
    except ValueError as error:
        raise RefusalError(Codes.RESOURCE_PARSE_ERROR, f"resource_string: {error}") from None
    text = ElementTree.tostring(root, encoding="unicode")
    return {"name": "spawned.urdf", "text": text}, root.get("name", "")


def spawn_entity(simulation: Simulation, request: Any) -> str:
    """Carry out a request, and return the name of the new entity."""
    if not (request.uri or request.resource_string):
        raise RefusalError(Codes.NO_RESOURCE, "give a uri, or a URDF as resource_string")
    if request.uri and request.uri not in (known := spawnables(simulation)):
        reason = f"{unknown('uri', request.uri, known)}. Send a file's text as resource_string"
        raise RefusalError(Codes.UNSUPPORTED_FORMAT, reason)
    stamped = request.initial_pose
    pose = planar_pose(stamped.header.frame_id, stamped.pose, Codes.INVALID_POSE)
    if not simulation.world.settings.contains(*pose[:2]):
        raise RefusalError(Codes.INVALID_POSE, simulation.world.settings.extent)
    group, _, name = request.uri.removeprefix(SCHEME).partition("/")
    if group == "items":
        if not request.allow_renaming:
            raise RefusalError(Codes.NAME_INVALID, "the world names its items, so allow renaming")
        return simulation.spawn({"items": [{"kind": name, "at": pose[:2]}]}, trusted=False)[0]
    if group == "creatures":
        document = load_scenario(name).member(None).document()
    else:
        body, name = (name, name) if group else _urdf(request.resource_string)
        document = {"body": body, "controller": {"type": "external"}}
    name = _free_name(simulation, request, name)
    if request.entity_namespace.strip("/") not in ("", name):
        reason = f"an agent's namespace is its name, so leave this empty or make it '{name}'"
        raise RefusalError(Result.RESULT_FEATURE_UNSUPPORTED, reason)
    document |= {"name": name, "pose": pose}
    code = Codes.RESOURCE_PARSE_ERROR
    try:
        agent = parse(AgentSettings, document, "", simulation.origin)
        code = Codes.INVALID_POSE
        place_bodies(simulation.world, [agent], ())
    except InputError as error:
        raise RefusalError(code, str(error)) from None
    return simulation.spawn({"agents": [document]}, trusted=False)[0]
