"""A swarm is a group of a live run that the engine steps as the rows of one team."""

from collections.abc import Callable, Iterator, Sequence
from itertools import groupby
from typing import Any

import numpy as np

from animarium.core.signals import Signals
from animarium.runtime.engine.stages import KernelFiring, PlainFiring
from animarium.runtime.engine.team import Team
from animarium.runtime.lockstep.direct import DirectTransport
from animarium.runtime.lockstep.transport import Link
from animarium.world.world import World

FEWEST = 4
"""Fewer agents than this are stepped one by one, which then costs no more."""


class Swarm(Team):
    """The members' own parts become views of its rows, so they can still be read and saved."""

    def __init__(
        self,
        world: World,
        links: Sequence[Link],
        transport: DirectTransport,
        announce: Callable[[Link, Signals], None],
    ) -> None:
        self.links, self._transport = links, transport
        bodies = np.array([link.body.row for link in links])
        super().__init__(links[0].body.agent, world.worlds, bodies, read_all=True)
        self.commander.announce = lambda row, actions: announce(links[row], actions)
        self.commander.lifelong = True
        for row, link in enumerate(links):
            self.attach(row, link.body, take=True)
        for firing in self.stages:
            runners = [transport.runners(link.body.name)[firing.node.role] for link in links]
            if isinstance(firing, KernelFiring):
                firing.singles = [runner.stage for runner in runners]  # type: ignore[misc]
            elif isinstance(firing, PlainFiring):
                firing.runners = dict(enumerate(runners))
        samples = [link.inbox.samples() for link in links]
        for name, topic in self.topics.items():
            if rows := [row for row in self.rows.listed if name in samples[row]]:
                tick = samples[rows[0]][name][0]
                topic.put_signals(rows, [samples[row][name][1] for row in rows], tick)

    def refresh(self) -> None:
        for row in np.flatnonzero(self.rows.live & ~self.worlds.alive[self.bodies]).tolist():
            self.deliver(row)  # the dead keep their last samples
        super().refresh()

    def deliver(self, row: int) -> None:
        """Put a living member's latest samples where they would be if it were stepped alone."""
        link = self.links[row]
        inboxes = [link.inbox, *(r.inbox for r in self._transport.runners(link.body.name).values())]
        for name, topic in self.topics.items() if self.rows.live[row] else ():
            if topic.form and (signal := topic.signal(row)) is not None:
                for inbox in inboxes:
                    inbox.put(name, topic.tick, signal)

    def disband(self, tick: int) -> None:
        """Hand the members back to the transport, which will next fire them at `tick`."""
        self.worlds.watchers.remove(self.refresh)
        for part in self.parts:
            self.worlds.on_new_arrays.remove(part.forget_tape)
        for row, link in enumerate(self.links):
            self.deliver(row)
            for runner in self._transport.runners(link.body.name).values():
                runner.resume_at(tick, link.body.born)


def _likeness(link: Link) -> Any:
    """Return what the members of a swarm share."""
    agent = link.body.agent
    return (
        link.body.born,
        agent.body,
        agent.sensors,
        agent.perception,
        agent.controller,
        agent.servo,
    )


def find_swarms(links: Sequence[Link]) -> Iterator[tuple[list[Link], bool]]:
    """Yield runs of like agents in order, each with whether it can be a swarm."""
    for _, run in groupby(links, _likeness):
        first, *_ = alike = list(run)
        external = len(first.wiring.own_stages) < len(first.wiring.stages)
        # Alone, all of one body's rules are stepped before the next body's.
        yield alike, len(alike) >= FEWEST and not external and len(first.body.rules) <= 1
