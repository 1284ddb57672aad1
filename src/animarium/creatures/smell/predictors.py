"""Three predictors tell from an odour what its source would do to the drives."""

import numpy as np

from animarium.core.state import State, restore_array
from animarium.creatures.smell import backprop
from animarium.creatures.smell.odours import Floats, examples
from animarium.creatures.smell.settings import DRIVES, NoseSettings, SmellSettings

MAX_EXEMPLARS = 256
PRETRAINING_STRIDE = 4
"""Pretraining samples the gradient at this stride, which gives the paper's 96 colours."""


class Predictor:
    def predict(self, settings: SmellSettings, odours: Floats) -> Floats:
        """Return a row per odour: the variation of each drive, then 1 if the odour is unknown."""
        raise NotImplementedError

    def learn(self, settings: SmellSettings, odour: Floats, variation: Floats) -> None:
        """Learn from one experience of an odour and the variation of the drives that it caused."""

    def save(self) -> State:
        return {}

    def restore(self, state: State) -> None:
        """Take up a state that `save` returned."""


def _squared_distances(odours: Floats, known: Floats) -> Floats:
    """Return squared distances averaged over an odour's values, so one threshold suits all."""
    differences = odours[:, None] - known
    distances: Floats = (differences * differences).mean(axis=2)
    return distances


class Foreteller(Predictor):
    """This predictor is born knowing what each colour means, but is still given only the odour."""

    def __init__(self, nose: NoseSettings, species: str) -> None:
        colours, variations = examples(nose.changed(length=3), species, 1, np.random.default_rng(0))
        self._meanings = {
            tuple(rgb): (*effect, 0.0)
            for rgb, effect in zip(colours.tolist(), variations.tolist(), strict=True)
        }

    def predict(self, settings: SmellSettings, odours: Floats) -> Floats:
        nothing = (0.0,) * (len(DRIVES) + 1)
        return np.array([self._meanings.get(tuple(rgb), nothing) for rgb in odours[:, :3].tolist()])


class Network(Predictor):
    """The paper's predictor takes a backprop step per experience, and zeroes small predictions."""

    def __init__(
        self, settings: SmellSettings, nose: NoseSettings, species: str, random: np.random.Generator
    ) -> None:
        self.net = backprop.Perceptron.newborn((nose.length, *settings.hidden, len(DRIVES)), random)
        if settings.pretraining:
            odours, variations = examples(nose, species, PRETRAINING_STRIDE, random)
            for _ in range(settings.pretraining):
                backprop.train(
                    self.net,
                    odours,
                    variations,
                    random.permutation(len(odours)),
                    settings.learning_rate,
                )

    def predict(self, settings: SmellSettings, odours: Floats) -> Floats:
        predictions = np.zeros((len(odours), len(DRIVES) + 1))
        backprop.predict(self.net, np.ascontiguousarray(odours), predictions)
        return np.where(np.abs(predictions) > settings.rounding, predictions, 0.0)

    def learn(self, settings: SmellSettings, odour: Floats, variation: Floats) -> None:
        backprop.train(
            self.net, odour[None], variation[None], np.zeros(1, np.int64), settings.learning_rate
        )

    def save(self) -> State:
        return {"weights": self.net.weights.copy()}

    def restore(self, state: State) -> None:
        restore_array(self.net.weights, state["weights"])


class Exemplars(Predictor):
    """This predictor remembers each odour experienced, and expects what the most similar one did.

    One experience is enough, a zero stays exactly zero, and a long meal overwrites nothing. Those
    are the three things that keep the paper's network from learning during life.
    """

    def __init__(self, nose: NoseSettings) -> None:
        self._odours, self._variations = np.zeros((0, nose.length)), np.zeros((0, len(DRIVES)))

    def predict(self, settings: SmellSettings, odours: Floats) -> Floats:
        predictions = np.zeros((len(odours), len(DRIVES) + 1))
        predictions[:, -1] = 1
        if len(self._odours):
            distances = _squared_distances(odours, self._odours)
            predictions[:, :-1] = self._variations[distances.argmin(axis=1)]
            predictions[:, -1] = distances.min(axis=1) > settings.novelty**2
        return predictions

    def learn(self, settings: SmellSettings, odour: Floats, variation: Floats) -> None:
        if not (self._odours == odour).all(axis=1).any():
            self._odours = np.vstack([self._odours, odour])[-MAX_EXEMPLARS:]
            self._variations = np.vstack([self._variations, variation])[-MAX_EXEMPLARS:]

    def save(self) -> State:
        return {"odours": self._odours, "variations": self._variations}

    def restore(self, state: State) -> None:
        count = len(state["odours"])
        self._odours = np.array(state["odours"], float).reshape(count, self._odours.shape[1])
        self._variations = np.array(state["variations"], float).reshape(count, len(DRIVES))


def make_predictor(
    settings: SmellSettings, nose: NoseSettings, species: str, random: np.random.Generator
) -> Predictor:
    if settings.predictor == "backprop":
        return Network(settings, nose, species, random)
    return Exemplars(nose) if settings.predictor == "online" else Foreteller(nose, species)
