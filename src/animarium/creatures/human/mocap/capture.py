"""A capture is raw recorded motion: the position of each joint of some skeleton in each frame."""

import json
from dataclasses import dataclass
from pathlib import Path

import numpy as np
import pybullet_data
from scipy.spatial.transform import Rotation

from animarium.core.compiled.vectors import Floats

ROOT = -1
LOOPS = 4


@dataclass(frozen=True, eq=False)
class Capture:
    """A capture holds joint positions in its source's units and axes, parents before children."""

    names: tuple[str, ...]
    parents: tuple[int, ...]
    positions: Floats
    """Positions are indexed by frame, then by joint. A joint that was lost is NaN."""
    frame_time: float
    channels: Floats | None = None
    """A BVH file's own values are kept here, with a row for each frame."""
    flaws: tuple[str, ...] = ()
    """Each of these is a warning about the source."""


def pose_skeleton(parents: list[int], offsets: list[Floats], turns: list[Rotation]) -> Floats:
    """Return positions by frame and joint, from each joint's offset and turn from its parent."""
    places: list[Floats] = []
    facings: list[Rotation] = []
    for parent, offset, turn in zip(parents, offsets, turns, strict=True):
        places.append(offset if parent == ROOT else places[parent] + facings[parent].apply(offset))
        facings.append(turn if parent == ROOT else facings[parent] * turn)
    return np.stack(places, axis=1)


def _pybullet_skeleton() -> list[tuple[str, str, tuple[float, float, float], int]]:
    """Return each joint's name, parent, offset in metres with y up, and values per frame."""
    joints = [("chest", "root", (0.0, 0.236, 0.0), 4), ("neck", "chest", (0.0, 0.224, 0.0), 4)]
    joints.append(("head", "neck", (0.0, 0.175, 0.0), 0))
    for side, sign in (("right", 1), ("left", -1)):
        joints += [
            (f"{side}_hip", "root", (0.0, 0.0, sign * 0.085), 4),
            (f"{side}_knee", f"{side}_hip", (0.0, -0.4215, 0.0), 1),
            (f"{side}_ankle", f"{side}_knee", (0.0, -0.41, 0.0), 4),
            (f"{side}_toe", f"{side}_ankle", (0.13, -0.05, 0.0), 0),
            (f"{side}_shoulder", "chest", (-0.024, 0.2435, sign * 0.183), 4),
            (f"{side}_elbow", f"{side}_shoulder", (0.0, -0.275, 0.0), 1),
            (f"{side}_wrist", f"{side}_elbow", (0.0, -0.259, 0.0), 0),
        ]
    return joints


def pybullet_capture(name: str) -> Capture:
    """Return one of the looping DeepMimic clips that PyBullet installs, repeated several times."""
    path = Path(pybullet_data.getDataPath(), "data", "motions", f"humanoid3d_{name}.txt")
    loop = np.array(json.loads(path.read_text())["Frames"])
    frames = np.tile(loop[:-1], (LOOPS, 1))
    laps = np.arange(len(frames)) // (len(loop) - 1)
    root = frames[:, 1:4] + laps[:, None] * (loop[-1, 1:4] - loop[0, 1:4]) * (1, 0, 1)
    names, parents, offsets = ["root"], [ROOT], [root]
    turns, column = [Rotation.from_quat(frames[:, [5, 6, 7, 4]])], 8
    for joint, parent, offset, count in _pybullet_skeleton():
        values, column = frames[:, column : column + count], column + count
        names.append(joint)
        parents.append(names.index(parent))
        offsets.append(np.tile(offset, (len(frames), 1)))
        about_z = values.sum(axis=1, keepdims=True) * (0, 0, 1)
        turns.append(
            Rotation.from_quat(np.roll(values, -1, 1))
            if count == 4
            else Rotation.from_rotvec(about_z)
        )
    return Capture(
        tuple(names), tuple(parents), pose_skeleton(parents, offsets, turns), float(loop[0, 0])
    )
