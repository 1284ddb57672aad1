"""One frame of a film: the arena from above, beside a close view that follows the first agent."""

from collections.abc import Callable, Iterable, Mapping
from contextlib import closing
from typing import Any, NamedTuple

import numpy as np
from PIL import Image, ImageDraw, ImageFont
from scipy.spatial import ConvexHull
from transforms3d.euler import euler2mat

from animarium.core.shapes import HILL_COLOUR, TRAIL_COLOUR, Colour, Sector, stone
from animarium.core.signals import Attitude
from animarium.robot.description import Transform
from animarium.viz.recorded import RecordedRun
from animarium.world.bullet.scenery import GROUND_COLOUR, Scenery
from animarium.world.geometry import make_pose
from animarium.world.walls import walls
from animarium.world.world import World

PANE = 420
"""Pixels."""
SMOOTHING = 2
"""The view from above is drawn this much larger, then reduced."""
CAMERA_DISTANCE = 1.2, 2.4
"""Metres, plus this many times the body's extent."""
TRAIL_SECONDS = 200
"""Shared among the agents, so that a crowd does not bury the arena."""

Point = tuple[float, float]


class Posture(NamedTuple):
    joints: dict[str, float]
    links: dict[str, Transform]
    """To the map."""


def _ink(colour: Colour, opacity: float = 1.0) -> tuple[int, ...]:
    return tuple(round(255 * part) for part in (*colour, opacity))


def _sensor_fields(run: RecordedRun) -> dict[str, list[Sector]]:
    with closing(World(run.world, run.seed)) as world:
        bodies = [world.add_body(agent, make_pose(0, 0, 0)) for agent in run.agents.values()]
        return {
            b.name: [f for sensor in b.sensors.values() for f in sensor.fields()] for b in bodies
        }


