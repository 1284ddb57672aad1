"""This module watches animats from outside."""

from collections import defaultdict
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

from animarium.api import simulate
from animarium.runtime.simulation import Observer, Simulation
from animarium.scenario.schema import Scenario

Bout = tuple[str, float, float]
"""A bout is a behaviour, with its start and its end."""


class Watch(Observer):
    """A watch notes what each living animat senses at each step."""

    def __init__(self, simulation: Simulation) -> None:
        self.simulation = simulation
        self.notes: dict[str, list[dict[str, Any]]] = defaultdict(list)

    def exchanged(self, simulation: Simulation) -> None:
        for name, body in simulation.world.bodies.items():
            if body.alive:
                latest = simulation.signals(name)
                note = {"time": simulation.time, "x": body.x, "y": body.y, "doing": body.behaviour}
                for topic in ("sensors/sight", "sensors/medium"):
                    note |= latest[topic].columns()
                self.notes[name].append(note)

    def bouts(self, agent: str) -> list[Bout]:
        own = [(e.detail, e.time) for e in self.simulation.events("behaviour") if e.agent == agent]
        ends = [*(time for _, time in own[1:]), self.notes[agent][-1]["time"]]
        return [(name, start, end) for (name, start), end in zip(own, ends, strict=True)]

    def times(self, agent: str, signal: str) -> list[float]:
        """Return the times at which a sensed value was above zero."""
        return [note["time"] for note in self.notes[agent] if note[signal] > 0]

    def doing(self, agent: str, behaviour: str) -> list[float]:
        return [note["time"] for note in self.notes[agent] if note["doing"] == behaviour]

    def deaths(self) -> dict[str, tuple[float, str]]:
        return {who: (time, cause) for time, who, _, cause in self.simulation.events("died")}


@contextmanager
def watching(scenario: Scenario) -> Iterator[Watch]:
    with simulate(scenario) as simulation:
        simulation.observers.append(watch := Watch(simulation))
        yield watch
