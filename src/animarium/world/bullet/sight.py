"""This module follows rays through the things that PyBullet holds, wherever it has put them.

PyBullet's own rays cost many times as much, and cannot leave out the body that casts them.
"""

from collections import defaultdict
from collections.abc import Callable
from typing import Any

import numpy as np
from transforms3d.quaternions import mat2quat

from animarium.core.compiled import bound
from animarium.core.compiled.vectors import Floats
from animarium.robot.description import Transform
from animarium.scenario.prisms import HEIGHT, Prism
from animarium.scenario.world import Obstacle
from animarium.world.bullet import solids
from animarium.world.bullet.body import ROOT, BulletBody
from animarium.world.bullet.client import BulletClient
from animarium.world.bullet.solids import Hits
from animarium.world.terrain import Heightfield

SLACK = 0.1
"""PyBullet's bounding boxes are a step old, so they are searched this many metres more widely."""
_NO_SOLIDS = np.zeros((0, solids.COLUMNS))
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
        self._bullet, self.floor = bullet, floor
        self.hills: list[tuple[Any, ...]] = []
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
        self.hills.append((owner, corner, cell, np.ascontiguousarray(field.heights)))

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

    @property
    def fixed(self) -> Floats:
        """These are the solids that never move."""
        if self._fixed is None:
            self._fixed = np.array(list(self._boxes.values()), float).reshape(-1, solids.COLUMNS)
        return self._fixed

    def moving_within(self, corners: Floats, viewer: int) -> Floats:
        """Return the solids that move and may be within a box, without those of the `viewer`."""
        if len(self._moving) < 2:
            return _NO_SOLIDS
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
        return np.array(rows, float) if rows else _NO_SOLIDS


class Rays:
    """These rays lie in the x-y plane of a mount on a body's link, and pass through that body."""

    def __init__(
        self, sight: Sight, body: BulletBody, link: str, mount: Transform, room: int
    ) -> None:
        self._sight, self._body = sight, body
        self._index, offset = body.carrier(link)
        self.aims = np.zeros((room, 2))
        """Put each ray's end here, in the mount's frame."""
        ids, vectors = np.zeros(room, np.int64), np.zeros((2, room, 3))
        self.hits = hits = Hits(ids, np.ones(room), vectors[0], np.zeros(3), vectors[1])
        self._frame, self._corners, self._moving = np.zeros(7), np.zeros((2, 3)), _NO_SOLIDS
        place = self._frame, offset @ mount, self.aims, self._corners
        self._aim = bound(solids.aim, hits, sight.floor, *place, later=(0,))
        self._meet = bound(solids.meet_solids, hits, later=(0, _NO_SOLIDS))
        self._meet_hills: Callable[..., None] | None = None

    def cast(self, count: int, between: bool = False) -> Hits:
        """Follow the first rays. Those `between` the last ones need not look where things are."""
        sight = self._sight
        if not between:
            position, orientation = self._body.link_placement(self._index)
            self._frame[:] = position + orientation
        self._aim(count)
        self._meet(count, sight.fixed)
        for hills in sight.hills:
            self._meet_hills = self._meet_hills or bound(
                solids.meet_hills, self.hits, later=(0, *hills)
            )
            self._meet_hills(count, *hills)
        if not between:
            self._moving = sight.moving_within(self._corners, self._body.id)
        if len(self._moving):
            self._meet(count, self._moving)
        return self.hits