class Film:
    def __init__(self, run: RecordedRun, scenery: Scenery) -> None:
        self._run, self._scenery = run, scenery
        self._fields = _sensor_fields(run)
        self._signals = {name: run.signals(name) for name in run.agents}
        self._scale = SMOOTHING * PANE / (1.04 * max(run.world.size))

    def _posture(self, name: str, time: float) -> Posture:
        path, signals = self._run.paths[name], self._signals[name]
        row, root = int(np.searchsorted(path["time"], time)), np.eye(4)
        root[:3, 3] = [path[axis][row] for axis in "xyz"]
        tilt = np.eye(3)
        if parts := [
            v for column, v in signals.items() if column.startswith("sensors/attitude/orientation/")
        ]:
            nearest = np.abs(signals["time"] - time).argmin()
            tilt = Attitude([values[nearest] for values in parts]).rotation
        root[:3, :3] = euler2mat(0, 0, path["yaw"][row] - np.arctan2(tilt[1, 0], tilt[0, 0])) @ tilt
        joints = {
            column.split("/")[1]: float(np.interp(time, signals["time"], values))
            for column, values in signals.items()
            if column.startswith("joint_states/") and column.endswith("/position")
        }
        links = self._run.agents[name].body.robot.pose_links(joints)
        return Posture(joints, {link: root @ to_root for link, to_root in links.items()})

    def stage(self, time: float) -> dict[str, Posture]:
        """Put everything on the set as it was, and return the postures of the agents present."""
        run = self._run
        postures = {
            name: self._posture(name, time)
            for name, path in run.paths.items()
            if path["time"][0] <= time <= path["time"][-1] and name in run.agents
        }
        self._scenery.place_items(run.items_at(time))
        self._scenery.place_objects(run.objects_at(time))
        for name, agent in run.agents.items():
            joints, links = postures.get(name, Posture({}, {}))
            self._scenery.place_body(name, links.get(agent.body.robot.root), joints)
        return postures

    def frame(self, time: float) -> Image.Image:
        postures, picture = self.stage(time), Image.new("RGB", (2 * PANE, PANE))
        picture.paste(self._from_above(time, postures).reduce(SMOOTHING))
        picture.paste(self._close_up(postures), (PANE, 0))
        font = ImageFont.load_default(15)
        ImageDraw.Draw(picture).text((PANE + 10, 8), f"{time:.1f} s", "black", font)
        return picture

    def _close_up(self, postures: Mapping[str, Posture]) -> Image.Image:
        target, distance = [0.0, 0.0, 0.0], max(self._run.world.size)
        for name in list(postures)[:1]:
            robot = self._run.agents[name].body.robot
            target = postures[name].links[robot.root][:3, 3].tolist()
            distance = CAMERA_DISTANCE[0] + CAMERA_DISTANCE[1] * max(2 * robot.radius, robot.height)
        picture = self._scenery.shoot(target, distance, PANE)
        self._draw_fields(picture, postures, lambda points: self._scenery.project(points, PANE))
        return picture

    def _pixels(self, points: Iterable[Any]) -> list[Point]:
        middle = SMOOTHING * PANE / 2
        return [(middle + x * self._scale, middle - y * self._scale) for x, y, *_ in points]

    def _box(self, x: float, y: float, half_x: float, half_y: float) -> list[Point]:
        return self._pixels([(x - half_x, y + half_y), (x + half_x, y - half_y)])

    def _from_above(self, time: float, postures: Mapping[str, Posture]) -> Image.Image:
        run, (length, width) = self._run, self._run.world.size
        picture = Image.new("RGB", (SMOOTHING * PANE,) * 2, "white")
        draw = ImageDraw.Draw(picture)
        draw.rectangle(self._box(0, 0, length / 2, width / 2), _ink(GROUND_COLOUR))
        for field in run.heightfields:
            corner, opposite = np.rint(
                self._box(field.x, field.y, field.length / 2, field.width / 2)
            ).astype(int)
            heights = field.heights.T[::-1, :, None] / field.heights.max()
            shades = np.add(GROUND_COLOUR, heights * np.subtract(HILL_COLOUR, GROUND_COLOUR))
            relief = Image.fromarray((255 * shades).astype(np.uint8))
            picture.paste(relief.resize(np.maximum(opposite - corner, 1).tolist()), corner.tolist())
        for box in (*walls(run.world), *run.obstacles):
            outline = self._box(*box.centre[:2], box.size[0] / 2, box.size[1] / 2)
            draw.rectangle(outline, _ink(stone(box.shade)))
        for placed in run.objects_at(time).values():
            draw.polygon(self._pixels(placed.outline), _ink((placed.prism.shade,) * 3), "black")
        colours = {name: _ink(agent.colour or TRAIL_COLOUR) for name, agent in run.agents.items()}
        for name, path in run.paths.items():
            recent = (path["time"] <= time) & (path["time"] > time - TRAIL_SECONDS / len(run.paths))
            trail = np.column_stack([path["x"], path["y"]])[recent]
            wraps = np.abs(np.diff(trail, axis=0)).max(axis=1) > min(length, width) / 2
            for stretch in np.split(trail, 1 + np.flatnonzero(wraps)):
                draw.line(self._pixels(stretch), colours.get(name, "grey"), SMOOTHING)
        self._draw_fields(picture, postures, self._pixels)
        for name, x, y in run.items_at(time).values():
            kind = run.world.kinds[name]
            draw.ellipse(self._box(x, y, kind.radius, kind.radius), _ink(kind.colour))
        for name, posture in postures.items():
            self._draw_body(draw, name, posture, colours[name])
        return picture

    def _draw_body(self, draw: ImageDraw.ImageDraw, name: str, posture: Posture, ink: Any) -> None:
        """Its solids, the highest on top, and a line towards its front."""
        robot = self._run.agents[name].body.robot
        for points in sorted(robot.surfaces(posture.links), key=lambda solid: solid[:, 2].max()):
            outline = self._pixels(points[ConvexHull(points[:, :2]).vertices])
            draw.polygon(outline, "white")
            draw.line([*outline, outline[0]], ink, 2 * SMOOTHING, "curve")
        nose = (
            np.array([(0, 0, 0, 1), (min(robot.radius, 0.15), 0, 0, 1)])
            @ posture.links[robot.root].T
        )
        draw.line(self._pixels(nose), "black", 2 * SMOOTHING)

    def _draw_fields(
        self,
        picture: Image.Image,
        postures: Mapping[str, Posture],
        project: Callable[[Any], list[Point]],
    ) -> None:
        draw = ImageDraw.Draw(picture, "RGBA")
        for name, posture in postures.items():
            robot = self._run.agents[name].body.robot
            for field in self._fields[name]:
                z = 0 if field.link else robot.bottom
                outline = np.array([(x, y, z, 1) for x, y in field.outline()])
                placed = outline @ posture.links[field.link or robot.root][:3].T
                draw.polygon(project(placed), _ink(field.colour, 0.22))
