"""This module looks inside one creature while a simulation runs, and changes it."""

import base64
from typing import Any

from animarium.control.networks.base import NetworkSettings
from animarium.core.controls import Control, controls_of
from animarium.core.errors import InputError, brief, unknown
from animarium.core.settings import Coordinate, Name, Settings, parse
from animarium.core.signals import Image
from animarium.core.state import State, explaining_damage
from animarium.runtime.lockstep.transport import Change
from animarium.runtime.loop import Loop
from animarium.runtime.saved_documents import agent_state
from animarium.scenario.agents import STAGES, AgentSettings
from animarium.scenario.overrides import apply_override
from animarium.world.body import Body
from animarium.world.body_placing import place_bodies

LEVELS = "levels."


class Inspection(Settings):
    agent: Name | None = None
    at: tuple[Coordinate, Coordinate, Coordinate] | None = None
    """In a field of cells, the one nearest to this point is inspected."""
    cell: tuple[int, int] | None = None
    """With what an earlier answer gave here and for `at`, that same cell is inspected."""


class Alteration(Settings):
    agent: Name
    path: str
    value: Any


def _body(loop: Loop, name: str | None) -> Body:
    if name is None or name not in loop.world.bodies:
        raise InputError(unknown("agent", name, loop.world.bodies))
    return loop.world.bodies[name]


def _controls(body: Body) -> dict[str, Control]:
    """Return a body's controls by path. A sensor offers only the settings that it describes."""
    controls = {
        LEVELS + name: level
        for rule in body.rules.values()
        for name, level in rule.levels().items()
    }
    for name, sensor in body.agent.anatomy.sensors.items():
        controls |= {
            f"sensors.{name}.{key}": own for key, own in controls_of(sensor).items() if own.label
        }
    if body.agent.controller.type != "external":
        controls |= {
            f"controller.{key}": own for key, own in controls_of(body.agent.controller).items()
        }
    return controls


def picture_document(image: Image) -> dict[str, Any]:
    return {"shape": image.pixels.shape, "bytes": base64.b64encode(image.pixels.tobytes()).decode()}


def inspect(loop: Loop, document: Any) -> dict[str, Any]:
    request = parse(Inspection, document, "")
    if request.at and request.agent is None:
        return loop.world.describe(request.at, request.cell)
    body = _body(loop, request.agent)
    stages = loop.transport.inspect(body.name).values()
    sensed = loop.latest(body.name)
    position, turned = loop.world.physics.placement(body.name)
    readings = {topic: sensed[topic] for topic in body.sensors if topic in sensed}
    return {
        "controls": {path: control._asdict() for path, control in _controls(body).items()},
        "views": {name: values for stage in stages for name, values in stage["views"].items()},
        "senses": {t: s.columns() for t, s in readings.items() if not isinstance(s, Image)},
        "captions": {topic: type(sensor).caption for topic, sensor in body.sensors.items()}
        | {view: text for stage in stages for view, text in stage["captions"].items()},
        "pose": list(map(float, (*position, *turned))),
        "lines": [line for stage in stages for line in stage["lines"]],
        "pictures": {
            topic: picture_document(s) for topic, s in sensed.items() if isinstance(s, Image)
        },
    }


def change(loop: Loop, document: Any) -> str:
    """Set one value of an agent or of `world`, and return its name. A refusal changes nothing."""
    request = parse(Alteration, document, "")
    if request.agent == "world":
        _change_rule(loop, request.path, request.value)
        return "world"
    body, path, value = _body(loop, request.agent), request.path, request.value
    role, _, key = path.partition(".")
    if path in ("label", "colour"):
        loop.tune(body, **{path: getattr(_edited(loop, body, path, value), path)})
    elif not body.alive:
        raise InputError(f"{body.name} is dead; reset the world, or place another")
    elif path.startswith(LEVELS):
        _set_level(body, key, value)
    elif role == "controller" and path in _controls(body):
        checked = getattr(body.agent.controller.changed(**{key: value}), key)
        loop.transport.configure(Change(body.name, role, {key: checked}))
        loop.take_changes()
        return body.name
    else:
        body = _remake(loop, body, path, value)
    loop.world.note(
        body.name, "set", f"{path}={brief(value) if isinstance(value, dict) else value}"
    )
    return body.name


