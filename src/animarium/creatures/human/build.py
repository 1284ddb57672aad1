"""This module measures the humanoid, and solves for the joint angles that give a pose."""

import math
from functools import lru_cache

import numpy as np
from transforms3d.euler import euler2mat

from animarium.control.vectors import Floats
from animarium.creatures.human.curves import FEET, PITCH, ROLL, UPPER, YAW, Curves, X, Y, Z
from animarium.robot.description import Robot

LEG_JOINTS = ("hip_yaw", "hip_roll", "hip_pitch", "knee", "ankle_pitch", "ankle_roll")
JOINTS = (*(f"{side}_{joint}" for side in "lr" for joint in LEG_JOINTS), *UPPER)
MAX_EXTENSION = 0.992
"""A leg extends to this share of its length. A straighter knee would snap as the reach changes."""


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
        self._limits = np.array([(joints[name].lower, joints[name].upper) for name in JOINTS]).T

    def ankle(self, poses: Curves, foot: int) -> Floats:
        """Return the ankle's position, given that the foot rolls on its toe or heel edge."""
        pitch, yaw = poses[..., foot + PITCH], poses[..., foot + YAW]
        edge, sin, cos = np.where(pitch > 0, self.toe, self.heel), np.sin(pitch), np.cos(pitch)
        ahead = edge * (1 - cos) + self.ankle_height * sin
        z = poses[..., foot + Z] + edge * sin + self.ankle_height * cos
        x, y = (
            poses[..., foot + X] + ahead * np.cos(yaw),
            poses[..., foot + Y] + ahead * np.sin(yaw),
        )
        return np.stack([x, y, z], axis=-1)

    def highest_pelvis(self, poses: Curves) -> Floats:
        """Return the height of the pelvis at which a leg would be at full stretch."""
        heights = []
        for foot, side in zip(FEET, (self.half_hips, -self.half_hips), strict=True):
            x, y, z = np.moveaxis(self.ankle(poses, foot), -1, 0)
            yaw = poses[..., YAW]
            spread = np.hypot(
                poses[..., X] - side * np.sin(yaw) - x, poses[..., Y] + side * np.cos(yaw) - y
            )
            drop = np.sqrt(
                np.maximum((MAX_EXTENSION * self.leg) ** 2 - spread**2, (self.leg / 2) ** 2)
            )
            heights.append(z + drop - side * np.sin(poses[..., ROLL]))
        return np.asarray(np.minimum(*heights))

    def angles(self, pose: Curves) -> Floats:
        """Return the joint angles that give a pose, in the order of JOINTS."""
        pelvis, angles = euler2mat(pose[ROLL], pose[PITCH], pose[YAW]), list[float]()
        for foot, side in zip(FEET, (self.half_hips, -self.half_hips), strict=True):
            sole = euler2mat(0, pose[foot + PITCH], pose[foot + YAW])
            to_hip = pose[[X, Y, Z]] + side * pelvis[:, 1] - self.ankle(pose, foot)
            angles += self._leg_angles(pelvis.T @ sole, *(to_hip @ sole).tolist())
        return np.asarray(np.clip([*angles, *pose[list(UPPER.values())]], *self._limits))

    def _leg_angles(self, sole_to_pelvis: Floats, x: float, y: float, z: float) -> list[float]:
        """Return a leg's angles for a hip at x, y, z from the ankle, in the foot's frame."""
        reach = min(max(math.hypot(x, y, z), 0.2 * self.leg), 0.9995 * self.leg)
        knee = math.acos((reach**2 - self.thigh**2 - self.shank**2) / (2 * self.thigh * self.shank))
        roll = math.atan2(y, max(z, 0.2 * reach))
        pitch = -math.atan2(x, y * math.sin(roll) + z * math.cos(roll))
        pitch -= math.atan2(self.thigh * math.sin(knee), self.shank + self.thigh * math.cos(knee))
        hip = sole_to_pelvis @ euler2mat(roll, pitch + knee, 0).T
        yaw, sway = math.atan2(-hip[0, 1], hip[1, 1]), math.asin(min(max(hip[2, 1], -1), 1))
        return [yaw, sway, math.atan2(-hip[2, 0], hip[2, 2]), knee, pitch, roll]

    def top(self, pose: Curves) -> float:
        """Return the height of the body's highest point in a pose."""
        links = self.robot.pose_links(dict(zip(JOINTS, self.angles(pose), strict=True)))
        upward = euler2mat(pose[ROLL], pose[PITCH], 0)[2]
        return float(
            pose[Z] + max((points @ upward).max() for points in self.robot.surfaces(links))
        )


@lru_cache(maxsize=16)
def build_of(robot: Robot) -> Build:
    return Build(robot)
