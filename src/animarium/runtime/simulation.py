"""A simulation steps a world, and lets its caller look inside it and change it."""

import math
from collections.abc import Iterator, Mapping, Sequence
from numbers import Real
from pathlib import Path
from typing import Any, NamedTuple, Self

from animarium.core.errors import InputError, RunError, brief, unknown
from animarium.core.settings import Origin
from animarium.core.signals import Signal, Signals
from animarium.core.state import State
from animarium.runtime import editing, inspection
from animarium.runtime.lockstep.direct import DirectTransport
from animarium.runtime.lockstep.transport import Link, Samples
from animarium.runtime.lockstep.wiring import TICK
from animarium.runtime.loop import Loop
from animarium.runtime.saved_documents import load_document, save_document
from animarium.scenario.files import load_scenario
from animarium.scenario.overrides import with_flags
from animarium.scenario.schema import Scenario, not_one_agent
from animarium.world.interface import Event

ROUNDING = 1e-9
"""Two times that differ by fewer seconds than this are the same."""


class LoggedEvent(NamedTuple):
    """This is one row of events.csv."""

    time: float
    agent: str
    event: str
    detail: str


class Observer:
    """An observer watches a simulation without changing it."""

    def exchanged(self, simulation: "Simulation") -> None:
        """Hear that the stages have answered this tick's samples."""

    def observe(self, simulation: "Simulation", events: Sequence[Event]) -> None:
        """Look in between steps: after each one, after any other change, and now and then."""


