"""A servo's model gives its body's inertia and bias torques, at every step, in fixed arrays."""

from collections.abc import Callable

import numpy as np

from animarium.control.chain import DOWN, chain_of
from animarium.control.dynamics import SUMS, Tree, fill_dynamics, free_base, pose_bodies
from animarium.core.compiled import bound, compiled
from animarium.core.compiled.vectors import Floats, apply, turned
from animarium.robot.description import Robot

FLOATING = ""
"""This stands for the held link of a body that nothing holds."""


@compiled
def _update(
    tree: Tree,
    carrier: int,
    to_carrier: Floats,
    frames: Floats,
    sums: Floats,
    state: Floats,
    attitude: Floats,
    inertia: Floats,
    bias: Floats,
) -> None:
    """The URDF's root link, which has the `attitude`, is part of the body `carrier`."""
    pose_bodies(tree, state[0], frames)
    gravity = apply(frames[carrier], apply(to_carrier, turned(attitude, DOWN, -1.0)))
    fill_dynamics(tree, frames, state[1], gravity, sums, inertia, bias)
    if len(tree.order) == len(bias):
        free_base(inertia, bias, len(bias) - 6)


class Model:
    """Its arrays have room for the six joints of a floating root, after the body's own."""

    def __init__(self, robot: Robot) -> None:
        self._robot, count = robot, len(robot.moving_joints) + 6
        self.state = np.zeros((2, count))
        """These are the joints' positions and velocities."""
        self.attitude = np.array([0.0, 0.0, 0.0, 1.0])
        self.inertia, self.bias = np.zeros((count, count)), np.zeros(count)
        self._updates: dict[str, Callable[[], None]] = {}

    def update(self, held: str) -> None:
        """Compute `inertia` and `bias` from `state` and `attitude`, with one link held still."""
        if held not in self._updates:
            chain = chain_of(self._robot, held or None, floating=held == FLOATING)
            frames = chain.pose(np.zeros(len(chain.tree.order)))
            carrier, to_carrier = chain.mount(self._robot.root)
            work = carrier, to_carrier.copy(), frames, np.zeros((len(frames), SUMS, 3))
            arrays = self.state, self.attitude, self.inertia, self.bias
            self._updates[held] = bound(_update, chain.tree, *work, *arrays)
        self._updates[held]()
