"""In this Gymnasium environment, the learner is one agent's controller."""

from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any

import numpy as np

from animarium.api import spaces
from animarium.api.spaces import Reward, Vector, gymnasium
from animarium.core.errors import InputError, unknown
from animarium.runtime.episode import MAX_SPEEDS, Episode
from animarium.runtime.simulation import ROUNDING
from animarium.scenario.files import load_scenario
from animarium.scenario.schema import Scenario
from animarium.world.sensors.camera import posed_scenery

FRAME_PIXELS = 400


class Environment(gymnasium.Env[Vector, Vector]):
    metadata = {"render_modes": ["rgb_array"]}

    def __init__(
        self,
        scenario: str | Path | Scenario = "forager",
        *,
        agent: str | None = None,
        overrides: Mapping[str, Any] | None = None,
        reward: Reward = spaces.nourishment,
        max_speeds: tuple[float, float] = MAX_SPEEDS,
        render_mode: str | None = None,
    ) -> None:
        if render_mode not in (None, *self.metadata["render_modes"]):
            raise InputError(unknown("render_mode", render_mode, self.metadata["render_modes"]))
        own = scenario if isinstance(scenario, Scenario) else load_scenario(scenario, overrides)
        self._scenario, self._reward, self._agent = own, reward, own.member(agent).name
        self._max_speeds, self.render_mode = max_speeds, render_mode
        self._episode = Episode(own, [self._agent], max_speeds)
        learner = self._episode.learners[self._agent].settings
        self.observation_names: Sequence[str] = self._episode.percepts[self._agent].names
        self.action_names: Sequence[str] = learner.action_names
        self.observation_space = spaces.observation_box(self.observation_names)
        self.action_space = spaces.action_box(self.action_names)
        self.metadata = self.metadata | {"render_fps": learner.rate}

    def _observe(self) -> Vector:
        return spaces.observe(self._episode.percepts[self._agent], self.observation_names)

    def reset(
        self, *, seed: int | None = None, options: dict[str, Any] | None = None
    ) -> tuple[Vector, dict[str, Any]]:
        """Start an episode. With a seed, the world is that of `animarium run --seed`."""
        super().reset(seed=seed)
        seed = int(self.np_random.integers(2**63)) if seed is None else seed
        self._episode.close()
        scenario = self._scenario.model_copy(update={"seed": seed})
        self._episode = Episode(scenario, [self._agent], self._max_speeds)
        return self._observe(), self._episode.life(self._agent)

    def step(self, action: Vector) -> tuple[Vector, float, bool, bool, dict[str, Any]]:
        episode, values = self._episode, spaces.checked_actions(action, self.action_names)
        before = episode.life(self._agent)
        episode.act({self._agent: values})
        after, over = episode.life(self._agent), episode.time >= self._scenario.duration - ROUNDING
        return self._observe(), float(self._reward(before, after)), not after["alive"], over, after

    def render(self) -> Any:
        if self.render_mode is None:
            return None
        body = self._episode.world.bodies[self._agent]
        extent = max(body.agent.body.robot.radius, body.agent.body.robot.height)
        picture = posed_scenery(self._episode.world).shoot(
            [*body.pose[:2], 0], 1.5 + 2.4 * extent, FRAME_PIXELS
        )
        return np.array(picture)

    def close(self) -> None:
        self._episode.close()


gymnasium.register(
    "Animarium-v0",
    entry_point=f"{__name__}:Environment",
    vector_entry_point="animarium.api.vector_environment:make_vector_env",
)


def make_env(scenario: str | Path = "forager", **options: Any) -> gymnasium.Env[Vector, Vector]:
    """Call `gymnasium.make`, with the keywords of `Environment`."""
    return gymnasium.make("Animarium-v0", scenario=scenario, **options)
