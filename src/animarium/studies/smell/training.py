"""Section 11 trains the paper's network on colours spread over the whole gradient."""

import numpy as np

from animarium.core.seeds import stream
from animarium.creatures.smell import backprop
from animarium.creatures.smell.odours import examples
from animarium.creatures.smell.settings import DRIVES, GRADIENT_STEPS, NoseSettings, SmellSettings

PAPER = {96: (20_000, 0.19), 384: (4_000, 0.14)}
"""For each number of colours, this gives the paper's epochs and its error after them."""


def error_curve(colours: int, epochs: int, seed: int) -> list[float]:
    """Return each epoch's absolute error, summed over the four drives and averaged over colours."""
    nose, settings = NoseSettings.model_validate({"type": "nose"}), SmellSettings(type="smell")
    random = stream(seed, "training")
    odours, variations = examples(nose, "ruby", GRADIENT_STEPS // colours, random)
    net = backprop.Perceptron.newborn((nose.length, *settings.hidden, len(DRIVES)), random)
    predicted, errors = np.zeros_like(variations), []
    for _ in range(epochs):
        backprop.train(net, odours, variations, random.permutation(colours), settings.learning_rate)
        backprop.predict(net, odours, predicted)
        errors.append(float(np.abs(predicted - variations).sum(axis=1).mean()))
    return errors
