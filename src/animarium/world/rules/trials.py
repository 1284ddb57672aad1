"""A life in a maze is a series of trials, each from home to a reward."""

import math
from typing import Any

import numpy as np
from pydantic import Field

from animarium.core.compiled import compiled
from animarium.core.kernels.base import Array, Indices, Mask
from animarium.core.settings import Coordinate, Length, Name
from animarium.core.stage import PartSettings
from animarium.world.geometry import X, Y
from animarium.world.kernels import KernelRule

SENSES = ("home", "turn", "end", "reward")
HOME = -1


class MazeSettings(PartSettings):
    rewards: dict[Name, float] = Field(min_length=1, max_length=16, frozen=True)
    """An item of one of these kinds ends a trial, with this reward. It stays for the next."""
    turns: tuple[tuple[Coordinate, Coordinate], ...] = Field(default=(), max_length=64, frozen=True)
    """These places are the maze's junctions."""
    reach: Length = Field(default=0.15, description="A place is reached from this many metres")
    pause: float = Field(
        default=0.5, gt=0, le=1e6, description="Seconds of reward before it is carried home"
    )
    patience: float = Field(
        default=10.0, gt=0, le=1e6, description="Seconds after which a trial is given up"
    )
    noise: float = Field(default=0.0, ge=0, le=10, description="Standard deviation of each sense")

    @property
    def readings(self) -> tuple[str, ...]:
        return SENSES


@compiled
def _run_trials(
    own: tuple[Array, float, int, int],
    items: tuple[Array, Array, Array, Indices],
    poses: Array,
    ate: Indices,
    rows: tuple[Indices, Indices, Indices],
    state: tuple[Array, Indices, Mask, Array, Indices],
    log: Indices,
) -> int:
    """Return the length of the log, whose entries are a body and the kind that it ate, or HOME."""
    (rewards, reach, pause, patience), (x, y, kinds, acts_as) = own, items
    (bodies, world_of, due), (homes, left, ended, reward, trials), logged = rows, state, 0
    for row in due[1 : due[0]]:
        body, world = bodies[row], world_of[row]
        left[row] -= 1
        for slot in range(0 if ended[row] else x.shape[1]):
            dx, dy = x[world, slot] - poses[body, X], y[world, slot] - poses[body, Y]
            if dx * dx + dy * dy <= reach * reach:
                kind = acts_as[world, kinds[world, slot]]
                if not math.isnan(rewards[kind]):
                    ended[row], reward[row], left[row] = True, rewards[kind], pause
                    ate[body, kind] += 1
                    log[logged, 0], log[logged, 1], logged = body, kind, logged + 1
                    break
        if left[row] <= 0:
            for column, value in enumerate(homes[row]):
                poses[body, column] = value
            ended[row], reward[row], left[row] = False, 0, patience
            trials[row] += 1
            log[logged, 0], log[logged, 1], logged = body, HOME, logged + 1
    return logged


class Trials(KernelRule[MazeSettings]):
    """This rule rewards a body that reaches an item, and then carries it to where it was born."""

    state = ("home", "left", "ended", "reward", "trials")
    heeds_live = steady = True

    def prepare(self) -> None:
        self._rewards = np.full(len(self.worlds.kinds), np.nan)
        for kind, reward in self.settings.rewards.items():
            self._rewards[self.worlds.kind(kind)] = reward
        self.home, self.reward = np.zeros((self.rows, 5)), np.zeros(self.rows)
        self._log = np.zeros((self.rows, 2), np.int64)
        self.ended = np.zeros(self.rows, np.bool_)
        self.left, self.trials = np.zeros((2, self.rows), np.int64)
        """`left` counts the periods until the body is carried home."""

    def _periods(self, seconds: float) -> int:
        return max(round(seconds * self.settings.rate), 1)

    def start(self) -> None:
        self.home[self.live] = self.worlds.pose[self.bodies[self.live]]
        self.left[self.live] = self._periods(self.settings.patience)

    def kernel(self) -> None:
        w, own = self.worlds, self.settings
        self.invoke(
            _run_trials,
            (self._rewards, own.reach, self._periods(own.pause), self._periods(own.patience)),
            (w.item_x, w.item_y, w.item_kind, w.acts_as),
            w.pose,
            w.ate,
            (self.bodies, self.world_of, self.due),
            (self.home, self.left, self.ended, self.reward, self.trials),
            self._log,
            then=self._announce,
        )

    def _announce(self, logged: int) -> None:
        """Tell a live world, whose physics and events do not follow the arrays by themselves."""
        w = self.worlds
        for body, kind in self._log[:logged].tolist() if w.witness else ():
            if kind == HOME:
                w.move_bodies([body], w.pose[body, :3])
            else:
                w.tell(body, "ate", w.kinds[kind])

    def results(self) -> dict[str, Any]:
        return {"trials": self.trials}
