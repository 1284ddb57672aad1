"""The scheduler keeps workers busy with any number of evolutions. It never changes a result."""

import math
from collections import deque
from collections.abc import Callable, Generator, Iterable
from concurrent.futures import FIRST_COMPLETED, Future, wait
from dataclasses import dataclass, field
from typing import NamedTuple

from animarium.evolution.executors import Workers, result_of
from animarium.evolution.genetic import Population
from animarium.evolution.task import Scores, score_piece
from animarium.evolution.trials import Seeds

MIN_PIECE_SECONDS = 0.02
"""Handing out a smaller piece costs more than it saves."""


class Request(NamedTuple):
    task: str
    genomes: Population
    seeds: Seeds
    keep_outcomes: bool = False


Process = Generator[Request, Scores, None]
"""A process yields what it wants scored, and is sent the scores."""


@dataclass(eq=False)
class _Active:
    process: Process
    pieces: list[Future[Scores]] = field(default_factory=list)
    trials: int = 0
    seconds_per_trial: float = math.inf


def run_all(processes: Iterable[Process], workers: Workers, poll: Callable[[], None]) -> None:
    """Drive every process to its end. `poll` is called often, and may raise to stop them."""
    waiting = deque(processes)
    active: list[_Active] = []

    def advance(entry: _Active, scores: Scores | None, count: int) -> None:
        try:
            request = next(entry.process) if scores is None else entry.process.send(scores)
        except StopIteration:
            active.remove(entry)
            return
        entry.trials = sum(map(len, request.seeds))
        # Twice as many pieces as workers, since lives differ in length.
        wanted = 1 if count == 1 else math.ceil(2 * count / (len(active) + len(waiting)))
        affordable = entry.trials * entry.seconds_per_trial / MIN_PIECE_SECONDS
        pieces = max(1, int(min(wanted, affordable, len(request.genomes))))
        cuts = [len(request.genomes) * piece // pieces for piece in range(pieces + 1)]
        task, genomes, seeds, keep_outcomes = request
        entry.pieces = [
            workers.executor.submit(score_piece, task, genomes[part], seeds[part], keep_outcomes)
            for part in map(slice, cuts, cuts[1:])
        ]

    while waiting or active:
        poll()
        count = max(workers.count(), 1)
        while waiting and len(active) < (1 if count == 1 else 2 * count):
            active.append(_Active(waiting.popleft()))
            advance(active[-1], None, count)
        unfinished = {piece for entry in active for piece in entry.pieces if not piece.done()}
        finished = [entry for entry in active if unfinished.isdisjoint(entry.pieces)]
        for entry in finished:
            scores = _joined([result_of(piece) for piece in entry.pieces])
            entry.seconds_per_trial = scores.cpu_seconds / entry.trials
            advance(entry, scores, count)
        if not finished:
            wait(unfinished, timeout=0.2, return_when=FIRST_COMPLETED)


def _joined(parts: list[Scores]) -> Scores:
    return Scores(
        [fitness for part in parts for fitness in part.fitness],
        sum(part.steps for part in parts),
        sum(part.cpu_seconds for part in parts),
        [outcome for part in parts for outcome in part.outcomes],
    )
