"""This module is the world's side of the `ros` and `processes` transports."""

import time
from collections import defaultdict
from collections.abc import Sequence
from itertools import chain
from typing import Any

from builtin_interfaces.msg import Time
from rclpy.node import Node

from animarium.core.errors import RunError, StageError
from animarium.core.state import State
from animarium.ros.graph import Graph
from animarium.ros.loop.agent_node import AgentNode
from animarium.ros.loop.channel import START_SECONDS
from animarium.ros.loop.hosts import Hosts
from animarium.ros.stamps import Stamps
from animarium.runtime.interrupts import Interrupts
from animarium.runtime.lockstep.transport import Change, Link, Samples
from animarium.runtime.lockstep.wiring import WORLD_PROCESS

SPAWN_SECONDS = 8.0
NOTICE_SECONDS = 5.0
"""A wait longer than this many seconds is explained in the log."""


class RosTransport:
    def __init__(self, graph: Graph, node: Node, hosts: Hosts, interrupts: Interrupts) -> None:
        self._graph, self._node, self._hosts, self._interrupts = graph, node, hosts, interrupts
        self.agents: dict[str, AgentNode] = {}
        self.stamps = Stamps(0, 1)
        self._tick, self._running = 0, False
        self.shown_tick = 0
        """This is the latest tick to have been stamped. The next episode's stamps must be later."""

    def now(self) -> Time:
        return self.stamps.message(self.shown_tick)

    def begin(self, links: Sequence[Link], physics_rate: int) -> None:
        self.stamps = self.stamps.after(self.shown_tick, physics_rate)
        self._tick = self.shown_tick = 0
        fresh = {link.body.name: link for link in links}
        for name, agent in list(self.agents.items()):
            if not (name in fresh and agent.adopt(fresh[name])):
                self.agents.pop(name).destroy()
        self._create(links, exclusive=True)

    def add(self, links: Sequence[Link]) -> None:
        self._create(links, exclusive=False)

    def _create(self, links: Sequence[Link], exclusive: bool) -> None:
        self._hosts.begin_work()
        for done, link in enumerate(links):
            self._hosts.report_progress("nodes of sensors", done, len(links))
            if link.body.name not in self.agents:
                agent = AgentNode(self._graph, self._node, link, lambda: (self.stamps, self._tick))
                self.agents[link.body.name] = agent

        def order(host: str) -> dict[str, Any]:
            specs = []
            for link in links:
                places = self._hosts.placement
                stages = link.wiring.own_stages
                if roles := [s.role for s in stages if places.get(s.name, WORLD_PROCESS) == host]:
                    spec = vars(link.spec) | {"agent": link.spec.agent.document()}
                    specs.append(spec | {"roles": roles})
            return {"specs": specs, "stamps": self.stamps, "exclusive": exclusive}

        inputs = self._hosts.ask("create", order)
        inputs += [self.agents[link.body.name].connections.readers() for link in links]
        readers = defaultdict(list)
        for topic, node in chain.from_iterable(inputs):
            readers[topic].append(node)
        running, self._running = self._running, True
        # Within one process, ROS matches the two ends of a topic as they are made.
        self._handshake(links, dict(readers) if self._hosts.placement else {}, running)

    def _handshake(
        self, links: Sequence[Link], readers: dict[str, list[str]], running: bool
    ) -> None:
        """Wait until every node has said that its topics work."""
        names = [link.body.name for link in links]
        patient = any(map(_lockstep_topics, links))  # somebody has yet to start that node
        started, told, pause = time.monotonic(), False, 0.001
        while True:
            waiting = [e for name in names for e in self.agents[name].connections.missing(readers)]
            for entries in self._hosts.ask(
                "connect", lambda _: {"agents": names, "readers": readers}
            ):
                waiting += entries
            if not waiting:
                return
            waited, listed = time.monotonic() - started, "; ".join(waiting[:5])
            if self._interrupts.requested:
                raise KeyboardInterrupt
            if waited > SPAWN_SECONDS and patient and running:  # other services are waiting
                raise StageError(f"waited in vain for {listed}; start the lock-step node first")
            if waited > START_SECONDS and not patient:
                raise RunError(
                    f"waited in vain for {listed}. Is one end of a topic remapped, or DDS blocked?"
                )
            if waited > NOTICE_SECONDS and not told:
                self._node.get_logger().info(f"waiting for {listed}")
                told = True
            pause = min(2 * pause, 0.1)
            until = time.monotonic() + pause
            while (left := until - time.monotonic()) > 0:
                self._hosts.spin(left)

    def remove(self, agents: Sequence[str]) -> None:
        self._hosts.ask("remove", lambda _: {"agents": agents})
        for name in agents:
            if name in self.agents:
                self.agents.pop(name).destroy()

    def exchange(self, tick: int, samples: Samples) -> Samples:
        self._tick, self.shown_tick = tick, max(tick, self.shown_tick)
        stamp = self.stamps.message(tick)
        for name, sensed in samples.items():
            self.agents[name].publish(stamp, sensed)
        if not samples:
            self._hosts.spin(0)  # services must be answered in an empty world too
        commands, notice_at = {}, time.monotonic() + NOTICE_SECONDS
        for name in samples:
            link = self.agents[name].link
            while (due := link.inbox.due(tick)) is None:
                self._hosts.spin(until=self.agents[name].answer())
                if time.monotonic() > notice_at:
                    self._explain_wait(link)
                    notice_at = time.monotonic() + NOTICE_SECONDS
            commands[name] = due
        return commands

    def _explain_wait(self, link: Link) -> None:
        for topic in map(self.agents[link.body.name].resolve, _lockstep_topics(link)):
            if not self._node.count_publishers(topic):
                raise RunError(f"the lock-step node that published {topic} has gone")
        self._node.get_logger().info(
            f"waiting for the stages of {link.body.name}", throttle_duration_sec=60
        )

    def save(self) -> dict[str, dict[str, State]]:
        saved: dict[str, dict[str, State]] = {name: {} for name in self.agents}
        for stages in self._hosts.ask("save", lambda _: {}):
            for agent, role, state in stages:
                saved[agent][role] = state
        return saved

    def inspect(self, agent: str) -> dict[str, State]:
        shown = self._hosts.ask("inspect", lambda _: {"agent": agent})
        return {role: state for stages in shown for role, state in stages.items()}

    def configure(self, change: Change) -> None:
        self._hosts.ask("configure", lambda _: change._asdict())

    def take_changes(self) -> list[Change]:
        changes, self._hosts.changes = self._hosts.changes, []
        return changes

    def idle(self, seconds: float) -> None:
        self._hosts.spin(seconds)


def _lockstep_topics(link: Link) -> list[str]:
    external = (stage for stage in link.wiring.stages if stage.external and stage.inputs)
    return [topic for stage in external for topic in stage.outputs]
