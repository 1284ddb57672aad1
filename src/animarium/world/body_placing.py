"""This module finds room for bodies."""

import math
from collections.abc import Iterable, Sequence
from typing import TYPE_CHECKING, NamedTuple

import numpy as np

from animarium.core.compiled import compiled
from animarium.core.errors import InputError
from animarium.core.seeds import stream
from animarium.scenario.agents import AgentSettings
from animarium.scenario.world import WorldSettings
from animarium.world.geometry import Arena, Floats, is_clear, make_pose, shortest
from animarium.world.terrain import Heightfield

if TYPE_CHECKING:
    from animarium.world.world import World

Disc = tuple[float, float, float]
"""A disc is x, y and a radius."""
ELBOW_ROOM = 0.02
"""A body that is placed at random keeps this many metres from everything."""


def place_bodies(
    world: "World", agents: Sequence[AgentSettings], reserved: Iterable[Disc], leaving: str = ""
) -> dict[str, Floats]:
    """Return poses by name, clear of all that is in a world but the body that is `leaving`."""
    taken = [(b.x, b.y, b.radius) for b in world.bodies.values() if b.name != leaving]
    taken += [(at.x, at.y, at.prism.radius) for at in world.objects.placed().values()]
    site = Site(world.settings, world.seed, world.arena, world.heightfields)
    return site.place(agents, list(reserved), taken)


@compiled
def _fits(arena: Arena, discs: Floats, x: float, y: float, radius: float, height: float) -> bool:
    for disc in discs:
        dx, dy = shortest(arena, disc[0] - x, disc[1] - y)
        if abs(dx) < disc[2] + radius and math.hypot(dx, dy) < disc[2] + radius:
            return False
    return is_clear(arena, x, y, radius, height)


class Site(NamedTuple):
    """A site is the part of a world that decides where bodies can stand."""

    settings: WorldSettings
    seed: int
    arena: Arena
    hills: Sequence[Heightfield] = ()

    def place(
        self, agents: Sequence[AgentSettings], reserved: list[Disc], taken: list[Disc]
    ) -> dict[str, Floats]:
        """Return poses by name. Agents with a pose come first, and may stand on `reserved`."""
        discs, poses = np.zeros((len(reserved) + len(taken) + len(agents), 3)), {}
        discs[: len(discs) - len(agents)] = np.reshape(reserved + taken, (-1, 3))
        ordered = sorted(agents, key=lambda agent: agent.pose == "random")
        for row, agent in enumerate(ordered, len(discs) - len(agents)):
            first = 0 if agent.pose == "random" else len(reserved)
            poses[agent.name] = pose = self._place(agent, discs[first:row])
            discs[row] = pose[0], pose[1], agent.body.robot.radius
        return poses

    def _place(self, agent: AgentSettings, discs: Floats) -> Floats:
        robot, settings = agent.body.robot, self.settings

        def fits(x: float, y: float, radius: float) -> bool:
            level = all(
                abs(x - field.x) >= field.length / 2 + radius
                or abs(y - field.y) >= field.width / 2 + radius
                for field in self.hills
            )
            return level and _fits(self.arena, discs, x, y, radius, robot.height)

        if agent.pose != "random":
            x, y, yaw = agent.pose
            if not (settings.contains(x, y) and fits(x, y, robot.radius - 1e-6)):
                raise InputError(
                    f"agents.{agent.name}.pose: found {list(agent.pose)}, where its body overlaps "
                    f"a wall, an obstacle, hills or another body; {settings.extent}"
                )
            return make_pose(x, y, yaw)
        random = stream(self.seed, agent.name, "pose")
        for _ in range(1000):
            x, y, yaw = (random.uniform(-0.5, 0.5, 3) * (*settings.size, math.tau)).tolist()
            if fits(x, y, robot.radius + ELBOW_ROOM):
                return make_pose(x, y, yaw)
        raise InputError(f"agents.{agent.name}: no room for its body; enlarge world.size")
