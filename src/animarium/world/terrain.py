"""This module draws a scenario's landforms from its seed."""

import math
from collections.abc import Iterable
from typing import NamedTuple

import numpy as np

from animarium.core.seeds import stream
from animarium.core.state import State
from animarium.scenario.landforms import Bar, Hills, Landform, Stairs
from animarium.scenario.world import Obstacle
from animarium.world.geometry import Floats

CELLS_PER_WAVE = 16
MAX_CELLS = 256
"""A heightfield has at most this many cells along each side."""
WAVES = 4


class Heightfield(NamedTuple):
    x: float
    y: float
    length: float
    width: float
    heights: Floats
    """The heights have a row for each x, and are evenly spaced from edge to edge."""

    def coarser(self, lines: int) -> "Heightfield":
        """Return the same field with at most that many heights along each side."""
        kept = (
            np.linspace(0, n - 1, min(n, lines)).round().astype(int) for n in self.heights.shape
        )
        return self._replace(heights=self.heights[np.ix_(*kept)])

    def triangles(self) -> Floats:
        """Return rows of three corners in the map, anticlockwise from above."""
        x, y = (
            np.linspace(middle - side / 2, middle + side / 2, count)
            for middle, side, count in zip(self[:2], self[2:4], self.heights.shape, strict=True)
        )
        points = np.dstack([*np.meshgrid(x, y, indexing="ij"), self.heights])
        a, b, c, d = points[:-1, :-1], points[1:, :-1], points[1:, 1:], points[:-1, 1:]
        return np.stack([a, b, d, b, c, d], axis=2).reshape(-1, 3, 3)

    @classmethod
    def restored(cls, state: State) -> "Heightfield":
        heights = np.array(state["heights"], float)
        if heights.ndim != 2 or min(heights.shape) < 2 or not np.isfinite(heights).all():
            raise ValueError("a heightfield is not a grid of numbers")
        x, y, length, width = (float(state[key]) for key in cls._fields[:4])
        return cls(x, y, length, width, heights)


def shape_terrain(
    landforms: Iterable[Landform], seed: int
) -> tuple[list[Obstacle], list[Heightfield]]:
    boxes, fields = [], []
    for index, form in enumerate(landforms):
        random = stream(seed, "world", f"terrain/{index}")
        x, y = (random.uniform(*span) for span in form.at)
        length, width = form.size
        if isinstance(form, Hills):
            fields.append(Heightfield(x, y, length, width, _hills(form, random)))
        elif isinstance(form, Stairs):
            rises = random.uniform(*form.rise, form.steps).tolist()
            for step, rise in enumerate(rises):
                inset = step * form.tread
                at = x + inset / 2, y, sum(rises[:step])
                boxes.append(Obstacle(at=at, size=(length - inset, width, rise)))
        elif isinstance(form, Bar):
            at = x, y, random.uniform(*form.height)
            boxes.append(Obstacle(at=at, size=(length, width, form.thickness)))
        else:
            boxes.append(Obstacle(at=(x, y), size=(length, width, random.uniform(*form.height))))
    return boxes, fields


def _hills(form: Hills, random: np.random.Generator) -> Floats:
    def faded(places: Floats, side: float) -> Floats:
        inside = (side / 2 - np.abs(places)) / min(form.wavelength / 2, side / 2)
        return np.asarray(np.sin(np.clip(inside, 0, 1) * math.pi / 2) ** 2)

    x, y = (
        np.linspace(
            -side / 2,
            side / 2,
            2 * min(math.ceil(CELLS_PER_WAVE * side / form.wavelength / 2), MAX_CELLS // 2) + 1,
        )
        for side in form.size
    )
    heights = np.zeros((len(x), len(y)))
    for wave in range(WAVES):
        number = math.tau / form.wavelength * random.uniform(0.75, 1.1)
        slant, phase = random.uniform(-0.7, 0.7), random.uniform(0, math.tau)
        heights += np.sin(number * (x[:, None] + slant * y) + phase) / (1 + 2 * wave)
    middle = len(y) // 2
    heights = np.maximum(heights - heights[:, middle].min(), 0)
    heights *= faded(x, form.size[0])[:, None] * faded(y, form.size[1])
    return np.asarray(heights * random.uniform(*form.relief) / heights[:, middle].max())
