"""The engine calls a sensor or a rule for all rows: by its kernel, or else row by row."""

from collections.abc import Sequence
from typing import Any

import numpy as np

from animarium.core.kernels.base import Indices, results_by_row
from animarium.core.kernels.tape import Recordable
from animarium.runtime.engine.guard import Guard
from animarium.runtime.engine.rows import Part, Rows
from animarium.runtime.engine.topics import Topic
from animarium.world.kernels import WorldKernel
from animarium.world.parts import WorldPart, read_sensor, results_of


class PartCaller(Part):
    """This base calls one sensor or rule. `key` is the sensor's topic, or the rule's name."""

    def __init__(self, name: str, key: str, period: int, rows: Rows, topic: Topic | None) -> None:
        super().__init__(name, period, rows)
        self.key, self.topic = key, topic
        """A sensor is read into this topic. A rule has none."""
        self.writes = [topic] if topic else []

    def start(self) -> None:
        """Tell a rule that the lives of the live rows begin."""
        raise NotImplementedError

    def results(self) -> list[dict[str, Any]]:
        """Return the part's results for each row."""
        raise NotImplementedError

    def attach(self, row: int, single: Any, take: bool) -> None:
        """Connect the part of one body or world. With `take`, go on from that part's state."""
        raise NotImplementedError


class PlainCaller(PartCaller):
    """This calls a part that has no kernel once for each live row."""

    plain = True

    def __init__(self, name: str, key: str, period: int, rows: Rows, topic: Topic | None) -> None:
        super().__init__(name, key, period, rows, topic)
        self._parts: list[Any] = [None] * rows.count

    def attach(self, row: int, single: WorldPart[Any], take: bool) -> None:
        self._parts[row] = single

    def fire(self, tick: int) -> None:
        parts, rows, live = self._parts, self.rows.listed, self.rows.live
        if self.topic:
            self.topic.put_signals(rows, [read_sensor(parts[row], self.key) for row in rows], tick)
        for row in () if self.topic else rows:
            if live[row]:  # an earlier row may have killed it
                parts[row].step()

    def start(self) -> None:
        for row in self.rows.listed:
            self._parts[row].start()

    def results(self) -> list[dict[str, Any]]:
        return [results_of(part) for part in self._parts]


class KernelCaller(PartCaller):
    """This calls a prepared part's kernel once for all rows."""

    def __init__(
        self, name: str, key: str, part: WorldKernel[Any], rows: Rows, topic: Topic | None
    ) -> None:
        super().__init__(name, key, part.period, rows, topic)
        self.part: Any = part
        self._guard = Guard(part)
        self.guards.append(self._guard)

    def attach(self, row: int, single: WorldKernel[Any], take: bool) -> None:
        self._guard.share(row, single, take)

    def reset(self, rows: Indices, seeds: Sequence[int]) -> None:
        self._guard.reset(rows)
        self.part.streams[rows, 0] = np.array(seeds, np.uint64)

    def fire(self, tick: int) -> None:
        part, rows = self.part, self.rows
        idle = None if part.heeds_live else rows.idle
        if self.topic:
            readings = self._guard.call(part.compute, idle=idle)
            due = rows.live if rows.partial else None
            self.topic.put_array(readings, part.form, tick, due, part.steady)
        else:
            self._guard.call(part.kernel, idle=idle)

    def steady_source(self) -> Recordable | None:
        return self.part if self.part.steady and all(t.steady for t in self.writes) else None

    def start(self) -> None:
        self._guard.call(self.part.start, idle=self.rows.idle)

    def results(self) -> list[dict[str, Any]]:
        return results_by_row(self.part, self.part.results())
