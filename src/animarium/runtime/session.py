"""A session runs a simulation against the wall clock, and does jobs between its steps."""

import os
import time
from collections import deque
from collections.abc import Callable

from animarium.runtime.interrupts import Interrupts
from animarium.runtime.simulation import ROUNDING, Simulation

IDLE_SECONDS = 0.05
MAX_LAG = 0.5
"""A paced run makes up for this many wall seconds of delay, and gives up on more."""


class Session:
    def __init__(
        self, simulation: Simulation, duration: float, speed: float, interrupts: Interrupts
    ) -> None:
        self.simulation = simulation
        self.duration = duration
        self.speed = speed
        """This many simulated seconds pass per wall second; Inf is as fast as possible."""
        self.paused = False
        self.keeper: int | None = None
        """The session goes on while this parent process lives, whatever happens in the world."""
        self.jobs: deque[Callable[[], None]] = deque()
        self.wall_seconds = 0.0
        """This counts stepping, not waiting, and omits the first step, which loads code."""
        self._warm = False
        self._interrupts = interrupts
        self._next_step_at = 0.0

    @property
    def ended(self) -> str | None:
        """This says why the run is over, if it is."""
        if self.keeper:
            return (
                "interrupted" if self._interrupts.requested or os.getppid() != self.keeper else None
            )
        if self.simulation.world.extinct:
            return "extinct"
        if self.simulation.world.time >= self.duration - ROUNDING:
            return "duration"
        return "interrupted" if self._interrupts.requested else None

    def run(self) -> str:
        """Step until the run is over, and say why it is."""
        simulation = self.simulation
        simulation.notify()
        while not (ended := self.ended):
            wait = IDLE_SECONDS if self.paused else self._next_step_at - time.monotonic()
            if self.jobs:
                self.jobs.popleft()()
                simulation.notify()
            elif wait > 0:
                simulation.transport.idle(min(wait, IDLE_SECONDS))
                simulation.notify()
            else:
                self._step()
        return ended

    def set_speed(self, speed: float) -> None:
        self.speed, self._next_step_at = speed, 0.0

    def advance(self, seconds: float) -> None:
        """Step at full speed, at least once, and then stay paused."""
        until = self.simulation.world.time + seconds - ROUNDING
        self._step()
        while self.simulation.world.time < until and not self.ended:
            self._step()
        self.paused = True

    def _step(self) -> None:
        started, before = time.monotonic(), self.simulation.world.time
        self.simulation.turn()
        self.wall_seconds += time.monotonic() - started if self._warm else 0
        self._warm = True
        on_time = not self.paused and 0 <= started - self._next_step_at < MAX_LAG
        paced = (self.simulation.world.time - before) / self.speed
        self._next_step_at = (self._next_step_at if on_time else started) + paced
