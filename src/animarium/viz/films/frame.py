"""A film's frame shows the arena from above, beside a close view that follows the first agent."""

from collections.abc import Callable, Iterable, Mapping
from itertools import chain
from typing import Any

import numpy as np
from PIL import Image, ImageDraw, ImageFont
from scipy.spatial import ConvexHull

from animarium.core.shapes import HILL_COLOUR, Colour
from animarium.viz.recorded import RecordedRun
from animarium.viz.scene import Posture, Scene
from animarium.world.bullet.scenery import Scenery
from animarium.world.visuals import GROUND_COLOUR

PANE = 420
"""Each of the two views is this many pixels across."""
SMOOTHING = 2
"""The view from above is drawn this much larger, then reduced."""
CAMERA_DISTANCE = 1.2, 2.4
"""The camera stands this many metres away, plus this many times the body's extent."""

Point = tuple[float, float]


def _ink(colour: Colour, opacity: float = 1.0) -> tuple[int, ...]:
    return tuple(round(255 * part) for part in (*colour, opacity))


def relief(heights: Any) -> Image.Image:
    """Return a picture of the ground from above, which is greener where it is higher."""
    shares = heights.T[::-1, :, None] / max(float(heights.max()), 1e-9)
    shades = np.add(GROUND_COLOUR, shares * np.subtract(HILL_COLOUR, GROUND_COLOUR))
    return Image.fromarray((255 * shades).astype(np.uint8))


class Film:
    def __init__(self, run: RecordedRun, scenery: Scenery) -> None:
        self._run, self._scenery = run, scenery
        self._scale = SMOOTHING * PANE / (1.04 * max(run.layout.size))

    def stage(self, time: float) -> dict[str, Posture]:
        """Pose the scenery as the run was at a time, and return the postures of those present."""
        self._scene = scene = self._run.scene_at(time)
        postures = {name: scene.posture(name) for name in scene.agents()}
        self._scenery.place_items({name: (kind, x, y) for name, kind, x, y, _ in scene.items()})
        self._scenery.place_objects(scene.frame.objects)
        for name in scene.layout.agents.keys() - postures.keys():
            self._scenery.place_body(name, None, {})
        for name, (robot, joints, links) in postures.items():
            self._scenery.place_body(name, links[robot.root], joints)
        return postures

    def frame(self, time: float) -> Image.Image:
        postures, picture = self.stage(time), Image.new("RGB", (2 * PANE, PANE))
        picture.paste(self._from_above(self._scene, postures).reduce(SMOOTHING))
        picture.paste(self._close_up(postures), (PANE, 0))
        font = ImageFont.load_default(15)
        ImageDraw.Draw(picture).text((PANE + 10, 8), f"{time:.1f} s", "black", font)
        return picture

    def _close_up(self, postures: Mapping[str, Posture]) -> Image.Image:
        target, distance = [0.0, 0.0, 0.0], max(self._scene.layout.size)
        for robot, _, links in list(postures.values())[:1]:
            target = links[robot.root][:3, 3].tolist()
            distance = CAMERA_DISTANCE[0] + CAMERA_DISTANCE[1] * max(2 * robot.radius, robot.height)
        picture = self._scenery.shoot(target, distance, PANE)
        self._draw_fields(picture, postures, lambda points: self._scenery.project(points, PANE))
        return picture

    def _pixels(self, points: Iterable[Any]) -> list[Point]:
        middle = SMOOTHING * PANE / 2
        return [(middle + x * self._scale, middle - y * self._scale) for x, y, *_ in points]

    def _box(self, x: float, y: float, half_x: float, half_y: float) -> list[Point]:
        return self._pixels([(x - half_x, y + half_y), (x + half_x, y - half_y)])

    def _from_above(self, scene: Scene, postures: Mapping[str, Posture]) -> Image.Image:
        layout, (length, width) = scene.layout, scene.layout.size
        picture = Image.new("RGB", (SMOOTHING * PANE,) * 2, "white")
        draw = ImageDraw.Draw(picture)
        draw.rectangle(self._box(0, 0, length / 2, width / 2), _ink(GROUND_COLOUR))
        for x, y, long, wide, heights in layout.hills:
            corner, opposite = np.rint(self._box(x, y, long / 2, wide / 2)).astype(int)
            pixels = np.maximum(opposite - corner, 1).tolist()
            picture.paste(relief(heights).resize(pixels), corner.tolist())
        for (x, y, _), (long, wide, _), colour in layout.boxes:
            draw.rectangle(self._box(x, y, long / 2, wide / 2), _ink(colour))
        for loose in scene.frame.objects.values():
            draw.polygon(self._pixels(loose.outline()), _ink(loose.colour), "black")
        for name, trail in scene.trails.items():
            for stretch in np.split(trail, 1 + np.flatnonzero(layout.jumps(trail))):
                draw.line(self._pixels(stretch), _ink(layout.agents[name].colour), SMOOTHING)
        self._draw_fields(picture, postures, self._pixels)
        for _, kind, x, y, _ in scene.items():
            colour, radius, _ = layout.kinds[kind]
            draw.ellipse(self._box(x, y, radius, radius), _ink(colour))
        for name, posture in postures.items():
            self._draw_body(draw, posture, _ink(layout.agents[name].colour))
        return picture

    def _draw_body(self, draw: ImageDraw.ImageDraw, posture: Posture, ink: Any) -> None:
        """Draw a body's solids with the highest on top, and a line towards its front."""
        robot, _, links = posture
        for points in sorted(robot.surfaces(links), key=lambda solid: solid[:, 2].max()):
            outline = self._pixels(points[ConvexHull(points[:, :2]).vertices])
            draw.polygon(outline, "white")
            draw.line([*outline, outline[0]], ink, 2 * SMOOTHING, "curve")
        nose = np.array([(0, 0, 0, 1), (min(robot.radius, 0.15), 0, 0, 1)]) @ links[robot.root].T
        draw.line(self._pixels(nose), "black", 2 * SMOOTHING)

    def _draw_fields(
        self,
        picture: Image.Image,
        postures: Mapping[str, Posture],
        project: Callable[[Any], list[Point]],
    ) -> None:
        draw = ImageDraw.Draw(picture, "RGBA")
        for name, (robot, _, links) in postures.items():
            for field in chain(*self._scene.frame.agents[name].fields.values()):
                z = 0 if field.link else robot.bottom
                outline = np.array([(x, y, z, 1) for x, y in field.outline()])
                placed = outline @ links[field.link or robot.root][:3].T
                draw.polygon(project(placed), _ink(field.colour, 0.22))
