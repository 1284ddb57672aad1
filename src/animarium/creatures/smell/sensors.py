"""A creature smells what is near it, and feels its own drives."""

import math

import numpy as np

from animarium.core.compiled import compiled
from animarium.core.errors import unknown
from animarium.core.kernels.base import Array, Indices, Mask
from animarium.core.shapes import Sector
from animarium.core.state import State
from animarium.creatures.smell import sensations
from animarium.creatures.smell.air import INTENSITY, ODOURLESS, RANGE, Air, species_of
from animarium.creatures.smell.rules import Homeostasis
from animarium.creatures.smell.sensations import BEARING, DISTANCE, ODOUR
from animarium.creatures.smell.settings import DriveSettings, NoseSettings, drive_names, nose_names
from animarium.world import grid
from animarium.world.geometry import COS, SIN, Floats, Spaces, X, Y, arena_of, shortest
from animarium.world.items import Layouts, fill_with_items, layout_of
from animarium.world.kernels import KernelSensor

AURA = 0.16
WEDGE = math.radians(1.5)
"""Viewers draw a creature's own smell at this size (m), and each that it smells as this wedge."""
FAINTNESS, SOURCE, DX, DY = range(4)


@compiled
def _rank(ranked: Floats, count: int, entry: tuple[float, float, float, float]) -> int:
    """Put an entry among the first `count`, faintest last, and return how many there then are."""
    place = count
    while place and ranked[place - 1, FAINTNESS] > entry[FAINTNESS]:
        place -= 1
        for column in range(4):
            ranked[place + 1, column] = ranked[place, column]
    for column in range(4):
        ranked[place, column] = entry[column]
    return min(count + 1, len(ranked) - 1)


@compiled
def _sniff(
    spaces: Spaces,
    state: tuple[Floats, Mask, Layouts],
    grids: tuple[grid.Grid, grid.Grid],
    air: tuple[Floats, Indices, Floats],
    reaches: tuple[float, float],
    bodies: Indices,
    due: Indices,
    ranked: Floats,
    readings: Floats,
) -> None:
    """Each of the pairs is for bodies and then for items. `ranked` has one row to spare."""
    (poses, alive, layouts), (smells, kinds, odours), filled = state, air, -1
    each = len(poses) // len(kinds)
    for row in due[1 : due[0]]:
        world, pose, count = bodies[row] // each, poses[bodies[row]], 0
        arena, layout, first = arena_of(spaces, world), layout_of(layouts, world), world * each
        if filled != world:
            grid.fill_with_bodies(grids[0], arena, poses[first : first + each])
            fill_with_items(grids[1], arena, layout)
            filled = world
        for items, index in enumerate(grids):
            for point in index[grid.FOUND][
                : grid.near(index, arena, pose[X], pose[Y], reaches[items])
            ]:
                source, other = point + items * each, first + point
                kind = kinds[world, source]
                if kind == ODOURLESS or not (items or (alive[other] and other != bodies[row])):
                    continue
                x = float(layout.x[point]) if items else poses[other, X]
                y = float(layout.y[point]) if items else poses[other, Y]
                dx, dy = shortest(arena, x - pose[X], y - pose[Y])
                square = dx * dx + dy * dy
                if square <= smells[kind, RANGE] ** 2:
                    count = _rank(
                        ranked, count, (square / smells[kind, INTENSITY] ** 2, 1.0 * source, dx, dy)
                    )
        for place, smell in enumerate(readings[row]):
            smell[:], smell[DISTANCE] = 0, math.inf
            if place < count:
                source, dx, dy = int(ranked[place, SOURCE]), ranked[place, DX], ranked[place, DY]
                ahead, left = dx * pose[COS] + dy * pose[SIN], dy * pose[COS] - dx * pose[SIN]
                smell[DISTANCE], smell[BEARING] = (
                    math.sqrt(dx * dx + dy * dy),
                    math.atan2(left, ahead),
                )
                smell[sensations.INTENSITY] = smells[kinds[world, source], INTENSITY]
                for part in range(odours.shape[2]):
                    smell[ODOUR + part] = odours[world, source, part]


class Nose(KernelSensor[NoseSettings]):
    """A nose smells a source within its own range plus the smell's, but cannot tell what it is."""

    caption = "One row for each smell. Metres, and radians to the left."
    Settings = NoseSettings
    state = ("smelt",)
    heeds_live = True

    def prepare(self) -> None:
        settings, worlds = self.settings, self.worlds
        for kind, smell in settings.known.items():
            if smell.edible != (kind in worlds.kinds):
                raise ValueError(f"smells.{kind}: a kind of item must be edible, and a species not")
        species = [kind for kind, smell in settings.known.items() if not smell.edible]
        if (own := species_of(worlds.agents[self.bodies[0] % len(worlds.agents)])) not in species:
            raise ValueError(f"sensors.drives has an {unknown('species', own, species)}")
        self.air, self.names = (
            Air.of(settings, worlds),
            nose_names(settings.capacity, settings.length),
        )
        edible, ranges = (
            np.array([s.edible for s in settings.known.values()]),
            self.air.smells[:, RANGE],
        )
        self._reaches = tuple(
            float(ranges[edible == item].max(initial=0)) for item in (False, True)
        )
        self._ranked = np.zeros((settings.capacity + 1, 4))
        self.smelt = np.full((self.rows, settings.capacity, ODOUR + settings.length), math.inf)
        """Each smell is a distance, a bearing, an intensity and an odour, the strongest first."""

    def kernel(self) -> Array:
        w, air = self.worlds, self.air
        air.refresh()
        world = w.spaces, (w.pose, w.alive, w.layouts), (w.body_grid, w.item_grid)
        own = self._reaches, self.bodies, self.due, self._ranked, self.smelt
        self.invoke(_sniff, *world, (air.smells, air.kinds, air.odours), *own)
        return self.smelt.reshape(self.rows, -1)

    def save(self) -> State:
        return {}  # what it last smelt is only shown

    def restore(self, state: State) -> None:
        pass

    def fields(self) -> list[Sector]:
        self.air.refresh()
        own = self.air.odours[divmod(self.bodies[0], len(self.worlds.agents))].tolist()
        return [Sector((0, 0), 0, math.tau, AURA, (own[0], own[1], own[2]))] + [
            Sector((0, 0), bearing, WEDGE, distance, (red, green, blue))
            for distance, bearing, _, red, green, blue in self.smelt[0, :, :6].tolist()
            if distance < math.inf
        ]


class DriveSense(KernelSensor[DriveSettings]):
    """This sense reports the drives, and the latest experience: which odour did what to them."""

    caption = "Its drives, and how the latest odour changed them."
    Settings = DriveSettings
    Rule = Homeostasis
    rule: Homeostasis

    def prepare(self) -> None:
        self.names = drive_names(self.rule.nose.length)

    def kernel(self) -> Array:
        return self.rule.feelings
