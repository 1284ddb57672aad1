"""Perception turns sensor samples into features, joined with the pose and the functional state."""

from collections.abc import Mapping
from functools import lru_cache
from typing import Any, ClassVar

import numpy as np
from numpy.typing import ArrayLike

from animarium.core.compiled.vectors import Floats
from animarium.core.errors import unknown
from animarium.core.signals import JointState, Signal, Signals
from animarium.core.stage import EVENT, Anatomy, OwnSettings, Ports, Stage, Topics

SensoryBuffer = Mapping[str, Any]
"""A sensory buffer holds the latest sample of each sensor, by topic."""
PerceptualBuffer = Mapping[str, ArrayLike]
"""A perceptual buffer holds feature maps, by name."""


_NOWHERE = slice(0)
Columns = tuple[list[str], list[int]]


@lru_cache(maxsize=64)
def _layout(names: tuple[str, ...]) -> tuple[dict[str, Columns], dict[str, Any]]:
    """Return the names and columns of each part of a percept, and the columns of each feature."""
    named: dict[str, Columns] = {part: ([], []) for part in ("position", "velocity", "function")}
    runs, end = [], len(names)
    while end:  # from the back, since a feature's last name says how many values it has
        part, _, rest = names[end - 1].partition("/")
        feature, _, last = rest.rpartition("/")
        count = int(last) + 1 if part == "feature" and last.isdecimal() else 1
        count = (
            count if count <= end and names[end - count : end] == _numbered(feature, count) else 1
        )
        end -= count
        if part == "feature":
            runs.append((feature, slice(end, end + count)))
        elif part in named:
            named[part][0].append(rest)
            named[part][1].append(end)
    spans: dict[str, Any] = {}
    for feature, run in reversed(runs):
        spans[feature] = np.r_[spans[feature], run] if feature in spans else run
    return {part: (own[::-1], at[::-1]) for part, (own, at) in named.items()}, spans


class PerceptualState:
    """A perceptual state unpacks a percept into pose, feedback and features for a controller."""

    def __init__(self, time: float, percept: Signals) -> None:
        self.time = time
        named, self._spans = _layout(percept.names)
        self._values = np.array(percept.values)
        self._named = {
            part: dict(zip(names, map(percept.values.__getitem__, columns), strict=True))
            for part, (names, columns) in named.items()
        }
        self.position, self.velocity = self._named["position"], self._named["velocity"]
        """These map each joint's name to its position and its velocity."""
        self.function = self._named["function"]
        """The functional state is the controller's last actions and the servo's report."""

    def features(self, group: str) -> list[str]:
        """Return the names of the features that start with `group/`."""
        return [name for name in self._spans if name.startswith(f"{group}/")]

    def feature(self, name: str, *row: int) -> Floats:
        """Return a feature map, flat or in rows of the given shape; it is empty if absent."""
        values: Floats = self._values[self._spans.get(name, _NOWHERE)]
        return values.reshape(-1, *row)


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
        names = [*_state_names(joints.names, tuple(function))]
        values = [*joints.position, *joints.velocity, *function.values()]
        for name, feature in self.abstract(inputs, function).items():
            values += (flat := np.asarray(feature, float).ravel().tolist())
            names += _numbered(name, len(flat))
        return {"percept": Signals.trusted(tuple(names), tuple(values))}


@lru_cache(maxsize=256)
def _state_names(joints: tuple[str, ...], function: tuple[str, ...]) -> tuple[str, ...]:
    parts = {"position": joints, "velocity": joints, "function": function}
    return tuple(f"{part}/{name}" for part, names in parts.items() for name in names)


@lru_cache(maxsize=1024)
def _numbered(feature: str, count: int) -> tuple[str, ...]:
    return tuple(f"feature/{feature}/{index}" for index in range(count))
