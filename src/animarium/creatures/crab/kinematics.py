"""Roger's arm and eye kinematics are in closed form. A point of the body's plane is x + iy."""

import cmath
import math
from collections.abc import Mapping
from dataclasses import dataclass
from functools import lru_cache
from typing import NamedTuple

import numpy as np

from animarium.core.compiled.vectors import Floats
from animarium.robot.description import Joint, Robot

SIDES = ("left", "right")
HEAD_JOINTS = ("neck", "left_eye", "right_eye")


class Eye(NamedTuple):
    at: complex
    gaze: float
    """The eye looks in this direction, in radians in the body's frame."""


def wrap(angle: float) -> float:
    return math.remainder(angle, math.tau)


def horopter(left: Eye, right: Eye) -> complex | None:
    """Return the point where the two eyes' axes cross, or None unless they cross in front."""
    vergence = math.sin(right.gaze - left.gaze)
    if vergence <= 1e-6:
        return None
    along_left = ((left.at - right.at) * cmath.rect(1, -right.gaze)).imag / vergence
    return left.at + cmath.rect(along_left, left.gaze) if along_left > 0 else None


@dataclass(frozen=True)
class Head:
    """A head carries two eyes, and turns on a neck that lies on the body's axis."""

    eye_offsets: tuple[complex, complex]
    eye_limit: float

    def eyes(self, positions: Mapping[str, float]) -> tuple[Eye, Eye]:
        neck = positions["neck"]
        left, right = (
            Eye(offset * cmath.rect(1, neck), neck + positions[f"{side}_eye"])
            for side, offset in zip(SIDES, self.eye_offsets, strict=True)
        )
        return left, right

    def fixate(self, point: complex, neck: float) -> tuple[float, float, float] | None:
        """Return the HEAD_JOINTS angles that face a point, turning the short way from `neck`."""
        left, right = (cmath.phase(abs(point) - offset) for offset in self.eye_offsets)
        if max(abs(left), abs(right)) > self.eye_limit:
            return None
        return neck + wrap(cmath.phase(point) - neck), left, right


@dataclass(frozen=True, eq=False)
class Arm:
    side: str
    shoulder: complex
    outward: float
    """The upper arm points in this direction when the shoulder's angle is zero."""
    lengths: tuple[float, float]
    limits: Floats
    rest: Floats

    @property
    def joints(self) -> tuple[str, str]:
        return f"{self.side}_shoulder", f"{self.side}_elbow"

    @property
    def hand(self) -> str:
        return f"{self.side}_hand"

    def angles(self, by_joint: Mapping[str, float]) -> Floats:
        return np.array([by_joint[joint] for joint in self.joints])

    def forward(self, angles: Floats) -> tuple[complex, complex]:
        """Return the positions of the elbow and the hand at these joint angles."""
        elbow = self.shoulder + cmath.rect(self.lengths[0], self.outward + angles[0])
        return elbow, elbow + cmath.rect(self.lengths[1], self.outward + angles[0] + angles[1])

    def inverse(self, point: complex, beyond: float = 0.0) -> list[Floats]:
        """Return the legal postures that put the hand on a point, or aim at it from `beyond`."""
        upper, fore = self.lengths[0], self.lengths[1] + beyond
        distance, direction = cmath.polar(point - self.shoulder)
        cosine = (distance**2 - upper**2 - fore**2) / (2 * upper * fore)
        if abs(cosine) > 1:
            return []
        postures = [
            np.array(
                [wrap(direction - self.outward - cmath.phase(upper + cmath.rect(fore, bend))), bend]
            )
            for bend in (math.acos(cosine), -math.acos(cosine))
        ]
        lower, higher = self.limits.T
        return [angles for angles in postures if ((lower <= angles) & (angles <= higher)).all()]


@lru_cache(maxsize=16)
def measure(robot: Robot) -> tuple[Head, dict[str, Arm]]:
    """Return a robot's head and arms, or raise ValueError if it is not laid out as Roger is."""
    joints = {joint.name: joint for joint in robot.moving_joints}
    needed = [*HEAD_JOINTS, *(f"{side}_{part}" for side in SIDES for part in ("shoulder", "elbow"))]
    missing = [name for name in needed if name not in joints]
    missing += [f"{side}_hand" for side in SIDES if f"{side}_hand" not in robot.solids]
    if missing:
        raise ValueError(f"it needs a body like `crab`; this one lacks: {', '.join(missing)}")
    frames = robot.pose_links(dict.fromkeys(joints, 0.0))

    def place(link: str) -> complex:
        return complex(*frames[link][:2, 3])

    def arm(side: str, shoulder: Joint, elbow: Joint) -> Arm:
        points = place(shoulder.child), place(elbow.child), place(f"{side}_hand")
        limits = np.clip(
            [(joint.lower, joint.upper) for joint in (shoulder, elbow)], -math.pi, math.pi
        )
        lengths = abs(points[1] - points[0]), abs(points[2] - points[1])
        rest = np.array([shoulder.start, elbow.start])
        return Arm(side, points[0], cmath.phase(points[1] - points[0]), lengths, limits, rest)

    left, right = joints["left_eye"], joints["right_eye"]
    head = Head((place(left.child), place(right.child)), left.upper)
    return head, {s: arm(s, joints[f"{s}_shoulder"], joints[f"{s}_elbow"]) for s in SIDES}
