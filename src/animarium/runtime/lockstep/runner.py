"""A runner fires one stage on its period, on every transport."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

import numpy as np

from animarium.control.external import ExternalControllerSettings
from animarium.core import registry
from animarium.core.errors import StageError
from animarium.core.kernels.base import restore_streams, save_streams
from animarium.core.seeds import stream
from animarium.core.shapes import as_line
from animarium.core.signals import Signal
from animarium.core.stage import Stage
from animarium.core.state import State
from animarium.runtime.lockstep.inbox import Inbox
from animarium.runtime.lockstep.wiring import TICK, NodeDescription
from animarium.scenario.agents import AgentSettings


@dataclass(frozen=True)
class StageSpec:
    """This is all that it takes to create an agent's stages, in any process."""

    agent: AgentSettings
    seed: int
    physics_rate: int
    born: int
    tick: int
    """The world will next sense at this tick."""
    saved: State | None = None
    """This holds each role's state, and under `samples` the latest of every topic."""

    @property
    def watchdog(self) -> int:
        """An external command stays in force for this many ticks."""
        controller = self.agent.controller
        seconds = controller.watchdog if isinstance(controller, ExternalControllerSettings) else 0
        return max(1, round(seconds * self.physics_rate))

    @property
    def samples(self) -> State | None:
        return self.saved.get("samples") if self.saved else None


class StageRunner:
    def __init__(self, node: NodeDescription, spec: StageSpec) -> None:
        self.node, self._usual = node, [*node.outputs, *node.outputs.values()]
        self.resume_at(spec.tick, spec.born)
        self._rate = spec.physics_rate
        self.watchdog = spec.watchdog
        settings = spec.agent.stage(node.role)
        self._random = stream(spec.seed, node.agent, node.role)
        try:
            self.inbox = Inbox(node.inputs, spec.born, spec.samples)
            create = registry.find(node.role, settings.type)
            self.stage: Stage[Any] = create(settings, spec.agent.anatomy, self._random)
            if spec.saved and node.role in spec.saved:
                self.stage.restore(spec.saved[node.role]["own"])
                restore_streams(self.stage, self._random, spec.saved[node.role])
        except (Exception, SystemExit) as error:
            raise StageError(node.name, error) from error

    def resume_at(self, tick: int, born: int) -> None:
        """Fire next at the first tick from this one on that is due."""
        self.next_tick = tick + (born - tick) % self.node.period

    def hold(self, topic: str, command: Signal) -> None:
        """Take an external node's command, to be used until the watchdog runs out."""
        self.inbox.hold(topic, self.next_tick + self.watchdog, command)

    def fire(self) -> tuple[int, Mapping[str, Signal]] | None:
        """Step the stage if its inputs have arrived, and return the tick and its outputs."""
        tick = self.next_tick
        inputs = self.inbox.due(tick)
        if inputs is None:
            return None
        inputs.pop(TICK, None)
        outputs = self.step(tick / self._rate, inputs)
        for topic, signal in outputs.items():
            self.inbox.put(topic, tick, signal)  # so that a save holds what is still in flight
        self.next_tick += self.node.period
        return tick, outputs

    def step(self, time: float, inputs: Mapping[str, Signal]) -> Mapping[str, Signal]:
        try:
            outputs = self.stage.step(time, inputs)
        except (Exception, SystemExit) as error:
            raise StageError(self.node.name, error) from error
        if not (type(outputs) is dict and [*outputs, *map(type, outputs.values())] == self._usual):
            self._check(outputs)
        return outputs

    def _check(self, outputs: Any) -> None:
        declared = self.node.outputs
        found = {t: type(s) for t, s in outputs.items()} if isinstance(outputs, Mapping) else {}
        if found != declared:
            wanted, got = (
                ", ".join(f"{topic}: {kind.__name__}" for topic, kind in topics.items())
                for topics in (declared, found)
            )
            raise StageError(f"{self.node.name} failed: step returned {{{got}}}, not {{{wanted}}}")

    def inspect(self) -> State:
        """Return its views, and its drawings as lines in the body's frame. No fault ends a run."""
        try:
            views = {name: self.stage.view(name).columns() for name in self.stage.views}
            lines = [as_line(shape) for shape in self.stage.fields()]
            return {
                "views": views,
                "captions": dict(type(self.stage).captions),
                "lines": [[np.array(line.points).tolist(), line.colour] for line in lines],
            }
        except (Exception, SystemExit) as error:
            return {"views": {f"{type(error).__name__}: {error}": {}}, "captions": {}, "lines": []}

    def save(self) -> State:
        try:
            own = self.stage.save()
        except (Exception, SystemExit) as error:
            raise StageError(self.node.name, error) from error
        return {"own": own, **save_streams(self.stage, self._random), "samples": self.inbox.save()}
