"""This module draws what a scenario leaves open about an object: its looks, mass and place."""

import math
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from animarium.core.errors import InputError
from animarium.scenario.prisms import HEIGHT, SHAPES, ObjectSettings, Prism, corners
from animarium.world.geometry import Arena, Floats, is_clear

RANDOM_RANGES = {"size": (0.1, 0.22), "shade": (0.2, 0.65), "mass": (0.05, 0.5)}
CLEARANCE = 0.15
"""A scattered object keeps this many metres from everything."""
SIGHT_MARGIN = 0.1
"""A line of sight clears other objects by this many metres, so that it serves both of two eyes."""
ATTEMPTS = 2000


class Placed(NamedTuple):
    prism: Prism
    x: float
    y: float
    yaw: float

    @property
    def outline(self) -> Floats:
        return corners(self.prism.shape, self.prism.size, self.x, self.y, self.yaw)


class Occupancy(NamedTuple):
    arena: Arena
    bodies: Floats
    """These are points (x, y) all over the agents' outlines."""
    viewer: Floats | None
    objects: Sequence[Placed]


def place(entry: ObjectSettings, around: Occupancy, random: np.random.Generator) -> Placed:
    drawn = {key: round(random.uniform(*span), 3) for key, span in RANDOM_RANGES.items()}
    given = entry.model_dump(include=set(Prism.model_fields), exclude_none=True)
    prism = Prism.model_validate(drawn | {"shape": SHAPES[random.integers(len(SHAPES))]} | given)
    yaw = random.uniform(-math.pi, math.pi) if entry.yaw is None else entry.yaw
    if entry.at is not None:
        if _overlaps(placed := Placed(prism, *entry.at, yaw), around):
            raise InputError(
                f"at: found {list(entry.at)}, where it is outside the arena, or overlaps a wall, "
                "an obstacle, a body or another object"
            )
        return placed
    for _ in range(ATTEMPTS):
        x, y = (random.uniform(-1, 1, 2) * around.arena[:2]).tolist()
        placed = Placed(prism, x, y, yaw)
        if _has_room(placed, around) and not (entry.in_view and _hides(placed, around)):
            return placed
    raise InputError("no room to scatter it; enlarge world.size, or place it with `at`")


def _has_room(new: Placed, around: Occupancy) -> bool:
    reach = new.prism.radius + CLEARANCE
    return (
        is_clear(around.arena, new.x, new.y, reach, HEIGHT)
        and bool((np.hypot(*(around.bodies - (new.x, new.y)).T) > reach).all())
        and all(math.dist(new[1:3], old[1:3]) > reach + old.prism.radius for old in around.objects)
    )


def _overlaps(new: Placed, around: Occupancy) -> bool:
    """Return whether it overlaps anything, judged by outline points with a millimetre to spare."""

    def inside(points: Floats, placed: Placed) -> bool:
        outline = placed.outline
        along = np.roll(outline, -1, axis=0) - outline
        inward = along[:, ::-1] * (-1, 1) / np.hypot(*along.T)[:, None]
        depths = points @ inward.T - (outline * inward).sum(axis=1)
        return bool((depths > 1e-3).all(axis=1).any())

    outline = new.outline
    points = np.linspace(outline, np.roll(outline, 1, axis=0), 9).reshape(-1, 2)
    points = np.vstack([0.99 * points + 0.01 * np.array(new[1:3]), new[1:3]])
    return (
        not all(is_clear(around.arena, x, y, 1e-6, HEIGHT) for x, y in points.tolist())
        or inside(around.bodies, new)
        or any(inside(points, old) or inside(old.outline, new) for old in around.objects)
    )


def _hides(new: Placed, around: Occupancy) -> bool:
    """Return whether, from the viewer, it overlaps another object or an obstacle."""
    if (viewer := around.viewer) is None:
        return False

    def sight(x: float, y: float, radius: float) -> tuple[float, float, float]:
        distance = max(math.dist((x, y), viewer), 1e-9)
        half_width = math.asin(min(radius / distance, 1))
        return math.atan2(y - viewer[1], x - viewer[0]), half_width, 1 / distance

    discs = [(old.x, old.y, old.prism.radius) for old in around.objects]
    discs += [
        (x, y, math.hypot(a, b)) for x, y, a, b, bottom, _ in around.arena.boxes if bottom < HEIGHT
    ]
    bearing, half_width, nearness = sight(new.x, new.y, new.prism.radius)
    for other_bearing, other_half_width, other_nearness in (sight(*disc) for disc in discs):
        parallax = SIGHT_MARGIN * abs(nearness - other_nearness)
        gap = abs(math.remainder(bearing - other_bearing, math.tau)) - half_width - other_half_width
        if gap < parallax + math.radians(1):
            return True
    return False
