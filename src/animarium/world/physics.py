"""This protocol says what the world asks of a physics back end."""

from collections.abc import Mapping
from typing import Protocol

import numpy as np
from numpy.typing import NDArray

from animarium.core.signals import JointState
from animarium.core.state import State
from animarium.robot.description import Robot
from animarium.scenario.world import Obstacle
from animarium.world.geometry import Floats

Contact = tuple[str, str]
"""A contact is a body's name, and that of what it touches: `wall`, an obstacle or another body."""
Placement = tuple[tuple[float, float, float], tuple[float, float, float, float]]
"""A placement is the root link's position in the map, and its quaternion as x, y, z, w."""


class Physics(Protocol):
    def set_obstacles(self, obstacles: Mapping[str, Obstacle]) -> None: ...

    def add(self, name: str, robot: Robot, pose: Floats) -> None:
        """Stand a body on the ground at a planar pose."""

    def remove(self, name: str) -> None: ...

    def command(self, name: str, joints: JointState) -> None:
        """Hold these efforts, or else velocities, or else positions, until the next command."""

    def advance(self, steps: int) -> set[Contact]:
        """Step, and return every contact that occurred, except with the ground."""

    def stand(self, name: str, pose: Floats) -> None:
        """Put a body upright and at rest at a pose. Its joints stay as they are."""

    def placement(self, name: str) -> Placement: ...

    def positions(self) -> Floats:
        """Return x, y and z of every body's root link, in the order in which they were added."""

    def velocity(self, name: str) -> tuple[float, float, float]:
        """Return the root link's forward and leftward m/s, and rad/s about the vertical."""

    def joints(self, name: str) -> JointState: ...

    def cast(self, name: str, z: float, directions: Floats, reach: float) -> NDArray[np.float32]:
        """Return distances from a body's axis along rays of its frame, or Inf beyond `reach`."""

    def save(self, name: str) -> State: ...

    def restore(self, name: str, state: State) -> None: ...

    def close(self) -> None: ...
