"""A multilayer perceptron maps senses straight to outputs, with no memory."""

from itertools import pairwise
from typing import Annotated

import numpy as np
from pydantic import Field

from animarium.control.networks.base import Network, NetworkSettings
from animarium.control.networks.layers import add_weighted, logistic
from animarium.core.compiled import compiled
from animarium.core.kernels.base import Array, Indices
from animarium.core.signals import Signals


class MlpSettings(NetworkSettings):
    hidden: tuple[Annotated[int, Field(ge=1, le=10_000)], ...] = Field(
        default=(8,), max_length=16, frozen=True
    )
    """Each hidden layer has this many neurons."""


@compiled
def _think(
    senses: Array, due: Indices, weights: Array, widths: Indices, activity: Array, outputs: Array
) -> None:
    for row in due[1 : due[0]]:
        values, own, at, first = senses[row], weights[row], 0, 0
        for layer in range(len(widths)):
            totals = activity[row][first : first + widths[layer]]
            for neuron in range(len(totals)):
                totals[neuron] = own[at + neuron]
            at = add_weighted(values, own, at + len(totals), totals)
            for neuron in range(len(totals)):
                totals[neuron] = 2 * logistic(2 * totals[neuron]) - 1  # tanh, at half the cost
            values, first = totals, first + len(totals)
        for motor in range(outputs.shape[1]):
            outputs[row, motor] = values[motor]


class Mlp(Network[MlpSettings]):
    """Every neuron is tanh. A layer's weights are its biases, then a row for each of its inputs."""

    Settings = MlpSettings
    state = ("activity",)
    views = ("activity", "outputs")
    heeds_live = steady = True

    @classmethod
    def size(cls, settings: MlpSettings, senses: int, motors: int) -> int:
        return sum((1 + a) * b for a, b in pairwise((senses, *settings.hidden, motors)))

    def prepare(self) -> None:
        self._widths = np.array([*self.settings.hidden, self.motors])
        self.activity = np.zeros((self.rows, self._widths.sum()))

    def forward(self, senses: Array) -> Array:
        arrays = self.weights, self._widths, self.activity, self.last_outputs
        self.invoke(_think, senses, self.due, *arrays)
        return self.last_outputs

    def view(self, name: str) -> Signals:
        if name == "outputs" or not self.output_forms:
            return super().view(name)
        hidden = self.activity[0, : -self.motors]
        return Signals([f"hidden/{index}" for index in range(len(hidden))], hidden)
