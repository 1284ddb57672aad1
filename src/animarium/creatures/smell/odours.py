"""An odour is a colour on the R-G-B-R gradient, optionally followed by a signature of its kind."""

from functools import lru_cache

import numpy as np
from numpy.typing import NDArray

from animarium.core.seeds import stream
from animarium.creatures.smell.settings import GRADIENT_STEPS, NoseSettings

Floats = NDArray[np.float64]

THIRD = GRADIENT_STEPS // 3
INDIVIDUALITY = 0.1
"""Each value of a signature varies within its kind by this standard deviation."""

FOOD, OWN_KIND, OTHER_KIND = (1, 0, 0, 0), (0, 1, -1, 0), (0, 0, -1, -1)
"""Experiencing each kind of source has this effect on energy, grouping, spacing and fear."""


def colour(step: int) -> tuple[float, float, float]:
    third, within = divmod(step % GRADIENT_STEPS, THIRD)
    rgb = [0.0, 0.0, 0.0]
    rgb[third], rgb[(third + 1) % 3] = 1 - within / THIRD, within / THIRD
    return rgb[0], rgb[1], rgb[2]


def cluster(nose: NoseSettings, kind: str) -> range:
    """Return the steps of the colour gradient that a kind covers."""
    smell = nose.known[kind]
    return range(first := smell.colour - smell.width // 2, first + smell.width)


@lru_cache(maxsize=256)
def _signature(kind: str, length: int) -> Floats:
    return stream(0, "signature", kind).random(length)


def odour(
    nose: NoseSettings, kind: str, random: np.random.Generator, step: int | None = None
) -> Floats:
    """Return one individual's odour, at a random step of its kind's cluster unless one is given."""
    steps, extra = cluster(nose, kind), nose.length - 3
    chosen = steps[random.integers(len(steps))] if step is None else step
    return np.concatenate([colour(chosen), random.normal(_signature(kind, extra), INDIVIDUALITY)])


def variation(nose: NoseSettings, kind: str, species: str) -> tuple[int, ...]:
    """Return the effect of a source of this kind on each drive of a creature of this species."""
    return FOOD if nose.known[kind].edible else OWN_KIND if kind == species else OTHER_KIND


def examples(
    nose: NoseSettings, species: str, stride: int, random: np.random.Generator
) -> tuple[Floats, Floats]:
    """Return odours at every `stride` steps of each cluster, and their effects on the drives."""
    pairs = [
        (odour(nose, kind, random, step), variation(nose, kind, species))
        for kind in nose.known
        for step in cluster(nose, kind)[::stride]
    ]
    return np.array([pair[0] for pair in pairs]), np.array([pair[1] for pair in pairs], float)
