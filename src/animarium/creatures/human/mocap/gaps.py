"""A recording has gaps where its system lost a joint and wrote NaN. This module bridges them."""

from collections.abc import Mapping
from dataclasses import replace

import numpy as np

from animarium.core.compiled.vectors import Floats
from animarium.core.errors import InputError, brief
from animarium.creatures.human.mocap.capture import Capture
from animarium.creatures.human.mocap.cleanup import runs

LONGEST_GAP = 0.2
"""A joint that is used may be lost for this many seconds."""


def bridged(capture: Capture) -> Capture:
    """Return the capture with each gap interpolated. A joint never seen stays at its parent."""
    places, frames = capture.positions.copy(), np.arange(len(capture.positions))
    for joint in np.flatnonzero(np.isnan(places).any(axis=(0, 2))):
        if (seen := ~np.isnan(places[:, joint, 0])).any():
            curves = places[seen, joint].T
            places[:, joint] = np.transpose([np.interp(frames, frames[seen], c) for c in curves])
        else:
            places[:, joint] = places[:, capture.parents[joint]] if joint else 0
    return replace(capture, positions=places)


def landmark_positions(capture: Capture, joints: Mapping[str, int]) -> dict[str, Floats]:
    """Return each landmark's positions, from the first frame that has them all to the last."""
    lost = {name: np.isnan(capture.positions[:, joint, 0]) for name, joint in joints.items()}
    limbs = [name for name in joints if not name.endswith("_toe")]
    whole = np.flatnonzero(~np.any([lost[name] for name in limbs], axis=0))
    first, end = (whole[0], whole[-1] + 1) if len(whole) else (0, len(capture.positions))
    places, marks = bridged(capture).positions[first:end], {}
    for name, joint in joints.items():
        gaps = first + np.reshape(runs(lost[name][first:end]), (-1, 2))
        too_long = gaps[np.diff(gaps)[:, 0] * capture.frame_time > LONGEST_GAP]
        if not len(too_long):
            marks[name] = places[:, joint]
        elif name in limbs:  # A foot without its toe is kept flat.
            raise InputError(
                f"NaN leaves {brief(capture.names[joint])}, the {name}, with no position in frames "
                f"{too_long[0, 0] + 1} to {too_long[0, 1]}; a gap may last up to {LONGEST_GAP} s"
            )
    return marks
