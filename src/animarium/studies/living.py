"""A scenario running in this process, where a study can see both the world and the stages."""

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from typing import Any, TypeVar

from animarium.core.signals import Signals
from animarium.runtime.lockstep.direct import DirectTransport
from animarium.runtime.simulation import Observer, Simulation
from animarium.scenario.files import load_scenario
from animarium.world.world import Event

Kind = TypeVar("Kind")


class Life(Observer):
    def __init__(self, simulation: Simulation) -> None:
        self.simulation, self.world = simulation, simulation.world
        self._transport = DirectTransport()
        self._events: dict[str, list[tuple[float, str]]] = defaultdict(list)
        simulation.observers.append(self)
        simulation.start(self._transport)

    def observe(self, simulation: Simulation, events: Sequence[Event]) -> None:
        for tick, _, kind, detail in events:
            self._events[kind].append((tick / self.world.settings.rate, detail))

    def events(self, kind: str) -> list[tuple[float, str]]:
        """Time and detail."""
        return self._events[kind]

    def controller(self, agent: str, kind: type[Kind]) -> Kind:
        stage = self._transport.runners[agent]["controller"].stage
        assert isinstance(stage, kind)
        return stage

    def percept(self, agent: str) -> Signals:
        percept = self._transport.runners[agent]["controller"].inbox.latest()["percept"]
        assert isinstance(percept, Signals)
        return percept

    def steps(self, until: float) -> Iterator[float]:
        """Step, and yield the time, up to `until`."""
        while self.world.time < until - 1e-9:
            self.simulation.step()
            yield self.world.time

    def run(self, until: float) -> None:
        for _ in self.steps(until):
            pass


@contextmanager
def living(scenario: str, seed: int, changes: Mapping[str, Any] | None = None) -> Iterator[Life]:
    with Simulation(load_scenario(scenario, {"seed": seed, **(changes or {})})) as simulation:
        yield Life(simulation)
