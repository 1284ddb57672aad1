"""A session runs a simulation against the wall clock, and does jobs between its steps."""

import gc
import math
import os
import time
from collections import deque
from collections.abc import Callable

from animarium.core.exiting import end_start_up
from animarium.runtime.interrupts import Interrupts
from animarium.runtime.simulation import ROUNDING, Simulation

IDLE_SECONDS = 0.05
GLANCE_SECONDS = 0.005
"""While a paced run waits for its next step, its observers look in this often."""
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
        self.lead = 0.0
        """A paced run steps and then waits, so it is this many simulated seconds ahead of time."""
        self.quitting = False
        self.glance = GLANCE_SECONDS
        self._warm = False
        self._interrupts = interrupts
        self._next_step_at = 0.0

    @property
    def ended(self) -> str | None:
        """This says why the run is over, if it is."""
        if self.quitting:
            return "interrupted"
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
        try:
            return self._run()
        finally:
            gc.unfreeze()

    def _run(self) -> str:
        simulation = self.simulation
        simulation.notify()
        while not (ended := self.ended):
            wait = (
                max(IDLE_SECONDS, self.glance)
                if self.paused
                else self._next_step_at - time.monotonic()
            )
            if self.jobs:
                self.lead, episode = 0.0, simulation.episode
                self.jobs.popleft()()
                simulation.notify()
                if simulation.episode != episode:
                    gc.collect()  # or old worlds would pile up until a rare full collection
            elif wait > 0:
                simulation.transport.idle(wait if self.paused else min(wait, self.glance))
                self._update_lead()
                simulation.notify()
            elif self.lead:
                self.lead = 0.0
                simulation.notify()
            else:
                self._step(paced=True)
        if self.lead:
            self.lead = 0.0
            simulation.notify()
        return ended

    def _update_lead(self) -> None:
        left = self._next_step_at - time.monotonic()
        self.lead = min(self.lead, left * self.speed) if left > 0 and not self.paused else 0.0

    def set_speed(self, speed: float) -> None:
        self.speed, self._next_step_at, self.lead = speed, 0.0, 0.0

    def advance(self, seconds: float) -> None:
        """Step at full speed, at least once, and then stay paused."""
        until = self.simulation.world.time + seconds - ROUNDING
        self._step()
        while self.simulation.world.time < until and not self.ended:
            self._step()
        self.paused = True

    def _step(self, paced: bool = False) -> None:
        simulation, started = self.simulation, time.monotonic()
        sensed = simulation.sense()
        if self.speed < math.inf:
            self._pace(started, sensed[1] / simulation.world.settings.rate, paced)
        simulation.turn(sensed)
        if self._warm:
            self.wall_seconds += time.monotonic() - started
        else:
            gc.freeze()  # or each full collection would walk all the code that has been loaded
            end_start_up()
            self._warm = True

    def _pace(self, started: float, seconds: float, paced: bool) -> None:
        on_time = not self.paused and 0 <= started - self._next_step_at < MAX_LAG
        self._next_step_at = (self._next_step_at if on_time else started) + seconds / self.speed
        self.lead = seconds if paced else 0.0
        self._update_lead()
