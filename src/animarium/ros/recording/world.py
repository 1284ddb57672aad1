"""This module records a world's own topics and its agents', on simulated time."""

from collections.abc import Sequence
from pathlib import Path

from animarium.ros.graph import Graph
from animarium.ros.loop.transport import RosTransport
from animarium.ros.recording.recorder import Recorder
from animarium.runtime.simulation import Observer, Simulation
from animarium.world.world import Event

GLOBAL = ("clock", "tf", "tf_static", "world")
SETTLING = 0.05
"""Other processes get this many seconds to find a subscription, and to send their last messages."""


class WorldRecording(Observer):
    def __init__(self, graph: Graph, folder: Path, transport: RosTransport) -> None:
        self._transport, self._roster = transport, list(transport.agents.values())
        self._graph = graph
        self._recorder = Recorder(
            graph, folder, self._wanted, lambda: transport.stamps.at(transport.shown_tick)
        )
        self._recorder.drain(SETTLING)

    def _wanted(self, topic: str) -> bool:
        if any(topic in agent.topics for agent in self._transport.agents.values()):
            return True  # it may have been renamed, or lack its agent's prefix
        prefix = self._graph.absolute("")
        owner = topic.removeprefix(prefix).partition("/")[0] if topic.startswith(prefix) else None
        return owner in GLOBAL or owner in self._transport.agents

    def exchanged(self, simulation: Simulation) -> None:
        if simulation.on_row:
            self._recorder.drain()

    def observe(self, simulation: Simulation, events: Sequence[Event]) -> None:
        roster, before = list(self._transport.agents.values()), self._roster
        self._roster = roster
        self._recorder.tend(search=roster != before)

    def close(self) -> None:
        try:
            self._recorder.drain(SETTLING)
        finally:
            self._recorder.close()
