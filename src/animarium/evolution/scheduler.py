"""The scheduler keeps workers busy with any number of evolutions. It never changes a result."""

import math
from collections import Counter, deque
from collections.abc import Callable, Generator, Iterable
from concurrent.futures import FIRST_COMPLETED, Future, wait
from dataclasses import dataclass, field

from animarium.evolution.executors import Workers, result_of
from animarium.evolution.task import Request, Scores, load_task, score_piece

MIN_PIECE_SECONDS = 0.02
"""Handing out a smaller piece costs more than it saves."""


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
        # Lone lives differ in length, so they want spare pieces. A batch is faster when whole.
        spread = 1 if count == 1 or load_task(request.task).batched else 2
        wanted = math.ceil(spread * count / (len(active) + len(waiting)))
        affordable = max(entry.trials, 1) * entry.seconds_per_trial / MIN_PIECE_SECONDS
        pieces = max(1, int(min(wanted, affordable, len(request.genomes))))
        cuts = [len(request.genomes) * piece // pieces for piece in range(pieces + 1)]
        parts = map(request.part, map(slice, cuts, cuts[1:]))
        entry.pieces = [workers.executor.submit(score_piece, part) for part in parts]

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
            entry.seconds_per_trial = scores.cpu_seconds / max(entry.trials, 1)
            advance(entry, scores, count)
        if not finished:
            wait(unfinished, timeout=0.2, return_when=FIRST_COMPLETED)


def _joined(parts: list[Scores]) -> Scores:
    return Scores(
        [fitness for part in parts for fitness in part.fitness],
        sum(part.steps for part in parts),
        sum(part.cpu_seconds for part in parts),
        sum((part.plain_seconds for part in parts), Counter()),
        [lives for part in parts for lives in part.lives],
    )
