"""These rows are the lives that one part serves in the engine, and say which of them are due."""

import time
from functools import cached_property

import numpy as np

from animarium.core.errors import blaming
from animarium.core.kernels.base import Indices, Mask
from animarium.world.worlds import Worlds


class Rows:
    """Each row serves one body, or with no `bodies` one world."""

    def __init__(self, worlds: Worlds, bodies: Indices | None) -> None:
        self.worlds, self.bodies = worlds, bodies
        self.world_of = np.arange(worlds.count) if bodies is None else bodies // len(worlds.agents)
        self.count = len(self.world_of)
        self.live: Mask = np.ones(self.count, np.bool_)
        """Every kernel of these rows shares this array."""
        self.partial = False
        """This says that only some of the running worlds are due, so the others must be spared."""
        self.refresh()

    def refresh(self) -> None:
        self.live[:] = self.worlds.running[self.world_of]
        if self.bodies is not None:
            self.live &= self.worlds.alive[self.bodies]
        for name in ("idle", "listed"):
            vars(self).pop(name, None)

    @cached_property
    def idle(self) -> Indices | None:
        """These rows are not live. It is None if all are."""
        return None if self.live.all() else np.flatnonzero(~self.live)

    @cached_property
    def listed(self) -> list[int]:
        """These rows are live."""
        return list(np.flatnonzero(self.live).tolist())


class Part:
    """This base is a sensor, stage or rule as the engine calls it, for all of its rows at once."""

    plain = False
    """A plain part has no kernel, so it is called row by row."""

    def __init__(self, name: str, period: int, rows: Rows) -> None:
        self.name, self.period, self.rows = name, period, rows
        self.seconds = 0.0
        """A plain part has taken this many CPU seconds."""

    def fire(self, tick: int) -> None:
        raise NotImplementedError

    def call(self, tick: int) -> None:
        """Fire the part, and name it if it fails."""
        try:
            if self.plain:
                started = time.thread_time()
                self.fire(tick)
                self.seconds += time.thread_time() - started
            else:
                self.fire(tick)
        except (Exception, SystemExit):
            with blaming(self.name):
                raise
