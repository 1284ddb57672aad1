"""A vector environment is the engine's loop with the controller outside it."""

from collections.abc import Mapping, Sequence
from functools import partial
from itertools import repeat
from numbers import Integral
from pathlib import Path
from typing import Any

import numpy as np

from animarium.api import spaces
from animarium.api.environment import Environment
from animarium.api.spaces import Reward, Vector, gymnasium
from animarium.core import limits
from animarium.core.errors import InputError, RunError, brief, unknown
from animarium.core.kernels.base import Array, Mask
from animarium.evolution.trials import on_physics
from animarium.runtime.engine.batch import Batch
from animarium.runtime.engine.stages import KernelFiring
from animarium.runtime.episode import MAX_SPEEDS, Episode, with_learner
from animarium.runtime.simulation import ROUNDING
from animarium.scenario.files import load_scenario
from animarium.scenario.schema import Scenario

Autoreset = gymnasium.vector.AutoresetMode
Info = dict[str, Any]


class VectorEnvironment(gymnasium.vector.VectorEnv[Vector, Vector, Array]):
    """Each of its worlds gives what a lone environment would, to the last bit."""

    def __init__(
        self,
        scenario: Scenario,
        num_envs: int,
        agent: str,
        rewards: tuple[Reward, Reward | None],
        max_speeds: tuple[float, float],
        autoreset: Autoreset,
    ) -> None:
        with Episode(scenario, [agent], max_speeds) as probe:
            settings, self._period = probe.learners[agent].settings, probe.period
            self.observation_names: Sequence[str] = probe.percepts[agent].names
        self.num_envs, self.metadata = num_envs, {"autoreset_mode": autoreset, "render_modes": []}
        self.action_names: Sequence[str] = settings.action_names
        self.single_observation_space = spaces.observation_box(self.observation_names)
        self.single_action_space = spaces.action_box(self.action_names)
        batched = partial(gymnasium.vector.utils.batch_space, n=num_envs)
        self.observation_space = batched(self.single_observation_space)
        self.action_space = batched(self.single_action_space)
        taught = with_learner(scenario, agent, settings)
        self._batch, (self._reward, self._batch_reward) = Batch(taught, num_envs), rewards
        (self._team,) = self._batch.teams_of[agent]
        firing = self._team.stages[1]
        assert isinstance(firing, KernelFiring)
        self._learner: Any = firing.stages[0][1]
        self._generators: list[np.random.Generator | None] = [None] * num_envs
        self._everyone, self._done = np.ones(num_envs, np.bool_), np.zeros(num_envs, np.bool_)
        self._observations = np.zeros((num_envs, len(self.observation_names)), np.float32)
        self._results: Info = {}

    def _restart(self, chosen: Mask, seeds: Sequence[int | None] | None = None) -> None:
        """Start the chosen worlds again. One with no seed draws it as a lone environment would."""
        worlds, own = np.flatnonzero(chosen), []
        for world in worlds.tolist():
            seed, generator = seeds[world] if seeds else None, self._generators[world]
            if seed is not None or generator is None:
                generator = self._generators[world] = gymnasium.utils.seeding.np_random(seed)[0]
            own.append(int(generator.integers(2**63)) if seed is None else seed)
        self._batch.restart(worlds, own)
        self._done = self._done & ~chosen

    def _look(self) -> tuple[Vector, Info]:
        """Return the observations and the results. The dead keep their last observation."""
        topic, names = self._team.topics["percept"], self.observation_names
        if topic.from_kernel:
            seen = spaces.bounded(topic.array())
        else:
            seen = np.array([spaces.observe(topic.signal(n), names) for n in range(self.num_envs)])
        self._results = self._batch.results_of(self._team)
        np.copyto(self._observations, seen, where=self._results["alive"][:, None])
        return self._observations.copy(), _with_masks(self._results, self._everyone)

    def reset(
        self,
        *,
        seed: int | Sequence[int | None] | None = None,
        options: dict[str, Any] | None = None,
    ) -> tuple[Vector, Info]:
        """Start every world, or those of `options["reset_mask"]`. World N gets the seed plus N."""
        count, chosen = self.num_envs, np.asarray((options or {}).get("reset_mask", self._everyone))
        seeds = range(int(seed), int(seed) + count) if isinstance(seed, Integral) else seed
        if not (seeds is None or (isinstance(seeds, Sequence) and len(seeds) == count)):
            raise InputError(f"seed: found {brief(seed)}; give one, or a list of {count}")
        if chosen.shape != (count,) or chosen.dtype.kind != "b":
            raise InputError(f"reset_mask: found {brief(chosen)}; give {count} of true or false")
        super().reset(seed=int(seed) if isinstance(seed, Integral) else None)
        self._restart(chosen if self._results else self._everyone, seeds)
        return self._look()

    def step(self, actions: Vector) -> tuple[Vector, Array, Array, Array, Info]:
        batch, before, ended = self._batch, self._results, self._done
        mode = self.metadata["autoreset_mode"]
        if not before or (mode is Autoreset.DISABLED and ended.any()):
            raise RunError("call `reset` first: an episode has ended, or none has begun")
        self._learner.give(spaces.checked_actions(actions, self.action_names, self.num_envs))
        batch.advance(self._team, ~ended, self._period)
        if ended.any():
            self._restart(ended)
        seen, info = self._look()
        rewards = np.where(ended, 0.0, self._rewards(before, self._results))
        dead = ~self._results["alive"]
        over = batch.worlds.time >= batch.scenario.duration - ROUNDING
        self._done = done = dead | over
        if mode is Autoreset.SAME_STEP and done.any():
            last = np.full(self.num_envs, None)
            last[done] = np.fromiter(seen[done], object)
            final = _with_masks({"final_obs": last, "final_info": self._results}, done)
            self._restart(done)
            seen, info = self._look()
            info |= final
        return seen, rewards, dead, over, info

    def _rewards(self, before: Info, after: Info) -> Array:
        if self._batch_reward is None:
            pairs = zip(_by_world(before), _by_world(after), strict=True)
            return np.array([float(self._reward(*pair)) for pair in pairs])
        rewards = np.asarray(self._batch_reward(before, after), float)
        if rewards.shape != (self.num_envs,):
            raise InputError(
                f"batch_reward returned the shape {rewards.shape}; should be ({self.num_envs},), "
                "since each result has the worlds as its first axis"
            )
        return rewards


