"""Retargeting turns any skeleton's landmarks into the humanoid's motion curves.

Only positions are used, so the source's rest pose, axes and rotation orders do not matter.
"""

from collections.abc import Mapping

import numpy as np
from scipy.spatial.transform import Rotation

from animarium.core.compiled.vectors import Floats
from animarium.core.errors import InputError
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
    put_at,
)
from animarium.creatures.human.mocap.landmarks import SIDES

Landmarks = Mapping[str, Floats]
LEADING_POSE_SECONDS = 0.5
MAX_TOE_OUT = 0.25
PELVIS_SHARE = 0.4
"""The pelvis takes this share of the trunk's lean."""


def _middle(marks: Landmarks, part: str) -> Floats:
    return (marks[f"left_{part}"] + marks[f"right_{part}"]) / 2


def _unit(vectors: Floats) -> Floats:
    return np.asarray(vectors / np.maximum(np.linalg.norm(vectors, axis=-1, keepdims=True), 1e-12))


def standardised(marks: Landmarks, frame_time: float, leg: float) -> Landmarks:
    """Return landmarks with z up and legs `leg` long, at FRAME_RATE, without a leading T-pose."""
    bones = (marks["left_hip"] - marks["left_knee"], marks["left_knee"] - marks["left_ankle"])
    own_leg = float(sum(np.median(np.linalg.norm(bone, axis=1)) for bone in bones))
    if own_leg < 1e-9:
        raise InputError("its legs have no length")
    places = np.stack(list(marks.values()), axis=1) * leg / own_leg
    jumps = np.linalg.norm(np.diff(places, axis=0), axis=2).max(axis=1)
    if len(jumps):
        early = jumps[: 1 + round(LEADING_POSE_SECONDS / frame_time)]
        cuts = np.flatnonzero(early > max(5 * float(np.median(jumps)), 0.25 * leg))
        places = places[1 + cuts.max(initial=-1) :]
    if (len(places) - 1) * frame_time < 0.2:
        raise InputError("it holds under 0.2 s of motion")
    upward = (_middle(marks, "shoulder") - _middle(marks, "ankle")).mean(axis=0)
    axis = int(np.abs(upward).argmax())
    places = np.roll(places, 2 - axis, axis=2) * (1, np.sign(upward[axis]), np.sign(upward[axis]))
    times = np.arange(len(places)) * frame_time
    wanted = np.arange(0, times[-1], 1 / FRAME_RATE)
    return {
        name: np.column_stack([np.interp(wanted, times, curve) for curve in places[:, index].T])
        for index, name in enumerate(marks)
    }


def _facing(leftward: Floats, upward: Floats) -> Rotation:
    y = _unit(leftward)
    x = _unit(np.cross(y, upward))
    if not np.linalg.norm(x, axis=1).all():
        raise InputError("its left and right hips, or shoulders, are in one place")
    return Rotation.from_matrix(np.stack([x, y, np.cross(x, y)], axis=2))


def retarget(marks: Landmarks) -> Curves:
    """Return the curves. Heights are from the source's origin; a foot's pitch is ankle to toe."""
    hips = _middle(marks, "hip")
    trunk = _unit(_middle(marks, "shoulder") - hips)
    pelvis = _facing(
        marks["left_hip"] - marks["right_hip"], PELVIS_SHARE * trunk + (0, 0, 1 - PELVIS_SHARE)
    )
    chest = _facing(marks["left_shoulder"] - marks["right_shoulder"], trunk)
    curves = np.zeros((len(hips), COLUMNS))
    curves[:, [X, Y, Z]] = hips
    curves[:, [YAW, PITCH, ROLL]] = np.unwrap(pelvis.as_euler("ZYX"), axis=0)
    torso = (pelvis.inv() * chest).as_euler("ZYX")
    curves[:, UPPER["torso_yaw"] : UPPER["torso_roll"] + 1] = torso
    # The head keeps looking where the body goes.
    curves[:, UPPER["neck_yaw"] : UPPER["neck_roll"] + 1] = -torso
    for side, foot in zip(SIDES, FEET, strict=True):
        _place_foot(curves, foot, marks[f"{side}_ankle"], marks.get(f"{side}_toe"))
        shoulder, elbow, wrist = (
            marks[f"{side}_{part}"] for part in ("shoulder", "elbow", "wrist")
        )
        upper, fore = (chest.inv().apply(_unit(bone)) for bone in (elbow - shoulder, wrist - elbow))
        curves[:, UPPER[f"{side[0]}_shoulder_pitch"] : UPPER[f"{side[0]}_elbow"] + 1] = _arm_angles(
            upper, fore
        )
    return curves


def _place_foot(curves: Curves, foot: int, ankle: Floats, toe: Floats | None) -> None:
    """Fill in a foot's columns, placing it at its ankle until clean-up finds its footprint."""
    put_at(curves, foot, ankle[:, 0] + 1j * ankle[:, 1])
    curves[:, foot + Z], curves[:, foot + YAW] = ankle[:, 2], curves[:, YAW]
    if toe is not None:
        along = ((toe - ankle)[:, :2] @ (1, 1j)) * np.exp(-1j * curves[:, YAW])
        curves[:, foot + PITCH] = np.arctan2((ankle - toe)[:, 2], along.real)
        curves[:, foot + YAW] += np.clip(
            np.arctan2(along.imag, np.abs(along.real)), -MAX_TOE_OUT, MAX_TOE_OUT
        )


def _arm_angles(upper: Floats, fore: Floats) -> Floats:
    """Return the shoulder's pitch, roll and yaw, and the elbow's angle. At zero it hangs down."""
    pitch, roll = np.arctan2(-upper[:, 0], -upper[:, 2]), np.arcsin(np.clip(upper[:, 1], -1, 1))
    local = Rotation.from_euler("YX", np.column_stack([pitch, roll])).inv().apply(fore)
    bend = np.arccos(np.clip(-local[:, 2], -1, 1))
    # A straight arm does not show its twist.
    twist = np.arctan2(local[:, 1], np.maximum(local[:, 0], 0) + 0.1) * np.minimum(bend / 0.3, 1)
    return np.column_stack([np.unwrap(pitch), roll, twist, -bend])
