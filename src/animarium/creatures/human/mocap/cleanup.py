"""Cleaning a clip finds the foot contacts, pins the stance foot, and lifts the swing foot clear."""

import numpy as np
from numpy.typing import NDArray
from scipy import ndimage

from animarium.creatures.human.build import Build
from animarium.creatures.human.curves import (
    FEET,
    FRAME_RATE,
    PELVIS,
    PITCH,
    YAW,
    Curves,
    X,
    Y,
    Z,
    place_of,
    smoothstep,
)

Contacts = NDArray[np.bool_]
"""Contacts say whether a foot is down, with a row for each frame and a column for each foot."""

CLEARANCE = 0.07
"""A foot in mid-swing clears the ground by this many metres."""
RAMP_FRAMES = 7
"""A foot takes this many frames to rise to CLEARANCE. A shorter swing stays lower."""
CONTACT_HEIGHT = 0.08
STILL_SPEED, SLIDING_SHARE = 0.25, 0.55
"""A foot is in contact below this many m/s, or this share of the pelvis's speed."""
MAX_PITCH = 0.9


def runs(mask: NDArray[np.bool_]) -> list[list[int]]:
    """Return the first index, and the last plus one, of each stretch of true values."""
    return list(np.flatnonzero(np.diff(mask, prepend=False, append=False)).reshape(-1, 2).tolist())


def smooth(values: Curves, seconds: float) -> Curves:
    """Return the values blurred in time by a Gaussian whose deviation is `seconds`."""
    return np.asarray(
        ndimage.gaussian_filter1d(values, seconds * FRAME_RATE, axis=0, mode="nearest")
    )


def _speed(curves: Curves, part: int) -> Curves:
    return np.asarray(np.abs(np.gradient(place_of(curves, part))) * FRAME_RATE)


def footprints(retargeted: Curves, build: Build) -> Curves:
    """Turn ankles into footprints, and put the floor at zero."""
    curves = retargeted.copy()
    for foot in FEET:
        # Where the ankle is slowest and low, the foot is flat.
        cost = _speed(curves, foot) + 5 * curves[:, foot + Z]
        flat = np.median(curves[cost <= np.quantile(cost, 0.2), foot + PITCH])
        curves[:, foot + PITCH] = MAX_PITCH * np.tanh((curves[:, foot + PITCH] - flat) / MAX_PITCH)
        curves[:, [foot + X, foot + Y, foot + Z]] += curves[
            :, [foot + X, foot + Y, foot + Z]
        ] - build.ankle(curves, foot)
    heights = [foot + Z for foot in FEET]
    lowest = ndimage.percentile_filter(
        curves[:, heights].min(axis=1), 20, FRAME_RATE, mode="reflect"
    )
    curves[:, [Z, *heights]] -= smooth(lowest, 0.5)[:, None]
    return curves


def find_contacts(curves: Curves) -> Contacts:
    """Return where each footprint is low and slow."""
    slow = np.maximum(SLIDING_SHARE * smooth(_speed(curves, PELVIS), 0.2), STILL_SPEED)
    contacts = np.column_stack(
        [(_speed(curves, f) < slow) & (curves[:, f + Z] < CONTACT_HEIGHT) for f in FEET]
    )
    return np.asarray(ndimage.median_filter(contacts, (9, 1), mode="nearest"))


def cleaned(curves: Curves, contacts: Contacts, build: Build) -> Curves:
    result = curves.copy()
    for foot, down in zip(FEET, contacts.T, strict=True):
        _pin(result, foot, down)
        result[down, foot + Z] = 0
        for first, end in runs(~down):
            whole, frames = first > 0 and end < len(down), np.arange(first, end)
            ramp = (end - first + 1) / 4 if whole else RAMP_FRAMES
            easing = smoothstep((frames - first + 1) / ramp if first else 1)
            easing = easing * smoothstep((end - frames) / ramp if end < len(down) else 1)
            least = CLEARANCE * min(ramp / RAMP_FRAMES, 1)
            lift = result[first:end, foot + Z]
            lift[:] = np.clip(lift, easing * least, easing * max(lift.max(), least))
    # The pelvis sinks, smoothly, wherever a pinned foot would be out of its reach.
    excess = np.maximum(result[:, Z] - build.highest_pelvis(result), 0)
    result[:, Z] -= smooth(ndimage.maximum_filter1d(excess, FRAME_RATE // 4), 0.06)
    return result


def _pin(curves: Curves, foot: int, down: NDArray[np.bool_]) -> None:
    """Hold each footprint still, and go smoothly from one to the next as the foot did."""
    columns, frames = [foot + X, foot + Y, foot + YAW], np.arange(len(down))
    if not down.any():
        return
    original = curves[:, columns]
    pinned = original.copy()
    for first, end in runs(down):
        pinned[first:end] = np.median(original[first:end], axis=0)
    shifts = [np.interp(frames, frames[down], shift[down]) for shift in (pinned - original).T]
    pinned = original + np.transpose(shifts)
    for first, end in runs(~down):
        if first and end < len(down):
            part = np.linspace(0, 1, end - first + 2)[1:-1, None]
            straight = pinned[first - 1] + smoothstep(part) * (pinned[end] - pinned[first - 1])
            captured = smoothstep(3 * part) * smoothstep(3 * (1 - part))
            pinned[first:end] = straight + captured * (pinned[first:end] - straight)
    curves[:, columns] = pinned
