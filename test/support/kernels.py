"""Parts with kernels, written as a user would write them."""

import numba
import numpy as np

from animarium.api import (
    KernelRule,
    KernelSensor,
    KernelStage,
    Network,
    NetworkSettings,
    PartSettings,
    Signals,
    Stage,
    Velocity,
)


class Elman(Network):
    """This NumPy network has a memory, which it replaces at every step."""

    state = ("memory",)

    @classmethod
    def size(cls, settings, senses, motors):
        return (senses + motors + 1) * motors

    def prepare(self):
        self.memory = np.zeros((self.rows, self.motors))

    def forward(self, senses):
        inputs = np.hstack([senses, self.memory, np.ones((self.rows, 1))])
        weights = self.weights.reshape(self.rows, self.motors, -1)
        self.memory = np.tanh((weights * inputs[:, None]).sum(axis=2))
        return self.memory


@numba.njit(cache=False)
def _steer(percepts, noise, turns, commands):
    for row in range(len(percepts)):
        turns[row] = 0.8 * turns[row] + noise[row, 0] + np.isfinite(percepts[row]).sum() / 9
        commands[row, 0], commands[row, 1] = 0.4, turns[row]


class Drunkard(KernelStage):
    """This numba controller depends on its random stream, its memory and its percept."""

    inputs = {"percept": Signals}
    outputs = {"cmd_vel": Velocity}
    state = ("turns",)

    def prepare(self):
        self.turns = np.zeros(self.rows)

    def kernel(self, time, inputs):
        commands = np.empty((self.rows, 2))
        _steer(inputs["percept"], self.normal(), self.turns, commands)
        return {"cmd_vel": commands}


class Nose(KernelSensor):
    """It smells fruit ahead and to the left, with noise and a lag."""

    names = ("ahead", "left")
    state = ("smell",)

    def prepare(self):
        self.smell = np.zeros((self.rows, 2))

    def kernel(self):
        w, home = self.worlds, self.world_of
        ahead, left = w.offset(self.bodies[:, None], w.item_x[home], w.item_y[home])
        share = (w.item_kind[home] == w.kind("fruit")) / (0.1 + ahead**2 + left**2)
        now = np.column_stack(
            [np.nanmax(share * side, axis=1, initial=0) for side in (ahead, left)]
        )
        self.smell = 0.5 * self.smell + now + 0.01 * self.normal(2)
        return self.smell


class LightningSettings(PartSettings):
    chance: float = 0.02


class Lightning(KernelRule):
    """By chance it kills a world's first body, scatters the fruit, and adds one."""

    Settings = LightningSettings
    state = ("strikes",)

    def prepare(self):
        self.strikes = np.zeros(self.rows, int)

    def kernel(self):
        w, struck = self.worlds, self.uniform()[:, 0] < self.settings.chance
        self.strikes += struck
        w.move_items(struck[:, None] & (w.item_kind == w.kind("fruit")))
        w.add_items(struck, "fruit")
        w.kill(np.flatnonzero(struck & (self.strikes == 2)) * len(w.agents), "lightning")

    def results(self):
        return {"strikes": self.strikes}


class LinearSettings(PartSettings):
    weights: list[float] = [0.1, 0.0, 0.0]


class Linear(Stage):
    """This controller has a list of weights, and no kernel."""

    Settings = LinearSettings
    inputs = {"percept": Signals}
    outputs = {"cmd_vel": Velocity}

    def step(self, time, inputs):
        speed, turn, shyness = self.settings.weights
        near = 1 / (0.1 + inputs["percept"]["proximity/0"])
        return {"cmd_vel": Velocity(speed, turn + shyness * near)}


class FaultSettings(NetworkSettings):
    fault: str


class Faulty(Elman):
    Settings = FaultSettings

    def forward(self, senses):
        shapes = {"shape": np.zeros(self.rows), "nan": np.full((self.rows, self.motors), np.nan)}
        return shapes[self.settings.fault]


class SlipSettings(PartSettings):
    slip: str


class Slips(KernelRule):
    """It makes one of the usual mistakes."""

    Settings = SlipSettings

    def prepare(self):
        self.count = np.zeros(self.rows)

    def kernel(self):
        if self.settings.slip == "state":
            self.count += 1
        elif self.settings.slip == "name":
            self.worlds.bodies_of("kephera")
        elif self.settings.slip == "mask":
            self.worlds.kill(self.worlds.distance > 100, "far")
        else:
            self.random.normal()
