"""The world as rviz markers: walls, obstacles, objects, items, sensor fields, trails and labels."""

from collections import defaultdict, deque
from collections.abc import Iterable, Iterator
from itertools import pairwise
from typing import Any

from builtin_interfaces.msg import Time
from geometry_msgs.msg import Point
from std_msgs.msg import ColorRGBA
from visualization_msgs.msg import Marker, MarkerArray

from animarium.core.shapes import HILL_COLOUR, TRAIL_COLOUR, Colour, Line, Sector, stone
from animarium.scenario.prisms import HEIGHT
from animarium.world.body import Body
from animarium.world.world import World

TRAIL_POINTS = 600
TERRAIN_LINES = 33
LINE_WIDTH = 0.008
LIFT = 0.003
"""Keeps flat markers from flickering against rviz's grid."""


def _marker(
    namespace: str,
    kind: int,
    colour: Colour,
    scale: Iterable[float],
    points: Iterable[Iterable[float]] = (),
    at: Iterable[float] = (0.0, 0.0, 0.0),
    opacity: float = 1.0,
) -> Any:
    marker = Marker(ns=namespace, type=kind, points=[Point(x=x, y=y, z=z) for x, y, z in points])
    marker.header.frame_id = "map"
    marker.color.r, marker.color.g, marker.color.b, marker.color.a = *colour, opacity
    marker.scale.x, marker.scale.y, marker.scale.z = scale
    marker.pose.position.x, marker.pose.position.y, marker.pose.position.z = at
    return marker


class Markers:
    def __init__(self) -> None:
        self._trails: dict[Body, deque[tuple[float, float, float]]] = {}

    def follow(self, world: World) -> None:
        """Extend the trails, whether or not anybody is watching yet."""
        self._trails = {
            body: self._trails.get(body) or deque(maxlen=TRAIL_POINTS)
            for body in world.bodies.values()
        }
        for body, trail in self._trails.items():
            x, y = body.pose[:2].tolist()
            trail.append((x, y, LIFT))

    def message(self, stamp: Time, world: World) -> MarkerArray:
        markers = [*_scenery(world)]
        for body in world.bodies.values():
            markers += _fields(body)
            markers += self._trail_and_label(body, world)
        numbers: dict[str, int] = defaultdict(int)
        for marker in markers:
            marker.header.stamp, marker.id = stamp, numbers[marker.ns]
            numbers[marker.ns] += 1
        clear = Marker(ns="clear", action=Marker.DELETEALL)
        clear.header.frame_id = "map"
        return MarkerArray(markers=[clear, *markers])

    def _trail_and_label(self, body: Body, world: World) -> Iterator[Any]:
        jump = min(world.settings.size) / 2  # across the edge of a wrapping arena
        segments = [
            point
            for start, end in pairwise(self._trails.get(body, ()))
            if abs(start[0] - end[0]) < jump and abs(start[1] - end[1]) < jump
            for point in (start, end)
        ]
        if segments:
            colour = body.agent.colour or TRAIL_COLOUR
            yield _marker("trails", Marker.LINE_LIST, colour, (0.01, 0.0, 0.0), segments)
        above = *body.pose[:2].tolist(), body.agent.body.robot.height + 0.1
        label = _marker(
            "labels", Marker.TEXT_VIEW_FACING, (1.0, 1.0, 1.0), (0.0, 0.0, 0.08), at=above
        )
        label.text = "\n".join(
            [body.agent.label or body.name, body.behaviour if body.alive else "dead"]
        )
        yield label


def _scenery(world: World) -> Iterator[Any]:
    boxes = {"walls": world.walls, "obstacles": list(world.obstacles.values())}
    for namespace, group in boxes.items():
        for box in group:
            yield _marker(namespace, Marker.CUBE, stone(box.shade), box.size, at=box.centre)
    for field in world.hills:
        mesh = map(tuple, field.coarser(TERRAIN_LINES).triangles().reshape(-1, 3).tolist())
        yield _marker("terrain", Marker.TRIANGLE_LIST, HILL_COLOUR, (1.0, 1.0, 1.0), mesh)
    for placed in world.objects.placed().values():
        outline, corners = placed.outline.tolist(), list[tuple[float, float, float]]()
        for (x, y), (next_x, next_y) in pairwise([*outline, outline[0]]):
            corners += [(x, y, 0.0), (next_x, next_y, 0.0), (next_x, next_y, HEIGHT)]
            corners += [(x, y, 0.0), (next_x, next_y, HEIGHT), (x, y, HEIGHT)]
            corners += [(x, y, HEIGHT), (next_x, next_y, HEIGHT), (placed.x, placed.y, HEIGHT)]
        grey = placed.prism.shade
        yield _marker("objects", Marker.TRIANGLE_LIST, (grey, grey, grey), (1.0, 1.0, 1.0), corners)
    places = defaultdict(list)
    for _, item in world.items:
        places[item.kind].append((item.x, item.y))
    for name, spots in places.items():
        kind = world.settings.kinds[name]
        half_height = LIFT if kind.flat else kind.radius
        size = 2 * kind.radius, 2 * kind.radius, 2 * half_height
        points = [(x, y, half_height) for x, y in spots]
        yield _marker(f"items/{name}", Marker.SPHERE_LIST, kind.colour, size, points)


def _fields(body: Body) -> Iterator[Any]:
    robot = body.agent.body.robot
    for topic, sensor in body.sensors.items():
        fields = sensor.fields() if body.alive else []
        for link in dict.fromkeys(field.link for field in fields):
            own = [field for field in fields if field.link == link]
            z, opacity = (
                (0.0, 0.3 if len(own) == 1 else 0.9) if link else (robot.bottom + LIFT, 0.3)
            )
            yield field_marker(topic, f"{body.name}/{link or robot.root}", own, z, opacity)


def line_marker(namespace: str, frame: str, lines: list[Line]) -> Any:
    marker = _marker(namespace, Marker.LINE_LIST, (1.0, 1.0, 1.0), (LINE_WIDTH, 0.0, 0.0))
    marker.header.frame_id, marker.frame_locked = frame, True
    for line in lines:
        red, green, blue = line.colour
        ends = [Point(x=x, y=y, z=z) for segment in pairwise(line.points) for x, y, z in segment]
        marker.points += ends
        marker.colors += [ColorRGBA(r=red, g=green, b=blue, a=1.0)] * len(ends)
    return marker


def field_marker(namespace: str, frame: str, fields: list[Sector], z: float, opacity: float) -> Any:
    marker = _marker(
        namespace, Marker.TRIANGLE_LIST, (1.0, 1.0, 1.0), (1.0, 1.0, 1.0), opacity=opacity
    )
    marker.header.frame_id, marker.frame_locked = frame, True
    for field in fields:
        (apex, *arc), (red, green, blue) = field.outline(), map(float, field.colour)
        corners = [
            Point(x=float(x), y=float(y), z=z) for edge in pairwise(arc) for x, y in (apex, *edge)
        ]
        marker.points += corners
        marker.colors += [ColorRGBA(r=red, g=green, b=blue, a=opacity)] * len(corners)
    return marker
