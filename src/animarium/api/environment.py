"""A scenario as a Gymnasium environment, in which the learner is one agent's controller."""

import math
from collections.abc import Callable, Mapping, Sequence
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

from animarium.core.errors import InputError, RunError, unknown
from animarium.core.signals import Signals
from animarium.runtime.episode import Episode
from animarium.scenario.files import load_scenario
from animarium.world.sensors.camera import posed_scenery

try:
    import gymnasium
except ImportError:
    raise RunError("environments need Gymnasium: pip install gymnasium") from None

Vector = NDArray[np.float32]
Results = Mapping[str, Any]

BOUND = 1e6
FAR = 100.0
"""What an infinite reading, as of nothing in range, becomes."""
FRAME_PIXELS = 400


def nourishment(before: Results, after: Results) -> float:
    """One for each thing eaten, and minus one for poison."""
    meals = ((kind, count - before["ate"].get(kind, 0)) for kind, count in after["ate"].items())
    return float(sum(-count if kind == "poison" else count for kind, count in meals))


class Environment(gymnasium.Env[Vector, Vector]):
    metadata = {"render_modes": ["rgb_array"]}

    def __init__(
        self,
        scenario: str | Path = "forager",
        *,
        agent: str | None = None,
        overrides: Mapping[str, Any] | None = None,
        reward: Callable[[Results, Results], float] = nourishment,
        max_speeds: tuple[float, float] = (0.5, 3.0),
        render_mode: str | None = None,
    ) -> None:
        if render_mode not in (None, *self.metadata["render_modes"]):
            raise InputError(unknown("render_mode", render_mode, self.metadata["render_modes"]))
        self._scenario, self._reward = load_scenario(scenario, overrides), reward
        self._agent, self._max_speeds, self.render_mode = agent, max_speeds, render_mode
        self._episode = Episode(self._scenario, agent, max_speeds)
        self.observation_names: Sequence[str] = self._episode.percept.names
        self.action_names: Sequence[str] = self._episode.action_names
        self.observation_space = gymnasium.spaces.Box(-BOUND, BOUND, (len(self.observation_names),))
        self.action_space = gymnasium.spaces.Box(-1, 1, (len(self.action_names),))
        self.metadata = self.metadata | {"render_fps": self._episode.body.agent.controller.rate}

    def _observe(self, percept: Signals) -> Vector:
        """A value that the first percept had and this one lacks is zero."""
        known = percept.columns()
        values = np.array([known.get(name, 0.0) for name in self.observation_names])
        finite = np.nan_to_num(values, posinf=FAR, neginf=-FAR)
        return np.asarray(finite.clip(-BOUND, BOUND), np.float32)

    def reset(
        self, *, seed: int | None = None, options: dict[str, Any] | None = None
    ) -> tuple[Vector, dict[str, Any]]:
        """With a seed the world is that of `animarium run --seed`."""
        super().reset(seed=seed)
        seed = int(self.np_random.integers(2**63)) if seed is None else seed
        self._episode.close()
        self._episode = Episode(
            self._scenario.model_copy(update={"seed": seed}), self._agent, self._max_speeds
        )
        return self._observe(self._episode.percept), self._episode.life()

    def step(self, action: Vector) -> tuple[Vector, float, bool, bool, dict[str, Any]]:
        episode, values = self._episode, np.asarray(action, float)
        if values.shape != self.action_space.shape or not math.isfinite(values.sum()):
            raise InputError(
                f"an action is a finite number for each of: {', '.join(self.action_names)}"
            )
        before = episode.life()
        episode.act(values.clip(-1, 1).tolist())
        after, over = episode.life(), episode.world.time >= self._scenario.duration - 1e-9
        return (
            self._observe(episode.percept),
            float(self._reward(before, after)),
            not after["alive"],
            over,
            after,
        )

    def render(self) -> Any:
        if self.render_mode is None:
            return None
        body = self._episode.body
        extent = max(body.agent.body.robot.radius, body.agent.body.robot.height)
        picture = posed_scenery(self._episode.world).shoot(
            [*body.pose[:2], 0], 1.5 + 2.4 * extent, FRAME_PIXELS
        )
        return np.array(picture)

    def close(self) -> None:
        self._episode.close()


gymnasium.register("Animarium-v0", entry_point=f"{__name__}:Environment")


def make_env(scenario: str | Path = "forager", **options: Any) -> gymnasium.Env[Vector, Vector]:
    """`gymnasium.make`, with the keywords of `Environment`."""
    return gymnasium.make("Animarium-v0", scenario=scenario, **options)
