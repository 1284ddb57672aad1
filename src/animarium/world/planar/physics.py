"""In planar physics every body is a disc on two wheels."""

import math
from collections.abc import Mapping
from typing import TYPE_CHECKING

import numpy as np
from numpy.typing import NDArray

from animarium.core.errors import RunError
from animarium.core.kernels.tape import Recordable
from animarium.core.signals import JointState
from animarium.core.state import State, restore_array
from animarium.robot.description import Robot
from animarium.robot.wheels import find_wheels
from animarium.scenario.world import Obstacle
from animarium.world.arrays import WorldArrays
from animarium.world.geometry import YAW, Floats
from animarium.world.physics import Contact, Placement
from animarium.world.planar.kinematics import FIRST_BODY
from animarium.world.planar.rays import cast_rays
from animarium.world.planar.stepping import NOW, hold_wheels, step_worlds

if TYPE_CHECKING:
    from animarium.world.body import Body

_SAVED = {"poses": "pose", "sizes": "size"} | {
    name: name for name in ("speeds", "wheel_speeds", "wheel_angles")
}
_ONE = np.array([2, 0])
"""This is the `Kernel.due` of one live row."""


def command_wheels(worlds: WorldArrays, row: int, joints: JointState) -> None:
    """Have one body hold the speeds of those of its wheels that are among `joints`."""
    agent = worlds.agents[row % len(worlds.agents)]
    if joints.effort:
        raise RunError(f"/{agent.name}/servo sent efforts, which need physics: bullet")
    given, wheels = (
        dict(zip(joints.names, joints.velocity, strict=False)),
        _wheels(agent.body.robot),
    )
    held = np.array([list(map(given.get, wheels, worlds.wheel_speeds[row].tolist()))])
    hold_wheels(np.array([row]), _ONE, held, worlds.drive, worlds.wheel_speeds, worlds.speeds)


def _wheels(robot: Robot) -> tuple[str, str]:
    return find_wheels(robot)[0]


def joint_rows(worlds: WorldArrays, bodies: NDArray[np.int64], robot: Robot) -> Floats:
    """Return each body's joint positions and then velocities. Only the wheels ever move."""
    names = [joint.name for joint in robot.moving_joints]
    rows, columns = np.zeros((len(bodies), 2, len(names))), list(map(names.index, _wheels(robot)))
    rows[:, 0, columns], rows[:, 1, columns] = (
        worlds.wheel_angles[bodies],
        worlds.wheel_speeds[bodies],
    )
    return rows.reshape(len(bodies), -1)


class PlanarPhysics:
    """This answers by name for the bodies of one world. Their state is in the world's arrays."""

    def __init__(self, worlds: WorldArrays, index: int, bodies: Mapping[str, "Body"]) -> None:
        self._worlds, self._index, self._bodies = worlds, index, bodies
        self.set_obstacles({})

    def set_obstacles(self, obstacles: Mapping[str, Obstacle]) -> None:
        self._obstacle_names = [*obstacles, "wall"]  # kinematics.WALL is -1

    def add(self, name: str, robot: Robot, pose: Floats) -> None:
        self._worlds.drive[self._bodies[name].row] = find_wheels(robot)[1]

    def remove(self, name: str) -> None:
        """Do nothing, since the world drops the body's row."""

    def stand(self, name: str, pose: Floats) -> None:
        self._worlds.pose[self._bodies[name].row] = pose

    def command(self, name: str, joints: JointState) -> None:
        command_wheels(self._worlds, self._bodies[name].row, joints)

    def advance(self, steps: int) -> set[Contact]:
        # The world counts new contacts by name, which outlasts the removal of a body or a box.
        step_worlds(self._worlds, steps, self._worlds.collisions.copy(), Recordable())
        return self.contacts()

    def contacts(self) -> set[Contact]:
        """Return what touched what in the latest turn."""
        agents, things = self._worlds.agents, self._obstacle_names
        touching = self._worlds.touching[self._worlds.rows_of(self._index), NOW]
        (places,) = touching[:, 0].nonzero()
        return {
            (agents[place].name, agents[FIRST_BODY - n].name if n <= FIRST_BODY else things[n])
            for place, row in zip(places.tolist(), touching[places].tolist(), strict=True)
            for n in row[1 : 1 + row[0]]
        }

    def placement(self, name: str) -> Placement:
        body = self._bodies[name]
        x, y, yaw = body.pose[: YAW + 1].tolist()
        z = 0.0 - body.agent.body.robot.bottom
        return (x, y, z), (0.0, 0.0, math.sin(yaw / 2), math.cos(yaw / 2))

    def positions(self) -> Floats:
        return np.column_stack([self._worlds.pose[:, :2], self._worlds.root_height])

    def velocity(self, name: str) -> tuple[float, float, float]:
        forward, turn = self._worlds.speeds[self._bodies[name].row].tolist()
        return forward, 0.0, turn

    def joints(self, name: str) -> JointState:
        body = self._bodies[name]
        names = [joint.name for joint in body.agent.body.robot.moving_joints]
        angles, speeds = (
            dict(zip(_wheels(body.agent.body.robot), rows[body.row].tolist(), strict=True))
            for rows in (self._worlds.wheel_angles, self._worlds.wheel_speeds)
        )
        return JointState(
            names, [angles.get(n, 0.0) for n in names], [speeds.get(n, 0.0) for n in names]
        )

    def cast(self, name: str, z: float, directions: Floats, reach: float) -> NDArray[np.float32]:
        w, body = self._worlds, self._bodies[name]
        fan = 0.0, 0.0, z - body.agent.body.robot.bottom, reach, True
        ranges = np.empty((1, len(directions)), np.float32)
        cast_rays(w.spaces, w.pose, w.size, w.body_grid, body.rows, _ONE, fan, directions, ranges)
        return ranges.ravel()

    def save(self, name: str) -> State:
        row = self._bodies[name].row
        return {key: getattr(self._worlds, array)[row].tolist() for key, array in _SAVED.items()}

    def restore(self, name: str, state: State) -> None:
        for key, array in _SAVED.items():
            restore_array(getattr(self._worlds, array)[self._bodies[name].row], state[key])

    def close(self) -> None:
        """Do nothing, since nothing is held outside Python."""
