"""This module draws one scene as lit solids with shadows."""

import math
from collections import defaultdict
from collections.abc import Collection, Iterator
from dataclasses import replace
from typing import Any

import numpy as np
from PIL import Image

from animarium.core.shapes import HILL_COLOUR
from animarium.viz.films import raster
from animarium.viz.scene import BOND_COLOUR, Scene
from animarium.viz.solids import figures, ground
from animarium.viz.solids.camera import FIELD_OF_VIEW, Camera, viewpoint
from animarium.viz.solids.pieces import FIELD_OPACITY, Piece, mesh_of, table_of
from animarium.world.geometry import Floats

SMOOTHING = 2
"""A picture is drawn this much larger, and then reduced."""
SHADOW_PIXELS, SUN_DISTANCE = 1400, 20
"""The sun is this many times as far away as the region that has shadows is wide."""
SUN = viewpoint(55, -50)
BACKDROP = (236, 241, 247)
FLOOR_TRIANGLES = 12
BOND_RADIUS, TRAIL_SHARE = 0.035, 0.0012
"""The first is in metres. A trail's radius is the second share of the camera's distance."""
LOW_PITCH = 0.5
"""A camera that is under this many radians above the ground sees through the nearest wall."""

Triangles = tuple[Floats, Floats]
"""These are rows of three corners, and a colour for each row."""


def _copies(shape: str, table: Any) -> Triangles:
    vertices, faces = mesh_of(shape)
    turned = (vertices * table[:, None, 3:6]) @ table[:, 9:].reshape(-1, 3, 3).swapaxes(1, 2)
    corners = (turned + table[:, None, :3])[:, faces]
    return corners.reshape(-1, 3, 3), table[:, 6:9].repeat(len(faces), axis=0)


def _rods(ends: Floats, radius: float, colour: Any) -> Piece:
    """Return a square rod between each pair of points."""
    along = ends[:, 1] - ends[:, 0] + 1e-9
    lengths = np.linalg.norm(along, axis=1, keepdims=True)
    side = np.cross(along, (0, 0, 1))
    side /= np.linalg.norm(side, axis=1, keepdims=True)
    turns = np.stack([along / lengths, side, np.cross(along / lengths, side)], axis=2)
    sizes = np.hstack([lengths / 2, np.full((len(ends), 2), radius)])
    return Piece("box", ends.mean(axis=1), sizes, colour, turns)


def _pieces(scene: Scene, camera: Camera, meshed: Collection[str]) -> Iterator[Piece]:
    layout, agents = scene.layout, scene.agents()
    if -camera.axes[2, 2] < math.sin(LOW_PITCH):
        far = [
            w
            for w in layout.walls
            if np.dot(w.centre[:2], np.subtract(camera.position, w.centre)[:2]) < 0
        ]
        scene = scene._replace(layout=replace(layout, walls=far))
    yield from figures.surroundings(scene)
    yield _rods(scene.cells.bonds[..., :3].astype(float), BOND_RADIUS, np.divide(BOND_COLOUR, 255))
    for number, name in enumerate(agents):
        sensing, layer = len(agents) <= figures.SENSING, number / len(agents)
        whole = scene._replace(layout=layout)
        yield from figures.creature(
            whole, name, scene.posture(name), sensing, layer, name in meshed
        )
    radius = TRAIL_SHARE * math.dist(camera.position, camera.target)
    for name, trail in scene.trails.items():
        heights = [ground.height_under(layout, *at) + figures.LIFT for at in trail.tolist()]
        points = np.column_stack([trail[:, :2], heights])
        ends = np.stack([points[:-1], points[1:]], axis=1)[~layout.jumps(points)]
        yield _rods(ends, radius, layout.agents[name].colour)


def _look(
    camera: Camera, focal: float, shape: tuple[int, int], corners: Floats, spheres: Floats
) -> tuple[Any, Any]:
    """Return the nearness and the id of what a camera sees in each pixel."""
    nearness, ids = np.zeros(shape, np.float32), np.full(shape, raster.NOTHING, np.int32)
    seen = ((corners.reshape(-1, 3) - camera.position) @ camera.axes.T).reshape(-1, 3, 3)
    raster.draw_triangles(seen, focal, nearness, ids)
    centres = (spheres[:, :3] - camera.position) @ camera.axes.T
    raster.draw_spheres(
        np.column_stack([centres, spheres[:, 3]]), len(corners), focal, nearness, ids
    )
    return nearness, ids


def _sunlight(camera: Camera, corners: Floats, spheres: Floats) -> tuple[Any, float, Any, float]:
    """Return what `raster.shade` needs, for shadows about the camera's target."""
    wide = 1.2 * max(camera.aspect, 1.2) * math.dist(camera.position, camera.target)
    sun, focal = (
        Camera.at(camera.target, SUN_DISTANCE * wide * SUN, 1),
        SUN_DISTANCE * SHADOW_PIXELS,
    )
    shadows, _ = _look(sun, float(focal), (SHADOW_PIXELS,) * 2, corners[FLOOR_TRIANGLES:], spheres)
    from_map = np.column_stack([sun.axes, -sun.axes @ sun.position])
    return from_map, float(focal), shadows, wide / SHADOW_PIXELS


def draw(
    scene: Scene, camera: Camera, size: tuple[int, int], meshed: Collection[str] = ()
) -> Image.Image:
    """Return a picture of a width and height. The `meshed` agents are drawn by their own meshes."""
    shapes = defaultdict[str, list[Piece]](list)
    for piece in _pieces(scene, camera, meshed):
        shapes["sphere" if piece.shape == "cell" else piece.shape].append(piece)
    balls, wedges = (table_of(shapes.pop(shape, [])).astype(float) for shape in ("sphere", "wedge"))
    solids = [_copies(shape, table_of(own).astype(float)) for shape, own in shapes.items()]
    for hill in (hill.triangles() for hill in scene.layout.hills):
        solids.append((np.add(hill, (0, 0, 0.001)), np.tile(HILL_COLOUR, (len(hill), 1))))
    corners, colours = map(np.concatenate, zip(*solids, strict=True))
    normals = np.cross(corners[:, 1] - corners[:, 0], corners[:, 2] - corners[:, 0])
    normals /= np.maximum(np.linalg.norm(normals, axis=1, keepdims=True), 1e-30)

    shape, spheres = (SMOOTHING * size[1], SMOOTHING * size[0]), balls[:, :4].copy()
    focal = shape[0] / 2 / math.tan(FIELD_OF_VIEW / 2)
    nearness, ids = _look(camera, focal, shape, corners, spheres)
    picture = np.array(Image.new("RGB", shape[::-1], BACKDROP))
    raster.shade(
        (
            np.ascontiguousarray(np.column_stack([camera.axes.T, camera.position])),
            focal,
            nearness,
            ids,
        ),
        (normals, spheres, np.concatenate([colours, balls[:, 6:9]]), FLOOR_TRIANGLES),
        _sunlight(camera, corners, spheres),
        picture,
    )
    if len(wedges):
        corners, colours = _copies("wedge", wedges)
        near, ids = _look(camera, focal, shape, corners, spheres[:0])
        tinted = near > nearness
        mixed = (1 - FIELD_OPACITY) * picture[tinted] + FIELD_OPACITY * 255 * colours[ids[tinted]]
        picture[tinted] = mixed.clip(0, 255)
    return Image.fromarray(picture).reduce(SMOOTHING)
