"""The engine fires a stage for all rows: by its kernel if it has one, and else row by row."""

from collections.abc import Mapping, Sequence
from typing import Any, NamedTuple

import numpy as np

from animarium.core import registry
from animarium.core.kernels.base import NO_RANDOM, Array, Indices, list_live
from animarium.core.kernels.forms import Form
from animarium.core.kernels.stage import KernelStage
from animarium.core.kernels.tape import Recordable
from animarium.core.stage import PartSettings
from animarium.runtime.engine.guard import Guard
from animarium.runtime.engine.rows import Part, Rows
from animarium.runtime.engine.topics import Topic
from animarium.runtime.lockstep.runner import StageRunner
from animarium.runtime.lockstep.wiring import TICK, NodeDescription, Timing
from animarium.scenario.agents import AgentSettings


class Brains(NamedTuple):
    """These replace an agent's controller: the settings for each world or for all, and genomes."""

    settings: Sequence[PartSettings]
    genomes: Array | None = None
    """Each world has a row here, which all members of a group share."""


class Firing(Part):
    """This base fires one stage, which reads and writes these topics."""

    def __init__(self, node: NodeDescription, rows: Rows, topics: Mapping[str, Topic]) -> None:
        super().__init__(node.name, node.period, rows)
        self.node = node
        self.inputs = {p.topic: topics[p.topic] for p in node.inputs if p.topic != TICK}
        self.outputs = {topic: topics[topic] for topic in node.outputs}
        self.writes = list(self.outputs.values())


class PlainFiring(Firing):
    """This calls a stage that has no kernel once for each live row."""

    plain = True

    def __init__(self, node: NodeDescription, rows: Rows, topics: Mapping[str, Topic]) -> None:
        super().__init__(node, rows, topics)
        self.runners: dict[int, StageRunner] = {}
        self._feedback = {p.topic for p in node.inputs if p.timing is Timing.PREVIOUS}

    def fire(self, tick: int) -> None:
        rows, answers = self.rows, []
        times = rows.worlds.time[rows.world_of].tolist()
        inputs = [(name, topic) for name, topic in self.inputs.items() if topic.form]
        for row in rows.listed:
            given = {
                name: signal
                for name, topic in inputs
                if (times[row] or name not in self._feedback)
                and (signal := topic.signal(row)) is not None
            }
            answers.append(self.runners[row].step(times[row], given))
        for name, topic in self.outputs.items():
            topic.put_signals(rows.listed, [answer[name] for answer in answers], tick)


class KernelFiring(Firing):
    """This calls a stage's kernel: once, or once for each run of rows with its own settings."""

    def __init__(
        self,
        node: NodeDescription,
        rows: Rows,
        topics: Mapping[str, Topic],
        agent: AgentSettings,
        brains: Brains,
    ) -> None:
        super().__init__(node, rows, topics)
        self.singles: Sequence[KernelStage[Any]] = ()
        """A live run has a stage for each row. They hand over their state at the first firing."""
        self.stages: list[tuple[slice, KernelStage[Any]]] = []
        own, members, anatomy = brains.settings, rows.count // rows.worlds.count, agent.anatomy
        starts = [n for n in range(len(own)) if n == 0 or own[n] is not own[n - 1]]
        for first, end in zip(starts, [*starts[1:], rows.worlds.count], strict=True):
            create = registry.find(node.role, own[first].type)
            stage, span = (
                create(own[first], anatomy, _UNUSED),
                slice(first * members, end * members),
            )
            stage.random = NO_RANDOM
            stage.allot([0] * (span.stop - span.start))
            stage.live, stage.due = rows.live[span], rows.due if len(starts) == 1 else stage.due
            if brains.genomes is not None:
                stage.genomes = brains.genomes[first:end].repeat(members, axis=0)
            self.stages.append((span, stage))

    def begin(self, rows: Indices, seeds: list[int]) -> None:
        """Begin another life in these rows, which must be the live ones."""
        for number, (span, stage) in enumerate(self.stages):
            own = (span.start <= rows) & (rows < span.stop)
            chosen, own_seeds = rows[own] - span.start, np.array(seeds, np.uint64)[own]
            stage.streams[chosen, 0] = own_seeds
            if self.guards:
                (guard := self.guards[number]).reset(chosen)
                stage.redraw()
                guard.call(stage.start, idle=None if stage.heeds_live else _idle(stage))

    def _connect(self) -> None:
        forms: dict[str, Form] = {n: t.form for n, t in self.inputs.items() if t.form}
        for single in self.singles:
            if not single.output_forms:
                single.connect(forms)
        for _, stage in self.stages:
            stage.adopt(self.singles)
            stage.connect(forms, start=False)
            self.guards.append(guard := Guard(stage))
            guard.call(stage.start, idle=None)
            for row, single in enumerate(self.singles):
                guard.share(row, single, take=True)

    def fire(self, tick: int) -> None:
        if not self.guards:
            self._connect()
        rows, (_, first) = self.rows, self.stages[0]
        inputs = {name: topic.array() for name, topic in self.inputs.items() if topic.form}
        time = (
            rows.worlds.time if rows.count == rows.worlds.count else rows.worlds.time[rows.world_of]
        )
        if len(self.stages) == 1:
            idle = rows.idle if rows.partial and not first.heeds_live else None
            outputs = self.guards[0].call(first.compute, time, inputs, idle=idle)
        else:
            for _, stage in self.stages:
                list_live(stage.live, stage.due)
            pieces = [
                guard.call(
                    stage.compute,
                    time[span],
                    {n: a[span] for n, a in inputs.items()},
                    idle=_idle(stage) if rows.partial else None,
                )
                for guard, (span, stage) in zip(self.guards, self.stages, strict=True)
            ]
            outputs = {name: np.concatenate([own[name] for own in pieces]) for name in self.outputs}
        due, steady = rows.live if rows.partial else None, first.steady and len(self.stages) == 1
        for name, topic in self.outputs.items():
            topic.put_array(outputs[name], first.output_forms[name], tick, due, steady)

    def steady_source(self) -> Recordable | None:
        steady = all(topic.steady for topic in (*self.writes, *self.inputs.values()))
        return self.stages[0][1] if steady and self.stages[0][1].steady and self.writes else None


def _idle(stage: KernelStage[Any]) -> Indices:
    return np.flatnonzero(~stage.live)


_UNUSED = np.random.default_rng(0)
