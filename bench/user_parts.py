"""The parts that the engine's benchmark adds, written as a user would write them."""

import numpy as np

from animarium.api import (
    KernelRule,
    Network,
    NetworkSettings,
)

HIDDEN = 8


class NumpyNetwork(Network):
    @classmethod
    def size(cls, settings: NetworkSettings, senses: int, motors: int) -> int:
        return (senses + motors) * HIDDEN

    def prepare(self) -> None:
        self.layers = self.weights.reshape(self.rows, -1, HIDDEN)

    def forward(self, senses: np.ndarray) -> np.ndarray:
        hidden = np.tanh(senses[:, None] @ self.layers[:, : self.senses])
        return np.tanh(hidden @ self.layers[:, self.senses :].swapaxes(1, 2))[:, 0]


class Homing(KernelRule):
    """It counts the time spent near the middle, and scatters the fruit now and then."""

    state = ("at_home",)

    def prepare(self) -> None:
        self.at_home = np.zeros(self.rows)

    def kernel(self) -> None:
        w = self.worlds
        ahead, left = w.offset(w.bodies_of("khepera")[:, 0], 0.0, 0.0)
        self.at_home += ahead**2 + left**2 < 1
        if (windy := self.uniform() < 0.001).any():
            w.move_items(windy & (w.item_kind == w.kind("fruit")))

    def results(self) -> dict:
        return {"at_home": self.at_home}