def _change_rule(loop: Loop, path: str, value: Any) -> None:
    world = loop.world
    accepted = {
        f"rules.{name}.{key}": (rule, key)
        for name, rule in world.rules.items()
        for key, field in type(rule.settings).model_fields.items()
        if not field.frozen
    }
    if path not in accepted:
        raise InputError(unknown("setting of the world", path, accepted))
    rule, key = accepted[path]
    rule.settings = rule.settings.changed(**{key: value})
    world.settings = world.settings.changed(rules=[own.settings for own in world.rules.values()])
    loop.scenario = loop.scenario.model_copy(update={"world": world.settings})
    world.note("world", "set", f"{path}={value}")


def _set_level(body: Body, name: str, value: Any) -> None:
    owners = {level: rule for rule in body.rules.values() for level in rule.levels()}
    if name not in owners:
        raise InputError(unknown("level", name, owners))
    _, _, low, high, _ = owners[name].levels()[name]
    if not (isinstance(value, int | float) and (low or 0) <= value <= (high or 0)):
        raise InputError(f"{name}: found {brief(value)}; should be a number from {low} to {high}")
    owners[name].set_level(name, float(value))


def _is_transplant(body: Body, path: str, value: Any) -> bool:
    """Return whether a change gives a body another genome for the type of controller it has."""
    named = path == "controller" and isinstance(value, dict) and "genome" in value
    return named and value.get("type") == body.agent.controller.type


def _edited(loop: Loop, body: Body, path: str, value: Any) -> AgentSettings:
    """Return the agent with one value changed. Another controller brings its own equipment."""
    document = body.agent.document() | {"pose": body.pose[:3].tolist()}
    refitted = path == "controller" and not _is_transplant(body, path, value)
    for part in ("sensors", "perception", "servo") if refitted else ():
        del document[part]
        document["record"] = []
    apply_override(document, path, value)
    return parse(AgentSettings, document | {"count": None}, "", loop.origin)


def _what_fits(state: State, old: AgentSettings, new: AgentSettings, path: str) -> State:
    """Return an agent's inner state without that of the parts which a change has replaced."""
    before = {topic: sensor.type for topic, sensor in old.fitted_sensors.items()}
    same = [t for t, sensor in new.fitted_sensors.items() if sensor.type == before.get(t)]
    roles = [role for role in STAGES if old.stage(role).type == new.stage(role).type]
    # A network's arrays are shaped by its settings and its senses.
    reshaped = isinstance(new.controller, NetworkSettings) and path.startswith(
        ("controller", "sensors", "perception", "body")
    )
    if reshaped or path.startswith("controller.genome"):
        roles = [role for role in roles if role != "controller"]
    return {
        "sensors": {topic: state["sensors"][topic] for topic in same},
        "stages": {role: state["stages"][role] for role in roles},
    }


def _remake(loop: Loop, body: Body, path: str, value: Any) -> Body:
    """Rebuild an agent. It keeps its inner state unless it is jointed or has a new controller."""
    world, changed = loop.world, _edited(loop, body, path, value)
    if changed.name != body.name and changed.name in world.bodies:
        raise InputError(f"the name '{changed.name}' is taken")
    moves = path.startswith(("pose", "body"))
    poses = place_bodies(world, [changed], (), body.name) if moves else {changed.name: body.pose}
    saved, original = loop.save_state(), body.name not in loop.tuning.newcomers
    kept = body.agent.servo.type == "wheels" and path != "controller"
    state = _what_fits(agent_state(loop, saved, body.name), body.agent, changed, path)
    inner = {changed.name: state} if kept else None
    loop.remove_agents([body.name])
    try:
        with explaining_damage(path):
            loop.add_agents([changed], inner, poses=poses)
    except InputError:
        loop.load_state(saved, path)
        raise
    transplanted = _is_transplant(body, path, value)
    if original and (transplanted or path.startswith(("pose", "sensors"))):
        loop.tuning.newcomers.remove(body.name)
    if transplanted:
        loop.tuning.note([changed])
    new = world.bodies[changed.name]
    new.carry_over(body.ate, body.distance, body.collisions)
    return new
