"""These rows are the lives that one part serves in the engine, and say which of them are due."""

import time
from collections.abc import Iterable, Sequence
from functools import cached_property

import numpy as np

from animarium.core.compiled import compiled
from animarium.core.errors import blaming
from animarium.core.kernels.base import Indices, Mask, list_live
from animarium.core.kernels.tape import Recordable, Tape
from animarium.runtime.engine.guard import Guard
from animarium.runtime.engine.topics import Topic
from animarium.world.worlds import Worlds

PATIENCE = 8
"""A part is recorded after this many steady firings in a row, since recording takes time."""


@compiled
def _find_live(
    running: Mask,
    alive: Mask,
    world_of: Indices,
    bodies: Indices,
    mortal: bool,
    live: Mask,
    due: Indices,
) -> None:
    for row in range(len(live)):
        live[row] = running[world_of[row]] & (not mortal or alive[bodies[row]])
    list_live(live, due)


class Rows:
    """Each row serves one body, or with no `bodies` one world."""

    def __init__(self, worlds: Worlds, bodies: Indices | None) -> None:
        self.worlds, self.bodies = worlds, bodies
        self.world_of = np.arange(worlds.count) if bodies is None else bodies // len(worlds.agents)
        self.count = len(self.world_of)
        self.live: Mask = np.ones(self.count, np.bool_)
        self.due: Indices = np.zeros(1 + self.count, np.int64)
        """Every kernel of these rows shares these two arrays."""
        self.partial = False
        """This says that only some of the running worlds are due, so the others must be spared."""
        self.refresh()

    def refresh(self) -> None:
        worlds, mortal = self.worlds, self.bodies is not None
        bodies = self.world_of if self.bodies is None else self.bodies
        _find_live(worlds.running, worlds.alive, self.world_of, bodies, mortal, self.live, self.due)
        vars(self).pop("idle", None)
        vars(self).pop("listed", None)

    @cached_property
    def idle(self) -> Indices | None:
        """These rows are not live. It is None if all are."""
        return None if self.live.all() else np.flatnonzero(~self.live)

    @cached_property
    def listed(self) -> list[int]:
        """These rows are live."""
        return list(self.due[1 : self.due[0]].tolist())


class Part:
    """This base is a sensor, stage or rule as the engine calls it, for all of its rows at once."""

    plain = False
    """A plain part has no kernel, so it is called row by row."""

    def __init__(self, name: str, period: int, rows: Rows) -> None:
        self.name, self.period, self.rows = name, period, rows
        self.seconds = 0.0
        """A plain part has taken this many CPU seconds."""
        self.guards: list[Guard] = []
        self.writes: Sequence[Topic] = ()
        self.tape: Tape | None = None
        """Playing this does all that `fire` would."""
        self._steady_firings = 0
        rows.worlds.on_new_arrays.append(self.forget_tape)

    def forget_tape(self) -> None:
        self.tape, self._steady_firings = None, 0

    def fire(self, tick: int) -> None:
        raise NotImplementedError

    def steady_source(self) -> Recordable | None:
        """Return what makes the compiled calls, if the next firing will repeat the latest."""
        return None

    def fire_and_record(self, tick: int) -> None:
        source = self.steady_source()
        self._steady_firings = self._steady_firings + 1 if source else 0
        if source and self._steady_firings > PATIENCE:
            source.recording = []
            self.fire(tick)
            self.tape, source.recording = source.recording, None
        else:
            self.fire(tick)


def fire_due(parts: Iterable[Part], tick: int, born: int = 0) -> None:
    """Fire those of these parts that are due, and name one that fails."""
    try:
        for part in parts:
            if (tick - born) % part.period:
                continue
            if part.tape:
                for call, then in part.tape:
                    if (result := call()) and then:
                        then(result)
                for topic in part.writes:
                    topic.tick = tick
            elif part.plain:
                started = time.thread_time()
                part.fire(tick)
                part.seconds += time.thread_time() - started
            else:
                part.fire_and_record(tick)
    except (Exception, SystemExit):
        with blaming(part.name):
            raise
