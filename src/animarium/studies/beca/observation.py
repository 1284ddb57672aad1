"""Watching animats from outside."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from typing import Any

from animarium.core.signals import Signals
from animarium.runtime.lockstep.direct import DirectTransport
from animarium.runtime.simulation import Observer, Simulation
from animarium.scenario.schema import Scenario
from animarium.world.world import Event

Bout = tuple[str, float, float]
"""A behaviour, its start and its end."""


class Watch(Observer):
    """Notes every event, and what each living animat senses at each step."""

    def __init__(self, simulation: Simulation) -> None:
        self.simulation = simulation
        self.events: list[tuple[float, str, str, str]] = []
        self.notes: dict[str, list[dict[str, Any]]] = defaultdict(list)

    def exchanged(self, simulation: Simulation) -> None:
        for name, link in simulation.links.items():
            if link.body.alive:
                latest, (x, y) = link.inbox.latest(), link.body.pose[:2].tolist()
                note = {"time": simulation.world.time, "x": x, "y": y, "doing": link.body.behaviour}
                for topic in ("sensors/sight", "sensors/medium"):
                    note |= latest[topic].columns()
                self.notes[name].append(note)

    def observe(self, simulation: Simulation, events: Sequence[Event]) -> None:
        self.events += [
            (event.tick / simulation.world.settings.rate, *event[1:]) for event in events
        ]

    def step(self) -> bool:
        """One step, unless the scenario is over."""
        simulation = self.simulation
        going = (
            simulation.world.time < simulation.scenario.duration and not simulation.world.extinct
        )
        if going:
            simulation.step()
        return going

    def finish(self) -> "Watch":
        while self.step():
            pass
        return self

    def bouts(self, agent: str) -> list[Bout]:
        own = [
            (what, time)
            for time, who, event, what in self.events
            if (who, event) == (agent, "behaviour")
        ]
        ends = [*(time for _, time in own[1:]), self.notes[agent][-1]["time"]]
        return [(name, start, end) for (name, start), end in zip(own, ends, strict=True)]

    def times(self, agent: str, signal: str) -> list[float]:
        """When a sensed value was above zero."""
        return [note["time"] for note in self.notes[agent] if note[signal] > 0]

    def doing(self, agent: str, behaviour: str) -> list[float]:
        return [note["time"] for note in self.notes[agent] if note["doing"] == behaviour]

    def deaths(self) -> dict[str, tuple[float, str]]:
        return {who: (time, cause) for time, who, event, cause in self.events if event == "died"}

    def view(self, agent: str, name: str) -> Signals:
        transport = self.simulation.transport
        assert isinstance(transport, DirectTransport)
        return transport.runners[agent]["controller"].stage.view(name)


@contextmanager
def watching(scenario: Scenario) -> Iterator[Watch]:
    with Simulation(scenario) as simulation:
        simulation.observers.append(watch := Watch(simulation))
        simulation.start(DirectTransport())
        yield watch
