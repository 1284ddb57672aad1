"""The forager senses items with an eye of several cones, and feels its own energy."""

import math
from functools import lru_cache
from typing import Any, NamedTuple

import numpy as np

from animarium.core.compiled import compiled, simd
from animarium.core.kernels.base import Array, Indices
from animarium.core.shapes import Sector
from animarium.creatures.forager import metabolism
from animarium.creatures.forager.rules import Feeding
from animarium.creatures.forager.settings import ENERGY_NAMES, EnergySettings, EyeSettings
from animarium.world.geometry import Arena, Floats, Spaces, X, Y, arena_of, in_map, ray_to_boxes
from animarium.world.items import (
    BLOCK,
    Layout,
    Layouts,
    Search,
    fill_with_items,
    items_near,
    layout_of,
    search_for,
    short_way,
    within,
)
from animarium.world.kernels import KernelSensor
from animarium.world.sensors.noise import blur

FIELD_COLOUR = (1.0, 0.75, 0.15)


class Optics(NamedTuple):
    cones: Floats
    """Each cone has x and y on the body, its aim's cosine and sine, and its half-width's cosine."""
    kind_rows: Indices
    """Each kind of item has this row of `nearest`. Those that are not seen share the last."""
    radii: Floats
    """Each kind of item is seen with this radius."""
    range: float
    height: float
    circle: tuple[float, float, float]
    """This circle on the body, as x, y and a radius, holds every cone."""
    placed: Array
    """The cones in the map are the columns of this, with the signed square of each cosine.

    The last row holds how far each would have to be set back to widen it by a metre a side.
    """
    nearest: Array
    """Here is room for the squared distances, with a column for each cone."""


@compiled
def _sight(
    optics: Optics, arena: Arena, pose: Floats, start: int, x: float, y: float, radius: float
) -> Any:
    """Return the squared distance to a disc's centre from eight cones, or Inf if it is not seen."""
    placed, width = optics.placed, optics.placed.shape[1]
    dx = simd.spread(x) - simd.load(placed, start)
    dx, dy = short_way(arena, dx, simd.spread(y) - simd.load(placed, width + start))
    squared = dx * dx + dy * dy
    along = dx * simd.load(placed, 2 * width + start) + dy * simd.load(placed, 3 * width + start)
    seen, slant = simd.at_most(squared, simd.spread(optics.range**2)), squared
    if radius:
        back, bound = simd.load(placed, 5 * width + start), simd.load(placed, 4 * width + start)
        # A narrow cone that is set back must not see what is behind its true apex.
        seen &= simd.at_most(simd.spread(-radius), along) | simd.at_most(bound, simd.spread(0))
        back = back * simd.spread(radius)
        slant, along = squared + (along + along + back) * back, along + back
    # Cosines are compared by their signed squares, which needs no root.
    signed_square = along * simd.larger(along, simd.spread(0) - along)
    seen &= simd.at_most(slant * simd.load(placed, 4 * width + start), signed_square)
    unchecked = seen if len(arena.boxes) else 0
    while unchecked:
        lane, unchecked = simd.first_lane(unchecked), unchecked & (unchecked - 1)
        x, y = in_map(pose, optics.cones[start + lane, 0], optics.cones[start + lane, 1])
        to_x, to_y = simd.lane(dx, lane), simd.lane(dy, lane)
        if ray_to_boxes(arena, x + pose[X], y + pose[Y], optics.height, to_x, to_y) < 1:
            seen ^= 1 << lane
    return simd.choose(seen, squared, simd.spread(math.inf))


@compiled
def look(optics: Optics, layout: Layout, arena: Arena, pose: Floats, distances: Floats) -> None:
    """Fill `distances` with the nearest item of each kind in each cone; Inf if there is none."""
    cones, placed, nearest = optics.cones, optics.placed, optics.nearest
    for n in range(len(cones)):
        x, y = in_map(pose, cones[n, 0], cones[n, 1])
        placed[0, n], placed[1, n] = x + pose[X], y + pose[Y]
        placed[2, n], placed[3, n] = in_map(pose, cones[n, 2], cones[n, 3])
    for start in range(0, nearest.size, simd.WIDTH):
        simd.store(nearest, start, simd.spread(math.inf))
    x, y = in_map(pose, optics.circle[0], optics.circle[1])
    for block in range(0, len(layout.x), BLOCK):
        near = within(layout, block, arena, x + pose[X], y + pose[Y], optics.circle[2])
        while near:
            slot, near = block + simd.first_lane(near), near & (near - 1)
            for start in range(0, len(cones), simd.WIDTH):
                disc = layout.x[slot], layout.y[slot], optics.radii[layout.kind[slot]]
                squared = _sight(optics, arena, pose, start, *disc)
                at = optics.kind_rows[layout.kind[slot]] * nearest.shape[1] + start
                simd.store(nearest, at, simd.smaller(squared, simd.load(nearest, at)))
    for kind in range(len(nearest) - 1):
        own = distances[kind * len(cones) :]
        for n in range(len(cones)):
            own[n] = math.sqrt(nearest[kind, n])


