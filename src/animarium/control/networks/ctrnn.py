"""A continuous-time recurrent network, in the form of Beer, has a memory of its own.

Each neuron follows tau dy/dt = -y + sum(w sigma(y + theta)) + I, where sigma is the logistic
function and I is a weighted sum of the senses.
"""

from typing import Annotated, Self

import numpy as np
from pydantic import Field, model_validator

from animarium.control.networks.base import Network, NetworkSettings
from animarium.control.networks.layers import add_weighted, logistic
from animarium.core.compiled import compiled
from animarium.core.kernels.base import Array, Indices, Mask
from animarium.core.signals import Signals

Seconds = Annotated[float, Field(gt=0, le=1e4)]


class CtrnnSettings(NetworkSettings):
    hidden: int = Field(default=4, ge=0, le=1000, frozen=True)
    """It has this many neurons besides the one for each output."""
    gain: float = Field(default=4.0, gt=0, le=1e3, frozen=True)
    """Weights and biases are the genome's numbers times this, since the logistic is shallow."""
    time_constants: tuple[Seconds, Seconds] = Field(default=(0.1, 2.0), frozen=True)
    """Time constants lie between these two, and none is shorter than a step."""

    @model_validator(mode="after")
    def _check(self) -> Self:
        if self.time_constants[0] > self.time_constants[1]:
            raise ValueError(f"time_constants: found {list(self.time_constants)}; give [low, high]")
        return self


@compiled
def _awaken(
    live: Mask, weights: Array, gain: float, steps: tuple[float, float], rates: Array, out: Array
) -> None:
    """Set the rates from time constants between these `steps`, and the activations at rest."""
    (low, high), count = steps, rates.shape[1]
    for row in range(len(rates)):
        for n in range(count * live[row]):
            rates[row, n] = min(1 / (low * (high / low) ** logistic(weights[row, n])), 1.0)
            out[row, n] = logistic(gain * weights[row, count + n])


@compiled
def _think(
    senses: Array, due: Indices, weights: Array, gain: float, arrays: tuple[Array, ...]
) -> None:
    """Take one Euler step. The last of `arrays` is room for a sum."""
    rates, states, activity, outputs, drive = arrays
    count = states.shape[1]
    for row in due[1 : due[0]]:
        own = weights[row]
        drive[:] = 0
        at = add_weighted(activity[row], own, 2 * count, drive)
        add_weighted(senses[row], own, at, drive)
        for n in range(count):
            states[row, n] += rates[row, n] * (gain * drive[n] - states[row, n])
            activity[row, n] = logistic(states[row, n] + gain * own[count + n])
        for motor in range(outputs.shape[1]):
            outputs[row, motor] = 2 * activity[row, count - outputs.shape[1] + motor] - 1


class Ctrnn(Network[CtrnnSettings]):
    """Its weights are time constants, biases, a row from each neuron, and one from each sense."""

    Settings = CtrnnSettings
    state = ("rates", "states", "activity")
    views = ("activity", "outputs")
    heeds_live = steady = True

    @classmethod
    def size(cls, settings: CtrnnSettings, senses: int, motors: int) -> int:
        return (count := settings.hidden + motors) * (2 + count + senses)

    def prepare(self) -> None:
        shape = self.rows, self.settings.hidden + self.motors
        self.rates, self.states, self.activity = np.zeros((3, *shape))
        self._drive = np.zeros(shape[1])

    def start(self) -> None:
        settings = self.settings
        low, high = (seconds * settings.rate for seconds in settings.time_constants)
        _awaken(self.live, self.weights, settings.gain, (low, high), self.rates, self.activity)

    def forward(self, senses: Array) -> Array:
        neurons = self.rates, self.states, self.activity, self.last_outputs, self._drive
        self.invoke(_think, senses, self.due, self.weights, self.settings.gain, neurons)
        return self.last_outputs

    def view(self, name: str) -> Signals:
        if name == "outputs" or not self.output_forms:
            return super().view(name)
        return Signals([f"neuron/{n}" for n in range(self.activity.shape[1])], self.activity[0])
