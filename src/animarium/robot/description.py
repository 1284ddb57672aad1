"""This module describes a robot's body: its tree of links and joints, inertia and outline."""

import math
from collections.abc import Mapping
from dataclasses import dataclass
from functools import cache, cached_property
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray
from transforms3d.axangles import axangle2mat

Transform = NDArray[np.float64]
"""A transform is a 4 x 4 homogeneous matrix, in metres."""
IDENTITY: Transform = np.eye(4)
WORLD = "world"
"""By ROS's custom, a root link of this name is the ground."""


@dataclass(frozen=True, eq=False)
class Solid:
    """A solid is one collision box, cylinder or sphere. A cylinder's axis is its z axis."""

    shape: str
    half_extents: NDArray[np.float64]
    transform_solid_to_link: Transform

    def surface(self, link_to_frame: Transform = IDENTITY) -> NDArray[np.float64]:
        """Return points that outline it, by default in its link's frame."""
        placed = link_to_frame @ self.transform_solid_to_link
        return (_unit_outline(self.shape) * self.half_extents) @ placed[:3, :3].T + placed[:3, 3]


@dataclass(frozen=True, eq=False)
class Inertia:
    """This is a link's inertia in its own frame. `moments` is 3 x 3, about the centre of mass."""

    mass: float
    centre: NDArray[np.float64]
    moments: NDArray[np.float64]


class Mimic(NamedTuple):
    """A joint's position is `multiplier` times that of its `leader`, plus `offset`."""

    leader: str
    multiplier: float = 1.0
    offset: float = 0.0


class SoftLimits(NamedTuple):
    """These are the values of a <safety_controller>."""

    lower: float
    upper: float
    k_position: float
    """A joint's speed towards a soft limit is at most this many times its distance from it."""
    k_velocity: float
    """It is braked with this effort for each unit of speed too much."""


@dataclass(frozen=True, eq=False)
class Joint:
    name: str
    type: str
    parent: str
    child: str
    origin: Transform
    axis: NDArray[np.float64]
    max_effort: float
    max_velocity: float
    lower: float
    upper: float
    damping: float
    start: float
    """The joint starts at this position, in radians or metres."""
    friction: float = 0.0
    soft: SoftLimits | None = None
    mimic: Mimic | None = None

    @property
    def locked(self) -> bool:
        return self.lower == self.upper

    @property
    def span(self) -> tuple[float, float]:
        """It may be sent to positions between these two."""
        soft = self.soft or self
        return max(self.lower, soft.lower), min(self.upper, soft.upper)

    def transform_child_to_parent(self, position: float) -> Transform:
        motion = np.eye(4)
        if self.type == "prismatic":
            motion[:3, 3] = self.axis * position
        elif self.type != "fixed":
            motion[:3, :3] = axangle2mat(self.axis, position, is_normalized=True)
        return self.origin @ motion


@dataclass(frozen=True, eq=False)
class Robot:
    """A robot is a tree of links and joints read from a URDF. Joints are ordered parents first."""

    urdf: str
    root: str
    solids: Mapping[str, tuple[Solid, ...]]
    inertias: Mapping[str, Inertia]
    joints: tuple[Joint, ...]
    anchored: bool
    """This is true if the root link is fixed to the ground."""
    loops: tuple[tuple[str, str], ...]
    """The origins of each of these pairs of links are pinned together."""
    named_wheels: tuple[str, str] | None
    """These are the left and right wheel joints, if the URDF names them."""

    @cached_property
    def moving_joints(self) -> tuple[Joint, ...]:
        return tuple(joint for joint in self.joints if joint.type != "fixed")

    @cached_property
    def driven_joints(self) -> tuple[Joint, ...]:
        """These joints move as they are told, since they are neither locked nor mimic another."""
        return tuple(joint for joint in self.moving_joints if not (joint.locked or joint.mimic))

    def pose_links(self, positions: Mapping[str, float]) -> dict[str, Transform]:
        """Return each link's transform to the root. Joints left out take their start position."""
        transforms = {self.root: np.eye(4)}
        for joint in self.joints:
            to_parent = joint.transform_child_to_parent(positions.get(joint.name, joint.start))
            transforms[joint.child] = transforms[joint.parent] @ to_parent
        return transforms

    def surfaces(self, transforms: Mapping[str, Transform]) -> list[NDArray[np.float64]]:
        """Return points that outline each solid, in the frame that `transforms` lead to."""
        return [
            solid.surface(transforms[link]) for link, own in self.solids.items() for solid in own
        ]

    @cached_property
    def transforms_link_to_root(self) -> dict[str, Transform]:
        """Return each link's transform to the root, with every joint at its start position."""
        return self.pose_links({})

    @cached_property
    def mass(self) -> float:
        return sum(inertia.mass for inertia in self.inertias.values())

    def mass_beyond(self, link: str) -> float:
        """Return the mass of a link and of all the links that hang from it."""
        return sum(self.inertias[each].mass for each in self.links_beyond(link))

    def links_beyond(self, link: str) -> list[str]:
        """Return a link, and all the links that hang from it."""
        links = {link: None}
        for joint in self.joints:
            links |= {joint.child: None} if joint.parent in links else {}
        return list(links)

    def inertia_about(self, joint: Joint) -> float:
        """Return the inertia that a joint moves at the start, if all other joints are held."""
        if joint.type == "prismatic":
            return self.mass_beyond(joint.child)
        placed, total = self.transforms_link_to_root, 0.0
        for link in self.links_beyond(joint.child):
            own, to_link = self.inertias[link], np.linalg.solve(placed[link], placed[joint.child])
            axis = to_link[:3, :3] @ joint.axis
            arm = np.cross(own.centre - to_link[:3, 3], axis)
            total += float(axis @ own.moments @ axis + own.mass * arm @ arm)
        return total

    @cached_property
    def radius(self) -> float:
        """Return the radius of the upright cylinder about the root that just holds the body."""
        return round(float(np.hypot(*self._surface[:, :2].T).max()), 9)

    @cached_property
    def bottom(self) -> float:
        """Return the height of the ground, on which the body stands, in the root's frame."""
        lowest = round(float(self._surface[:, 2].min()), 9)
        return min(lowest, 0.0) if self.root == WORLD and self.anchored else lowest

    @cached_property
    def height(self) -> float:
        return round(float(self._surface[:, 2].max()) - self.bottom, 9)

    @cached_property
    def _surface(self) -> NDArray[np.float64]:
        return np.concatenate(self.surfaces(self.transforms_link_to_root))


@cache
def _unit_outline(shape: str) -> NDArray[np.float64]:
    if shape == "box":
        return np.array([(x, y, z) for x in (-1, 1) for y in (-1, 1) for z in (-1, 1)], float)
    around = np.linspace(0, math.tau, 72, endpoint=False)
    up = np.linspace(-math.pi / 2, math.pi / 2, 19)
    rings = [(1, -1), (1, 1)] if shape == "cylinder" else zip(np.cos(up), np.sin(up), strict=True)
    return np.array([(r * math.cos(a), r * math.sin(a), z) for r, z in rings for a in around])
