"""An agent models its own body as a kinematic chain, built from its URDF and rooted at any link."""

from collections.abc import Callable, Iterator
from functools import cached_property, lru_cache

import numpy as np
from numpy.typing import ArrayLike

from animarium.control.dynamics import BASE, SUMS, Tree, fill_dynamics, fill_jacobian, pose_bodies
from animarium.core.compiled import bound
from animarium.core.compiled.vectors import Floats
from animarium.robot.description import Robot, Transform
from animarium.scenario.world import GRAVITY

DOWN = (0.0, 0.0, -GRAVITY)


class Chain:
    """A chain computes the kinematics and dynamics of a robot, from a chosen root link.

    Vectors are in the order of `robot.moving_joints`, and frames lead to the root link.
    A floating chain has six more joints, last in each vector, that carry its root: three slides
    and then three turns, along x, y and z.
    """

    def __init__(self, robot: Robot, root: str, floating: bool = False) -> None:
        self.robot, self.root = robot, root
        self.names = tuple(joint.name for joint in robot.moving_joints)
        own = len(self.names)
        count = own + 6 * floating
        self.tree = tree = Tree(
            order=np.arange(own, own + count) % max(count, 1),
            parents=np.full(count, BASE),
            origins=np.tile(np.eye(4), (count, 1, 1)),
            axes=np.zeros((count, 3)),
            slides=np.zeros(count, bool),
            masses=np.zeros(count),
            centres=np.zeros((count, 3)),
            moments=np.zeros((count, 3, 3)),
            damping=np.array([joint.damping for joint in robot.moving_joints] + [0.0] * 6),
        )
        if floating:
            tree.parents[own + 1 :], tree.slides[own : own + 3] = range(own, count - 1), True
            tree.axes[own:] = np.tile(np.eye(3), (2, 1))
        self._links: dict[str, tuple[int, Transform]] = {}
        """This maps each link to its rigid body, and to its transform to that body's frame."""
        tree.order[count - own :] = list(
            self._hang(root, count - 1 if floating else BASE, np.eye(4))
        )
        self._weigh()
        self._frames = np.tile(np.eye(4), (count + 1, 1, 1))

    def _hang(self, link: str, body: int, to_body: Transform) -> Iterator[int]:
        """Attach a link and all beyond it. A joint that is entered from its child is reversed."""
        self._links[link], tree = (body, to_body), self.tree
        for joint in self.robot.joints:
            forward = joint.parent == link
            beyond = joint.child if forward else joint.parent
            if link not in (joint.parent, joint.child) or beyond in self._links:
                continue
            before, after = (
                (joint.origin, np.eye(4))
                if forward
                else (np.eye(4), np.asarray(np.linalg.inv(joint.origin), float))
            )
            if joint.type == "fixed":
                yield from self._hang(beyond, body, to_body @ before @ after)
                continue
            row = self.names.index(joint.name)
            tree.parents[row], tree.origins[row] = body, to_body @ before
            tree.axes[row] = joint.axis if forward else -joint.axis
            tree.slides[row] = joint.type == "prismatic"
            yield row
            yield from self._hang(beyond, row, after)

    def _weigh(self) -> None:
        """Combine the links' inertias into one per rigid body, by the parallel-axis theorem."""

        def shift(mass: float, offset: Floats) -> Floats:
            return np.asarray(mass * (offset @ offset * np.eye(3) - np.outer(offset, offset)))

        tree = self.tree
        for link, (body, to_body) in self._links.items():
            if body != BASE:
                inertia, turn = self.robot.inertias[link], to_body[:3, :3]
                centre = turn @ inertia.centre + to_body[:3, 3]
                tree.masses[body] += inertia.mass
                tree.centres[body] += inertia.mass * centre
                tree.moments[body] += turn @ inertia.moments @ turn.T + shift(inertia.mass, centre)
        for body in np.flatnonzero(tree.masses).tolist():
            tree.centres[body] /= tree.masses[body]
            tree.moments[body] -= shift(tree.masses[body], tree.centres[body])

    def _vector(self, values: ArrayLike) -> Floats:
        """Return the values as an array, checking its length because compiled code does not."""
        vector = np.array(values, float)
        if vector.shape != self.tree.masses.shape:
            raise ValueError(f"found {vector.shape} values for {len(self.tree.masses)} joints")
        return vector

    @cached_property
    def _pose_bodies(self) -> Callable[[Floats, Floats], None]:
        return bound(pose_bodies, self.tree, later=(self.tree.masses, self._frames))

    def pose(self, positions: ArrayLike) -> Floats:
        """Return each body's frame at these joint positions, for `transform` and `jacobian`."""
        frames = self._frames.copy()
        self._pose_bodies(self._vector(positions), frames)
        return frames

    def mount(self, link: str) -> tuple[int, Transform]:
        """Return the row of a link's rigid body, and the link's transform to that body's frame."""
        return self._links[link]

    def body_of(self, link: str) -> int:
        """Return the tree's row for the rigid body that a link belongs to."""
        return self._links[link][0]

    def transform(self, frames: Floats, link: str) -> Transform:
        body, to_body = self._links[link]
        return np.asarray(frames[body] @ to_body)

    def jacobian(self, frames: Floats, link: str) -> Floats:
        """Return the Jacobian from joint speeds to the link's linear and angular velocity."""
        jacobian, origin = np.zeros((6, len(frames) - 1)), self.transform(frames, link)[:3, 3]
        fill_jacobian(self.tree, frames, self._links[link][0], tuple(origin), jacobian)
        return jacobian

    def dynamics(self, positions: ArrayLike, velocities: ArrayLike) -> tuple[Floats, Floats]:
        """Return the inertia matrix M, and the bias torques V + G, with the root upright."""
        speeds, frames = self._vector(velocities), self.pose(positions)
        inertia, bias = np.zeros((len(speeds), len(speeds))), np.zeros(len(speeds))
        sums = np.zeros((len(frames), SUMS, 3))
        fill_dynamics(self.tree, frames, speeds, DOWN, sums, inertia, bias)
        return inertia, bias


@lru_cache(maxsize=256)
def chain_of(robot: Robot, root: str | None = None, floating: bool = False) -> Chain:
    return Chain(robot, root or robot.root, floating)
