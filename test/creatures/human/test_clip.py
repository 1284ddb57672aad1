import numpy as np
import pytest
from transforms3d.euler import euler2mat

from animarium.api import Clip, InputError
from animarium.creatures.human.build import JOINTS, build_of
from animarium.creatures.human.clip import cycle_of
from animarium.creatures.human.curves import FEET, PITCH, ROLL, YAW, X, Y, Z
from animarium.creatures.human.gait import STAND, Gait, StepWarp
from animarium.creatures.human.mocap.cleanup import runs
from animarium.scenario.body_file import BodyFile
from animarium.studies.human.editing import cadence, largest_move

WALK, RUN = Clip.load("walk"), Clip.load("run")
BUILD = build_of(BodyFile.model_validate("humanoid").robot)


def sole_edges(pose):
    """Heel and toe of the left foot, by the URDF's own kinematics."""
    links = BUILD.robot.pose_links(dict(zip(JOINTS, BUILD.angles(pose), strict=True)))
    edges = links["l_sole"] @ np.array([(BUILD.heel, 0, 0, 1), (BUILD.toe, 0, 0, 1)]).T
    return (euler2mat(*pose[[ROLL, PITCH, YAW]]) @ edges[:3]).T + pose[[X, Y, Z]]


@pytest.mark.parametrize(
    "clip", [WALK, RUN, WALK.then(RUN), WALK.warped({"pelvis_height": -0.1}, 1, 2)]
)
def test_a_stance_foot_is_pinned_and_a_swing_foot_clears(clip):
    edges = np.array([sole_edges(pose) for pose in clip._curves])
    for first, end in runs(clip.contacts[:, 0]):
        assert np.abs(edges[first:end, :, 2].min(axis=1)).max() < 0.005
        for edge in edges[first:end].transpose(1, 0, 2):
            if len(on_ground := edge[edge[:, 2] < 1e-3, :2]):
                assert np.ptp(on_ground, axis=0).max() < 0.005
    assert all(
        edges[(first + end) // 2, :, 2].min() > 0.04
        for first, end in runs(~clip.contacts[:, 0])[1:-1]
    )


def test_filtering_speeding_and_warping():
    def roughness(clip):
        return np.abs(np.diff(clip.joint_angles()["l_shoulder_pitch"], 2)).mean()

    assert roughness(WALK.filtered(1)) < 0.7 * roughness(WALK)
    assert cadence(WALK.sped(0.5)) == pytest.approx(cadence(WALK) / 2, rel=0.02)
    bowed = WALK.warped({"torso_pitch": 0.5}, 2, 3).joint_angles()["torso_pitch"]
    assert (bowed - WALK.joint_angles()["torso_pitch"])[[0, 150, -1]] == pytest.approx([0, 0.5, 0])
    with pytest.raises(InputError, match="did you mean 'torso_pitch'"):
        WALK.warped({"torso_pich": 1}, 0, 1)


@pytest.mark.parametrize("factor", [0.8, 3])
def test_stretching_keeps_the_cadence(factor):
    stretched = WALK.stretched(factor)
    assert stretched.times[-1] == pytest.approx(factor * WALK.times[-1], abs=0.5 / cadence(WALK))
    assert cadence(stretched) == pytest.approx(cadence(WALK), rel=0.05)
    assert largest_move(stretched) < 1.1 * largest_move(WALK)


def test_joining_clips_makes_no_jump():
    joined = WALK.then(RUN).then(WALK)
    assert joined.times[-1] > 2 * WALK.times[-1]
    assert largest_move(joined) < 1.1 * largest_move(RUN)
    assert (
        np.abs(np.diff(joined.pelvis(), 2, axis=0)).max()
        < 1.5 * np.abs(np.diff(RUN.pelvis(), 2, axis=0)).max()
    )


def test_the_gait_neither_jumps_nor_slides_through_turns_and_changes_of_clip():
    standing = np.zeros(WALK._curves.shape[1])
    standing[[Z, FEET[0] + Y, FEET[1] + Y]] = 0.87, 0.09, -0.09
    gait = Gait({"walk": cycle_of(WALK), "run": cycle_of(RUN)}, BUILD, standing)
    gait.switch("walk", 1)
    poses = []
    for frame in range(720):
        clip = ["walk", "run", "walk", STAND][frame // 180]
        if (side := gait.passing()) is not None and clip != gait.clip:
            gait.switch(clip, side)
        elif (side := gait.lifting()) is not None:
            gait.warp_step(side, StepWarp(0.4, -0.1) if gait.clip == "walk" else StepWarp())
        gait.advance(1 / 60, 1)
        poses.append(gait.pose)
    moves, poses = np.diff(poses, axis=0), np.array(poses)
    assert gait.still and gait.heading > 3
    assert np.abs(np.diff([BUILD.angles(pose) for pose in poses], axis=0)).max() < np.radians(
        largest_move(RUN)
    )
    assert np.abs(np.diff(moves[:, [X, Y]], axis=0)).max() < 0.005
    for foot in FEET:
        planted = (poses[1:, foot + Z] == 0) & (poses[:-1, foot + Z] == 0)
        assert planted.mean() > 0.4 and np.abs(moves[planted, foot : foot + 2]).max() < 0.002
