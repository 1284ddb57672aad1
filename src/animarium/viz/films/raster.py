"""These loops draw triangles and spheres into arrays, and light them, with no GPU.

Places are in a camera's frame: right, up and ahead. `nearness` holds 1 over each pixel's depth.
`ids` holds the index of its triangle, or from there on of its sphere, or NOTHING.
"""

import math
from typing import Any

from animarium.core.compiled import compiled, inlined

NOTHING = -1
AMBIENT, SKY, SUN = 0.42, 0.2, 0.5
SQUARE, DARKER = 0.5, 0.93
"""The floor has squares of this many metres, in two shades, so that motion shows."""

Triple = tuple[float, float, float]


@inlined
def _cross(a: Any, b: Any, scale: float) -> Triple:
    return (
        scale * (a[1] * b[2] - a[2] * b[1]),
        scale * (a[2] * b[0] - a[0] * b[2]),
        scale * (a[0] * b[1] - a[1] * b[0]),
    )


@inlined
def _dot(a: Any, b: Any) -> float:
    return float(a[0] * b[0] + a[1] * b[1] + a[2] * b[2])


@inlined
def _pixel(place: float, count: int) -> int:
    """Return the first pixel whose centre is past a place, which is counted from the middle."""
    return math.ceil(min(max(place + count / 2 - 0.5, 0.0), count))


@compiled
def draw_triangles(corners: Any, focal: float, nearness: Any, ids: Any) -> None:
    """Each edge and the eye span a plane, so what reaches behind the camera needs no clipping."""
    height, width = ids.shape
    for index in range(len(corners)):
        a, b, c = corners[index, 0], corners[index, 1], corners[index, 2]
        volume = _dot(a, _cross(b, c, 1.0))
        if not abs(volume) > 1e-18 or max(a[2], b[2], c[2]) <= 0:
            continue
        edges = _cross(b, c, 1 / volume), _cross(c, a, 1 / volume), _cross(a, b, 1 / volume)
        top, bottom, slope = 0, height, edges[0][0] + edges[1][0] + edges[2][0]
        if min(a[2], b[2], c[2]) > 0:
            rows = -focal * a[1] / a[2], -focal * b[1] / b[2], -focal * c[1] / c[2]
            top, bottom = _pixel(min(rows), height), _pixel(max(rows), height)
        for row in range(top, bottom):
            y, left, right, middle = (height / 2 - row - 0.5) / focal, -1e9, 1e9, 0.0
            for edge in edges:
                own = edge[1] * y + edge[2]
                middle += own
                if edge[0] > 0:
                    left = max(left, -own / edge[0])
                elif edge[0] < 0:
                    right = min(right, -own / edge[0])
                elif own < 0:
                    right = -1e9
            for column in range(_pixel(focal * left, width), _pixel(focal * right, width)):
                near = middle + slope * (column + 0.5 - width / 2) / focal
                if near > nearness[row, column]:
                    nearness[row, column], ids[row, column] = near, index


@compiled
def draw_spheres(spheres: Any, first_id: int, focal: float, nearness: Any, ids: Any) -> None:
    height, width = ids.shape
    for index in range(len(spheres)):
        x, y, z, radius = spheres[index]
        if z <= 1.1 * radius:
            continue
        beyond = x * x + y * y + z * z - radius * radius
        reach = focal * radius * math.sqrt(beyond + radius * radius) / (z * (z - radius))
        across, down = focal * x / z, -focal * y / z
        for row in range(_pixel(down - reach, height), _pixel(down + reach, height)):
            for column in range(_pixel(across - reach, width), _pixel(across + reach, width)):
                ray = (column + 0.5 - width / 2) / focal, (height / 2 - row - 0.5) / focal, 1.0
                along = _dot(ray, (x, y, z))
                inside = along * along - _dot(ray, ray) * beyond
                near = (along + math.sqrt(inside)) / beyond if inside > 0 else 0.0
                if near > nearness[row, column]:
                    nearness[row, column], ids[row, column] = near, first_id + index


@inlined
def _sunlit(point: Triple, sun: Any, focal: float, shadows: Any) -> float:
    """Return the share of the sun's nearest nine pixels that see a point of the map."""
    depth, size, lit = _dot(sun[2], point) + sun[2, 3], len(shadows), 0
    column = int(size / 2 + focal * (_dot(sun[0], point) + sun[0, 3]) / depth)
    row = int(size / 2 - focal * (_dot(sun[1], point) + sun[1, 3]) / depth)
    if not (0 < row < size - 1 and 0 < column < size - 1):
        return 1.0
    for down in range(row - 1, row + 2):
        for across in range(column - 1, column + 2):
            lit += shadows[down, across] * depth < 1
    return lit / 9


@compiled
def shade(
    seen: tuple[Any, float, Any, Any],
    things: tuple[Any, Any, Any, int],
    sunlight: tuple[Any, float, Any, float],
    picture: Any,
) -> None:
    """Colour each pixel that shows something.

    `seen` is the camera's transform to the map, its focal length, `nearness` and `ids`. `things`
    is, in the map, the triangles' normals, the spheres, the colours and the floor's triangle count.
    `sunlight` is the sun's transform from the map, focal length, `nearness`, and a pixel's metres.
    """
    to_map, focal, nearness, ids = seen
    normals, spheres, colours, floor = things
    sun, sun_focal, shadows, texel = sunlight
    height, width = ids.shape
    for row in range(height):
        for column in range(width):
            index = ids[row, column]
            if index == NOTHING:
                continue
            depth = 1.0 / nearness[row, column]
            ray = (column + 0.5 - width / 2) / focal, (height / 2 - row - 0.5) / focal, 1.0
            way = _dot(to_map[0], ray), _dot(to_map[1], ray), _dot(to_map[2], ray)
            x, y = to_map[0, 3] + depth * way[0], to_map[1, 3] + depth * way[1]
            z = to_map[2, 3] + depth * way[2]
            if index < len(normals):
                own = normals[index]
                sign = -1.0 if _dot(own, way) > 0 else 1.0
                normal = sign * own[0], sign * own[1], sign * own[2]
            else:
                own = spheres[index - len(normals)]
                normal = (x - own[0]) / own[3], (y - own[1]) / own[3], (z - own[2]) / own[3]
            light, facing = AMBIENT + SKY * (1 + normal[2]) / 2, -_dot(normal, sun[2])
            if facing > 0:
                off = 2.5 * texel  # or a surface would shadow itself
                lifted = x + off * normal[0], y + off * normal[1], z + off * normal[2]
                light += SUN * facing * _sunlit(lifted, sun, sun_focal, shadows)
            if index < floor and (math.floor(x / SQUARE) + math.floor(y / SQUARE)) % 2:
                light *= DARKER
            for part in range(3):
                picture[row, column, part] = min(255 * light * colours[index, part], 255.0)
