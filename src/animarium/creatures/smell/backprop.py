"""The paper's multilayer perceptron has tanh hidden layers, linear outputs and backpropagation."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from animarium.core.compiled import compiled
from animarium.creatures.smell.odours import Floats

INITIAL_WEIGHT = 0.05


class Perceptron(NamedTuple):
    sizes: NDArray[np.int64]
    weights: Floats
    """Weights are indexed by layer, receiver and sender. The sender after the last is the bias."""
    activations: Floats
    errors: Floats

    @classmethod
    def newborn(cls, sizes: Sequence[int], random: np.random.Generator) -> "Perceptron":
        shape = len(sizes) - 1, max(sizes), max(sizes) + 1
        weights = random.uniform(-INITIAL_WEIGHT, INITIAL_WEIGHT, shape)
        return cls(np.array(sizes), weights, *np.zeros((2, len(sizes), max(sizes))))


@compiled
def forward(net: Perceptron, inputs: Floats) -> None:
    """Compute the activations, of which the last row holds the outputs."""
    for index in range(net.sizes[0]):
        net.activations[0, index] = inputs[index]
    for layer in range(len(net.weights)):
        for neuron in range(net.sizes[layer + 1]):
            total = net.weights[layer, neuron, net.sizes[layer]]
            for sender in range(net.sizes[layer]):
                total += net.weights[layer, neuron, sender] * net.activations[layer, sender]
            hidden = layer + 1 < len(net.weights)
            net.activations[layer + 1, neuron] = np.tanh(total) if hidden else total


@compiled
def descend(net: Perceptron, inputs: Floats, targets: Floats, rate: float) -> None:
    """Take one step of gradient descent on the squared error of one example."""
    forward(net, inputs)
    for index in range(net.sizes[-1]):
        net.errors[-1, index] = targets[index] - net.activations[-1, index]
    for layer in range(len(net.weights) - 1, -1, -1):
        for sender in range(net.sizes[layer]):
            blame, sent = 0.0, net.activations[layer, sender]
            for neuron in range(net.sizes[layer + 1]):
                blame += net.weights[layer, neuron, sender] * net.errors[layer + 1, neuron]
                net.weights[layer, neuron, sender] += rate * net.errors[layer + 1, neuron] * sent
            net.errors[layer, sender] = blame * (1 - sent * sent)
        for neuron in range(net.sizes[layer + 1]):
            net.weights[layer, neuron, net.sizes[layer]] += rate * net.errors[layer + 1, neuron]


@compiled
def predict(net: Perceptron, inputs: Floats, outputs: Floats) -> None:
    """Fill a row of `outputs` for each row of `inputs`."""
    for row in range(len(inputs)):
        forward(net, inputs[row])
        for index in range(net.sizes[-1]):
            outputs[row, index] = net.activations[-1, index]


@compiled
def train(
    net: Perceptron, inputs: Floats, targets: Floats, order: NDArray[np.int64], rate: float
) -> None:
    """Descend on each example in `order`."""
    for example in order:
        descend(net, inputs[example], targets[example], rate)
