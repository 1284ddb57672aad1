import re
from pathlib import Path

import numpy as np
import pytest
from commands import animarium
from hypothesis import given
from hypothesis import strategies as st
from mocap import shared_clips, walk_bvh

from animarium.api import Clip, InputError
from animarium.creatures.human.mocap.bvh import END, read_bvh

TEXT = walk_bvh()
ARM = """HIERARCHY
ROOT upper arm {
  OFFSET 9 9 9
  CHANNELS 5 Xposition Yposition Zposition ORDER
  End Site { OFFSET 0 1 0 }
}
MOTION
Frames:1
Frame Time: .5
1 2 3 90 90
"""


def angles(text, **skeleton):
    Path("clip.bvh").write_text(text)
    return np.degrees(list(Clip.load("clip.bvh", skeleton).joint_angles().values()))


@pytest.mark.parametrize(
    ("order", "tip"), [("Xrotation Zrotation", (0, 2, 3)), ("Zrotation Xrotation", (1, 2, 4))]
)
def test_rotations_apply_in_their_order_and_positions_replace_the_offset(order, tip):
    capture = read_bvh(ARM.replace("ORDER", order), "arm")
    assert capture.names == ("upper arm", "upper arm/end")
    assert capture.positions[0, 1] == pytest.approx(tip)


@pytest.mark.parametrize(("path", "reference"), shared_clips())
def test_real_clips_load_to_their_reference_positions(path, reference):
    capture = read_bvh(path.read_text(), path.name)
    assert len(capture.positions) == reference["frames"]
    assert sum(not name.endswith(END) for name in capture.names) == reference["joint_count"]
    height = np.ptp(capture.positions[1], axis=0).max()
    for frame, places in reference["world_positions"].items():
        for part, place in places.items():
            found = capture.positions[int(frame), capture.names.index(reference["joints"][part])]
            assert found == pytest.approx(place, abs=1e-4 * height)


@pytest.mark.parametrize(("path", "reference"), shared_clips())
def test_real_skeletons_are_matched_by_shape_as_they_are_by_name(path, reference):
    numbers = iter(range(999))
    nameless = re.sub(r"JOINT \S+", lambda _: f"JOINT j{next(numbers)}", path.read_text())
    assert angles(nameless) == pytest.approx(angles(path.read_text()))


@pytest.mark.parametrize(
    "dialect",
    [
        {"rename": lambda name: "rig:" + name.title().replace("_", "")},
        {"rename": lambda name: name[::-1]},
        {"axes": [[0, 0, 100], [100, 0, 0], [0, 100, 0]]},
        {"axes": [[0, -39, 0], [39, 0, 0], [0, 0, 39]]},
        {"t_pose": True},
    ],
)
def test_names_units_axes_and_a_leading_pose_do_not_matter(dialect):
    assert angles(walk_bvh(**dialect)) == pytest.approx(angles(TEXT), abs=0.05)


def test_half_the_frame_rate_gives_the_same_walk():
    coarse = angles(walk_bvh(every=2))
    assert np.sqrt(np.mean((coarse - angles(TEXT)[:, : coarse.shape[1]]) ** 2)) < 2


def test_a_skeleton_that_cannot_be_matched_names_what_is_missing_and_takes_a_mapping():
    text = walk_bvh(lambda name: {"left_hip": "right_thigh", "right_hip": "gauche"}.get(name, name))
    with pytest.raises(InputError, match=r"clip.bvh: no joint was found for: left_hip\. Name them"):
        angles(text)
    with pytest.raises(InputError, match="must lie along one limb"):
        angles(text, left_hip="right_thigh")
    with pytest.raises(InputError, match="did you mean 'gauche'"):
        angles(text, right_hip="gauch")
    assert angles(text, left_hip="right_thigh", right_hip="gauche") == pytest.approx(angles(TEXT))


@given(st.integers(0, len(TEXT) - 12))
def test_a_truncated_file_gets_a_line(length):
    with pytest.raises(InputError, match=r"^cut: line \d+: "):
        read_bvh(TEXT[:length], "cut")


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ("OFFSET 0 1 0", "OFFSET 0 1,5 0", "line 4: found '1,5'; expected a number, with a point"),
        ("OFFSET 0 1 0", "OFFSET 0 nan 0", "line 4: found 'nan'"),
        ("Frames: 152", "Frames: 154", "the file ends after 152 frames; its header promises 154"),
        ("Zrotation", "Wrotation", "line 5: found 'Wrotation'"),
        ("OFFSET 0 1 0\nCHANNELS 6", "OFFSET 0 1 0\nCHANNELS 9", "line 5: found 9 channels"),
        (" 0.000000\n", " none\n", "line 95: found 'none'"),
        ("Frame Time: 0.03", "Frame Time: -0.03", "line 94: found a frame time"),
    ],
)
def test_a_malformed_file_gets_its_line(old, new, message):
    with pytest.raises(InputError, match=message):
        read_bvh(TEXT.replace(old, new, 1), "bad")


def test_the_command_refuses_a_bad_clip_before_it_starts():
    Path("cut.bvh").write_text(TEXT[:5000])
    done = animarium(
        "run", "human", "--set=agents.human.controller.clips.walk=cut.bvh", "--out=out", status=2
    )
    assert "cut.bvh: line 98: found" in done.stderr and not Path("out").exists()
