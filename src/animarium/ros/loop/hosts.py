"""This module sends the world's orders to the processes that host stages, and notices failures."""

import math
import signal
import subprocess
import time
from collections.abc import Callable, Mapping
from contextlib import suppress
from functools import partial
from typing import Any

from rclpy.node import Node
from rclpy.task import Future

from animarium.core.errors import RunError, StageError
from animarium.core.settings import Origin
from animarium.core.state import State
from animarium.ros.graph import Graph
from animarium.ros.loop.channel import Channel
from animarium.ros.loop.host import Host
from animarium.runtime.interrupts import Interrupts
from animarium.runtime.lockstep.transport import Change
from animarium.runtime.lockstep.wiring import WORLD_PROCESS

POLL_SECONDS = 0.05
PROGRESS_SECONDS = 2.0
MANY = 12
"""With more nodes of a kind than this, a slow start is put down to their number."""


class Hosts:
    def __init__(
        self,
        graph: Graph,
        node: Node,
        key: str,
        origin: Origin,
        placement: Mapping[str, str],
        children: Mapping[str, subprocess.Popen[bytes]],
        interrupts: Interrupts,
    ) -> None:
        self.placement = placement
        """This maps node names to processes. A node that is not listed runs in the world's."""
        self._graph, self._children, self._interrupts = graph, children, interrupts
        self._logger, self._quiet_until = node.get_logger(), math.inf
        self._local = Host(graph, node, key, WORLD_PROCESS, origin, self.report_progress)
        self._channels = {
            name: Channel(node, key, name, at_world=True, receive=partial(self._receive, name))
            for name in dict.fromkeys([WORLD_PROCESS, *placement.values()])
        }
        self._order = 0
        self._answers: dict[str, State] = {}
        self._failure: str | None = None
        self._signalled: dict[str, tuple[float, str]] = {}
        self._check_at = 0.0
        self.changes: list[Change] = []
        self.checks: list[Callable[[], None]] = []
        """These are called every so often during any wait. One may raise to end the run."""

    def _receive(self, host: str, report: State) -> None:
        if report.get("answers") == self._order:
            self._answers[host] = report
        elif "failed" in report:
            self._failure = self._failure or report["failed"]
        elif "changed" in report:
            self.changes.append(Change(*report["changed"]))
        elif "signalled" in report:
            self._signalled[host] = time.monotonic(), report["signalled"]

    def begin_work(self) -> None:
        """Note that nodes are about to be made, which `report_progress` explains if it is slow."""
        self._quiet_until = time.monotonic() + PROGRESS_SECONDS

    def report_progress(self, what: str, done: int, total: int) -> None:
        """Say how far the making of nodes has come, and give it up at Ctrl-C."""
        if self._interrupts.requested:
            raise KeyboardInterrupt
        if time.monotonic() > self._quiet_until:
            self.begin_work()
            advice = ". `--transport direct` needs no nodes, and starts at once" * (total > MANY)
            self._logger.info(f"starting {what}: {done} of {total}{advice}")

    def spin(self, seconds: float = POLL_SECONDS, until: Future | None = None) -> None:
        """Run callbacks as `Graph.spin` does, and raise if the run cannot go on."""
        self._graph.spin(seconds, until)
        self._local.serve()
        if self._failure:
            raise StageError(self._failure)
        if (now := time.monotonic()) > self._check_at:
            self._check_at = now + POLL_SECONDS
            for name in self._channels:
                if name != WORLD_PROCESS and (fate := self._fate(name, now)):
                    nodes = ", ".join(n for n, host in self.placement.items() if host == name)
                    raise RunError(f"the process of {nodes} {fate}")
            for check in self.checks:
                check()

    def _fate(self, name: str, now: float) -> str | None:
        if self._interrupts.requested and not self._channels[name].heard:
            raise KeyboardInterrupt
        if name in self._children and (status := self._children[name].poll()) is not None:
            killed = status < 0 and f"was killed by {signal.Signals(-status).name}"
            return killed or f"exited with status {status}"
        # A signal to the whole job reaches the world at about the same time.
        since, caught = self._signalled.get(name, (now, ""))
        if now - since > 1 and not self._interrupts.requested:
            return f"was ended by {caught}"
        return self._channels[name].fate()

    def ask(self, order: str, arguments: Callable[[str], dict[str, Any]]) -> list[Any]:
        """Give every host an order, with arguments made for it, and wait for the results."""
        self._order += 1
        self._answers.clear()
        for name, channel in self._channels.items():
            channel.send(**{"id": self._order, "do": order, "with": arguments(name)})
        while len(self._answers) < len(self._channels):
            self.spin()
        for answer in self._answers.values():
            if "refused" in answer:
                raise StageError(answer["refused"])
        return [answer["result"] for answer in self._answers.values()]

    def dismiss(self) -> None:
        for channel in self._channels.values():
            channel.send(**{"id": -1, "do": "quit", "with": {}})
        for channel in self._channels.values():
            with suppress(RuntimeError):
                channel.drain()