def _by_world(results: Info) -> list[Info]:
    """Turn arrays of results into the results of each world."""
    columns = [_by_world(own) if type(own) is dict else own.tolist() for own in results.values()]
    rows = zip(*(column or repeat({}) for column in columns), strict=False)
    return [dict(zip(results, row, strict=True)) for row in rows]


def _with_masks(info: Info, mask: Mask) -> Info:
    """Return results with the `_KEY` entries by which Gymnasium says which worlds have each."""
    own = {k: _with_masks(v, mask) if type(v) is dict else v for k, v in info.items()}
    return own | {f"_{key}": mask for key in info}


def make_vector_env(
    scenario: str | Path = "forager",
    num_envs: int = 1,
    *,
    agent: str | None = None,
    overrides: Mapping[str, Any] | None = None,
    reward: Reward = spaces.nourishment,
    batch_reward: Reward | None = None,
    max_speeds: tuple[float, float] = MAX_SPEEDS,
    autoreset_mode: str | Autoreset = Autoreset.NEXT_STEP,
) -> gymnasium.vector.VectorEnv[Vector, Vector, Array]:
    """Return many environments, on `evolution.physics` unless `overrides` sets `world.physics`."""
    own, modes = load_scenario(scenario, overrides), [mode.value for mode in Autoreset]
    if "world.physics" not in (overrides or {}):
        own = on_physics(own, own.evolution.physics)
    name, most = own.member(agent).name, limits.ROWS // len(own.members())
    if not (isinstance(num_envs, Integral) and 1 <= num_envs <= most):
        raise InputError(f"num_envs: found {brief(num_envs)}; should be from 1 to {most}")
    if autoreset_mode not in (*modes, *Autoreset):
        raise InputError(unknown("autoreset_mode", autoreset_mode, modes))
    mode = Autoreset(autoreset_mode)
    if own.world.physics == "planar":
        rewards = reward, batch_reward or (reward if reward is spaces.nourishment else None)
        return VectorEnvironment(own, int(num_envs), name, rewards, max_speeds, mode)
    if batch_reward:
        raise InputError("batch_reward needs planar physics; on PyBullet give `reward`")
    # PyBullet has no rows, so there each world is an environment of its own.
    lone = partial(Environment, own, agent=name, reward=reward, max_speeds=max_speeds)
    return gymnasium.vector.SyncVectorEnv([lone] * num_envs, autoreset_mode=mode)
