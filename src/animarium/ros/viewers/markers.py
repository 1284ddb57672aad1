"""This module turns a scene into rviz markers."""

from collections import defaultdict
from collections.abc import Collection, Iterable, Iterator
from itertools import pairwise
from typing import Any

import numpy as np
from builtin_interfaces.msg import Time
from geometry_msgs.msg import Point
from std_msgs.msg import ColorRGBA
from visualization_msgs.msg import Marker, MarkerArray

from animarium.core.shapes import HILL_COLOUR, Colour, Line, Sector
from animarium.viz.scene import Scene

TERRAIN_LINES = 33
LINE_WIDTH = 0.008
LIFT = 0.003
"""Flat markers are lifted by this many metres, or they would flicker against rviz's grid."""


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


def as_text(lines: Iterable[str]) -> str:
    """Join lines with no spaces in them, since rviz draws a space a metre wide."""
    return "\n".join(lines).replace(" ", "_")


def scene_markers(stamp: Time, scene: Scene, bare: Collection[str] = ()) -> MarkerArray:
    """Return everything to draw. The frames of the agents in `bare` have no prefix."""
    markers = list(_surroundings(scene))
    for name in scene.agents():
        markers += _agent(scene, name, "" if name in bare else f"{name}/")
    numbers: dict[str, int] = defaultdict(int)
    for marker in markers:
        marker.header.stamp, marker.id = stamp, numbers[marker.ns]
        numbers[marker.ns] += 1
    clear = Marker(ns="clear", action=Marker.DELETEALL)
    clear.header.frame_id = "map"
    return MarkerArray(markers=[clear, *markers])


def _mesh(namespace: str, colour: Colour, triangles: Any) -> Any:
    corners = triangles.reshape(-1, 3).tolist()
    return _marker(namespace, Marker.TRIANGLE_LIST, colour, (1.0, 1.0, 1.0), corners)


def _surroundings(scene: Scene) -> Iterator[Any]:
    layout, places = scene.layout, defaultdict(list)
    for namespace, boxes in (("walls", layout.walls), ("obstacles", layout.obstacles.values())):
        for box in boxes:
            yield _marker(namespace, Marker.CUBE, box.colour, box.size, at=box.centre)
    for hill in layout.hills:
        yield _mesh("terrain", HILL_COLOUR, hill.coarser(TERRAIN_LINES).triangles())
    for loose in scene.frame.objects.values():
        yield _mesh("objects", loose.colour, loose.triangles())
    for _, kind, x, y, _ in scene.items():
        places[kind].append((x, y))
    for kind, spots in places.items():
        colour, radius, flat = layout.kinds[kind]
        z = LIFT if flat else radius
        size, points = (2 * radius, 2 * radius, 2 * z), [(x, y, z) for x, y in spots]
        yield _marker(f"items/{kind}", Marker.SPHERE_LIST, colour, size, points)


def _agent(scene: Scene, name: str, prefix: str) -> Iterator[Any]:
    """Yield the markers of an agent's sensor fields, its trail and its label."""
    layout, state = scene.layout, scene.frame.agents[name]
    look, robot = layout.agents[name], layout.robot(name)
    for topic, fields in state.fields.items():
        for link in dict.fromkeys(field.link for field in fields):
            own = [field for field in fields if field.link == link]
            z, opacity = 0.0 if link else robot.bottom + LIFT, 0.9 if link and own[1:] else 0.3
            yield field_marker(topic, prefix + (link or robot.root), own, z, opacity)
    trail = scene.trails.get(name, np.zeros((0, 2)))
    if len(steps := np.hstack([trail[:-1], trail[1:]])[~layout.jumps(trail)]):
        ends = [(x, y, LIFT) for x, y in steps.reshape(-1, 2).tolist()]
        yield _marker("trails", Marker.LINE_LIST, look.colour, (0.01, 0.0, 0.0), ends)
    size = max(0.08, 0.1 * robot.height)
    above = *state.pose[:2], robot.height + 0.05 + size
    label = _marker("labels", Marker.TEXT_VIEW_FACING, (1.0, 1.0, 1.0), (0.0, 0.0, size), at=above)
    label.text = as_text([look.label or name, state.doing])
    yield label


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
