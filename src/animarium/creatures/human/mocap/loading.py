"""Loading takes a BVH file or a built-in clip through every step up to the humanoid's curves."""

from collections.abc import Mapping

import numpy as np
from scipy import signal

from animarium.core.errors import InputError, unknown
from animarium.creatures.human.build import Build
from animarium.creatures.human.curves import FRAME_RATE, Curves
from animarium.creatures.human.mocap.bvh import read_bvh
from animarium.creatures.human.mocap.capture import pybullet_capture
from animarium.creatures.human.mocap.cleanup import Contacts, cleaned, find_contacts, footprints
from animarium.creatures.human.mocap.gaps import bridged, landmark_positions
from animarium.creatures.human.mocap.humanoid_bvh import saved_motion
from animarium.creatures.human.mocap.landmarks import LANDMARKS, find_landmarks
from animarium.creatures.human.mocap.retargeting import retarget, standardised
from animarium.creatures.human.mocap.treadmill import over_ground

NOISE_HERTZ = 6.0


def low_passed(curves: Curves, hertz: float) -> Curves:
    sections = signal.butter(2, hertz, fs=FRAME_RATE, output="sos")
    return np.asarray(
        signal.sosfiltfilt(sections, curves, axis=0, padlen=min(len(curves) - 1, FRAME_RATE))
    )


def load_motion(
    name: str, text: str | None, skeleton: Mapping[str, str], build: Build
) -> tuple[Curves, Contacts, tuple[str, ...]]:
    """Return the cleaned curves, contacts and flaws of BVH text, or else of a built-in clip."""
    for landmark in skeleton.keys() - LANDMARKS:
        raise InputError(f"skeleton: {unknown('landmark', landmark, LANDMARKS)}")
    capture = pybullet_capture(name) if text is None else read_bvh(text, name)
    if text is not None and (saved := saved_motion(text, capture, build)):
        return *saved, capture.flaws
    try:
        joints = find_landmarks(bridged(capture), {} if text is None else skeleton)
        marks = landmark_positions(capture, joints)
        curves = retarget(standardised(marks, capture.frame_time, build.leg))
    except InputError as error:
        raise InputError(f"{name}: {error}") from None
    curves = over_ground(footprints(low_passed(curves, NOISE_HERTZ), build))
    contacts = find_contacts(curves)
    return cleaned(curves, contacts, build), contacts, capture.flaws
