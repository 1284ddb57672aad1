"""Perception turns sensor samples into features, joined with the pose and the functional state."""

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
"""A sensory buffer holds the latest sample of each sensor, by topic."""
PerceptualBuffer = Mapping[str, ArrayLike]
"""A perceptual buffer holds feature maps, by name."""


class PerceptualState:
    """A perceptual state unpacks a percept into pose, feedback and features for a controller."""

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
        """These map each joint's name to its position and its velocity."""
        self.function = self._named["function"]
        """The functional state is the controller's last actions and the servo's report."""

    def features(self, group: str) -> list[str]:
        """Return the names of the features that start with `group/`."""
        return [name for name in self._features if name.startswith(f"{group}/")]

    def feature(self, name: str, *row: int) -> Floats:
        """Return a feature map, flat or in rows of the given shape; it is empty if absent."""
        return np.reshape(self._features.get(name, ()), (-1, *row))


class Perception(Stage[OwnSettings]):
    """This is the base of perception stages that extract features; subclasses define `abstract`."""

    senses: ClassVar[Topics] = {}
    """These are the sensor topics that the stage reads."""
    feedback: ClassVar[tuple[str, ...]] = ("actions",)
    """These topics are fed back into the percept as its functional state."""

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
