"""This module finds the stride of a clip that is best to repeat."""

from collections.abc import Iterator
from itertools import pairwise

import numpy as np

from animarium.core.errors import InputError
from animarium.creatures.human.curves import FEET, PELVIS, YAW, Curves, moved, place_of
from animarium.creatures.human.mocap.cleanup import Contacts, runs

MIN_STRIDE = 0.15
"""A usable stride goes forward by more than this many metres."""
LEAST_SHARE = 0.85
"""A clip with this share of a stride counts as one, for a loop leaves out its closing frame."""


def best_stride(curves: Curves, contacts: Contacts) -> tuple[int, int]:
    """Return the two frames around the longest stride that ends most as it began.

    A stride between two lifts of the left foot is preferred, since its length is the surest.
    """
    for strides in (_between_lifts(contacts), _from_any_frame(curves, contacts)):
        costs = {(first, last): _cost(curves[first : last + 1]) for first, last in strides}
        if min(costs.values(), default=np.inf) < np.inf:
            return min(costs, key=lambda stride: costs[stride])
    raise InputError(
        "it holds no whole stride forward: a step of each foot, over the ground or on the spot "
        "with the stance foot sliding back"
    )


def _cost(lap: Curves) -> float:
    """Return how badly these frames would repeat, which is infinite if they do not go forward."""
    travel = place_of(lap[-1], PELVIS) - place_of(lap[0], PELVIS)
    forward = (travel * np.exp(-1j * lap[:-1, YAW].mean())).real
    if forward <= MIN_STRIDE:
        return np.inf
    ends = [moved(moved(p, 0, -complex(place_of(p, PELVIS))), -p[YAW], 0) for p in lap[[0, -1]]]
    turned = abs(lap[-1, YAW] - lap[0, YAW])
    return float((np.linalg.norm(ends[1] - ends[0]) + 2 * turned + 0.3) / forward**2)


def _between_lifts(contacts: Contacts) -> Iterator[tuple[int, int]]:
    for first, last in pairwise(start for start, _ in runs(~contacts[:, 0]) if start):
        right = contacts[first : last + 1, 1]
        if np.count_nonzero(right[:-1] & ~right[1:]) == 1 and right[0] == right[-1]:
            yield first, last


def _from_any_frame(curves: Curves, contacts: Contacts) -> Iterator[tuple[int, int]]:
    """Yield the spans in which the feet pass each other and back, and each stands and swings."""
    apart = place_of(curves, FEET[0]) - place_of(curves, FEET[1])
    lead = (apart * np.exp(-1j * curves[:, YAW])).real
    if np.ptp(lead) < MIN_STRIDE:
        return
    lead, rate = lead - (lead.max() + lead.min()) / 2, np.gradient(lead)
    # The left foot's lead and its rate go once round a circle in each stride.
    phase = np.unwrap(np.arctan2(lead / lead.std(), rate / rate.std())) / (2 * np.pi)
    phase = np.maximum.accumulate(phase)
    lasts = np.searchsorted(phase, phase + 1)
    spans = [(first, int(last)) for first, last in enumerate(lasts) if last < len(phase)]
    if not spans and phase[-1] - phase[0] > LEAST_SHARE:
        spans = [(0, len(phase) - 1)]
    for first, last in spans:
        down = contacts[first:last]
        if down.any(axis=0).all() and not down.all(axis=0).any():
            yield first, last
