"""The tuning remembers what has been set in a scenario's agents, so that it outlasts a reset."""

from collections.abc import Iterable
from dataclasses import dataclass, field

from animarium.scenario.agents import STAGES, AgentSettings

KEPT = (*STAGES, "label", "colour")


@dataclass
class Tuning:
    newcomers: set[str] = field(default_factory=set)
    """These agents were spawned, so a reset does not bring them back even if they reuse a name."""
    _tuned: dict[str, AgentSettings] = field(default_factory=dict)

    def note(self, agents: Iterable[AgentSettings]) -> None:
        self._tuned |= {agent.name: agent for agent in agents if agent.name not in self.newcomers}

    def apply(self, agent: AgentSettings) -> AgentSettings:
        tuned = self._tuned.get(agent.name, agent)
        return agent.model_copy(update={key: getattr(tuned, key) for key in KEPT})
