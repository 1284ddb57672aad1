"""In co-evolution a genome meets the other side's hall of fame: the best of each generation."""

from collections.abc import Generator, Sequence
from typing import Any

import numpy as np

from animarium.core.errors import InputError
from animarium.evolution.encodings.base import Population
from animarium.evolution.sides import Side
from animarium.evolution.task import Request, Scores

MOST_GENERATIONS = 40
"""The tournament takes at most this many generations of each side, evenly spaced."""
COLUMNS = ("generation", "opponent_generation", "fitness", "opponent_fitness")


def against(
    request: Request, hall: Population, other: Side, random: np.random.Generator
) -> Request:
    """Give the first trial the latest rival, and each other trial one drawn from all of them."""
    hall = hall[other.encoding.viable(hall)]
    if not len(hall):
        raise InputError(other.encoding.barren)
    trials = len(request.seeds[0])
    rivals = hall[[-1, *random.integers(len(hall), size=trials - 1)]]
    pairings = np.tile(np.arange(trials), (len(request.genomes), 1))
    return request._replace(rivals=rivals, pairings=pairings)


def tournament(
    task: str, sides: Sequence[Side], halls: Sequence[Population], seeds: Sequence[int]
) -> Generator[Request, Scores, list[tuple[Any, ...]]]:
    """Match each generation's best with the other side's, and return the rows of `COLUMNS`."""
    viable = np.flatnonzero(sides[0].encoding.viable(halls[0]) & sides[1].encoding.viable(halls[1]))
    if not (count := min(len(viable), MOST_GENERATIONS)):
        return []
    entrants = viable[np.linspace(0, len(viable) - 1, count).round().astype(int)]
    pairs, columns = np.indices((count, count)).reshape(2, -1), []
    for side in (0, 1):
        genomes, rivals = halls[side][entrants[pairs[side]]], halls[1 - side][entrants]
        pairings = pairs[1 - side, :, None].repeat(len(seeds), axis=1)
        scores = yield Request(task, genomes, [seeds] * count**2, False, side, rivals, pairings)
        columns.append(scores.fitness)
    return list(zip(*entrants[pairs].tolist(), *columns, strict=True))
