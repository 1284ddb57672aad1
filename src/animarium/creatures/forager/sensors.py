"""The forager senses items with an eye of several cones, and feels its own energy."""

import math
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from animarium.core.compiled import compiled, simd
from animarium.core.shapes import Sector
from animarium.core.signals import Signals
from animarium.creatures.forager import metabolism
from animarium.creatures.forager.rules import Feeding
from animarium.creatures.forager.settings import ENERGY_NAMES, EnergySettings, EyeSettings
from animarium.world.geometry import Arena, Floats, X, Y, in_map, ray_to_boxes
from animarium.world.items import Layout, offsets
from animarium.world.parts import Sensor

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


class Eye(Sensor[EyeSettings]):
    """An eye reads the metres to each kind's nearest item in each cone. Obstacles hide items."""

    Settings = EyeSettings

    def prepare(self) -> None:
        settings, kinds = self.settings, self.world.items.kinds
        self.world.check_kinds(*settings.kinds)
        cones = [
            (*field.at, math.cos(field.aim), math.sin(field.aim), math.cos(field.width / 2))
            for field in self.fields()
        ]
        first = {kind: index * len(cones) for index, kind in enumerate(settings.kinds)}
        height = self.body.agent.body.robot.height / 2
        readings = np.array([first.get(kind, -1) for kind in kinds])
        self.optics = Optics(np.array(cones), readings, settings.range, height)
        self._names = settings.readings

    def read(self) -> Signals:
        distances = np.empty(len(self._names))
        look(self.optics, self.world.items.layout, self.world.arena, self.body.pose, distances)
        if self.settings.noise:
            noise = self.random.normal(0, self.settings.noise, len(distances))
            distances = np.maximum(distances + noise, 0)
        return Signals(self._names, distances.tolist())

    def fields(self) -> list[Sector]:
        reach, angle = self.settings.range, math.radians
        return [
            Sector(cone.at, angle(cone.aim_degrees), angle(cone.width_degrees), reach, FIELD_COLOUR)
            for cone in self.settings.cones
        ]


class Energy(Sensor[EnergySettings]):
    """This sense reports the energy that is left, and how near the body is to exhaustion."""

    Settings = EnergySettings
    Rule = Feeding
    rule: Feeding

    def read(self) -> Signals:
        energy = self.rule.energy
        return Signals(ENERGY_NAMES, (energy, metabolism.exhaustion(self.rule.costs, energy)))
