"""A creature smells what is near it, and feels its own drives."""

import math
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray
from scipy.spatial import KDTree

from animarium.core.errors import unknown
from animarium.core.seeds import stream
from animarium.core.shapes import Sector
from animarium.core.signals import Signals
from animarium.creatures.smell.odours import Floats, odour
from animarium.creatures.smell.rules import CREATURE, NOTHING, Homeostasis
from animarium.creatures.smell.settings import (
    DriveSettings,
    NoseSettings,
    nose_names,
)
from animarium.world.body import Body
from animarium.world.interface import WorldInterface
from animarium.world.parts import Sensor

AURA = 0.16
WEDGE = math.radians(1.5)
"""Viewers draw a creature's own smell at this size (m), and each that it smells as this wedge."""


def _species(body: Body) -> str | None:
    drives = body.agent.sensors.get("drives")
    return drives.species if isinstance(drives, DriveSettings) else None


class Sniff(NamedTuple):
    """A sniff has one row per smell, the strongest first."""

    readings: Floats
    """A row holds distance, bearing, intensity and then the odour. A free one is at Inf."""
    kinds: NDArray[np.int64]
    slots: NDArray[np.int64]


class _Air:
    """This finds what all noses of one design smell, at once, through a k-d tree."""

    def __init__(self, settings: NoseSettings) -> None:
        self._settings, self.kinds = settings, list(settings.known)
        smells = settings.known.values()
        self._intensities = np.array([smell.intensity for smell in smells])
        self._ranges = np.array([smell.range for smell in smells]) + settings.range
        self.odours: dict[tuple[str, str], Floats] = {}
        self._tick: int | None = None
        self._rows: dict[str, int] = {}

    def odour_of(self, seed: int, kind: str, name: str) -> Floats:
        if (kind, name) not in self.odours:
            self.odours[kind, name] = odour(self._settings, kind, stream(seed, name, "odour"))
        return self.odours[kind, name]

    def sniff(self, world: WorldInterface, body: Body) -> Sniff:
        if self._tick != world.tick or body.name not in self._rows:
            self._survey(world)
        row = self._rows[body.name]
        return Sniff(self._all.readings[row], self._all.kinds[row], self._all.slots[row])

    def _survey(self, world: WorldInterface) -> None:
        bodies = [b for b in world.bodies.values() if b.alive and _species(b) in self.kinds]
        items = [(slot, item) for slot, item in world.items if item.kind in self.kinds]
        named = [
            *((str(_species(b)), b.name) for b in bodies),
            *((i.kind, i.name) for _, i in items),
        ]
        poses = np.array([body.pose for body in bodies])
        places = np.array([*poses[:, :2], *((item.x, item.y) for _, item in items)])
        kinds = np.array([self.kinds.index(kind) for kind, _ in named])
        slots = np.array([CREATURE] * len(bodies) + [slot for slot, _ in items])
        odours = np.array([self.odour_of(world.seed, *source) for source in named])

        size = np.array(world.settings.size) if world.arena.wraps else None
        points, capacity = places if size is None else places % size % size, self._settings.capacity
        # Twice the capacity, since a strong smell may lie beyond nearer, weaker ones.
        distances, found = KDTree(points, boxsize=size).query(
            points[: len(bodies)], 2 * capacity + 1, distance_upper_bound=self._ranges.max() + 1e-9
        )
        found = np.minimum(found, len(points) - 1)
        smelt = (distances <= self._ranges[kinds[found]]) & (
            found != np.arange(len(bodies))[:, None]
        )
        strengths = np.where(
            smelt, self._intensities[kinds[found]] / np.maximum(distances, 1e-3), 0
        )
        order = np.argsort(-strengths, axis=1, kind="stable")[:, :capacity]
        found, distances, smelt = (
            np.take_along_axis(a, order, 1) for a in (found, distances, smelt)
        )

        offsets = places[found] - poses[:, None, :2]
        if size is not None:
            offsets -= size * np.rint(offsets / size)
        cos, sin, dx, dy = poses[:, 3:4], poses[:, 4:5], offsets[..., 0], offsets[..., 1]
        bearings = np.arctan2(dy * cos - dx * sin, dx * cos + dy * sin)
        readings = np.dstack([distances, bearings, self._intensities[kinds[found]], odours[found]])
        readings[~smelt] = (math.inf, *[0] * (2 + self._settings.length))
        self._all = Sniff(readings, np.where(smelt, kinds[found], NOTHING), slots[found])
        self._rows = {body.name: row for row, body in enumerate(bodies)}
        self._tick = world.tick


class Nose(Sensor[NoseSettings]):
    """A nose smells a source within its own range plus the smell's, but cannot tell what it is."""

    Settings = NoseSettings

    def prepare(self) -> None:
        settings = self.settings
        for kind, smell in settings.known.items():
            if smell.edible != (kind in self.world.items.kinds):
                raise ValueError(f"smells.{kind}: a kind of item must be edible, and a species not")
        species = [kind for kind, smell in settings.known.items() if not smell.edible]
        if (own := _species(self.body)) not in species:
            raise ValueError(f"sensors.drives has an {unknown('species', own, species)}")
        self.air = self.world.shared((_Air, settings.model_dump_json()), lambda: _Air(settings))
        self.latest: Sniff | None = None
        self._names = nose_names(settings.capacity, settings.length)

    def read(self) -> Signals:
        self.latest = self.air.sniff(self.world, self.body)
        return Signals(self._names, self.latest.readings.ravel().tolist())

    def fields(self) -> list[Sector]:
        own = self.air.odour_of(self.world.seed, str(_species(self.body)), self.body.name)
        smelt = [] if self.latest is None else self.latest.readings[:, :6].tolist()
        return [Sector((0, 0), 0, math.tau, AURA, (own[0], own[1], own[2]))] + [
            Sector((0, 0), bearing, WEDGE, distance, (red, green, blue))
            for distance, bearing, _, red, green, blue in smelt
            if distance < math.inf
        ]


class DriveSense(Sensor[DriveSettings]):
    """This sense reports the drives, and the latest experience: which odour did what to them."""

    Settings = DriveSettings
    Rule = Homeostasis
    rule: Homeostasis

    def read(self) -> Signals:
        return Signals(self.rule.names, (*self.rule.drives.levels.values(), *self.rule.experience))
