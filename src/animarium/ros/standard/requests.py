"""This module reads the poses and filters of standard requests, and refuses with their codes."""

import math
import re
from collections.abc import Iterable
from typing import Any

from simulation_interfaces.msg import Bounds, Result
from transforms3d.euler import quat2euler

from animarium.core.errors import brief
from animarium.runtime.entities import Entity

FRAMES = ("", "map", "world")
TILT = 0.2
"""A pose that is tilted by up to this many radians counts as upright."""
_POSIX_CLASSES = {
    "[:alpha:]": "a-zA-Z",
    "[:alnum:]": "a-zA-Z0-9",
    "[:digit:]": "0-9",
    "[:lower:]": "a-z",
    "[:upper:]": "A-Z",
}


class RefusalError(Exception):
    def __init__(self, code: int, reason: str) -> None:
        super().__init__(reason)
        self.code = code


def planar_pose(frame: str, pose: Any, invalid: int) -> tuple[float, float, float]:
    """Return x, y and yaw, or refuse with the service's own code for an `invalid` pose."""
    if frame not in FRAMES:
        raise RefusalError(
            Result.RESULT_FEATURE_UNSUPPORTED, f"found the frame {brief(frame)}; use map"
        )
    at, q = pose.position, pose.orientation
    if not (math.isfinite(at.x + at.y + at.z) and abs(math.hypot(q.x, q.y, q.z, q.w) - 1) < 0.01):
        raise RefusalError(invalid, "a pose needs a finite position, and a quaternion of length 1")
    roll, pitch, yaw = quat2euler((q.w, q.x, q.y, q.z))
    if max(abs(roll), abs(pitch)) > TILT:
        raise RefusalError(invalid, "an entity stands upright, so it can only be turned about z")
    return at.x, at.y, yaw


def matching(entities: Iterable[Entity], filters: Any) -> list[Entity]:
    bounds, pattern = filters.bounds, filters.filter
    shapes = Bounds.TYPE_EMPTY, Bounds.TYPE_SPHERE
    if filters.categories or filters.tags.tags or bounds.type not in shapes:
        reason = "entities can be filtered only by name and by a sphere"
        raise RefusalError(Result.RESULT_FEATURE_UNSUPPORTED, reason)
    for name, members in _POSIX_CLASSES.items():
        pattern = pattern.replace(name, members)
    try:
        named = re.compile(pattern).search
    except (re.error, RecursionError, OverflowError) as error:
        raise RefusalError(Result.RESULT_OPERATION_FAILED, f"filter: {error}") from None
    found = [entity for entity in entities if named(entity.name)]
    if bounds.type == Bounds.TYPE_EMPTY:
        return found
    if len(bounds.points) != 2:
        raise RefusalError(
            Result.RESULT_OPERATION_FAILED, "a sphere is a centre, and a radius as x"
        )
    centre, reach = bounds.points
    middle = centre.x, centre.y, centre.z
    return [e for e in found if math.dist(e.position, middle) <= reach.x + e.radius]
