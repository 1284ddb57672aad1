"""Clips walk as people publish them: short, on the spot, named in any way, and a little flawed."""

import re
from pathlib import Path

import numpy as np
import pytest
from commands import animarium
from mocap import walk_bvh, with_lost

from animarium.api import Clip, InputError
from animarium.core.errors import AnimariumWarning
from animarium.creatures.human.clip import cycle_of
from animarium.creatures.human.mocap.capture import Capture
from animarium.creatures.human.mocap.landmarks import ARM, LEG, SIDES, find_landmarks
from animarium.studies.human.trials import CONTROLLER, level_trial

TEXT = walk_bvh()
STRIDE = 38
WHOLE = cycle_of(Clip.load("walk"))


def load(text):
    Path("clip.bvh").write_text(text)
    return Clip.load("clip.bvh")


def angles(clip):
    return np.degrees(list(clip.joint_angles().values()))


def warned(text, message):
    with pytest.warns(AnimariumWarning, match=message) as caught:
        clip = load(text)
    assert len(caught) == 1
    return clip


def assert_same_gait(cycle, whole, tolerance):
    assert cycle.stride == pytest.approx(whole.stride, rel=tolerance)
    assert cycle.period == pytest.approx(whole.period, rel=tolerance)
    assert cycle.contacts.mean(axis=0) == pytest.approx(whole.contacts.mean(axis=0), abs=0.1)


@pytest.mark.parametrize("on_spot", [False, True])
@pytest.mark.parametrize("length", [STRIDE, 50])
@pytest.mark.parametrize("start", range(0, STRIDE, 9))
def test_one_stride_from_any_moment_gives_the_whole_walk(start, length, on_spot):
    clip = load(walk_bvh(frames=slice(start, start + length), on_spot=on_spot))
    assert_same_gait(cycle_of(clip), WHOLE, 0.1 if on_spot else 0.06)


@pytest.mark.parametrize("clip", ["walk", "run"])
def test_a_clip_on_the_spot_takes_its_speed_from_the_stance_foot(clip):
    turned = [[0.6, 0, 0.8], [0, 1, 0], [-0.8, 0, 0.6]]
    moving, spot = Clip.load(clip), load(walk_bvh(on_spot=True, axes=turned, clip=clip))
    travels = [np.linalg.norm(np.ptp(each.pelvis()[:, :2], axis=0)) for each in (spot, moving)]
    assert travels[0] == pytest.approx(travels[1], rel=0.15)
    assert_same_gait(cycle_of(spot), cycle_of(moving), 0.1)


def test_a_single_stride_can_be_stretched():
    clip = load(walk_bvh(frames=slice(9, 9 + STRIDE))).stretched(4)
    assert clip.times[-1] == pytest.approx(4 * WHOLE.period, rel=0.06)
    assert np.ptp(clip.pelvis()[:, 1]) == pytest.approx(4 * WHOLE.stride, rel=0.06)


@pytest.mark.parametrize("on_spot", [False, True])
@pytest.mark.parametrize("frames", [slice(5, 30), slice(None, None, -1), [7] * 60])
def test_a_single_step_a_walk_backward_and_standing_are_refused(frames, on_spot):
    with pytest.raises(InputError, match="no whole stride forward"):
        cycle_of(load(walk_bvh(frames=frames, on_spot=on_spot)))


