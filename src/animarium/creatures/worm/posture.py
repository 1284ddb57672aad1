"""This solver finds postures that place the effectors, close loops and clear the ground."""

import math
from collections.abc import Mapping, Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from animarium.control.chain import chain_of
from animarium.control.dynamics import BASE
from animarium.control.vectors import Floats
from animarium.robot.description import Robot, Transform

ITERATIONS = 25
MAX_CHANGE = 0.25
"""A joint moves by at most this many radians in one iteration."""
TOLERANCE = 0.003
"""A target is met when the error is below this many metres."""
TURN_WEIGHT, CLEARANCE_WEIGHT, LIMIT_WEIGHT, COMFORT_WEIGHT, DAMPING = 0.03, 0.4, 0.3, 0.003, 0.01
"""These weight the solver's other terms, relative to a metre of error in an effector's position."""
LIMIT_MARGIN = 0.1
ANKLE = 0.06
"""Within this many metres of an effector its foothold, not the outline, keeps the spine clear."""
ALONG_SEGMENT = np.linspace(0, 1, 5)[:, None, None]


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


class PostureSolver:
    """This solver finds postures by Gauss-Newton, with a weak pull towards the posture at birth."""

    def __init__(
        self, stance: Stance, feet: Sequence[str], ground: NDArray[np.complex128], clearance: float
    ) -> None:
        self._stance, self._ground, self._clearance = stance, ground, clearance
        self._chain, self._slack = chain_of(stance.robot, stance.root), clearance / 4
        joints, self._feet = stance.robot.moving_joints, feet
        self._birth = np.array([joint.start for joint in joints])
        self._limits = np.array(
            [(j.lower + LIMIT_MARGIN, j.upper - LIMIT_MARGIN) for j in joints]
        ).T
        self._links = [joint.child for joint in joints]
        parents = self._chain.tree.parents
        self._segments = (
            np.array([(parent, body) for body, parent in enumerate(parents) if parent != BASE])
            .reshape(-1, 2)
            .T
        )

    def excuse(self, angles: Floats) -> None:
        """Accept postures that are no closer to the ground than this one already is."""
        lacking = self._clear(self._chain.pose(angles))[1].max(initial=0)
        self._slack = max(self._slack, float(lacking) + TOLERANCE)

    def solve(self, angles: Floats, targets: Mapping[str, Transform]) -> Floats | None:
        """Return a posture near `angles` that meets the targets and clears the ground, or None."""
        unit = np.eye(len(angles))
        for _ in range(ITERATIONS):
            frames = self._chain.pose(angles)
            beyond = np.clip(angles, *self._limits) - angles
            exact, clear = self._exact(frames, targets), self._clear(frames)
            terms = [
                *exact,
                (CLEARANCE_WEIGHT * clear[0], CLEARANCE_WEIGHT * clear[1]),
                (LIMIT_WEIGHT * unit[beyond != 0], LIMIT_WEIGHT * beyond[beyond != 0]),
                (COMFORT_WEIGHT * unit, COMFORT_WEIGHT * (self._birth - angles)),
            ]
            rows, errors = (np.concatenate(part) for part in zip(*terms, strict=True))
            change = np.linalg.solve(rows.T @ rows + DAMPING**2 * unit, rows.T @ errors)
            largest = np.abs(change).max()
            angles = angles + change * min(1, MAX_CHANGE / max(largest, 1e-9))
            if largest < 0.01:
                break
        met = all(np.abs(error).max() < TOLERANCE for _, error in exact)
        clears = clear[1].max(initial=0) < self._slack
        return angles if met and clears and np.abs(beyond).max() < LIMIT_MARGIN else None

    def _exact(
        self, frames: Floats, targets: Mapping[str, Transform]
    ) -> list[tuple[Floats, Floats]]:
        """Return the Jacobians and errors of the targets and the loops, in the root's frame."""
        chain, terms = self._chain, []
        to_root = np.linalg.inv(self._stance.transform_root_to_world)
        weights = np.repeat([1, TURN_WEIGHT], 3)
        for link, target in targets.items():
            wanted, found = to_root @ target, chain.transform(frames, link)
            turn = wanted[:3, :3] @ found[:3, :3].T
            error = np.array([*(wanted - found)[:3, 3], *(turn - turn.T)[(2, 0, 1), (1, 2, 0)] / 2])
            terms.append((weights[:, None] * chain.jacobian(frames, link), weights * error))
        for first, second in self._stance.robot.loops:
            gap = (chain.transform(frames, second) - chain.transform(frames, first))[:3, 3]
            terms.append(
                ((chain.jacobian(frames, first) - chain.jacobian(frames, second))[:3], gap)
            )
        return terms

    def _clear(self, frames: Floats) -> tuple[Floats, Floats]:
        """Return the clearance Jacobians and shortfalls of spine points too near the ground."""
        chain, ground, to_world = self._chain, self._ground, self._stance.transform_root_to_world
        if not len(ground):
            return np.zeros((0, len(self._links))), np.zeros(0)
        joints = np.array([to_world @ chain.transform(frames, link)[:, 3] for link in self._links])
        points = _along((joints[:, 0] + 1j * joints[:, 2])[self._segments, None]).ravel()
        away = points - ground[np.abs(points[:, None] - ground).argmin(axis=1)]
        side = np.where(points.imag < np.interp(points.real, ground.real, ground.imag), -1, 1)
        away, lacking = side * (away + 1e-9j), self._clearance - side * np.abs(away)
        feet = np.array([to_world @ chain.transform(frames, link)[:, 3] for link in self._feet])
        to_feet = np.abs(points[:, None] - (feet[:, 0] + 1j * feet[:, 2])).min(axis=1)
        if not (near := (lacking > 0) & (to_feet > ANKLE)).any():
            return np.zeros((0, len(self._links))), np.zeros(0)
        moves = np.array(
            [to_world[:3, :3] @ chain.jacobian(frames, link)[:3] for link in self._links]
        )
        moves = _along((moves[:, 0] + 1j * moves[:, 2])[self._segments]).reshape(len(points), -1)
        return (moves * np.conj(away / np.abs(away))[:, None]).real[near], lacking[near]


def _along(ends: NDArray[np.complex128]) -> NDArray[np.complex128]:
    """Interpolate from the values at each segment's two ends to points along it."""
    return np.asarray(ends[0] + ALONG_SEGMENT * (ends[1] - ends[0]))
