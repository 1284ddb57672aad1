"""This solver finds postures that place the effectors, close loops and clear the ground."""

import math
from collections.abc import Mapping, Sequence
from functools import lru_cache
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from animarium.control.chain import chain_of
from animarium.control.dynamics import BASE
from animarium.core.compiled.vectors import Floats
from animarium.creatures.worm import solving
from animarium.creatures.worm.solving import LIMIT_MARGIN, TOLERANCE, Marks, Work
from animarium.robot.description import Robot, Transform


class Stance(NamedTuple):
    """A stance is the body's kinematic tree, re-rooted at an effector that grips."""

    robot: Robot
    root: str
    transform_root_to_world: Transform

    def poses(self, angles: Floats, links: Sequence[str]) -> dict[str, Transform]:
        chain = chain_of(self.robot, self.root)
        frames = chain.pose(angles)
        return {
            link: self.transform_root_to_world @ chain.transform(frames, link) for link in links
        }

    def rerooted(self, angles: Floats, root: str) -> "Stance":
        """Return the stance of the same body in the same place, rooted at another link."""
        return Stance(self.robot, root, self.poses(angles, [root])[root])

    def length_to(self, link: str) -> float:
        """Return the distance along the body from the root to a link."""
        chain = chain_of(self.robot, self.root)
        joints, body, length = self.robot.moving_joints, chain.body_of(link), 0.0
        places = [self.robot.transforms_link_to_root[joint.child][:3, 3] for joint in joints]
        while (parent := chain.tree.parents[body]) != BASE:
            length, body = length + math.dist(places[body], places[parent]), parent
        return length


@lru_cache(maxsize=64)
def _marks(robot: Robot, root: str, feet: tuple[str, ...]) -> Marks:
    """Return a mark for every link, in the order of `robot.solids`."""
    chain, links = chain_of(robot, root), list(robot.solids)
    bodies, to_bodies = zip(*map(chain.mount, links), strict=True)
    spine = [joint.child for joint in robot.moving_joints]
    parents = enumerate(chain.tree.parents.tolist())
    segments = [(spine[parent], spine[body]) for body, parent in parents if parent != BASE]
    pairs = (
        np.array([links.index(link) for pair in listed for link in pair], int).reshape(-1, 2)
        for listed in (robot.loops, segments)
    )
    return Marks(np.array(bodies), np.array(to_bodies), np.array([*map(links.index, feet)]), *pairs)


class PostureSolver:
    """This solver finds postures by Gauss-Newton, with a weak pull towards the posture at birth."""

    def __init__(
        self, stance: Stance, feet: Sequence[str], ground: NDArray[np.complex128], clearance: float
    ) -> None:
        robot, to_world = stance.robot, stance.transform_root_to_world
        self._chain, self._slack = chain_of(robot, stance.root), clearance / 4
        self._links, self._to_root = list(robot.solids), np.linalg.inv(to_world)
        joints, count = robot.moving_joints, len(robot.moving_joints)
        ranges = [(j.start, j.lower + LIMIT_MARGIN, j.upper - LIMIT_MARGIN) for j in joints]
        self._ranges = np.array(ranges).T.copy()
        arrays = (np.zeros(shape) for shape in ((2, 6, count), (count,), (count, count), (count,)))
        self._work = Work(self._chain.pose(self._ranges[0]), *arrays)
        body = self._chain.tree, _marks(robot, stance.root, tuple(feet)), self._work
        self._problem: Any = *body, to_world, ground, float(clearance)

    def excuse(self, angles: Floats) -> None:
        """Accept postures that are no closer to the ground than this one already is."""
        self._work.frames[:] = self._chain.pose(angles)
        self._slack = max(self._slack, solving.add_clearance(*self._problem) + TOLERANCE)

    def solve(self, angles: Floats, targets: Mapping[str, Transform]) -> Floats | None:
        """Return a posture near `angles` that meets the targets and clears the ground, or None."""
        aimed, found = np.array([*map(self._links.index, targets)]), angles.copy()
        wanted = self._to_root @ np.array(list(targets.values()))
        own: Any = self._ranges, aimed, wanted, found
        lacking = solving.find_posture(*self._problem, *own)
        return found if lacking < self._slack else None
