"""This module turns a scene into the pieces that the browser draws."""

import math
from collections.abc import Iterator
from itertools import chain

import numpy as np
from transforms3d.euler import euler2mat

from animarium.core.shapes import TRAIL_COLOUR
from animarium.lab.solids import Piece, looks_of
from animarium.scenario.prisms import HEIGHT
from animarium.viz.scene import Scene
from animarium.world.visuals import GROUND_COLOUR

LIFT = 0.003
WEDGE = math.radians(10)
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
    yield Piece("cell", spheres[:, :3], spheres[:, [3, 3, 3]], colours / 255)


def creature(scene: Scene, name: str, fields: bool, layer: float) -> Iterator[Piece]:
    """Yield a creature's pieces. `layer`, from 0 to 1, lifts its fields clear of others'."""
    state, colour = scene.frame.agents[name], scene.layout.agents[name].colour
    (robot, _, links), fading = scene.posture(name), DEAD_FADING if state.doing == "dead" else 1
    for link, solid, own in looks_of(robot):
        placed = links[link] @ solid.transform_solid_to_link
        shade = fading * np.array(colour if colour != TRAIL_COLOUR and link == robot.root else own)
        yield Piece(solid.shape, placed[:3, 3], solid.half_extents, shade, placed[:3, :3])
    for field in chain(*state.fields.values()) if fields else ():
        frame, count = links.get(field.link or "", state.root), math.ceil(field.width / WEDGE)
        apex = frame @ (*field.at, 0 if field.link else robot.bottom + (2 + 4 * layer) * LIFT, 1)
        half = field.width / max(count, 1) / 2
        turns = field.aim - field.width / 2 + half * (2 * np.arange(count) + 1)
        size = field.reach * math.cos(half), field.reach * math.sin(half), 1
        rotations = [frame[:3, :3] @ euler2mat(0, 0, turn) for turn in turns]
        yield Piece("wedge", np.tile(apex[:3], (count, 1)), size, field.colour, rotations)
