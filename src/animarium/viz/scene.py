"""A world as plain data for the lab: what seldom changes, and one moment of the rest.

Recordings hold these, so a change needs a new FORMAT.
"""

from typing import Any

import numpy as np

from animarium.core import registry
from animarium.core.shapes import TRAIL_COLOUR, stone
from animarium.core.signals import Image
from animarium.runtime.simulation import Simulation
from animarium.scenario.agents import STAGES, AgentSettings
from animarium.scenario.world import Obstacle
from animarium.world.body import Body
from animarium.world.world import World

FORMAT = 1
TERRAIN_LINES = 65
FIELDS_SHOWN = 30
"""With more agents than this, none has its fields of sense drawn."""


def _rounded(values: Any) -> Any:
    return np.round(np.asarray(values, float), 4).tolist()


def _box(box: Obstacle) -> list[Any]:
    return [box.centre, box.size, stone(box.shade)]


def agent_layout(agent: AgentSettings) -> dict[str, Any]:
    name = agent.name
    views = [
        f"/{name}/{r}/{view}"
        for r in STAGES
        for view in registry.find(r, agent.stage(r).type).views
    ]
    pictures = [f"/{name}/{topic}" for topic, kind in agent.anatomy.senses.items() if kind is Image]
    own = {
        "label": agent.label,
        "colour": agent.colour or TRAIL_COLOUR,
        "type": agent.controller.type,
    }
    return own | {
        "kind": getattr(agent.controller, "kind", None),
        "views": views,
        "pictures": pictures,
    }


def layout(simulation: Simulation) -> dict[str, Any]:
    world, settings = simulation.world, simulation.world.settings
    urdfs = list(dict.fromkeys(body.agent.body.text for body in world.bodies.values()))
    return {
        "format": FORMAT,
        "label": simulation.scenario.label,
        "physics": settings.physics,
        "size": settings.size,
        "walls": list(map(_box, world.walls)),
        "obstacles": {name: _box(box) for name, box in world.obstacles.items()},
        "hills": [[*f[:4], _rounded(f.coarser(TERRAIN_LINES).heights)] for f in world.hills],
        "kinds": {
            name: [kind.colour, kind.radius, kind.flat] for name, kind in settings.kinds.items()
        },
        "urdfs": urdfs,
        "agents": {
            name: agent_layout(body.agent) | {"urdf": urdfs.index(body.agent.body.text)}
            for name, body in world.bodies.items()
        },
    }


def _agent_frame(world: World, body: Body) -> dict[str, Any]:
    position, turned = world.physics.placement(body.name)
    sensors = body.sensors.values() if body.alive and len(world.bodies) <= FIELDS_SHOWN else ()
    return {
        "pose": _rounded([*position, *turned]),
        "joints": _rounded(world.physics.joints(body.name).position),
        "doing": body.behaviour if body.alive else "dead",
        "tint": body.tint() if sensors else None,
        "fields": [
            [
                field.link,
                *(
                    round(float(v), 3)
                    for v in (*field.at, field.aim, field.width, field.reach, *field.colour)
                ),
            ]
            for sensor in sensors
            for field in sensor.fields()
        ],
    }


def frame(simulation: Simulation) -> dict[str, Any]:
    world, items = simulation.world, simulation.world.items
    objects = world.objects.placed().items()
    return {
        "time": world.time,
        "episode": simulation.episode,
        "agents": {name: _agent_frame(world, body) for name, body in world.bodies.items()},
        "items": {
            item.name: [round(item.x, 4), round(item.y, 4), float(items.magnitude[slot])]
            for slot, item in items
        },
        "objects": {
            name: [prism.shape, prism.size, prism.shade, *pose] for name, (prism, *pose) in objects
        },
    }
