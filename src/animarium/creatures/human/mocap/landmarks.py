"""Landmarks are the limb joints of a skeleton, found by a mapping, by name, or else by shape."""

import re
from collections.abc import Mapping

import numpy as np

from animarium.control.vectors import Floats
from animarium.core.errors import InputError, unknown
from animarium.creatures.human.mocap.capture import ROOT, Capture

SIDES = ("left", "right")
LEG, ARM = ("hip", "knee", "ankle"), ("shoulder", "elbow", "wrist")
LANDMARKS = tuple(f"{side}_{part}" for side in SIDES for part in (*LEG, *ARM))
_WORDS = {
    "hip": "upleg upperleg thigh femur hip",
    "knee": "lowleg lowerleg shin calf tibia knee leg",
    "ankle": "ankle foot",
    "shoulder": "upperarm uparm humerus arm shldr shoulder",
    "elbow": "forearm lowerarm lowarm radius elbow",
    "wrist": "wrist hand",
}
"""A landmark's surest name comes first: beside an `arm`, a `shoulder` is the collar bone."""


def _by_name(capture: Capture) -> dict[str, int]:
    plain = [re.sub("[^a-z]", "", name.lower()) for name in capture.names]
    bare = [
        re.sub("[^a-z]", "", re.sub(r"^(.*:|bip\d*|def(?=\W))", "", n.lower()))
        for n in capture.names
    ]
    found = {}
    for landmark in LANDMARKS:
        side, part = landmark.split("_")
        spellings = [
            spelling
            for word in _WORDS[part].split()
            for mark in (side, side[0])
            for spelling in (mark + word, word + mark)
        ]
        matches = [names.index(s) for s in spellings for names in (plain, bare) if s in names]
        if matches:
            found[landmark] = matches[0]
    return found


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


def find_landmarks(capture: Capture, mapping: Mapping[str, str]) -> dict[str, Floats]:
    """Return each landmark's positions, with `left_toe` and `right_toe` if there are any."""
    found = _by_name(capture)
    for landmark, name in mapping.items():
        if name not in capture.names:
            raise InputError(f"skeleton.{landmark}: {unknown('joint', name, capture.names)}")
        found[landmark] = capture.names.index(name)
    if missing := [landmark for landmark in LANDMARKS if landmark not in found]:
        shaped = _by_shape(capture)
        if not shaped or any(shaped[landmark] != joint for landmark, joint in found.items()):
            raise InputError(
                f"no joint was found for: {', '.join(missing)}. Name them in the controller's "
                f"`skeleton`, as in {{{missing[0]}: NAME}}"
            )
        found = shaped
    places = {landmark: capture.positions[:, joint] for landmark, joint in found.items()}
    for side in SIDES:
        for limb in (LEG, ARM):
            top, middle, end = (found[f"{side}_{part}"] for part in limb)
            line = _lineage(capture, end)
            if not (top in line and middle in line and top < middle < end):
                chain = ", ".join(f"{side}_{part}" for part in limb)
                raise InputError(
                    f"{chain} must lie along one limb, in that order; check `skeleton`"
                )
        ankle = found[f"{side}_ankle"]
        for joint in range(ankle + 1, len(capture.names)):
            apart = np.linalg.norm(capture.positions[0, joint] - capture.positions[0, ankle])
            shank = np.linalg.norm(places[f"{side}_knee"][0] - places[f"{side}_ankle"][0])
            if ankle in _lineage(capture, joint) and apart > 0.2 * shank:
                places.setdefault(f"{side}_toe", capture.positions[:, joint])
    return places
