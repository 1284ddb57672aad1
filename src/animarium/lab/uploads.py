"""A file from a browser is loaded into a world. It can make the world open no other file."""

import json
from itertools import count
from typing import Any

from animarium.core import limits
from animarium.core.documents import decode_text, parse_json, parse_yaml
from animarium.core.errors import InputError
from animarium.viz.live_world import LiveWorld


def load_file(world: LiveWorld, name: str, content: bytes, selected: str | None = None) -> str:
    """Load a scenario, something saved or a genome, and say what was done."""
    text = decode_text(content, name, limits.FILE_BYTES)
    if not name.lower().endswith(".json"):
        document = {"scenario": parse_yaml(text, name)}
    elif isinstance(document := parse_json(text, name), dict) and "controller" in document:
        return f"{name} is now the brain of {_transplant(world, name, text, document, selected)}"
    elif isinstance(document, dict) and document.get("saved") == "agent":
        document = _beside_the_others(world, document)
    try:
        world.send("load", json.dumps(document, default=str))
    except InputError as error:
        raise InputError(f"{name}: {str(error).removeprefix('document: ')}") from None
    return name


def _beside_the_others(world: LiveWorld, creature: dict[str, Any]) -> dict[str, Any]:
    """Return a saved agent. If its name is taken, it comes as a twin, somewhere else."""
    taken, name = world.reader.scene.layout.agents, str(creature.get("name"))
    if name not in taken:
        return creature
    twin = next(twin for n in count(2) if (twin := f"{name}_{n}") not in taken)
    return creature | {"name": twin, "pose": "random"}


def _transplant(
    world: LiveWorld, name: str, text: str, genome: dict[str, Any], selected: str | None
) -> str:
    """Give a genome to the selected creature, or else to the only one, and return its name."""
    agents = world.reader.scene.layout.agents
    if selected not in agents and len(agents) != 1:
        raise InputError(f"{name} is a genome; first select the creature that is to have it")
    agent = selected if selected in agents else next(iter(agents))
    controller = {"type": genome["controller"], "genome": {"name": name, "text": text}}
    if agents[agent].type == genome["controller"]:
        evolved = genome.get("settings")
        for path, control in world.inspect({"agent": agent})["controls"].items():
            part, _, key = path.partition(".")
            if part == "controller" and not (isinstance(evolved, dict) and key in evolved):
                controller[key] = control["value"]
    return str(world.ask("change", {"agent": agent, "path": "controller", "value": controller}))
