"""This module writes motion as BVH on the humanoid's own skeleton, and takes it back unchanged.

The file follows the custom of animation tools: centimetres, with y up and z ahead.
"""

from typing import NamedTuple

import numpy as np
from scipy.spatial.transform import Rotation

from animarium.core.compiled.vectors import Floats
from animarium.creatures.human.build import JOINTS, Build
from animarium.creatures.human.curves import (
    COLUMNS,
    FEET,
    FRAME_RATE,
    PITCH,
    ROLL,
    UPPER,
    YAW,
    Curves,
    X,
    Y,
    Z,
)
from animarium.creatures.human.mocap.capture import Capture
from animarium.creatures.human.mocap.cleanup import Contacts

TO_FILE = 100 * np.array([(0, 0, 1), (1, 0, 0), (0, 1, 0)])
"""A row of the robot's x, y and z in metres, times this, is in the file's axes and units."""
CHANNELS = "Yrotation Xrotation Zrotation"
"""In the file's axes these are yaw, pitch and roll."""
ON_GROUND = 2e-4
"""A sole below this many metres is in contact."""


class _Bone(NamedTuple):
    name: str
    parent: str
    joints: tuple[str, ...]
    """These joints of the robot turn the bone, one after another, about `axes`."""
    axes: str


def _limbs(side: str) -> tuple[list[_Bone], list[_Bone]]:
    def joints(part: str, *axes: str) -> tuple[str, ...]:
        return tuple(f"{side[0].lower()}_{part}{axis}" for axis in axes or ("",))

    return [
        _Bone(f"{side}Arm", "Spine", joints("shoulder_", "pitch", "roll", "yaw"), "YXZ"),
        _Bone(f"{side}ForeArm", f"{side}Arm", joints("elbow"), "YXZ"),
        _Bone(f"{side}Hand", f"{side}ForeArm", (), "YXZ"),
    ], [
        _Bone(f"{side}UpLeg", "Hips", joints("hip_", "yaw", "roll", "pitch"), "ZXY"),
        _Bone(f"{side}Leg", f"{side}UpLeg", joints("knee"), "YXZ"),
        _Bone(f"{side}Foot", f"{side}Leg", joints("ankle_", "pitch", "roll"), "YXZ"),
    ]


_ARMS, _LEGS = zip(_limbs("Left"), _limbs("Right"), strict=True)
_BONES = [
    _Bone("Spine", "Hips", ("torso_yaw", "torso_pitch", "torso_roll"), "ZYX"),
    _Bone("Head", "Spine", ("neck_yaw", "neck_pitch", "neck_roll"), "ZYX"),
    *(bone for limb in (*_ARMS, *_LEGS) for bone in limb),
]
"""These are in the file's order, after the root."""


def _hierarchy(build: Build) -> str:
    robot = build.robot
    links = robot.pose_links(dict.fromkeys(JOINTS, 0.0))
    places = {joint.name: links[joint.child][:3, 3] for joint in robot.moving_joints}
    tips = {"Head": np.array([0, 0, 0.25])}
    for side in ("Left", "Right"):
        elbow = places[f"{side[0].lower()}_elbow"]
        places[f"{side}Hand"] = links.get(f"{side[0].lower()}_wrist", np.eye(4))[:3, 3]
        tips[f"{side}Hand"] = (places[f"{side}Hand"] - elbow) / 3
        tips[f"{side}Foot"] = np.array([build.toe, 0, -build.ankle_height])
    places |= {bone.name: places[bone.joints[0]] for bone in _BONES if bone.joints}

    def block(title: str, offset: Floats, lines: list[str]) -> list[str]:
        numbers = " ".join(f"{value:z.3f}" for value in offset @ TO_FILE)
        return [title, "{", *(f"\t{line}" for line in (f"OFFSET {numbers}", *lines)), "}"]

    def below(name: str, origin: Floats) -> list[str]:
        lines = block("End Site", tips[name], []) if name in tips else []
        for bone in (bone for bone in _BONES if bone.parent == name):
            inside = [f"CHANNELS 3 {CHANNELS}", *below(bone.name, places[bone.name])]
            lines += block(f"JOINT {bone.name}", places[bone.name] - origin, inside)
        return lines

    root = [f"CHANNELS 6 Xposition Yposition Zposition {CHANNELS}", *below("Hips", np.zeros(3))]
    return "\n".join(["HIERARCHY", *block("ROOT Hips", np.zeros(3), root)])


