"""This sensor tells a body how near the members of other groups are, all around it."""

import math

import numpy as np

from animarium.core.compiled import compiled
from animarium.core.kernels.base import Array, Indices, Mask
from animarium.core.shapes import Sector
from animarium.scenario.agents import AgentSettings
from animarium.scenario.instruments import NeighbourSettings
from animarium.world import grid
from animarium.world.geometry import (
    COS,
    SIN,
    Floats,
    Spaces,
    X,
    Y,
    arena_of,
    ray_to_boxes,
    shortest,
)
from animarium.world.kernels import KernelSensor
from animarium.world.sensors.noise import blur

FIELD_COLOUR, SHOWN_REACH = (0.55, 0.4, 0.85), 0.3


@compiled
def _look_around(
    spaces: Spaces,
    state: tuple[Floats, Floats, Mask],
    crowd: grid.Grid,
    bodies: Indices,
    due: Indices,
    groups: Indices,
    aims: Floats,
    reach: float,
    distances: Floats,
) -> None:
    """`groups` gives the group of each place in a world, or -1. `aims` are the sectors' middles."""
    (poses, sizes, alive), filled = state, -1
    for row in due[1 : due[0]]:
        body = bodies[row]
        world, pose, seen = body // len(groups), poses[body], distances[row]
        arena, first = arena_of(spaces, world), world * len(groups)
        if filled != world:
            grid.fill_with_bodies(crowd, arena, poses[first : first + len(groups)])
            filled = world
        seen[:] = math.inf
        for place in crowd[grid.FOUND][: grid.near(crowd, arena, pose[X], pose[Y], reach)]:
            other = first + place
            if other == body or groups[place] < 0 or not alive[other]:
                continue
            dx, dy = shortest(arena, poses[other, X] - pose[X], poses[other, Y] - pose[Y])
            distance = math.sqrt(dx * dx + dy * dy)
            if (
                distance > reach
                or ray_to_boxes(arena, pose[X], pose[Y], sizes[body, 1] / 2, dx, dy) < 1
            ):
                continue
            ahead, left = dx * pose[COS] + dy * pose[SIN], dy * pose[COS] - dx * pose[SIN]
            sector, best = 0, -math.inf
            for index in range(len(aims)):
                along = ahead * aims[index, 0] + left * aims[index, 1]
                if along > best:
                    sector, best = index, along
            reading = groups[place] * len(aims) + sector
            seen[reading] = min(seen[reading], distance)


class Neighbours(KernelSensor[NeighbourSettings]):
    """It reads the metres between centres to each group's nearest living member in each sector."""

    caption = "Metres to the nearest of each group, in each sector."
    Settings = NeighbourSettings
    heeds_live = steady = True

    def prepare(self) -> None:
        self.names, self._roster = self.settings.readings, list[AgentSettings]()
        aims = [sector.aim for sector in self.fields()]
        self._aims = np.array([(math.cos(aim), math.sin(aim)) for aim in aims])
        self._distances = np.full((self.rows, len(self.names)), np.inf)

    def _find_groups(self) -> None:
        worlds = self.worlds
        self._groups = np.full(len(worlds.agents), -1)
        for number, name in enumerate(self.settings.groups):
            self._groups[worlds.bodies_of(name)[0]] = number
        self._roster = worlds.agents

    def kernel(self) -> Array:
        w, settings, seen = self.worlds, self.settings, self._distances
        if self._roster is not w.agents:
            self._find_groups()
        world = w.spaces, (w.pose, w.size, w.alive), w.body_grid
        own = self.bodies, self.due, self._groups, self._aims
        self.invoke(_look_around, *world, *own, settings.range, seen)
        if settings.noise:
            self.invoke(blur, seen, self.due, self.streams, settings.noise)
        return seen

    def fields(self) -> list[Sector]:
        width, reach = math.tau / self.settings.sectors, min(self.settings.range, SHOWN_REACH)
        return [
            Sector((0, 0), sector * width, width, reach, FIELD_COLOUR)
            for sector in range(self.settings.sectors)
        ]
