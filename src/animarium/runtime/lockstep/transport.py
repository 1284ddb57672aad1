"""A transport carries signals between the world and the stages."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple, Protocol

from animarium.core.signals import Signal
from animarium.core.state import State
from animarium.runtime.lockstep.inbox import Inbox
from animarium.runtime.lockstep.runner import StageSpec
from animarium.runtime.lockstep.wiring import Wiring, wire
from animarium.world.body import Body
from animarium.world.world import World

Samples = Mapping[str, Mapping[str, Signal]]
"""Samples are listed by agent and then by topic."""


@dataclass(frozen=True)
class Link:
    """A link is the world's end of one agent's loop."""

    body: Body
    spec: StageSpec
    wiring: Wiring
    inbox: Inbox


def link_bodies(
    world: World, bodies: Iterable[Body], saved: State | None = None
) -> dict[str, Link]:
    links = {}
    for body in bodies:
        rate, state = world.settings.rate, None if saved is None else saved[body.name]
        spec = StageSpec(body.agent, world.seed, rate, body.born, world.tick, state)
        wiring = wire(body.agent, rate)
        links[body.name] = Link(body, spec, wiring, Inbox(wiring.awaited, body.born, spec.samples))
    return links


class Change(NamedTuple):
    """A change holds the settings of a stage that were set while it ran."""

    agent: str
    role: str
    values: dict[str, Any]


class Transport(Protocol):
    """The loop asks this of a transport. Only `exchange` is called during a step."""

    def begin(self, links: Sequence[Link], physics_rate: int) -> None:
        """Start an episode with these agents in place of any others."""

    def add(self, links: Sequence[Link]) -> None: ...

    def remove(self, agents: Sequence[str]) -> None: ...

    def exchange(self, tick: int, samples: Samples) -> Samples:
        """Deliver the samples, and return what the world awaits from the same agents."""

    def save(self) -> dict[str, dict[str, State]]:
        """Return what each runner saves, by agent and role."""

    def inspect(self, agent: str) -> dict[str, State]:
        """Return what each of an agent's runners shows, by role."""

    def configure(self, change: Change) -> None:
        """Set a stage's parameters, which have been checked."""

    def take_changes(self) -> list[Change]: ...

    def idle(self, seconds: float) -> None:
        """Attend to the outside for at most this long."""
