"""From sensory buffer to perceptual buffer, joined with pose and functional state."""

from collections import defaultdict
from collections.abc import Mapping
from functools import lru_cache
from typing import Any, ClassVar

import numpy as np
from numpy.typing import ArrayLike

from animarium.control.vectors import Floats
from animarium.core.errors import unknown
from animarium.core.signals import JointState, Signal, Signals
from animarium.core.stage import EVENT, Anatomy, OwnSettings, Ports, Stage, Topics

SensoryBuffer = Mapping[str, Any]
"""The latest sample of each sensor, by topic."""
PerceptualBuffer = Mapping[str, ArrayLike]
"""Feature maps, by name."""


class PerceptualState:
    """A percept as a controller reads it."""

    def __init__(self, time: float, percept: Signals) -> None:
        self.time = time
        self._named: dict[str, dict[str, float]] = defaultdict(dict)
        self._features: dict[str, list[float]] = defaultdict(list)
        for name, value in zip(percept.names, percept.values, strict=True):
            part, _, rest = name.partition("/")
            if part == "feature":
                self._features[rest.rpartition("/")[0]].append(value)
            else:
                self._named[part][rest] = value
        self.position, self.velocity = self._named["position"], self._named["velocity"]
        """The pose, by joint."""
        self.function = self._named["function"]
        """What the controller last asked for, and how the servo fares."""

    def features(self, group: str) -> list[str]:
        """The names that there are under `group/`."""
        return [name for name in self._features if name.startswith(f"{group}/")]

    def feature(self, name: str, *row: int) -> Floats:
        """A map, flat or in rows of the given shape. Empty if perception had nothing to say."""
        return np.reshape(self._features.get(name, ()), (-1, *row))


class Perception(Stage[OwnSettings]):
    """A creature supplies `abstract`."""

    senses: ClassVar[Topics] = {}
    """The sensors that it reads."""
    feedback: ClassVar[tuple[str, ...]] = ("actions",)
    """The topics that make up the functional state."""

    @classmethod
    def ports(cls, settings: OwnSettings, anatomy: Anatomy) -> Ports:
        for topic in cls.senses.keys() - anatomy.senses.keys():
            raise ValueError(f"it reads an {unknown('topic', topic, anatomy.senses)}")
        inputs = {**cls.senses, "joint_states": JointState, **dict.fromkeys(cls.feedback, Signals)}
        return Ports(inputs, {"percept": Signals})

    def abstract(self, senses: SensoryBuffer, function: Mapping[str, float]) -> PerceptualBuffer:
        raise NotImplementedError

    def step(self, time: float, inputs: Mapping[str, Any]) -> Mapping[str, Signal]:
        function = {
            name: value
            for topic in self.feedback
            for name, value in inputs.get(topic, Signals()).columns().items()
            if not name.startswith(EVENT)
        }
        joints = inputs["joint_states"]
        names = [f"{part}/{joint}" for part in ("position", "velocity") for joint in joints.names]
        names += [f"function/{name}" for name in function]
        values = [*joints.position, *joints.velocity, *function.values()]
        for name, feature in self.abstract(inputs, function).items():
            values += (flat := np.ravel(feature).tolist())
            names += _numbered(name, len(flat))
        return {"percept": Signals(names, values)}


@lru_cache(maxsize=1024)
def _numbered(feature: str, count: int) -> tuple[str, ...]:
    return tuple(f"feature/{feature}/{index}" for index in range(count))
