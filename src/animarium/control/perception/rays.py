"""This module is the perception of a body with ray-cast eyes, touch and a sense of balance."""

import math
from collections.abc import Mapping
from functools import cached_property
from typing import ClassVar

import numpy as np
from numpy.typing import NDArray

from animarium.control.chain import Chain, chain_of
from animarium.control.perception.state import Perception, PerceptualBuffer, SensoryBuffer
from animarium.core.compiled import compiled
from animarium.core.compiled.vectors import (
    AXES,
    Floats,
    Vector,
    add,
    apply,
    dot,
    place,
    store,
    turned,
    vector,
)
from animarium.core.signals import Attitude, Signals
from animarium.core.stage import Anatomy, PartSettings, Ports, Topics

STRAIGHTNESS = 0.002
"""A point is dropped if it lies within this many metres of the line through its neighbours."""
MAX_GAP = 0.15
"""Points on one surface are closer than this share of the range, and than twice the next gap."""

_NO_POINTS = np.zeros((0, 3))


class RayPerception(Perception[PartSettings]):
    """This stage reduces each eye's ranges to the corners of the outlines that it sees.

    `outline/EYE` has rows of x, y, z, and whether a surface joins the point to the one before.
    They are measured from the root link's origin, in a level frame that keeps its yaw from birth.
    """

    senses: ClassVar[Topics] = {"sensors/attitude": Attitude, "sensors/touch": Signals}

    @classmethod
    def ports(cls, settings: PartSettings, anatomy: Anatomy) -> Ports:
        ports = super().ports(settings, anatomy)
        for name, sensor in anatomy.sensors.items():
            if sensor.type == "fan" and name not in anatomy.robot.solids:
                raise ValueError(f"the body has no link '{name}' for that eye to ride on")
            if sensor.type == "fan" and sensor.rate % settings.rate:
                raise ValueError(f"its rate must divide that of the eye '{name}'")
        optional = {f"sensors/{n}" for n, s in anatomy.sensors.items() if s.type in ("fan", "grip")}
        return Ports(
            {**ports.inputs, **{t: anatomy.senses[t] for t in sorted(optional)}}, ports.outputs
        )

    @cached_property
    def _chain(self) -> Chain:
        return chain_of(self.anatomy.robot)

    def abstract(self, senses: SensoryBuffer, function: Mapping[str, float]) -> PerceptualBuffer:
        rotation, frames = np.empty((3, 3)), self._chain.pose(senses["joint_states"].position)
        _fill_rotation(np.array(senses["sensors/attitude"].orientation), rotation)
        buffer = {"attitude": rotation}
        for name, sensor in self.anatomy.sensors.items():
            if sensor.type == "fan":
                scan, (body, to_body) = senses[f"sensors/{name}"], self._chain.mount(name)
                work = np.empty((len(scan.ranges), 5))
                count = _fill_corners(
                    scan.ranges, scan.directions, rotation, frames[body], to_body, work
                )
                buffer[f"outline/{name}"] = work[:count, :4]
            elif sensor.type in ("touch", "grip"):
                felt = senses[f"sensors/{name}"].columns()
                buffer |= {f"{sensor.type}/{link}": value for link, value in felt.items() if value}
        return buffer


@compiled
def _fill_rotation(quaternion: Floats, rotation: Floats) -> None:
    for column, axis in enumerate(AXES):
        store(rotation[:, column], turned(quaternion, axis, 1.0))


@compiled
def _fill_corners(
    ranges: NDArray[np.float32],
    directions: Floats,
    rotation: Floats,
    frame: Floats,
    mount: Floats,
    outline: Floats,
) -> int:
    """Fill in an outline from a scan, and return its length. It has one more column to work in.

    The eye has a `mount` on a rigid body, which has a `frame` on a root with this `rotation`.
    """
    count, last, steps = 0, -2, outline[:, 4]
    for ray in range(len(ranges)):
        distance = float(ranges[ray])
        if math.isfinite(distance):
            x, y, row = distance * directions[ray, 0], distance * directions[ray, 1], outline[count]
            before = outline[count - 1]
            steps[count] = math.hypot(x - before[0], y - before[1]) if count else math.inf
            row[0], row[1], row[3] = x, y, MAX_GAP * distance * (ray == last + 1)
            count, last = count + 1, ray
    for point in range(count):
        usual = min(steps[(point - 1) % count], steps[(point + 1) % count])
        outline[point, 3] = steps[point] < min(outline[point, 3], 2 * usual)
    kept = steps
    for point in range(count):
        kept[point] = not (outline[point, 3] and outline[(point + 1) % count, 3])
    _keep_corners(outline[:count], kept)
    corners = 0
    for point in range(count):
        if kept[point]:
            seen = place(frame, place(mount, (outline[point, 0], outline[point, 1], 0.0)))
            store(outline[corners], apply(rotation, seen))
            outline[corners, 3], corners = outline[point, 3], corners + 1
    return corners


@compiled
def _keep_corners(points: Floats, kept: Floats) -> None:
    """Mark more points as kept, by Douglas and Peucker's simplification between those that are."""
    first = 0
    while first < len(points) - 1:
        last = first + 1
        while not kept[last]:
            last += 1
        x, y = points[last, 0] - points[first, 0], points[last, 1] - points[first, 1]
        corner, furthest = last, STRAIGHTNESS * math.hypot(x, y)
        for point in range(first + 1, last):
            dx, dy = points[point, 0] - points[first, 0], points[point, 1] - points[first, 1]
            off = abs(dy * x - dx * y)
            if off > furthest:
                corner, furthest = point, off
        kept[corner], first = 1, last if corner == last else first


@compiled
def _fill_surfaces(outline: Floats, spacing: float, shift: Vector, points: Floats) -> int:
    """Return how many points there are, and fill in as many as there is room for."""
    count = 0
    for row in range(len(outline)):
        end = vector(outline[row])
        back = add(vector(outline[max(row - 1, 0)]), end, -1.0)
        pieces = max(math.ceil(math.sqrt(dot(back, back)) * outline[row, 3] / spacing), 1)
        for piece in range(min(pieces, len(points) - count)):
            along = add(end, back, (pieces - 1 - piece) / pieces)
            store(points[count + piece], add(along, shift, 1.0))
        count += pieces
    return count


def surface_points(outline: Floats, spacing: float, shift: Vector) -> Floats:
    """Return an outline's corners, and points at most `spacing` apart along its surfaces, moved."""
    points = np.empty((_fill_surfaces(outline, spacing, shift, _NO_POINTS), 3))
    _fill_surfaces(outline, spacing, shift, points)
    return points
