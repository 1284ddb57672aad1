"""In planar physics every body is a disc on two wheels."""

import math
from collections.abc import Mapping
from dataclasses import dataclass, field

import numpy as np
from numpy.typing import NDArray

from animarium.core.errors import RunError
from animarium.core.signals import JointState
from animarium.core.state import State, restore_array
from animarium.robot.description import Robot
from animarium.robot.drive import Drive, body_speeds
from animarium.robot.wheels import find_wheels
from animarium.scenario.world import Obstacle, WorldSettings
from animarium.world.geometry import YAW, Floats, cast_rays, make_arena, shorten_rays
from animarium.world.physics import Contact, Placement
from animarium.world.planar import kinematics


@dataclass
class _Wheeled:
    row: int
    robot: Robot
    wheels: tuple[str, str]
    drive: Drive
    joints: tuple[str, ...] = field(init=False)

    def __post_init__(self) -> None:
        self.joints = tuple(joint.name for joint in self.robot.moving_joints)


class PlanarPhysics:
    def __init__(self, settings: WorldSettings) -> None:
        self._settings = settings
        self._bodies: dict[str, _Wheeled] = {}
        self._poses = np.zeros((0, 5))
        self._sizes = np.zeros((0, 2))
        self._speeds = np.zeros((0, 2))
        self._wheel_speeds = np.zeros((0, 2))
        self._wheel_angles = np.zeros((0, 2))
        self.set_obstacles({})

    _ROWS = ("_poses", "_sizes", "_speeds", "_wheel_speeds", "_wheel_angles")

    def set_obstacles(self, obstacles: Mapping[str, Obstacle]) -> None:
        self._arena = make_arena(self._settings, obstacles.values())
        self._obstacle_names = [*obstacles, "wall"]  # kinematics.WALL is -1

    def add(self, name: str, robot: Robot, pose: Floats) -> None:
        self._bodies[name] = _Wheeled(len(self._bodies), robot, *find_wheels(robot))
        for rows in self._ROWS:
            array = getattr(self, rows)
            setattr(self, rows, np.concatenate([array, np.zeros((1, array.shape[1]))]))
        self._poses[-1] = pose
        self._sizes[-1] = robot.radius, robot.height

    def remove(self, name: str) -> None:
        row = self._bodies.pop(name).row
        for rows in self._ROWS:
            setattr(self, rows, np.delete(getattr(self, rows), row, axis=0))
        for row, body in enumerate(self._bodies.values()):
            body.row = row

    def command(self, name: str, joints: JointState) -> None:
        body = self._bodies[name]
        if joints.effort:
            raise RunError(f"/{name}/servo sent efforts, which need physics: bullet")
        held = self._wheel_speeds[body.row]
        limit = body.drive.max_wheel_speed
        for joint, speed in zip(joints.names, joints.velocity, strict=False):
            if joint in body.wheels:
                held[body.wheels.index(joint)] = min(max(speed, -limit), limit)
        self._speeds[body.row] = body_speeds(body.drive, held[0], held[1])

    def advance(self, steps: int) -> set[Contact]:
        seconds = 1 / self._settings.rate
        names = list(self._bodies)
        touched = np.empty(len(names), np.int64)
        contacts = set()
        for _ in range(steps):
            kinematics.move_all(
                self._arena, self._poses, self._sizes, self._speeds, seconds, touched
            )
            self._wheel_angles += self._wheel_speeds * seconds
            for row in np.flatnonzero(touched != kinematics.NOTHING):
                contacts.add((names[row], self._obstacle_names[touched[row]]))
            for first, second in self._close_pairs():
                if kinematics.separate(self._arena, self._poses, self._sizes, first, second):
                    contacts |= {(names[first], names[second]), (names[second], names[first])}
        return contacts

    def _close_pairs(self) -> list[tuple[int, int]]:
        if len(self._bodies) < 2:
            return []
        from scipy.spatial import KDTree  # slow to import, and a lone body never needs it

        size = np.array(self._settings.size) if self._arena.wraps else None
        # Twice, because a tiny negative number modulo the size rounds to the size itself.
        points = self._poses[:, :2] if size is None else self._poses[:, :2] % size % size
        return sorted(KDTree(points, boxsize=size).query_pairs(2 * self._sizes[:, 0].max()))

    def pose(self, name: str) -> Floats:
        pose: Floats = self._poses[self._bodies[name].row]
        return pose

    def placement(self, name: str) -> Placement:
        x, y, yaw = self.pose(name)[: YAW + 1].tolist()
        z = 0.0 - self._bodies[name].robot.bottom
        return (x, y, z), (0.0, 0.0, math.sin(yaw / 2), math.cos(yaw / 2))

    def velocity(self, name: str) -> tuple[float, float, float]:
        forward, turn = self._speeds[self._bodies[name].row].tolist()
        return forward, 0.0, turn

    def joints(self, name: str) -> JointState:
        body = self._bodies[name]
        angles, speeds = (
            dict(zip(body.wheels, rows[body.row].tolist(), strict=True))
            for rows in (self._wheel_angles, self._wheel_speeds)
        )
        return JointState(
            body.joints,
            [angles.get(joint, 0.0) for joint in body.joints],
            [speeds.get(joint, 0.0) for joint in body.joints],
        )

    def cast(self, name: str, z: float, directions: Floats, reach: float) -> NDArray[np.float32]:
        body = self._bodies[name]
        z -= body.robot.bottom
        ranges = np.empty(len(directions), np.float32)
        cast_rays(self._arena, self._poses[body.row], z, directions, reach, ranges)
        if len(self._bodies) > 1:
            shorten_rays(
                self._arena, self._poses, self._sizes, body.row, z, directions, reach, ranges
            )
        return ranges

    def save(self, name: str) -> State:
        row = self._bodies[name].row
        return {rows[1:]: getattr(self, rows)[row].tolist() for rows in self._ROWS}

    def restore(self, name: str, state: State) -> None:
        for rows in self._ROWS:
            restore_array(getattr(self, rows)[self._bodies[name].row], state[rows[1:]])

    def close(self) -> None:
        """Nothing is held outside Python."""
