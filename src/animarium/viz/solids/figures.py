"""This module turns a scene into the pieces that are drawn."""

import math
from collections.abc import Iterator
from functools import lru_cache
from itertools import chain
from typing import Any

import numpy as np
from transforms3d.euler import euler2mat

from animarium.core.shapes import TRAIL_COLOUR, Sector
from animarium.robot.description import Transform
from animarium.scenario.prisms import HEIGHT
from animarium.viz.scene import Posture, Scene
from animarium.viz.solids.ground import reach_among
from animarium.viz.solids.pieces import Piece, looks_of
from animarium.world.visuals import GROUND_COLOUR

LIFT = 0.003
WEDGE = math.radians(5)
CELL_SHARE = 0.72
"""Cells are drawn smaller than they are, or they would hide their bonds."""
SENSING = 12
"""With more agents than this, their fields of sense would hide the scene."""
DEAD_FADING = 0.35
_PRISMS = {"circle": ("cylinder", 0.5), "square": ("box", 0.5), "triangle": ("triangle", 1.0)}


def surroundings(scene: Scene) -> Iterator[Piece]:
    """Yield the floor, boxes, items, objects and cells. An item shrinks as the last of it goes."""
    (length, width), (spheres, colours, _) = scene.layout.size, scene.cells
    yield Piece("box", (0, 0, -0.011), (length / 2, width / 2, 0.01), GROUND_COLOUR)
    for box in scene.layout.boxes:
        yield Piece("box", box.centre, np.divide(box.size, 2), box.colour)
    for _, kind, x, y, magnitude in scene.items():
        colour, radius, flat = scene.layout.kinds[kind]
        radius *= min(max(magnitude, 0.04), 1) ** 0.33
        shape, height = ("cylinder", LIFT / 2) if flat else ("sphere", radius)
        yield Piece(shape, (x, y, height), (radius, radius, height), colour)
    for prism, size, shade, x, y, yaw in scene.frame.objects.values():
        shape, share = _PRISMS[prism]
        half_extents = share * size, share * size, HEIGHT / 2
        yield Piece(shape, (x, y, HEIGHT / 2), half_extents, [shade] * 3, euler2mat(0, 0, yaw))
    yield Piece("cell", spheres[:, :3], CELL_SHARE * spheres[:, [3, 3, 3]], colours / 255)


def creature(
    scene: Scene, name: str, posture: Posture, fields: bool, layer: float, meshes: bool = False
) -> Iterator[Piece]:
    """Yield a creature's pieces. `layer`, from 0 to 1, lifts its fields clear of others'."""
    state, colour = scene.frame.agents[name], scene.layout.agents[name].colour
    (robot, _, links), fading = posture, DEAD_FADING if state.doing == "dead" else 1
    for link, solid, own in looks_of(robot, meshes):
        placed = links[link] @ solid.transform_solid_to_link
        shade = fading * np.array(colour if colour != TRAIL_COLOUR and link == robot.root else own)
        yield Piece(solid.shape, placed[:3, 3], solid.half_extents, shade, placed[:3, :3])
    if fields and (sectors := list(chain(*state.fields.values()))):
        lift = robot.bottom + (2 + 4 * layer) * LIFT
        for mount in dict.fromkeys(sector.link for sector in sectors):
            mounted = tuple(sector for sector in sectors if sector.link == mount)
            yield _fields(scene, mounted, links.get(mount or "", state.root), 0 if mount else lift)


def _fields(scene: Scene, sectors: tuple[Sector, ...], frame: Transform, lift: float) -> Piece:
    """Return sectors as thin wedges, each of which ends at the first wall or obstacle."""
    places, halves, reaches, colours, turns = _wedges(sectors)
    apexes = places @ frame[:3, :2].T + frame[:3, 3] + lift * frame[:3, 2]
    rotations = frame[:3, :3] @ turns
    reaches = np.minimum(reaches, reach_among(scene.layout, apexes, rotations[:, :, 0]))
    sizes = np.column_stack([reaches[:, None] * halves, np.ones(len(reaches))])
    return Piece("wedge", apexes, sizes, colours, rotations)


@lru_cache(maxsize=64)
def _wedges(sectors: tuple[Sector, ...]) -> tuple[Any, ...]:
    """Return each wedge's place, the cosine and sine of half its width, reach, colour and turn."""
    rows = []
    for sector in sectors:
        count = math.ceil(sector.width / WEDGE)
        half = sector.width / max(count, 1) / 2
        for number in range(count):
            turn = sector.aim - sector.width / 2 + half * (2 * number + 1)
            cos, sin = math.cos(turn), math.sin(turn)
            shape = *sector.at, math.cos(half), math.sin(half), sector.reach
            rows.append((*shape, *sector.colour, cos, -sin, 0, sin, cos, 0, 0, 0, 1))
    table = np.reshape(rows, (-1, 17))
    return table[:, :2], table[:, 2:4], table[:, 4], table[:, 5:8], table[:, 8:].reshape(-1, 3, 3)
