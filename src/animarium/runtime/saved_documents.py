"""A simulation, an environment or one agent is saved as a JSON text that names no file."""

import base64
from typing import Any, Literal

from animarium.core.documents import check_format, parse_json
from animarium.core.errors import InputError, brief, unknown
from animarium.core.settings import Name, Settings, parse
from animarium.core.state import State, explaining_damage, pack, unpack
from animarium.runtime.loop import Loop
from animarium.scenario.agents import AgentSettings, Pose
from animarium.scenario.files import sent_scenario
from animarium.scenario.world import Obstacle, WorldSettings
from animarium.world.geometry import is_clear, make_arena

FORMAT = 1
SOURCE = "document"
ENVIRONMENT = ("items", "obstacles", "heightfields", "objects")
KEPT = ("physics", "rate", "rules")
"""Loading an environment leaves these settings of the world as they are."""
CONTACT_SLACK = 0.005
"""A loaded body may already press this many metres into a wall."""


class SavedDocument(Settings):
    format: Literal[1]
    saved: Literal["simulation", "environment", "agent"]
    name: Name | None = None
    pose: Pose | None = None
    """Edit an agent's name and pose to load it as another, or elsewhere."""
    npz: str
    """This is the content of a state.npz, in base 64."""


class NewScenario(Settings):
    scenario: str | dict[str, Any]
    """This is a shipped scenario's name, or the document itself."""
    set: dict[str, Any] = {}


def agent_state(loop: Loop, state: State, name: str) -> State:
    """Return one agent's part of a saved simulation, without its random streams."""
    body = state["world"]["bodies"][list(loop.world.bodies).index(name)]
    stages = state["stages"][name]
    return {
        "agent": body["agent"],
        "sensors": {topic: saved["own"] for topic, saved in body["sensors"].items()},
        "stages": {
            role: {"own": saved["own"]} for role, saved in stages.items() if role != "samples"
        },
    }


def save_document(loop: Loop, request: Any) -> str:
    """Return the text for `simulation` (or None), `environment` or `{agent: NAME}`."""
    state, bodies = loop.save_state(), loop.world.bodies
    if not loop.world.divisible and request not in (None, "simulation"):
        raise InputError("this world is saved only whole, as `simulation`")
    head: dict[str, Any] = {"saved": request or "simulation"}
    if request == "environment":
        world = state["world"]
        settings = state["scenario"]["world"] | {"rules": []}
        state = {key: world[key] for key in ENVIRONMENT} | {"settings": settings}
    elif isinstance(request, dict) and list(request) == ["agent"]:
        if (name := str(request["agent"])) not in bodies:
            raise InputError(unknown("agent", name, bodies))
        if not bodies[name].alive:
            raise InputError(f"{name} is dead, so it cannot be saved on its own")
        head = {"saved": "agent", "name": name, "pose": bodies[name].pose[:3].tolist()}
        state = agent_state(loop, state, name)
    elif request not in (None, "simulation"):
        raise InputError(
            f"found {brief(request)}; accepted: simulation, environment, {{agent: NAME}}"
        )
    npz = base64.b64encode(pack(state)).decode()
    return SavedDocument(format=1, npz=npz, **head).model_dump_json(exclude_none=True)


def load_document(loop: Loop, text: str) -> str:
    """Load a scenario or what `save_document` gave, and say which. A refusal changes nothing."""
    data = parse_json(text, SOURCE)
    check_format(data, SOURCE, FORMAT)
    if "scenario" in data:
        request = parse(NewScenario, data, SOURCE)
        loop.begin(sent_scenario(request.scenario, request.set, loop.origin), SOURCE)
        return "scenario"
    document = parse(SavedDocument, data, SOURCE)
    try:
        packed = base64.b64decode(document.npz)
    except ValueError:
        raise InputError(f"{SOURCE}: npz: not base 64") from None
    state = unpack(packed, SOURCE)
    if not loop.world.divisible and document.saved != "simulation":
        raise InputError(f"this world is loaded only whole, and cannot take in an {document.saved}")
    if document.saved == "agent":
        _load_agent(loop, document, state)
    elif document.saved == "environment":
        loop.load_state(_with_environment(loop, state), SOURCE)
    else:
        loop.load_state(state, SOURCE)
    return document.saved


def _load_agent(loop: Loop, document: SavedDocument, state: State) -> None:
    """Add a saved agent, with its memories and needs and the random streams of its name."""
    with explaining_damage(SOURCE):
        place = {"name": document.name or state["agent"]["name"], "pose": document.pose or "random"}
        agent = parse(AgentSettings, state["agent"] | place | {"count": None}, "", loop.origin)
        if agent.name in loop.world.bodies:
            raise InputError(f"'{agent.name}' is in the world; remove it, or change `name`")
        loop.add_agents([agent], {agent.name: state})
    loop.world.note(agent.name, "spawned", agent.name)


def _with_environment(loop: Loop, environment: State) -> State:
    """Return the present state, with another arena and other items around the same agents."""
    state, present = loop.save_state(), loop.world.settings.document()
    with explaining_damage(SOURCE):
        settings = environment["settings"] | {key: present[key] for key in KEPT}
        # Items refer to kinds by their order, so kinds known only here go last.
        own = {
            name: kind for name, kind in present["kinds"].items() if name not in settings["kinds"]
        }
        settings["kinds"] |= own
        boxes = [parse(Obstacle, box, name) for name, box in environment["obstacles"].items()]
        checked = parse(WorldSettings, settings, "", loop.origin)
        for name, body in loop.world.bodies.items():
            robot, (x, y) = body.agent.body.robot, body.pose[:2].tolist()
            clear = is_clear(
                make_arena(checked, boxes), x, y, robot.radius - CONTACT_SLACK, robot.height
            )
            if not (clear and checked.contains(x, y)):
                raise InputError(f"{name} would stand in a wall or an obstacle; remove it first")
        state["scenario"]["world"] = settings
        state["world"] |= {key: environment[key] for key in ENVIRONMENT} | {"contacts": []}
        for body in state["world"]["bodies"]:
            body["physics"].pop("grips", None)
    return state
