"""These functions measure edited clips."""

import numpy as np

from animarium.creatures.human.clip import Clip
from animarium.creatures.human.mocap.cleanup import runs


def cadence(clip: Clip) -> float:
    """Return the strides of the left foot per second."""
    landings = [first for first, _ in runs(clip.contacts[:, 0]) if first]
    return (len(landings) - 1) / float(clip.times[landings[-1]] - clip.times[landings[0]])


def largest_move(clip: Clip) -> float:
    """Return the largest move of any joint from one frame to the next, in degrees."""
    return float(np.degrees(np.abs(np.diff(list(clip.joint_angles().values()))).max()))
