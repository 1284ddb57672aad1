"""BVH for tests: written from PyBullet's walk, or real clips from beside the checkout."""

import json
import re
from pathlib import Path

import numpy as np
import pytest

from animarium.creatures.human.mocap.capture import pybullet_capture

SHARED = Path(__file__).parents[3] / "shared/data"


def shared_clips(matching=""):
    """Each one's path and reference values, as test parameters."""
    clips = [
        pytest.param(path.with_name(name), values, id=name)
        for path in sorted(SHARED.glob("mocap*/reference.json"))
        for name, values in json.loads(path.read_text())["clips"].items()
        if any(word in name for word in matching.split("|"))
    ]
    absent = pytest.mark.skip(reason="needs the third-party clips in ../shared/data")
    return clips or [pytest.param(None, None, marks=absent)]


def walk_bvh(
    rename=str, axes=None, every=1, t_pose=False, frames=slice(None), on_spot=False, clip="walk"
):
    """With six channels on every joint, and the motion in those of position.

    A stride is 38 frames of the walk, and 24 of the run.
    """
    walk = pybullet_capture(clip)
    places = walk.positions[frames][::every]
    places = places - on_spot * places[:, :1] * (1, 0, 1)
    places = places @ (np.eye(3) if axes is None else np.transpose(axes))
    if t_pose:
        places = np.concatenate([places[:1] - places[0, 0] + np.ptp(places[0], axis=0), places])
    lines, columns = ["HIERARCHY"], []

    def add(joint):
        parent = walk.parents[joint]
        lines.extend(
            [
                f"{'ROOT' if parent < 0 else 'JOINT'} {rename(walk.names[joint])}",
                "{",
                "OFFSET 0 1 0",
            ]
        )
        lines.append("CHANNELS 6 Xposition Yposition Zposition Zrotation Xrotation Yrotation")
        columns.extend([places[:, joint] - (parent >= 0) * places[:, parent], 0 * places[:, 0]])
        for child in [child for child, above in enumerate(walk.parents) if above == joint]:
            add(child)
        lines.append("}")

    add(0)
    lines += ["MOTION", f"Frames: {len(places)}", f"Frame Time: {walk.frame_time * every}"]
    return (
        "\n".join([*lines, *(" ".join(f"{v:.6f}" for v in row) for row in np.hstack(columns))])
        + "\n"
    )


def with_lost(text, joint, channel, frames, spelling="nan"):
    """The text of `walk_bvh` with one of a joint's six channels lost in these frames."""
    head, rows = re.split(r"(?<=\n)(?=-?\d)", text, maxsplit=1)
    table = np.array([row.split() for row in rows.splitlines()], dtype=object)
    table[frames, 6 * re.findall(r"(?:ROOT|JOINT) (.*)", head).index(joint) + channel] = spelling
    return head + "".join(" ".join(row) + "\n" for row in table)
