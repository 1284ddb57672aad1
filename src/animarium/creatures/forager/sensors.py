"""The black box on the forager's front: its eye, and its mouth with the energy that it feeds."""

import math
from collections.abc import Iterable
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from animarium.core.compiled import compiled, simd
from animarium.core.controls import Control
from animarium.core.errors import unknown
from animarium.core.shapes import Sector
from animarium.core.signals import Signals
from animarium.core.state import State
from animarium.creatures.forager import metabolism
from animarium.creatures.forager.settings import ENERGY_NAMES, EnergySettings, EyeSettings
from animarium.world.body import Sensor
from animarium.world.geometry import Arena, Floats, X, Y, in_map, ray_to_boxes
from animarium.world.items import Layout, offsets

FIELD_COLOUR = (1.0, 0.75, 0.15)


class Optics(NamedTuple):
    cones: Floats
    """Per cone, in the body's frame: x, y, the aim's cosine and sine, the half-width's cosine."""
    first_reading: NDArray[np.int64]
    """Per kind of item, where its readings start; -1 for a kind that is not seen."""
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


class Mouth(NamedTuple):
    ahead: float
    reach: float
    edible: NDArray[np.bool_]
    effects: Floats
    """Per kind of item, its `metabolism.effect_numbers`."""


@compiled
def next_bite(mouth: Mouth, layout: Layout, arena: Arena, pose: Floats, after: int) -> int:
    """The first slot beyond `after` with something edible at the mouth; -1 if there is none."""
    x, y = in_map(pose, mouth.ahead, 0.0)
    for start in range(0, len(layout.x), simd.WIDTH):
        dx, dy = offsets(layout, start, arena, x + pose[X], y + pose[Y])
        touched = simd.at_most(dx * dx + dy * dy, simd.spread(mouth.reach**2))
        while touched:
            slot: int = start + simd.first_lane(touched)
            touched &= touched - 1
            if slot > after and mouth.edible[layout.kind[slot]]:
                return slot
    return -1


def _check_kinds(named: Iterable[str], kinds: list[str]) -> None:
    for kind in named:
        if kind not in kinds:
            raise ValueError(unknown("kind of item", kind, kinds))


class Eye(Sensor[EyeSettings]):
    """Metres to the nearest item of each kind in each cone. Obstacles hide items; bodies do not."""

    Settings = EyeSettings

    def prepare(self) -> None:
        settings, kinds = self.settings, self.world.items.kinds
        _check_kinds(settings.kinds, kinds)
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
    """Pays for the controller's `effort`, eats what the mouth touches, and reports what is left."""

    Settings = EnergySettings

    def prepare(self) -> None:
        settings, kinds = self.settings, self.world.items.kinds
        _check_kinds(settings.effects, kinds)
        effects = [settings.effects.get(kind) for kind in kinds]
        self.mouth = Mouth(
            settings.mouth_at,
            settings.mouth_reach,
            np.array([effect is not None for effect in effects]),
            np.array([metabolism.effect_numbers(e) if e else (0.0, 0.0) for e in effects]),
        )
        self.costs = metabolism.Costs.of(settings)
        self.energy = settings.capacity

    def interact(self) -> None:
        world, body, layout = self.world, self.body, self.world.items.layout
        self.energy = metabolism.spend(self.costs, self.energy, body.actions.get("effort"))
        cause, slot = "exhaustion", -1
        while self.energy > 0:
            slot = next_bite(self.mouth, layout, world.arena, body.pose, slot)
            if slot < 0:
                return
            gain, drop_to = self.mouth.effects[layout.kind[slot]]
            self.energy = metabolism.digest(self.costs, self.energy, gain, drop_to)
            cause = world.items[slot].kind
            world.count_meal(body, cause)
            world.take(slot)
        world.kill(body, cause)

    def read(self) -> Signals:
        spent = metabolism.exhaustion(self.costs, self.energy)
        return Signals(ENERGY_NAMES, (self.energy, spent))

    def levels(self) -> dict[str, Control]:
        return {"energy": Control("Energy", self.energy, 0, self.settings.capacity)}

    def set_level(self, name: str, value: float) -> None:
        self.energy = value

    def results(self) -> dict[str, Any]:
        return {"energy": self.energy}

    def save(self) -> State:
        return {"energy": self.energy}

    def restore(self, state: State) -> None:
        self.energy = float(state["energy"])