def write_bvh(curves: Curves, build: Build) -> str:
    """Return the text of a BVH file that holds the curves."""
    angles = np.array([build.angles(pose) for pose in curves])
    columns = [curves[:, [X, Y, Z]] @ TO_FILE, np.degrees(curves[:, [YAW, PITCH, ROLL]])]
    turns = {}
    for bone in _BONES:
        own = np.zeros((len(curves), 3))
        own[:, : len(bone.joints)] = angles[:, [JOINTS.index(joint) for joint in bone.joints]]
        turns[bone] = Rotation.from_euler(bone.axes, own)
    pelvis = Rotation.from_euler("ZYX", curves[:, [YAW, PITCH, ROLL]])
    for foot, (hip, knee, ankle) in zip(FEET, _LEGS, strict=True):
        # The sole keeps the clip's angle even where the robot's ankle is at its limit.
        sole = Rotation.from_euler("ZY", curves[:, [foot + YAW, foot + PITCH]])
        turns[ankle] = (pelvis * turns[hip] * turns[knee]).inv() * sole
    columns += [np.degrees(np.unwrap(turn.as_euler("ZYX"), axis=0)) for turn in turns.values()]
    rows = [" ".join(f"{value:z.4f}" for value in row) for row in np.hstack(columns)]
    header = ["MOTION", f"Frames: {len(rows)}", f"Frame Time: {1 / FRAME_RATE:.8f}"]
    return "\n".join([_hierarchy(build), *header, *rows, ""])


def saved_motion(text: str, capture: Capture, build: Build) -> tuple[Curves, Contacts] | None:
    """Return the motion in a file as `write_bvh` makes them, or None if it needs retargeting."""
    own, frames = _hierarchy(build).split(), capture.channels
    if (
        frames is None
        or text.split(maxsplit=len(own))[:-1] != own
        or abs(capture.frame_time * FRAME_RATE - 1) > 1e-3
        or len(frames) < 4
        or np.isnan(frames).any()
    ):
        return None
    curves, angles = np.zeros((len(frames), COLUMNS)), np.radians(frames[:, 3:])
    curves[:, [X, Y, Z]] = frames[:, :3] @ np.linalg.inv(TO_FILE)
    curves[:, [YAW, PITCH, ROLL]] = np.unwrap(angles[:, :3], axis=0)
    pelvis, *rest = (Rotation.from_euler("ZYX", a) for a in np.hsplit(angles, 1 + len(_BONES)))
    turns = dict(zip(_BONES, rest, strict=True))
    for bone, turn in turns.items():
        if columns := [UPPER[joint] for joint in bone.joints if joint in UPPER]:
            curves[:, columns] = np.unwrap(turn.as_euler(bone.axes), axis=0)[:, : len(columns)]
    for foot, (hip, knee, ankle) in zip(FEET, _LEGS, strict=True):
        yaw, pitch, _ = (pelvis * turns[hip] * turns[knee] * turns[ankle]).as_euler("ZYX").T
        curves[:, foot + YAW] = curves[:, YAW] + np.angle(np.exp(1j * (yaw - curves[:, YAW])))
        curves[:, foot + PITCH] = pitch
        place = capture.positions[:, capture.names.index(ankle.name)] @ np.linalg.inv(TO_FILE)
        curves[:, [foot + X, foot + Y, foot + Z]] = place - build.ankle(curves, foot)
    return curves, curves[:, [foot + Z for foot in FEET]] < ON_GROUND
