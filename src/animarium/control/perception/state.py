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
Names = tuple[str, ...]


@lru_cache(maxsize=64)
def _parts(names: Names) -> dict[str, tuple[list[str], list[int]]]:
    """Return the names and columns of the positions, the velocities and the functional state."""
    parts = {part: (list[str](), list[int]()) for part in ("position", "velocity", "function")}
    for column, name in enumerate(names):
        part, _, rest = name.partition("/")
        if part in parts:
            parts[part][0].append(rest)
            parts[part][1].append(column)
    return parts


@lru_cache(maxsize=64)
def _features(names: Names) -> tuple[dict[str, Any], int]:
    """Return the columns of each feature, and a column from which all are of features."""
    runs, end = [], len(names)
    while end and names[end - 1].startswith("feature/"):
        feature, _, last = names[end - 1].removeprefix("feature/").rpartition("/")
        first = end - 1 - int(last) if last.isdecimal() else -1
        if first < 0 or names[first:end] != _numbered(feature, end - first):
            break
        runs.append((feature, slice(first, end)))
        end = first
    spans: dict[str, Any] = dict(reversed(runs))
    for column, name in (
        reversed(list(enumerate(names[:end]))) if "feature/" in "".join(names[:end]) else ()
    ):
        if name.startswith("feature/"):  # somebody's own perception may list them in any order
            feature = name.removeprefix("feature/").rpartition("/")[0]
            spans[feature] = np.r_[column, spans.get(feature, _NOWHERE)]
    return spans, end


class PerceptualState:
    """A perceptual state unpacks a percept into pose, feedback and features for a controller."""

    def __init__(self, time: float, percept: Signals) -> None:
        self.time = time
        (self._spans, first), values = _features(percept.names), percept.values
        self._values = np.fromiter(values, float, len(values))
        self._named = {
            part: dict(zip(names, map(values.__getitem__, columns), strict=False))
            for part, (names, columns) in _parts(percept.names[:first]).items()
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
        features = self.abstract(inputs, function)
        arrays = [np.asarray(feature, float).ravel() for feature in features.values()]
        names = _names(joints.names, tuple(function), tuple(features), tuple(map(len, arrays)))
        values = np.concatenate(arrays).tolist() if arrays else ()
        own = joints.position + joints.velocity + tuple(function.values())
        return {"percept": Signals.trusted(names, own + tuple(values))}


@lru_cache(maxsize=64)
def _names(joints: Names, function: Names, features: Names, counts: tuple[int, ...]) -> Names:
    names = [*_state_names(joints, function)]
    for feature, count in zip(features, counts, strict=True):
        names += _numbered(feature, count)
    return tuple(names)


@lru_cache(maxsize=64)
def _state_names(joints: Names, function: Names) -> Names:
    parts = {"position": joints, "velocity": joints, "function": function}
    return tuple(f"{part}/{name}" for part, names in parts.items() for name in names)


@lru_cache(maxsize=1024)
def _numbered(feature: str, count: int) -> tuple[str, ...]:
    return tuple(f"feature/{feature}/{index}" for index in range(count))
