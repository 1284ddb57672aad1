"""Three predictors tell from an odour what its source would do to the drives.

The foreteller is born knowing what each colour means, but is still given only the odour. The
paper's network takes a backprop step per experience, and zeroes small predictions. The online
learner remembers each odour experienced, and expects what the most similar one did. For it one
experience is enough, a zero stays exactly zero, and a long meal overwrites nothing. Those are the
three things that keep the paper's network from learning during life.
"""

import math
from typing import NamedTuple

import numpy as np

from animarium.core.compiled import compiled
from animarium.core.kernels.base import Indices
from animarium.creatures.smell import backprop
from animarium.creatures.smell.backprop import Perceptron
from animarium.creatures.smell.odours import THIRD, Floats, cluster, examples, variation
from animarium.creatures.smell.settings import DRIVES, GRADIENT_STEPS, NoseSettings, SmellSettings

PREDICTORS = ("foreteller", "backprop", "online")
FORETELLER, BACKPROP, ONLINE = range(3)
COUNT = len(DRIVES)
MAX_EXEMPLARS = 256
PRETRAINING_STRIDE = 4
"""Pretraining samples the gradient at this stride, which gives the paper's 96 colours."""


class Predictor(NamedTuple):
    """It serves many creatures. The arrays of the other kinds of predictor are empty."""

    kind: int
    meanings: Floats
    sizes: Indices
    work: Floats
    weights: Floats
    exemplars: Floats
    """Each creature has rows of variations and then an odour, of which `known` are in use."""
    known: Indices


def make_predictor(
    settings: SmellSettings, nose: NoseSettings, species: str, rows: int
) -> Predictor:
    kind, meanings = PREDICTORS.index(settings.predictor), np.zeros((GRADIENT_STEPS, COUNT))
    for name in nose.known:
        meanings[np.mod(cluster(nose, name), GRADIENT_STEPS)] = variation(nose, name, species)
    sizes = np.array([nose.length, *settings.hidden, COUNT])
    weights = np.zeros((rows, (len(sizes) - 1) * (kind == BACKPROP), max(sizes), max(sizes) + 1))
    exemplars = np.zeros((rows, MAX_EXEMPLARS * (kind == ONLINE), COUNT + nose.length))
    work = np.zeros((2, len(sizes), max(sizes)))
    return Predictor(kind, meanings, sizes, work, weights, exemplars, np.zeros(rows, int))


def pretrained(
    settings: SmellSettings, nose: NoseSettings, species: str, random: np.random.Generator
) -> Floats:
    """Return the weights with which the paper's network is born."""
    net = Perceptron.newborn((nose.length, *settings.hidden, COUNT), random)
    if settings.pretraining:
        odours, variations = examples(nose, species, PRETRAINING_STRIDE, random)
        for _ in range(settings.pretraining):
            order = random.permutation(len(odours))
            backprop.train(net, odours, variations, order, settings.learning_rate)
    return net.weights


@compiled
def _network(own: Predictor, row: int) -> Perceptron:
    return Perceptron(own.sizes, own.weights[row], own.work[0], own.work[1])


@compiled
def _most_similar(exemplars: Floats, odour: Floats) -> tuple[int, float]:
    """Return one, and its squared distance averaged over the values, so one threshold suits all."""
    best, least = -1, math.inf
    for index, exemplar in enumerate(exemplars):
        square = 0.0
        for part in range(len(odour)):
            square += (odour[part] - exemplar[COUNT + part]) ** 2
        if square < least:
            best, least = index, square
    return best, least / len(odour)


@compiled
def predict(
    own: Predictor, row: int, rounding: float, novelty: float, odour: Floats, out: Floats
) -> None:
    """Fill in the variation of each drive, and then 1 if the odour is unknown."""
    out[:] = 0
    if own.kind == FORETELLER:
        third = 0 if odour[0] and not odour[2] else 1 if odour[1] else 2
        step = third * THIRD + round(min(max(odour[(third + 1) % 3], 0.0), 1.0) * THIRD)
        for drive in range(COUNT):
            out[drive] = own.meanings[step % GRADIENT_STEPS, drive]
    elif own.kind == BACKPROP:
        net = _network(own, row)
        backprop.forward(net, odour)
        for drive in range(COUNT):
            out[drive] = net.activations[-1, drive] * (abs(net.activations[-1, drive]) > rounding)
    else:
        best, square = _most_similar(own.exemplars[row, : own.known[row]], odour)
        out[COUNT] = square > novelty**2
        for drive in range(COUNT * (best >= 0)):
            out[drive] = own.exemplars[row, best, drive]


@compiled
def learn(own: Predictor, row: int, rate: float, experience: Floats) -> None:
    """Learn from the variations of the drives, which are followed by the odour that caused them."""
    exemplars, odour = own.exemplars[row], experience[COUNT:]
    if own.kind == BACKPROP:
        backprop.descend(_network(own, row), odour, experience, rate)
    elif own.kind == ONLINE and _most_similar(exemplars[: own.known[row]], odour)[1] > 0:
        full = own.known[row] == MAX_EXEMPLARS
        own.known[row] += not full
        for part in range(len(experience)):
            for index in range((MAX_EXEMPLARS - 1) * full):  # the oldest is forgotten
                exemplars[index, part] = exemplars[index + 1, part]
            exemplars[own.known[row] - 1, part] = experience[part]
