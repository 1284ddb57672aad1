"""This module follows rays through the things that PyBullet holds, wherever it has put them.

PyBullet's own rays cost a hundred times as much, most of it in making their Python tuples.
"""

from collections import defaultdict
from typing import Any

import numpy as np
from transforms3d.quaternions import mat2quat

from animarium.core.compiled.vectors import Floats
from animarium.scenario.prisms import HEIGHT, Prism
from animarium.scenario.world import Obstacle
from animarium.world.bullet import solids
from animarium.world.bullet.body import ROOT, BulletBody
from animarium.world.bullet.client import BulletClient
from animarium.world.bullet.solids import Hits
from animarium.world.terrain import Heightfield

SLACK = 0.1
"""PyBullet's bounding boxes are a step old, so they are searched this many metres more widely."""
_HERE = 0, 0, 0, 0, 0, 0, 1
_SHAPES = {"box": solids.BOX, "cylinder": solids.CYLINDER, "sphere": solids.SPHERE}
_PRISMS = {
    "circle": (solids.CYLINDER, 0.5),
    "square": (solids.BOX, 0.5),
    "triangle": (solids.TRIANGLE, 12**-0.5),
}
"""Each shape of object has a kind of solid, and an inner radius as a share of its size."""


class Sight:
    """It must be told of all that is added to PyBullet, by id."""

    def __init__(self, bullet: BulletClient, floor: int) -> None:
        self._bullet, self._floor = bullet, floor
        self._hills: list[tuple[Any, ...]] = []
        self._boxes: dict[int, tuple[float, ...]] = {}
        self._fixed: Floats | None = None
        self._moving: dict[int, dict[int, list[tuple[float, ...]]]] = {}
        """By id and link, these are the ends of the rows of solids that move."""
        self._bodies: dict[int, BulletBody] = {}

    def add_box(self, owner: int, box: Obstacle) -> None:
        half = (side / 2 for side in box.size)
        self._boxes[owner] = (*box.centre, *_HERE[3:], owner, solids.BOX, *half, *_HERE)
        self._fixed = None

    def add_hills(self, owner: int, field: Heightfield) -> None:
        (rows, columns), top = field.heights.shape, float(field.heights.max()) + 1e-6
        corner = field.x - field.length / 2, field.y - field.width / 2, 0.0
        cell = field.length / (rows - 1), field.width / (columns - 1), top
        self._hills.append((owner, corner, cell, np.ascontiguousarray(field.heights)))

    def add_prism(self, owner: int, prism: Prism) -> None:
        kind, share = _PRISMS[prism.shape]
        half = share * prism.size, share * prism.size, HEIGHT / 2
        self._moving[owner] = {ROOT: [(owner, kind, *half, *_HERE)]}

    def add_body(self, body: BulletBody) -> None:
        self._bodies[body.id], self._moving[body.id] = body, defaultdict(list)
        for link, own in body.robot.solids.items():
            for solid in own:
                index, offset = body.carrier(link)
                placed = offset @ solid.transform_solid_to_link
                place = *placed[:3, 3].tolist(), *np.roll(mat2quat(placed[:3, :3]), -1).tolist()
                row = body.id, _SHAPES[solid.shape], *solid.half_extents.tolist(), *place
                self._moving[body.id][index].append(row)

    def remove(self, owner: int) -> None:
        self._moving.pop(owner, None)
        self._bodies.pop(owner, None)
        if self._boxes.pop(owner, None):
            self._fixed = None

    def trace(self, viewer: int, origin: Floats, rays: Floats) -> Hits:
        """Follow rays, as long as their vectors in the map, through the body `viewer` itself."""
        count, corners, start = len(rays), np.empty((2, 3)), tuple(origin.astype(float).tolist())
        hits = Hits(np.empty(count, np.int64), np.empty(count), np.empty((count, 3)))
        cast: Any = start, np.ascontiguousarray(rays, float), hits
        solids.meet_floor(self._floor, corners, *cast)
        if self._fixed is None:
            self._fixed = np.array(list(self._boxes.values()), float).reshape(-1, solids.COLUMNS)
        solids.meet_solids(self._fixed, *cast)
        for hills in self._hills:
            solids.meet_hills(*hills, *cast)
        if len(self._moving) > 1 and (rows := self._moving_within(corners, viewer)):
            solids.meet_solids(np.array(rows, float), *cast)
        return hits

    def _moving_within(self, corners: Floats, viewer: int) -> list[tuple[float, ...]]:
        bullet, rows = self._bullet, list[tuple[float, ...]]()
        low, high = corners.tolist()
        near = bullet.getOverlappingObjects([v - SLACK for v in low], [v + SLACK for v in high])
        for owner, link in sorted(near or ()):
            if (
                owner != viewer
                and owner in self._moving
                and (ends := self._moving[owner].get(link))
            ):
                body = self._bodies.get(owner)
                at, turn = (
                    body.link_placement(link)
                    if body
                    else bullet.getBasePositionAndOrientation(owner)
                )
                rows += [at + turn + end for end in ends]
        return rows