class Simulation(Loop):
    """`simulate` returns one of these. Close it, or use it in a `with` block."""

    def __init__(self, scenario: Scenario, saved: State | None = None, source: str = "") -> None:
        super().__init__(scenario, saved, source)
        self.observers: list[Observer] = []
        self._log: list[LoggedEvent] | None = None
        """This is None in a run that writes events.csv, so that its memory stays flat."""
        self._logged_episode, self._closed = 0, False
        self._asked = 0, 0, 0.0
        """`steps` last ended in this episode and at this tick, and was asked to reach this time."""

    def start_here(self) -> Self:
        """Create the stages in this process, and keep the events in memory."""
        self._log = []
        try:
            self.start(DirectTransport())
        except BaseException:
            self.close()
            raise
        return self

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def close(self) -> None:
        """Free the physics. Its results can still be read."""
        if not self._closed:
            self._closed = True
            self.world.close()

    @property
    def time(self) -> float:
        """This many simulated seconds have passed since the episode began."""
        return self.world.time

    @property
    def done(self) -> bool:
        """It is done once the scenario's duration is up, or everything is dead."""
        return self.time >= self.scenario.duration - ROUNDING or self.world.extinct

    def step(self, seconds: float | None = None) -> None:
        """Advance by some simulated seconds, or by one turn of the loop, but not past `done`."""
        if seconds is None and not self.done:
            self.turn()
        for _ in () if seconds is None else self.steps(seconds):
            pass

    def steps(self, seconds: float = math.inf) -> Iterator[float]:
        """Advance as `step` does, and yield the time after each turn of the loop.

        A turn cannot be split, so one call may overshoot. The next call makes up for that.
        """
        if not (isinstance(seconds, Real) and float(seconds) >= 0):
            raise InputError(f"seconds: found {brief(seconds)}; should be 0 or more")
        episode, tick, asked = self._asked
        until = seconds + (
            asked if (episode, tick) == (self.episode, self.world.tick) else self.time
        )
        while self.time < until - ROUNDING and not self.done:
            self.turn()
            yield self.time
        self._asked = self.episode, self.world.tick, min(until, self.time)

    def turn(self, sensed: tuple[Samples, int] | None = None) -> None:
        """Advance to the next tick at which anything is due, even past `done`."""
        self._check_open()
        samples, ticks = sensed or self.sense()
        self.exchange(samples)
        for observer in self.observers:
            observer.exchanged(self)
        self.world.advance(ticks, self.roster.rule_owners)
        self.notify()

    def notify(self) -> None:
        """Hand what has happened to the observers."""
        self.take_changes()
        events, self.world.events = self.world.events, []
        if self._log is not None:
            if self._logged_episode != self.episode:
                self._logged_episode, self._log = self.episode, []
            self._log += (LoggedEvent(e.tick / self.world.settings.rate, *e[1:]) for e in events)
        for observer in self.observers:
            observer.observe(self, events)

    def events(self, event: str | None = None) -> list[LoggedEvent]:
        """Return this episode's events, or those of one kind, such as `ate`."""
        if self.world.events:
            self.notify()
        return [logged for logged in self._log or () if event in (None, logged.event)]

    def results(self) -> dict[str, dict[str, Any]]:
        """Return how each agent has fared, as `agents` in summary.json."""
        return dict(self.summary()["agents"])

    def summary(self) -> dict[str, Any]:
        """Return what the world puts in summary.json: `agents`, and any `rules` or cells."""
        return self.world.summary()

    def pose(self, agent: str) -> tuple[float, float, float]:
        """Return an agent's x and y in metres, and its yaw in radians."""
        body = self._link(agent).body
        return body.x, body.y, body.yaw

    def signals(self, agent: str) -> dict[str, Signal]:
        """Return the latest signal on each of an agent's topics, such as `percept`."""
        latest = self.latest(self._link(agent).body.name)
        return {topic: signal for topic, signal in latest.items() if topic != TICK}

    def stage(self, agent: str, role: str = "controller") -> Any:
        """Return the object that is an agent's perception, controller or servo."""
        return self._direct.stage(self._link(agent).body.name, role)

    def view(self, agent: str, name: str) -> Signals:
        """Return one of the views of inner state that an agent's stages offer."""
        stages = [self.stage(agent, node.role) for node in self._link(agent).wiring.own_stages]
        owners = {view: stage for stage in stages for view in stage.views}
        if name not in owners:
            raise InputError(unknown(f"view of {agent}", name, owners))
        shown: Signals = owners[name].view(name)
        return shown

    def command(self, agent: str, **commands: Signal) -> None:
        """Drive an agent whose controller is `external`, until its watchdog runs out."""
        for topic, signal in commands.items():
            self._direct.hold(self._link(agent).body.name, self.world.tick, topic, signal)

    def spawn(self, additions: Mapping[str, Any], trusted: bool = True) -> list[str]:
        """Add `agents`, `items`, `obstacles` or `objects`, and return their names.

        Only a trusted request may name files, or classes that the scenario does not have.
        """
        self._check_open()
        names = self.world.spawn(
            additions, Origin(Path()) if trusted else self.origin, self.add_agents
        )
        types = (body.agent.own_types for body in self.world.bodies.values())
        self.origin = Origin(known_types=self.origin.known_types.union(*types))
        return names

    def remove(self, names: str | list[str]) -> list[str]:
        """Remove an agent, item, obstacle or object, or a list of them, and return the names."""
        self._check_open()
        return editing.remove(self, names)

    def change(self, agent: str, path: str, value: Any) -> None:
        """Set one value of an agent, such as `controller.speed`, or of a rule of `world`."""
        self._check_open()
        inspection.change(self, {"agent": agent, "path": path, "value": value})

    def reset(self) -> None:
        self._check_open()
        super().reset()

    def save(self, what: Any = "simulation") -> str:
        """Return the `simulation`, its `environment` or `{"agent": NAME}` as a JSON text."""
        self._check_open()
        return save_document(self, what)

    def restore(self, saved: str) -> None:
        """Load a text that `save` returned. A refusal changes nothing."""
        self._check_open()
        load_document(self, saved)

    def _link(self, agent: str) -> Link:
        if not (isinstance(agent, str) and agent in self.links):
            raise InputError(not_one_agent(agent, self.links))
        return self.links[agent]

    @property
    def _direct(self) -> DirectTransport:
        assert isinstance(self.transport, DirectTransport), "the stages are ROS nodes"
        return self.transport

    def _check_open(self) -> None:
        if self._closed:
            raise RunError("the simulation is closed")


def simulate(
    scenario: str | Path | Scenario,
    *,
    seed: int | None = None,
    duration: float | None = None,
    overrides: Mapping[str, Any] | None = None,
) -> Simulation:
    """Start a scenario in this process, with no ROS and no folder. The keywords are `run`'s."""
    changes = with_flags(overrides, seed=seed, duration=duration)
    if isinstance(scenario, Scenario):
        return Simulation(scenario.model_copy(update=changes)).start_here()
    return Simulation(load_scenario(scenario, changes)).start_here()
