"""This module measures the humanoid, and solves for the joint angles that give a pose."""

import math
from collections.abc import Callable
from functools import cached_property, lru_cache

import numpy as np
from transforms3d.euler import euler2mat

from animarium.control.chain import chain_of
from animarium.core.compiled import bound
from animarium.core.compiled.vectors import Floats
from animarium.creatures.human import legs
from animarium.creatures.human.curves import COLUMNS, PITCH, ROLL, UPPER, Curves, Z
from animarium.robot.description import Robot

LEG_JOINTS = ("hip_yaw", "hip_roll", "hip_pitch", "knee", "ankle_pitch", "ankle_roll")
JOINTS = (*(f"{side}_{joint}" for side in "lr" for joint in LEG_JOINTS), *UPPER)


class Build:
    """A build holds the humanoid's dimensions in metres. Its root is midway between the hips."""

    def __init__(self, robot: Robot) -> None:
        joints = {joint.name: joint for joint in robot.moving_joints}
        missing = [name for name in JOINTS if name not in joints]
        if not [solid for solid in robot.solids.get("l_ankle", ()) if solid.shape == "box"]:
            missing.append("a link l_ankle with a box for its foot")
        if missing:
            raise ValueError(
                f"it needs a body like `humanoid`; this one lacks: {', '.join(missing)}"
            )
        self.robot, frames = robot, robot.pose_links(dict.fromkeys(joints, 0.0))
        hip, knee, ankle = (
            frames[joints[f"l_{j}"].child][:3, 3] for j in ("hip_yaw", "knee", "ankle_roll")
        )
        self.half_hips, self.thigh, self.shank = (
            float(hip[1]),
            math.dist(hip, knee),
            math.dist(knee, ankle),
        )
        self.leg = self.thigh + self.shank
        foot = robot.solids["l_ankle"][0]
        (ahead, _, up), (half_length, _, half_height) = (
            foot.transform_solid_to_link[:3, 3],
            foot.half_extents,
        )
        self.toe, self.heel, self.ankle_height = (
            ahead + half_length,
            ahead - half_length,
            half_height - up,
        )
        measures = self.half_hips, self.thigh, self.shank, self.toe, self.heel, self.ankle_height
        self.legs = legs.Legs(*map(float, measures))
        self._outlines = {
            link: np.concatenate([solid.surface() for solid in own])
            for link, own in robot.solids.items()
            if own
        }
        self._limits = np.array([(joints[name].lower, joints[name].upper) for name in JOINTS]).T

    def ankle(self, poses: Curves, foot: int) -> Floats:
        """Return the ankle's position, given that the foot rolls on its toe or heel edge."""
        rows = np.ascontiguousarray(poses).reshape(-1, COLUMNS)
        return np.reshape(
            [legs.ankle(self.legs, row, foot) for row in rows], (*poses.shape[:-1], 3)
        )

    def highest_pelvis(self, poses: Curves) -> Floats:
        """Return the height of the pelvis at which a leg would be at full stretch."""
        rows = np.ascontiguousarray(poses).reshape(-1, COLUMNS)
        return np.array([legs.highest_pelvis(self.legs, row) for row in rows]).reshape(
            poses.shape[:-1]
        )

    @cached_property
    def _fill_angles(self) -> Callable[[Curves, Floats], None]:
        return bound(legs.fill_angles, self.legs, self._limits, later=(np.zeros(0), np.zeros(0)))

    def angles(self, pose: Curves) -> Floats:
        """Return the joint angles that give a pose, in the order of JOINTS."""
        angles = np.empty(len(JOINTS))
        self._fill_angles(np.ascontiguousarray(pose), angles)
        return angles

    def top(self, pose: Curves) -> float:
        """Return the height of the body's highest point in a pose."""
        chain, angles = chain_of(self.robot), dict(zip(JOINTS, self.angles(pose), strict=True))
        frames = chain.pose([angles.get(j.name, j.start) for j in self.robot.moving_joints])
        upward = euler2mat(pose[ROLL], pose[PITCH], 0)[2]
        tops = []
        for link, points in self._outlines.items():
            *up, height = upward @ chain.transform(frames, link)[:3]
            tops.append((points @ up).max() + height)
        return float(pose[Z] + max(tops))


@lru_cache(maxsize=16)
def build_of(robot: Robot) -> Build:
    return Build(robot)
