"""The forager senses items with an eye of several cones, and feels its own energy."""

import math
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from animarium.core.compiled import compiled, simd
from animarium.core.kernels.base import Array, Indices, Mask
from animarium.core.shapes import Sector
from animarium.creatures.forager import metabolism
from animarium.creatures.forager.rules import Feeding
from animarium.creatures.forager.settings import ENERGY_NAMES, EnergySettings, EyeSettings
from animarium.world.geometry import Arena, Floats, Spaces, X, Y, arena_of, in_map, ray_to_boxes
from animarium.world.items import (
    Layout,
    Layouts,
    Search,
    fill_with_items,
    items_near,
    layout_of,
    offsets,
    search_for,
)
from animarium.world.kernels import KernelSensor
from animarium.world.sensors.noise import blur

FIELD_COLOUR = (1.0, 0.75, 0.15)


class Optics(NamedTuple):
    cones: Floats
    """Each cone has x and y on the body, its aim's cosine and sine, and its half-width's cosine."""
    first_reading: NDArray[np.int64]
    """Each kind of item has its readings from this index, or -1 if it is not seen."""
    range: float
    height: float


@compiled
def look(optics: Optics, layout: Layout, arena: Arena, pose: Floats, distances: Floats) -> None:
    """Fill `distances` with the nearest item of each kind in each cone; Inf if there is none."""
    distances[:] = math.inf
    farthest = simd.spread(optics.range**2)
    for index, cone in enumerate(optics.cones):
        x, y = in_map(pose, cone[0], cone[1])
        x, y = x + pose[X], y + pose[Y]
        aim_x, aim_y = in_map(pose, cone[2], cone[3])
        # Cosines are compared by their signed squares, which needs no root.
        edge = simd.spread(cone[4] * abs(cone[4]))
        for start in range(0, len(layout.x), simd.WIDTH):
            dx, dy = offsets(layout, start, arena, x, y)
            squared = dx * dx + dy * dy
            along = dx * simd.spread(aim_x) + dy * simd.spread(aim_y)
            signed_square = along * simd.larger(along, simd.spread(0) - along)
            seen = simd.at_most(squared, farthest) & simd.at_most(squared * edge, signed_square)
            while seen:
                lane = simd.first_lane(seen)
                seen &= seen - 1
                first = optics.first_reading[layout.kind[start + lane]]
                to_x, to_y = simd.lane(dx, lane), simd.lane(dy, lane)
                if first >= 0 and ray_to_boxes(arena, x, y, optics.height, to_x, to_y) >= 1:
                    distance = math.sqrt(simd.lane(squared, lane))
                    distances[first + index] = min(distances[first + index], distance)


@compiled
def _look_all(
    optics: tuple[Floats, Indices, float, float],
    spaces: Spaces,
    layouts: Layouts,
    poses: Floats,
    rows: tuple[Indices, Indices, Mask],
    search: Search,
    distances: Floats,
) -> None:
    (bodies, world_of, live), (index, room, reach), filled = rows, search, -1
    for row in range(len(bodies)):
        if live[row]:
            world, pose = world_of[row], poses[bodies[row]]
            arena, layout = arena_of(spaces, world), layout_of(layouts, world)
            if reach:
                if filled != world:
                    fill_with_items(index, arena, layout)
                layout, filled = items_near(index, arena, layout, pose, reach, room), world
            look(Optics(*optics), layout, arena, pose, distances[row])


class Eye(KernelSensor[EyeSettings]):
    """An eye reads the metres to each kind's nearest item in each cone. Obstacles hide items."""

    Settings = EyeSettings
    heeds_live = True

    def prepare(self) -> None:
        settings, self.names = self.settings, self.settings.readings
        cones = [
            (*field.at, math.cos(field.aim), math.sin(field.aim), math.cos(field.width / 2))
            for field in self.fields()
        ]
        first = np.full(len(self.worlds.kinds), -1)
        for index, kind in enumerate(settings.kinds):
            first[self.worlds.kind(kind)] = index * len(cones)
        self._optics = np.array(cones), first, settings.range, self.robot.height / 2
        self._reach = settings.range + max(math.hypot(*cone.at) for cone in settings.cones)
        self._distances = np.full((self.rows, len(self.names)), np.inf)

    def kernel(self) -> Array:
        w, rows, seen = self.worlds, (self.bodies, self.world_of, self.live), self._distances
        search = search_for(w, self.rows, self._reach)
        _look_all(self._optics, w.spaces, w.layouts, w.pose, rows, search, seen)
        if self.settings.noise:
            blur(seen, self.live, self.streams, self.settings.noise)
        return seen

    def fields(self) -> list[Sector]:
        reach, angle = self.settings.range, math.radians
        return [
            Sector(cone.at, angle(cone.aim_degrees), angle(cone.width_degrees), reach, FIELD_COLOUR)
            for cone in self.settings.cones
        ]


@compiled
def _feel(costs: tuple[float, float, float, float], energies: Floats, readings: Floats) -> None:
    for row, energy in enumerate(energies):
        readings[row, 0] = energy
        readings[row, 1] = metabolism.exhaustion(metabolism.Costs(*costs), energy)


class Energy(KernelSensor[EnergySettings]):
    """This sense reports the energy that is left, and how near the body is to exhaustion."""

    Settings = EnergySettings
    Rule = Feeding
    rule: Feeding
    names = ENERGY_NAMES
    heeds_live = True

    def prepare(self) -> None:
        self._readings = np.zeros((self.rows, len(ENERGY_NAMES)))

    def kernel(self) -> Array:
        _feel(self.rule.costs, self.rule.energy, self._readings)
        return self._readings
