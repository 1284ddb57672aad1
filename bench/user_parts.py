"""The parts that the engine's benchmark adds, written as a user would write them."""

import numpy as np

from animarium.api import (
    KernelRule,
    Network,
    NetworkSettings,
    PartSettings,
    Signals,
    Stage,
    Velocity,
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


class VehicleSettings(PartSettings):
    speed: float = 0.2
    attraction: float = 1.0


class Vehicle(Stage):
    """This is the tutorial's controller, which has no kernel."""

    Settings = VehicleSettings
    inputs = {"percept": Signals}
    outputs = {"cmd_vel": Velocity}
    equipment = {"sensors": {name: {"type": name} for name in ("eye", "energy", "proximity")}}

    def step(self, time: float, inputs: dict) -> dict:
        percept = inputs["percept"]
        left, right = (1 / (0.3 + percept[f"eye/fruit/{cone}"]) for cone in (0, 2))
        if min(percept[f"proximity/{ray}"] for ray in (0, 1, 7)) < 0.25:
            return {"cmd_vel": Velocity(0, 2)}
        return {"cmd_vel": Velocity(self.settings.speed, self.settings.attraction * (left - right))}
