"""Landmarks are the limb joints of a skeleton, found by a mapping, by name, or else by shape."""

from collections.abc import Mapping
from itertools import product

import numpy as np

from animarium.core.errors import InputError, unknown
from animarium.creatures.human.mocap.capture import ROOT, Capture
from animarium.creatures.human.mocap.names import joints_named

SIDES = ("left", "right")
LEG, ARM = ("hip", "knee", "ankle"), ("shoulder", "elbow", "wrist")
LANDMARKS = tuple(f"{side}_{part}" for side in SIDES for part in (*LEG, *ARM))
MOST_GUESSES = 8
"""Only this many joints whose names could mean a landmark are tried."""


def _by_name(capture: Capture, given: Mapping[str, int]) -> dict[str, int]:
    """Take for each limb the surest names that lie along one, which leaves out a rig's controls."""
    found: dict[str, int] = {}
    for side, limb in product(SIDES, (LEG, ARM)):
        guesses = {
            f"{side}_{part}": joints_named(capture.names, side, part)[:MOST_GUESSES]
            for part in limb
        }
        guesses |= {landmark: [given[landmark]] for landmark in guesses.keys() & given.keys()}
        chains = (chain for chain in product(*guesses.values()) if _is_limb(capture, *chain))
        if chain := next(chains, None):
            found |= zip(guesses, chain, strict=True)
        else:
            surest = {landmark: joints[0] for landmark, joints in guesses.items() if joints}
            taken = list(surest.values())
            found |= {mark: joint for mark, joint in surest.items() if taken.count(joint) == 1}
    return found | dict(given)


def _is_limb(capture: Capture, top: int, middle: int, end: int) -> bool:
    return top < middle < end and {top, middle} <= set(_lineage(capture, end))


def _lineage(capture: Capture, joint: int) -> list[int]:
    """Return the joints on the way from the root down to this joint."""
    line = [joint]
    while (parent := capture.parents[line[-1]]) != ROOT:
        line.append(parent)
    return line[::-1]


def _by_shape(capture: Capture) -> dict[str, int]:
    """Find limbs as the last two long bones before a tip, and take the longest two as the legs."""
    places = capture.positions
    lengths = np.linalg.norm(places - places[:, np.maximum(capture.parents, 0)], axis=2).mean(
        axis=0
    )
    limbs = {}
    for tip in set(range(len(lengths))) - set(capture.parents):
        if len(line := _lineage(capture, tip)) > 3:
            shorter = np.minimum(lengths[line[2:-1]], lengths[line[3:]])
            start = 1 + int(np.flatnonzero(shorter >= 0.7 * shorter.max())[-1])
            limbs[tuple(line[start : start + 3])] = float(shorter[start - 1])
    longest = sorted(limbs, key=lambda limb: -limbs[limb])[:4]
    if len(longest) < 4 or len({joint for limb in longest for joint in limb}) < 12:
        return {}
    legs, arms = longest[:2], longest[2:]
    if any(abs(limbs[a] - limbs[b]) > 0.2 * limbs[a] for a, b in (legs, arms)):
        return {}
    hips, knees, ankles = (places[:, [leg[part] for leg in legs]].mean(axis=1) for part in range(3))
    # Knees bend forward.
    leftward = np.cross(hips - ankles, knees - (hips + ankles) / 2)
    found: dict[str, int] = {}
    for pair, parts in ((legs, LEG), (arms, ARM)):
        in_order = ((places[:, pair[0][0]] - places[:, pair[1][0]]) * leftward).sum() > 0
        for side, limb in zip(SIDES, pair if in_order else pair[::-1], strict=True):
            found |= {f"{side}_{part}": joint for part, joint in zip(parts, limb, strict=True)}
    return found


def find_landmarks(capture: Capture, mapping: Mapping[str, str]) -> dict[str, int]:
    """Return each landmark's joint, with `left_toe` and `right_toe` if there are any."""
    for landmark, name in mapping.items():
        if name not in capture.names:
            raise InputError(f"skeleton.{landmark}: {unknown('joint', name, capture.names)}")
    found = _by_name(capture, {mark: capture.names.index(name) for mark, name in mapping.items()})
    if missing := [landmark for landmark in LANDMARKS if landmark not in found]:
        shaped = _by_shape(capture)
        if not shaped or any(shaped[landmark] != joint for landmark, joint in found.items()):
            raise InputError(
                f"no joint was found for: {', '.join(missing)}. Name them in the controller's "
                f"`skeleton`, as in {{{missing[0]}: NAME}}"
            )
        found = shaped
    places = capture.positions[0]
    for side in SIDES:
        for limb in (LEG, ARM):
            if not _is_limb(capture, *(found[f"{side}_{part}"] for part in limb)):
                chain = ", ".join(f"{side}_{part}" for part in limb)
                raise InputError(
                    f"{chain} must lie along one limb, in that order; check `skeleton`"
                )
        ankle = found[f"{side}_ankle"]
        shank = np.linalg.norm(places[found[f"{side}_knee"]] - places[ankle])
        for joint in range(ankle + 1, len(capture.names)):
            apart = np.linalg.norm(places[joint] - places[ankle])
            if ankle in _lineage(capture, joint) and apart > 0.2 * shank:
                found.setdefault(f"{side}_toe", joint)
    return found
