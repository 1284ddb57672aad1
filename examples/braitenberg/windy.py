import numpy as np

from animarium.api import KernelRule, Network, PartSettings


class Leaky(Network):
    """This is one layer of neurons, which keep half of their activity from step to step."""

    state = ("activity",)

    @classmethod
    def size(cls, settings: PartSettings, senses: int, motors: int) -> int:
        return (1 + senses) * motors

    def prepare(self) -> None:
        self.activity = np.zeros((self.rows, self.motors))

    def forward(self, senses: np.ndarray) -> np.ndarray:
        weights = self.weights.reshape(self.rows, self.motors, 1 + self.senses)
        drive = weights[:, :, 0] + (weights[:, :, 1:] * senses[:, None]).sum(axis=2)
        self.activity = self.activity / 2 + drive
        return np.tanh(self.activity)


class WindSettings(PartSettings):
    speed: float = 0.0  # metres per second


class Wind(KernelRule):
    """It blows every item east, and brings those that leave the arena back in the west."""

    Settings = WindSettings

    def kernel(self) -> None:
        worlds, length = self.worlds, self.worlds.settings.size[0]
        x = worlds.item_x + self.settings.speed / self.settings.rate
        worlds.move_items(True, (x + length / 2) % length - length / 2, worlds.item_y)


def meals(life: dict) -> float:
    return life["ate"]["fruit"] - 2 * life["ate"]["poison"]
