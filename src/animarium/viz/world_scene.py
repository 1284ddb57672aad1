"""This module builds the scene of a simulated world."""

from collections import deque
from collections.abc import Collection, Iterable, Mapping
from typing import Any

import numpy as np

from animarium.core import registry
from animarium.core.shapes import TRAIL_COLOUR
from animarium.core.signals import Image
from animarium.runtime.session import Session
from animarium.scenario.agents import STAGES, AgentSettings
from animarium.scenario.world import Obstacle, WorldSettings
from animarium.viz.scene import AgentLook, AgentState, Cells, Frame, Layout, Scene
from animarium.world.body import Body
from animarium.world.terrain import Heightfield
from animarium.world.visuals import Box, ItemLook, LooseObject
from animarium.world.walls import walls

TRAIL_POINTS = 600
FIELDS_SHOWN = 30
"""With more agents than this, the lab's frames carry no sensor fields."""


def agent_look(agent: AgentSettings, urdf: int) -> AgentLook:
    controller = agent.controller
    stages = {role: registry.find(role, agent.stage(role).type) for role in STAGES}
    views = [agent.ros_topic(f"{role}/{v}") for role, stage in stages.items() for v in stage.views]
    pictures = [agent.ros_topic(t) for t, kind in agent.anatomy.senses.items() if kind is Image]
    colour, kind = agent.colour or TRAIL_COLOUR, getattr(controller, "kind", None)
    return AgentLook(agent.label, colour, controller.type, kind, views, pictures, urdf)


def world_layout(
    label: str,
    settings: WorldSettings,
    obstacles: Mapping[str, Obstacle],
    hills: Iterable[Heightfield],
    agents: Collection[AgentSettings],
) -> Layout:
    urdfs = list(dict.fromkeys(agent.body.text for agent in agents))
    return Layout(
        label=label,
        physics=settings.physics,
        size=settings.size,
        walls=list(map(Box.of, walls(settings))),
        obstacles={name: Box.of(obstacle) for name, obstacle in obstacles.items()},
        hills=list(hills),
        kinds={name: ItemLook(k.colour, k.radius, k.flat) for name, k in settings.kinds.items()},
        urdfs=urdfs,
        agents={agent.name: agent_look(agent, urdfs.index(agent.body.text)) for agent in agents},
    )


class WorldScene:
    """This builds each part of a running world's scene, when a viewer asks for it."""

    def __init__(self, session: Session) -> None:
        self._session = session
        self._layout: Layout
        self._sources: tuple[Any, ...] = ()
        self._trails: dict[Body, deque[list[float]]] = {}

    def extend_trails(self) -> None:
        """Remember where each body is, whether or not anybody is watching yet."""
        bodies = self._session.simulation.world.bodies.values()
        self._trails = {b: self._trails.get(b) or deque(maxlen=TRAIL_POINTS) for b in bodies}
        for body, trail in self._trails.items():
            trail.append(body.pose[:2].tolist())

    def layout(self) -> Layout:
        """Return the layout, which is the same object for as long as nothing in it changes."""
        world, label = self._session.simulation.world, self._session.simulation.scenario.label
        agents = [body.agent for body in world.bodies.values()]
        sources = world, world.obstacles, *world.heightfields, *agents
        if list(map(id, sources)) != list(map(id, self._sources)):
            self._layout = world_layout(label, world.settings, world.obstacles, world.hills, agents)
            self._sources = sources
        return self._layout

    def frame(self, with_fields: bool = True, began: float = 0) -> Frame:
        session, world = self._session, self._session.simulation.world
        agents = {name: self._state(body, with_fields) for name, body in world.bodies.items()}
        left = world.items.magnitude.tolist()
        items = {i.name: (round(i.x, 4), round(i.y, 4), left[slot]) for slot, i in world.items}
        objects = {name: LooseObject.of(placed) for name, placed in world.objects.placed().items()}
        episode, speed = session.simulation.episode, 0 if session.speed > 1e9 else session.speed
        return Frame(world.time, episode, agents, items, objects, session.paused, speed, began)

    def _state(self, body: Body, with_fields: bool) -> AgentState:
        physics = self._session.simulation.world.physics
        position, turned = physics.placement(body.name)
        numbers = np.round([*position, *turned, *physics.joints(body.name).position], 4).tolist()
        sensors = body.sensors if body.alive and with_fields else {}
        tint = body.tint() if sensors else None
        fields = {topic: sensor.fields() for topic, sensor in sensors.items()}
        doing = body.behaviour if body.alive else "dead"
        return AgentState(numbers[:7], numbers[7:], doing, tint, fields)

    def cells(self) -> Cells | None:
        shapes = self._session.simulation.world.cells()
        return shapes and Cells(shapes.spheres, shapes.colours, shapes.spheres[shapes.bonds])

    def without_cells(self) -> Scene:
        """Return the scene with its trails. Cells are costly, so they are asked for apart."""
        trails = {body.name: np.array(trail) for body, trail in self._trails.items()}
        return Scene(self.layout(), self.frame(), trails=trails)