NAMINGS = {
    "Mixamo": ("mixamorig:{Side}{}", "UpLeg Leg Foot", "-Shoulder Arm ForeArm Hand"),
    "Mixamo, exported": ("mixamorig1{Side}{}", "UpLeg Leg Foot", "-Shoulder Arm ForeArm Hand"),
    "CMU, LAFAN1": ("{Side}{}", "-HipJoint UpLeg Leg Foot", "-Shoulder Arm ForeArm Hand"),
    "CMU's ASF": ("{s}{}", "-hipjoint femur tibia foot", "-clavicle humerus radius wrist -hand"),
    "MotionBuilder": (
        "Character1_{Side}{}",
        "UpLeg -UpLegRoll Leg -LegRoll Foot",
        "-Shoulder Arm -ArmRoll ForeArm -ForeArmRoll Hand",
    ),
    "Perception Neuron": (
        "Robot_{Side}{}",
        "UpLeg Leg Foot",
        "-Shoulder Arm ForeArm Hand -InHandIndex",
    ),
    "Rokoko": ("{Side}{}", "Thigh Shin Foot", "-Shoulder Arm ForeArm Hand"),
    "Unreal": ("{}_{s}", "thigh calf foot -ankle_fwd", "-clavicle upperarm lowerarm hand"),
    "Biped": ("Bip001 {S} {}", "Thigh Calf Foot", "-Clavicle UpperArm Forearm Hand"),
    "Character Creator": ("CC_Base_{S}_{}", "Thigh Calf Foot", "-Clavicle Upperarm Forearm Hand"),
    "Rigify": ("DEF-{}.{S}", "thigh shin foot", "-shoulder upper_arm forearm hand"),
    "Rigify's originals": ("ORG-{}.{S}", "thigh shin foot", "-shoulder upper_arm forearm hand"),
    "Xsens": ("{Side}{}", "Hip Knee Ankle", "-Collar Shoulder Elbow Wrist"),
    "Unity": ("{Side}{}", "UpperLeg LowerLeg Foot", "-Shoulder UpperArm LowerArm Hand"),
    "Bandai Namco": ("{}_{S}", "UpperLeg LowerLeg Foot", "-Shoulder UpperArm LowerArm Hand"),
    "VRoid": ("J_Bip_{S}_{}", "UpperLeg LowerLeg Foot", "-Shoulder UpperArm LowerArm Hand"),
    "MakeHuman": ("{}_{S}", "-__UpLeg UpLeg LoLeg Foot", "-Clavicle UpArm LoArm Hand"),
    "MakeHuman's default": (
        "{}.{S}",
        "upperleg01 -upperleg02 lowerleg01 -lowerleg02 foot",
        "-shoulder01 upperarm01 -upperarm02 lowerarm01 -lowerarm02 wrist",
    ),
    "Poser": ("{s}{}", "-Buttock Thigh Shin Foot", "-Collar Shldr ForeArm Hand"),
    "Daz": ("{s}{}", "ThighBend -ThighTwist Shin Foot", "ShldrBend -ShldrTwist ForearmBend Hand"),
    "SMPL": ("m_avg_{S}_{}", "Hip Knee Ankle -Foot", "-Collar Shoulder Elbow Wrist -Hand"),
    "mocopi": ("{s}_{}", "up_leg low_leg foot", "-shoulder up_arm low_arm hand"),
    "Second Life": ("m{}{Side}", "Hip Knee Ankle -Foot", "-Collar Shoulder Elbow Wrist"),
}
"""Each has a pattern, and the joints down a leg and an arm. A minus marks one that is not used."""


@pytest.mark.parametrize("naming", NAMINGS)
def test_common_namings_are_matched_by_name_alone(naming):
    pattern, *limbs = NAMINGS[naming]
    names, parents, expected = ["Hips", "ik_foot_l", "ik_hand_r"], [-1, 0, 0], {}
    for side in SIDES:
        for limb, parts in zip(limbs, (LEG, ARM), strict=True):
            parent, waiting = 0, list(parts)
            for word in limb.split():
                if not word.startswith("-"):
                    expected[f"{side}_{waiting.pop(0)}"] = len(names)
                marks = {"Side": side.title(), "S": side[0].upper(), "s": side[0]}
                names.append(pattern.format(word.lstrip("-"), **marks))
                parents.append(parent)
                parent = len(names) - 1
    shapeless = Capture(tuple(names), tuple(parents), np.zeros((1, len(names), 3)), 1)
    assert find_landmarks(shapeless, {}) == expected


@pytest.mark.parametrize("promised", [0, 151, 153])
def test_every_row_is_used_when_the_header_miscounts(promised):
    text = TEXT.replace("Frames: 152", f"Frames: {promised}")
    clip = warned(text, f"clip.bvh: its header says {promised} frames, but it has 152")
    assert (angles(clip) == angles(load(TEXT))).all()


