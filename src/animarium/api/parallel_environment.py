"""In this PettingZoo environment, several agents' controllers are learners at once."""

from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any

from animarium.api import spaces
from animarium.api.spaces import Reward, Vector, gymnasium
from animarium.core.errors import InputError, RunError, brief, unknown
from animarium.runtime.episode import MAX_SPEEDS, Episode
from animarium.runtime.simulation import ROUNDING
from animarium.scenario.files import load_scenario
from animarium.scenario.schema import Scenario

try:
    from pettingzoo import ParallelEnv
except ImportError:
    raise RunError("parallel environments need PettingZoo: pip install pettingzoo") from None

ByAgent = dict[str, Any]


def _learners(scenario: Scenario, agents: Sequence[str] | None) -> list[str]:
    """Return the agents with these names, or in these groups, in the scenario's order."""
    everyone = [agent.name for agent in scenario.members()]
    named = {name: [name] for name in everyone}
    named |= {a.name: [member.name for member in a.members()] for a in scenario.agents}
    if agents is not None and not (isinstance(agents, list | tuple) and agents):
        raise InputError(f"agents: found {brief(agents)}; give a list of agents or groups")
    for name in agents or ():
        if not (isinstance(name, str) and name in named):
            raise InputError(f"agents: {unknown('agent or group', name, named)}")
    chosen = {member for name in agents or everyone for member in named[name]}
    if not chosen:
        raise InputError("the scenario has no agent")
    return [name for name in everyone if name in chosen]


class ParallelEnvironment(ParallelEnv):  # type: ignore[misc]
    metadata = {"name": "animarium_v0", "render_modes": []}
    render_mode = None

    def __init__(
        self,
        scenario: Scenario,
        agents: Sequence[str] | None,
        reward: Reward,
        max_speeds: tuple[float, float],
    ) -> None:
        self._scenario, self._reward, self._max_speeds = scenario, reward, max_speeds
        self.possible_agents, self.agents = _learners(scenario, agents), list[str]()
        self._episode = episode = Episode(scenario, self.possible_agents, max_speeds)
        self.observation_names = {name: own.names for name, own in episode.percepts.items()}
        self.action_names = {n: own.settings.action_names for n, own in episode.learners.items()}
        self.observation_spaces = {
            name: spaces.observation_box(own) for name, own in self.observation_names.items()
        }
        self.action_spaces = {n: spaces.action_box(own) for n, own in self.action_names.items()}
        self._random, _ = gymnasium.utils.seeding.np_random()

    def observation_space(self, agent: str) -> Any:
        return self.observation_spaces[agent]

    def action_space(self, agent: str) -> Any:
        return self.action_spaces[agent]

    def _look(self) -> tuple[dict[str, Vector], ByAgent]:
        episode, names = self._episode, self.observation_names
        seen = {name: spaces.observe(episode.percepts[name], names[name]) for name in self.agents}
        return seen, {name: episode.life(name) for name in self.agents}

    def reset(
        self, seed: int | None = None, options: dict[str, Any] | None = None
    ) -> tuple[dict[str, Vector], ByAgent]:
        """Start an episode. With a seed, the world is that of `animarium run --seed`."""
        if seed is None:
            seed = int(self._random.integers(2**63))
        else:
            self._random, _ = gymnasium.utils.seeding.np_random(seed)
        self._episode.close()
        scenario = self._scenario.model_copy(update={"seed": seed})
        self._episode = Episode(scenario, self.possible_agents, self._max_speeds)
        self.agents = list(self.possible_agents)
        return self._look()

    def step(self, actions: ByAgent) -> tuple[ByAgent, ByAgent, ByAgent, ByAgent, ByAgent]:
        """Take one step. An agent leaves `agents` once it has died or the time is up."""
        episode, values = self._episode, {}
        if not isinstance(actions, Mapping):
            raise InputError(f"actions: found {brief(actions)}; give a dict of them, by agent")
        for name in self.agents:
            try:
                values[name] = spaces.checked_actions(actions.get(name), self.action_names[name])
            except InputError as error:
                raise InputError(f"{name}: {error if name in actions else 'no action'}") from None
        before = {name: episode.life(name) for name in self.agents}
        if self.agents:
            episode.act(values)
        seen, after = self._look()
        rewards = {name: float(self._reward(before[name], after[name])) for name in after}
        dead = {name: not life["alive"] for name, life in after.items()}
        over = episode.time >= self._scenario.duration - ROUNDING
        self.agents = [name for name in self.agents if not (over or dead[name])]
        return seen, rewards, dead, dict.fromkeys(after, over), after

    def close(self) -> None:
        self._episode.close()


def make_parallel_env(
    scenario: str | Path = "predator_prey",
    *,
    agents: Sequence[str] | None = None,
    overrides: Mapping[str, Any] | None = None,
    reward: Reward = spaces.nourishment,
    max_speeds: tuple[float, float] = MAX_SPEEDS,
) -> ParallelEnvironment:
    """Return an environment of every agent, or of these agents and groups."""
    return ParallelEnvironment(load_scenario(scenario, overrides), agents, reward, max_speeds)