@lru_cache
def _circle_around(fields: tuple[Sector, ...], slack: float) -> tuple[float, float, float]:
    """Return a circle that holds these sectors, from points along their rims."""
    points = [complex(*field.at) for field in fields]
    for field in fields:
        turns = field.aim + field.width * np.linspace(-0.5, 0.5, 721)
        points += list(complex(*field.at) + field.reach * np.exp(1j * turns))
    places = np.array(points)
    middle = places[0]
    for step in range(2, 200):  # this nears the middle of the smallest circle
        middle += (places[abs(places - middle).argmax()] - middle) / step
    return float(middle.real), float(middle.imag), float(abs(places - middle).max() + slack)


@compiled
def _look_all(
    optics: tuple[Any, ...],
    spaces: Spaces,
    layouts: Layouts,
    poses: Floats,
    rows: tuple[Indices, Indices, Indices],
    search: Search,
    distances: Floats,
) -> None:
    (bodies, world_of, due), (index, room, reach), filled = rows, search, -1
    for row in due[1 : due[0]]:
        world, pose = world_of[row], poses[bodies[row]]
        arena, layout = arena_of(spaces, world), layout_of(layouts, world)
        if reach:
            if filled != world:
                fill_with_items(index, arena, layout)
            layout, filled = items_near(index, arena, layout, pose, reach, room), world
        look(Optics(*optics), layout, arena, pose, distances[row])


class Eye(KernelSensor[EyeSettings]):
    """An eye reads the metres to each kind's nearest item in each cone. Obstacles hide items."""

    caption = "Metres to the nearest in each cone. A dash means that none is in range."
    Settings = EyeSettings
    heeds_live = steady = True

    def prepare(self) -> None:
        settings, self.names = self.settings, self.settings.readings
        cones = [
            (*field.at, math.cos(field.aim), math.sin(field.aim), math.cos(field.width / 2))
            for field in self.fields()
        ]
        rows = np.full(len(self.worlds.kinds), len(settings.kinds))
        rows[list(map(self.worlds.kind, settings.kinds))] = range(len(settings.kinds))
        placed = np.full((6, simd.padded(len(cones))), np.nan, np.float32)
        placed[4, : len(cones)] = [cone[4] * abs(cone[4]) for cone in cones]
        placed[5, : len(cones)] = [1 / max(math.sin(f.width / 2), 0.01) for f in self.fields()]
        radii = np.array([kind.radius for kind in self.worlds.settings.kinds.values()])
        radii *= settings.edges & (rows < len(settings.kinds))
        nearest = simd.aligned_zeros((len(settings.kinds) + 1, placed.shape[1]))
        # The slack covers the arcs between the points, and float32's rounding of places.
        slack = 0.005 * settings.range + 1e-6 * max(self.worlds.settings.size) + 2 * radii.max()
        circle, height = _circle_around(tuple(self.fields()), slack), self.robot.height / 2
        self._optics = np.array(cones), rows, radii, settings.range, height, circle, placed, nearest
        self._reach = settings.range + max(math.hypot(*cone.at) for cone in settings.cones)
        self._distances = np.full((self.rows, len(self.names)), np.inf)

    def kernel(self) -> Array:
        w, rows, seen = self.worlds, (self.bodies, self.world_of, self.due), self._distances
        search = search_for(w, self.rows, self._reach)
        self.invoke(_look_all, self._optics, w.spaces, w.layouts, w.pose, rows, search, seen)
        if self.settings.noise:
            self.invoke(blur, seen, self.due, self.streams, self.settings.noise)
        return seen

    def fields(self) -> list[Sector]:
        reach, angle = self.settings.range, math.radians
        return [
            Sector(cone.at, angle(cone.aim_degrees), angle(cone.width_degrees), reach, FIELD_COLOUR)
            for cone in self.settings.cones
        ]


@compiled
def _feel(
    costs: tuple[float, float, float, float], energies: Floats, due: Indices, readings: Floats
) -> None:
    for row in due[1 : due[0]]:
        energy = energies[row]
        readings[row, 0] = energy
        readings[row, 1] = metabolism.exhaustion(metabolism.Costs(*costs), energy)


class Energy(KernelSensor[EnergySettings]):
    """This sense reports the energy that is left, and how near the body is to exhaustion."""

    caption = "The energy that is left, and the share of it that has been spent."
    Settings = EnergySettings
    Rule = Feeding
    rule: Feeding
    names = ENERGY_NAMES
    heeds_live = steady = True

    def prepare(self) -> None:
        self._readings = np.zeros((self.rows, len(ENERGY_NAMES)))

    def kernel(self) -> Array:
        self.invoke(_feel, self.rule.costs, self.rule.energy, self.due, self._readings)
        return self._readings