@pytest.mark.parametrize(
    ("joint", "channel", "frames", "spelling"),
    [
        ("left_wrist", 3, [50], "nan"),
        ("head", 0, slice(None), "NaN"),
        ("neck", 4, [0, 9], "-nan(ind)"),
        ("right_toe", 5, [151], "-1.#IND00"),
        ("head", 1, [3], "inf"),
    ],
)
@pytest.mark.parametrize("rename", [str, lambda name: name[::-1]])
def test_nan_in_a_joint_that_is_not_used_changes_nothing(joint, channel, frames, spelling, rename):
    text = with_lost(walk_bvh(rename), rename(joint), channel, frames, spelling)
    assert (angles(warned(text, f"'{rename(joint)}' has NaN in frame")) == angles(load(TEXT))).all()


def test_a_short_gap_in_a_joint_that_is_used_is_bridged_and_a_long_one_is_named():
    for joint, channel in (("left_knee", 4), ("root", 0)):
        bridged = warned(with_lost(TEXT, joint, channel, [60, 61]), "NaN in frame 61")
        assert angles(bridged) == pytest.approx(angles(load(TEXT)), abs=5)
    late = warned(with_lost(TEXT, "root", 0, slice(STRIDE)), "the first of 38")
    assert late.times[-1] == pytest.approx(3 * WHOLE.period, abs=0.06)
    toeless = warned(with_lost(TEXT, "left_toe", 0, slice(None)), "NaN")
    assert_same_gait(cycle_of(toeless), WHOLE, 0.05)
    with pytest.raises(InputError, match=r"clip.bvh: NaN leaves 'left_ankle', .* frames 61 to 80"):
        load(with_lost(TEXT, "left_knee", 4, slice(60, 80)))
    with pytest.raises(InputError, match="frames 1 to 152"):
        load(with_lost(TEXT, "root", 0, slice(None)))


def edited():
    offsets = {"torso_pitch": 0.5, "neck_yaw": 0.6, "pelvis_height": -0.1}
    return Clip.load("walk").sped(0.5).warped(offsets, 0, 10)


def test_a_saved_clip_loads_as_it_was():
    clip = edited().then(Clip.load("run"))
    clip.save("saved.bvh")
    again = Clip.load("saved.bvh")
    assert angles(again) == pytest.approx(angles(clip), abs=0.01)
    assert again.pelvis() == pytest.approx(clip.pelvis(), abs=1e-4)
    assert (again.contacts == clip.contacts).all()


def test_a_saved_clip_is_ordinary_bvh_that_can_be_retargeted():
    Clip.load("walk").save("saved.bvh")
    renamed = load(re.sub("JOINT ", "JOINT rig:", Path("saved.bvh").read_text()))
    assert_same_gait(cycle_of(renamed), WHOLE, 0.03)
    assert np.sqrt(np.mean((angles(renamed) - angles(Clip.load("walk"))) ** 2)) < 3


@pytest.mark.slow
def test_he_walks_a_saved_clip_as_it_was_edited():
    edited().save("saved.bvh")
    walk = level_trial({f"{CONTROLLER}.clips.walk": "saved.bvh"}, WHOLE.period * 2)
    assert walk["speed"] == pytest.approx(WHOLE.stride / WHOLE.period / 2, rel=0.05)
    assert walk["worst_lean_degrees"] > 25 and walk["weight_on_feet"] > 0.8


@pytest.mark.slow
def test_he_walks_one_flawed_stride_on_the_spot_and_is_warned_once():
    text = walk_bvh(frames=slice(20, 20 + STRIDE), on_spot=True)
    Path("loop.bvh").write_text(with_lost(text, "head", 0, [4]))
    setting = f"--set={CONTROLLER}.clips.walk=loop.bvh"
    done = animarium("run", "human", "--transport=direct", "--duration=3", setting)
    assert done.stderr.count("warning: loop.bvh: 'head' has NaN in frame 5") == 1
    assert 1.8 < float(re.search(r"travelled ([\d.]+) m", done.stdout)[1]) < 3
