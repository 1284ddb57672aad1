"""A roster lists a world's agents in order, with each swarm in the place of its members."""

import math
from collections.abc import Callable, Mapping

from animarium.core.signals import Signals
from animarium.runtime.engine.swarm import Swarm, find_swarms
from animarium.runtime.lockstep.direct import DirectTransport
from animarium.runtime.lockstep.transport import Link, Transport
from animarium.scenario.world import ROWS_PER_SECOND
from animarium.world.world import RuleOwner, World


class Roster:
    """It holds until an agent comes, goes or changes. With no transport it forms no swarms."""

    def __init__(
        self,
        world: World,
        links: Mapping[str, Link],
        transport: Transport | None,
        announce: Callable[[Link, Signals], None],
    ) -> None:
        self._world, planar = world, world.settings.physics == "planar"
        self.order: list[Link | Swarm] = []
        self._places: dict[str, tuple[Swarm, int]] = {}
        for alike, fit in find_swarms(list(links.values())):
            if fit and planar and isinstance(transport, DirectTransport):
                self.order.append(swarm := Swarm(world, alike, transport, announce))
                self._places |= {link.body.name: (swarm, row) for row, link in enumerate(alike)}
            else:
                self.order += alike
        self.traced = {name: link for name, link in links.items() if link.body.agent.trace}
        self.rule_owners: list[RuleOwner] = [
            entry if isinstance(entry, Swarm) else entry.body for entry in self.order
        ]
        shared = [world.settings.rate // ROWS_PER_SECOND, *(r.period for r in world.rules.values())]
        clocks = {(period, 0) for period in shared}
        for link in links.values():
            clocks |= {(period, link.body.born % period) for period in link.wiring.sensors.values()}
        if planar:  # turns of one length let a batch step worlds of different ages together
            clocks.add((math.gcd(*(period for period, _ in clocks)), 0))
        self._clocks = [] if (1, 0) in clocks else list(clocks)

    def ticks_to_next(self, tick: int) -> int:
        """Return the number of ticks until anything is next due."""
        if not self._clocks:  # something is due at every tick
            return 1
        return min([period - (tick - phase) % period for period, phase in self._clocks])

    def deliver(self, name: str) -> None:
        """Bring an agent's inbox up to date, if it is in a swarm."""
        if name in self._places:
            swarm, row = self._places[name]
            swarm.deliver(row)

    def disband(self) -> None:
        for entry in self.order:
            if isinstance(entry, Swarm):
                entry.disband(self._world.tick)
