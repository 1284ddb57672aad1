"""This module is the perception of a body with ray-cast eyes, touch and a sense of balance."""

from collections.abc import Mapping
from itertools import pairwise
from typing import ClassVar

import numpy as np

from animarium.control.chain import chain_of
from animarium.control.perception.state import Perception, PerceptualBuffer, SensoryBuffer
from animarium.control.vectors import Floats
from animarium.core.signals import Attitude, Scan, Signals
from animarium.core.stage import Anatomy, PartSettings, Ports, Topics

STRAIGHTNESS = 0.002
"""A point is dropped if it lies within this many metres of the line through its neighbours."""
MAX_GAP = 0.15
"""Points on one surface are closer than this share of the range, and than twice the next gap."""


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

    def abstract(self, senses: SensoryBuffer, function: Mapping[str, float]) -> PerceptualBuffer:
        chain, rotation = chain_of(self.anatomy.robot), senses["sensors/attitude"].rotation
        frames = chain.pose(senses["joint_states"].position)
        buffer = {"attitude": rotation}
        for name, sensor in self.anatomy.sensors.items():
            if sensor.type == "fan":
                eye = rotation @ chain.transform(frames, name)[:3]
                x, y, joined = corners_of(senses[f"sensors/{name}"]).T
                points = np.column_stack([x, y]) @ eye[:, :2].T + eye[:, 3]
                buffer[f"outline/{name}"] = np.column_stack([points, joined])
            elif sensor.type in ("touch", "grip"):
                felt = senses[f"sensors/{name}"].columns()
                buffer |= {f"{sensor.type}/{link}": value for link, value in felt.items() if value}
        return buffer


def corners_of(scan: Scan) -> Floats:
    """Return a scan's corners as rows of x, y and whether a surface joins each to the last."""
    seen = np.isfinite(scan.ranges)
    ranges = scan.ranges[seen].astype(float)
    points = scan.directions[seen] @ (1, 1j) * ranges
    steps = np.abs(np.diff(points, prepend=np.inf))
    usual = np.minimum(np.roll(steps, 1), np.roll(steps, -1))
    joined = (np.diff(np.flatnonzero(seen), prepend=-2) == 1) & (
        steps < np.minimum(MAX_GAP * ranges, 2 * usual)
    )
    kept = ~(joined & np.roll(joined, -1))
    ends = np.flatnonzero(kept).tolist()
    stretches = [pair for pair in pairwise(ends) if pair[1] - pair[0] > 1]
    while stretches:  # Douglas and Peucker's simplification
        first, last = stretches.pop()
        chord = points[last] - points[first]
        off = np.abs(((points[first:last] - points[first]) * chord.conjugate()).imag)
        if off.max() > STRAIGHTNESS * abs(chord):
            kept[corner := first + int(off.argmax())] = True
            stretches += [(first, corner), (corner, last)]
    return np.column_stack([points.real[kept], points.imag[kept], joined[kept]])


def surface_points(outline: Floats, spacing: float) -> Floats:
    """Return an outline's corners, and points at most `spacing` apart along its surfaces."""
    lengths = np.linalg.norm(np.diff(outline[:, :3], axis=0, prepend=outline[:1, :3]), axis=1)
    counts = np.maximum(np.ceil(lengths * outline[:, 3] / spacing), 1).astype(int)
    ends = np.repeat(np.arange(len(outline)), counts)
    back = (np.cumsum(counts)[ends] - 1 - np.arange(len(ends))) / counts[ends]
    return np.asarray(
        outline[ends, :3] + back[:, None] * (outline[ends - 1, :3] - outline[ends, :3])
    )
