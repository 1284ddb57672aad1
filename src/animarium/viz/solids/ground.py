"""This module measures a layout's walls, obstacles and hills, and outlines them."""

from functools import lru_cache
from itertools import product

import numpy as np
from contourpy import contour_generator

from animarium.core.shapes import HILL_COLOUR
from animarium.viz.scene import Layout
from animarium.world.geometry import Floats
from animarium.world.terrain import Heightfield

CONTOURS = 9
LINE_SHADE = 0.55
_CORNERS = np.array(list(product((0, 1), repeat=3)))
_EDGES = np.array(
    [(a, b) for a in _CORNERS for b in _CORNERS if (b >= a).all() and sum(b - a) == 1]
)


@lru_cache(maxsize=4)
def bounds(layout: Layout) -> Floats:
    """Return the lowest and the highest corner of each wall and obstacle."""
    boxes = np.reshape([(box.centre, box.size) for box in layout.boxes], (-1, 2, 3))
    return np.asarray(boxes[:, :1] + np.array([[-0.5], [0.5]]) * boxes[:, 1:])


def entries(layout: Layout, origins: Floats, ways: Floats) -> Floats:
    """Return how far each ray goes before it enters each box, which is Inf if it never does."""
    steps = np.where(ways == 0, 1e-9, ways)[:, None, None]
    reaches = (bounds(layout) - origins[:, None, None]) / steps
    near, far = reaches.min(axis=2).max(axis=2), reaches.max(axis=2).min(axis=2)
    return np.where((near > 0) & (near <= far), near, np.inf)


def reach_among(layout: Layout, origins: Floats, ways: Floats) -> Floats:
    return np.asarray(entries(layout, origins, ways).min(axis=1, initial=np.inf))


def _axes(hill: Heightfield) -> list[Floats]:
    sides = zip(hill[:2], hill[2:4], hill.heights.shape, strict=True)
    return [np.linspace(middle - side / 2, middle + side / 2, n) for middle, side, n in sides]


def height_under(layout: Layout, x: float, y: float, z: float) -> float:
    """Return the height of the floor, obstacle or hill that lies below a point."""
    heights = [0.0]
    for centre, size, _ in layout.obstacles.values():
        if abs(x - centre[0]) <= size[0] / 2 and abs(y - centre[1]) <= size[1] / 2:
            heights += [top for top in [centre[2] + size[2] / 2] if top <= z]
    for hill in layout.hills:
        if abs(x - hill.x) <= hill.length / 2 and abs(y - hill.y) <= hill.width / 2:
            nearest = (
                abs(axis - at).argmin() for axis, at in zip(_axes(hill), (x, y), strict=True)
            )
            heights.append(float(hill.heights[tuple(nearest)]))
    return max(heights)


def outlines(layout: Layout) -> Floats:
    """Return the edges of boxes and the contours of hills, as two ends of place and colour."""
    lines = [np.zeros((0, 2, 6))]

    def add(segments: Floats, colour: tuple[float, ...]) -> None:
        ink = np.broadcast_to(LINE_SHADE * np.array(colour), segments.shape)
        lines.append(np.dstack([segments, ink]))

    for (low, high), box in zip(bounds(layout), layout.boxes, strict=True):
        add(low + _EDGES * (high - low), box.colour)
    for hill in layout.hills:
        x, y = _axes(hill)
        contours = contour_generator(x, y, hill.heights.T, line_type="Separate")
        for level in np.linspace(hill.heights.min(), hill.heights.max(), CONTOURS + 2)[1:-1]:
            for line in map(np.asarray, contours.lines(level)):
                points = np.column_stack([line, np.full(len(line), level + 0.004)])
                add(np.stack([points[:-1], points[1:]], axis=1), HILL_COLOUR)
    return np.concatenate(lines)
