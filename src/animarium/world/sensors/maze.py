"""This sensor gives the four inputs of the T-maze of Soltoggio and others."""

import numpy as np

from animarium.core.compiled import compiled
from animarium.core.compiled.splitmix import normal_pair
from animarium.core.kernels.base import Array, Indices, Mask, Streams
from animarium.world.geometry import X, Y
from animarium.world.kernels import KernelSensor
from animarium.world.rules.trials import SENSES, MazeSettings, Trials


@compiled
def _sense(
    turns: Array,
    reach: float,
    poses: Array,
    rows: tuple[Indices, Indices],
    trials: tuple[Array, Mask, Array],
    readings: Array,
) -> None:
    (bodies, due), (homes, ended, reward) = rows, trials
    for row in due[1 : due[0]]:
        x, y = poses[bodies[row], X], poses[bodies[row], Y]
        readings[row, 0] = (x - homes[row, X]) ** 2 + (y - homes[row, Y]) ** 2 <= reach**2
        readings[row, 1], readings[row, 2], readings[row, 3] = 0, ended[row], reward[row]
        for turn in turns:
            if (x - turn[X]) ** 2 + (y - turn[Y]) ** 2 <= reach**2:
                readings[row, 1] = 1


@compiled
def _disturb(readings: Array, due: Indices, streams: Streams, noise: float) -> None:
    for row in due[1 : due[0]]:
        for column in range(0, len(SENSES), 2):
            first, second = normal_pair(streams[row])
            readings[row, column] += noise * first
            readings[row, column + 1] += noise * second


class Maze(KernelSensor[MazeSettings]):
    """It reads 1 at home, at a junction and at a trial's end, and there also the reward."""

    Settings = MazeSettings
    Rule = Trials
    rule: Trials
    names = SENSES
    heeds_live = steady = True

    def prepare(self) -> None:
        self._turns = np.reshape(self.settings.turns, (-1, 2)).astype(float)
        self._readings = np.zeros((self.rows, len(SENSES)))

    def kernel(self) -> Array:
        trials = self.rule.home, self.rule.ended, self.rule.reward
        places = self._turns, self.settings.reach, self.worlds.pose
        self.invoke(_sense, *places, (self.bodies, self.due), trials, self._readings)
        if self.settings.noise:
            self.invoke(_disturb, self._readings, self.due, self.streams, self.settings.noise)
        return self._readings
