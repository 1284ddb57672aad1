"""This module finds room for bodies."""

import math
from collections.abc import Iterable, Sequence
from typing import TYPE_CHECKING

import numpy as np

from animarium.core.errors import InputError
from animarium.core.seeds import stream
from animarium.scenario.agents import AgentSettings
from animarium.world.geometry import Floats, is_clear, make_pose

if TYPE_CHECKING:
    from animarium.world.world import World

Disc = tuple[float, float, float]
"""A disc is x, y and a radius."""
ELBOW_ROOM = 0.02
"""A body that is placed at random keeps this many metres from everything."""


def place_bodies(
    world: "World", agents: Sequence[AgentSettings], reserved: Iterable[Disc], leaving: str = ""
) -> dict[str, Floats]:
    """Return each agent's pose, by name. Those with a pose of their own are placed first."""
    reserved = list(reserved)
    staying = (body for body in world.bodies.values() if body.name != leaving)
    taken = [*reserved, *((*body.pose[:2], body.agent.body.robot.radius) for body in staying)]
    taken += [(at.x, at.y, at.prism.radius) for at in world.objects.placed().values()]
    discs = np.array(taken + [(math.inf, math.inf, 0)] * len(agents)).reshape(-1, 3)
    poses = {}
    for row, agent in enumerate(sorted(agents, key=lambda a: a.pose == "random"), len(taken)):
        first = 0 if agent.pose == "random" else len(reserved)
        poses[agent.name] = pose = _place(world, agent, discs[first:row])
        discs[row] = *pose[:2], agent.body.robot.radius
    return poses


def _place(world: "World", agent: AgentSettings, discs: Floats) -> Floats:
    robot, size = agent.body.robot, np.array(world.settings.size)

    def fits(x: float, y: float, radius: float) -> bool:
        offsets = discs[:, :2] - (x, y)
        if world.arena.wraps:
            offsets -= size * np.rint(offsets / size)
        apart = bool((np.hypot(*offsets.T) >= discs[:, 2] + radius).all())
        level = all(
            abs(x - field.x) >= field.length / 2 + radius
            or abs(y - field.y) >= field.width / 2 + radius
            for field in world.heightfields
        )
        return apart and level and is_clear(world.arena, x, y, radius, robot.height)

    if agent.pose != "random":
        x, y, yaw = agent.pose
        if not (world.settings.contains(x, y) and fits(x, y, robot.radius - 1e-6)):
            raise InputError(
                f"agents.{agent.name}.pose: found {list(agent.pose)}, where its body overlaps "
                f"a wall, an obstacle, hills or another body; {world.settings.extent}"
            )
        return make_pose(x, y, yaw)
    random = stream(world.seed, agent.name, "pose")
    for _ in range(1000):
        x, y, yaw = (random.uniform(-0.5, 0.5, 3) * (*size, math.tau)).tolist()
        if fits(x, y, robot.radius + ELBOW_ROOM):
            return make_pose(x, y, yaw)
    raise InputError(f"agents.{agent.name}: no room for its body; enlarge world.size")
