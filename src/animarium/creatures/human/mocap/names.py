"""Skeletons name their joints in many ways. This module finds the joints that a name could mean."""

import re
from collections.abc import Sequence

_WORDS = {
    "hip": "upleg upperleg thigh femur hip leg",
    "knee": "lowleg loleg lowerleg foreleg shin shank calf tibia knee leg",
    "ankle": "ankle foot",
    "shoulder": "upperarm uparm humerus bicep arm shldr shoulder",
    "elbow": "forearm lowerarm lowarm loarm radius elbow",
    "wrist": "wrist hand",
}
"""A part's surest name comes first: beside an `arm`, a `shoulder` is the collar bone."""
_FILLERS = frozenset(("bend", "bind", "bone", "def", "fk", "jnt", "joint", "stretch"))
"""Rigs add these words to a name without changing which joint it means."""


def _endings(name: str) -> list[str]:
    """Return the name's letters from each of its words on, since any rig's prefix may lead it."""
    words = [word.lower() for word in re.findall("[A-Z]+(?![a-z])|[A-Z]?[a-z]+", name)]
    words = [word for word in words if word not in _FILLERS]
    return ["".join(words[first:]) for first in range(len(words))]


def joints_named(names: Sequence[str], side: str, part: str) -> list[int]:
    """Return the indices of the names that could mean one side's part, with the surest first."""
    endings = [_endings(name) for name in names]
    found: list[int] = []
    for word in _WORDS[part].split():
        spellings = {side + word, side[0] + word, word + side, word + side[0]}
        matches = [
            (skipped, len(names[joint]), joint)
            for joint, own in enumerate(endings)
            for skipped, ending in enumerate(own)
            if ending in spellings
        ]
        # A rig's helper bones have the name of the real one with something added.
        found += [joint for *_, joint in sorted(matches)]
    return list(dict.fromkeys(found))
