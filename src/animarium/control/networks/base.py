"""A network is a controller whose behaviour is set by one vector of weights."""

import math
from collections.abc import Mapping, Sequence
from itertools import groupby
from typing import Any, ClassVar, Self, TypeVar

import numpy as np
from pydantic import Field

from animarium.control.perception.scaled import expected_senses, sensed_topics
from animarium.core import limits
from animarium.core.compiled import compiled
from animarium.core.errors import brief
from animarium.core.kernels.base import Array, Indices
from animarium.core.kernels.stage import KernelStage
from animarium.core.signals import JointState, Signals, Velocity
from animarium.core.stage import Anatomy, PartSettings, Ports, Topics
from animarium.robot.wheels import has_wheels
from animarium.scenario.genome_files import WeightsFile

FIRST_SPREAD = 0.5
"""With no genome, each weight is drawn with this standard deviation."""


class NetworkSettings(PartSettings):
    genome: WeightsFile | None = Field(default=None, frozen=True)
    max_speed: float = Field(
        default=0.5, ge=0, le=100, description="Top speed, in metres per second"
    )
    max_turn: float = Field(
        default=3.0, ge=0, le=100, description="Fastest turn, in radians per second"
    )
    actions: tuple[str, ...] = Field(default=(), max_length=100, frozen=True)
    """Each of these actions gets an output, and is on while that is above zero."""


Own = TypeVar("Own", bound=NetworkSettings)


def outputs_of(settings: NetworkSettings, anatomy: Anatomy) -> tuple[str, ...]:
    """Return the name of each of a network's outputs."""
    joints = (joint.name for joint in anatomy.robot.driven_joints)
    return (*(("forward", "turn") if has_wheels(anatomy.robot) else joints), *settings.actions)


def summarised(senses: Sequence[str]) -> str:
    """Return a list of senses as a message shows it, such as `proximity/0 to proximity/7`."""
    runs = [list(run) for _, run in groupby(senses, lambda name: name.rpartition("/")[0] or name)]
    return ", ".join(run[0] + f" to {run[-1]}" * (len(run) > 1) for run in runs) or "none"


def other_senses(source: str, needed: Sequence[str], offered: Sequence[str]) -> str:
    return (
        f"{source} was evolved for the senses {summarised(needed)}, but this agent has "
        f"{summarised(offered)}; give it the same sensors, or evolve a genome that fits"
    )


@compiled
def _to_commands(outputs: Array, first: int, ranges: Array, commands: Array) -> None:
    """A row of `ranges` is the command for an output of 0, its gain, and the least output."""
    for row in range(len(commands)):
        for column in range(len(ranges)):
            value = outputs[row, first + column]
            value = value if math.isnan(value) else min(max(value, ranges[column, 2]), 1.0)
            commands[row, column] = ranges[column, 0] + ranges[column, 1] * value


@compiled
def _reorder(senses: Array, order: Indices, ordered: Array) -> None:
    for row in range(len(senses)):
        for column in range(len(order)):
            ordered[row, column] = senses[row, order[column]]


class Network(KernelStage[Own]):
    """A subclass defines `size` and `forward`, and gets genome files, evolution and the body."""

    Settings: ClassVar[type[PartSettings]] = NetworkSettings
    equipment: ClassVar[Mapping[str, Any]] = {"perception": {"type": "scaled"}}
    state: ClassVar[tuple[str, ...]] = ("weights", "last_outputs")
    views: ClassVar[tuple[str, ...]] = ("outputs",)
    weights: Array
    """Each row has its own weights."""
    senses: int
    motors: int
    """These two count the network's inputs and its outputs."""

    @classmethod
    def size(cls, settings: Own, senses: int, motors: int) -> int:
        """Return the number of weights of a network with this many inputs and outputs."""
        raise NotImplementedError("a Network must define `size`")

    def forward(self, senses: Array) -> Array:
        """Return the outputs, within ±1, as an array of rows by motors."""
        raise NotImplementedError("a Network must define `forward`")

    @classmethod
    def checked_size(cls, settings: Own, senses: int, motors: int) -> int:
        size = cls.size(settings, senses, motors)
        if not (isinstance(size, int | np.integer) and 1 <= size <= limits.WEIGHTS):
            raise ValueError(f"it has {brief(size)} weights; should be from 1 to {limits.WEIGHTS}")
        return int(size)

    @classmethod
    def ports(cls, settings: Own, anatomy: Anatomy) -> Ports:
        if not anatomy.robot.driven_joints:
            raise ValueError("a network needs a body with wheels or joints to move")
        if settings.genome:
            needed = settings.genome.content.senses
            offered = expected_senses(anatomy, sensed_topics(anatomy).values(), needed)
            cls._check_genome(
                settings, anatomy, offered if anatomy.perception == "scaled" else needed
            )
        wheeled = has_wheels(anatomy.robot)
        motion: Topics = {"cmd_vel": Velocity} if wheeled else {"joint_targets": JointState}
        return Ports(
            {"percept": Signals}, {**motion, **({"actions": Signals} if settings.actions else {})}
        )

    @classmethod
    def _check_genome(cls, settings: Own, anatomy: Anatomy, senses: Sequence[str]) -> None:
        assert settings.genome
        name, genome = settings.genome.name, settings.genome.content
        if sorted(genome.senses) != sorted(senses):
            raise ValueError(other_senses(name, genome.senses, senses))
        if genome.outputs != (outputs := outputs_of(settings, anatomy)):
            raise ValueError(
                f"{name} was evolved for the outputs {', '.join(genome.outputs)}, but this agent "
                f"has {', '.join(outputs)}"
            )
        if len(genome.weights) != (size := cls.checked_size(settings, len(senses), len(outputs))):
            raise ValueError(
                f"{name} has {len(genome.weights)} weights, and these settings need {size}; it was "
                f"evolved with {brief(genome.settings)}"
            )

    def set_up(self) -> None:
        settings, names = self.settings, self.names["percept"]
        self._output_names = outputs_of(settings, self.anatomy)
        self.senses, self.motors = len(names), len(self._output_names)
        size, self._order = self.checked_size(settings, self.senses, self.motors), None
        if settings.genome:
            self._check_genome(settings, self.anatomy, names)
            if (wanted := settings.genome.content.senses) != tuple(names):
                self._order = np.array([names.index(name) for name in wanted])
                self._ordered = np.zeros((self.rows, self.senses))
        given = self.genomes if self.genomes is not None else self._waiting.get("weights")
        self._drawn = given is None and not settings.genome
        self.weights = np.empty((self.rows, size))
        if given is not None:
            self.weights[:] = given
        elif settings.genome:
            self.weights[:] = settings.genome.content.weights
        self.redraw()
        self.last_outputs = np.zeros((self.rows, self.motors))
        self._fitted: Own | None = None
        moving = self.motors - len(settings.actions)
        self.names["joint_targets"] = [f"{n}/position" for n in self._output_names[:moving]]
        self.names["actions"] = settings.actions
        self.prepare()

    def adopt(self, singles: Sequence[Self]) -> None:
        if singles:
            self.genomes = np.concatenate([single.weights for single in singles])

    def redraw(self) -> None:
        """Give each live row new weights, if it has no genome."""
        if self._drawn:
            self.weights[self.live] = FIRST_SPREAD * self.normal(self.weights.shape[1])[self.live]

    def _fit(self) -> None:
        """Work out how outputs become commands, which a change of settings may alter."""
        settings, robot = self.settings, self.anatomy.robot
        ranges = {"cmd_vel": [(0.0, settings.max_speed, -1), (0.0, settings.max_turn, -1)]}
        if not has_wheels(robot):
            spans = [np.clip(joint.span, -math.pi, math.pi) for joint in robot.driven_joints]
            ranges = {"joint_targets": [((a + b) / 2, (b - a) / 2, -1) for a, b in spans]}
        ranges |= {"actions": [(0.0, 1.0, 0)] * len(settings.actions)} if settings.actions else {}
        self._ranges = {topic: np.array(own, float) for topic, own in ranges.items()}
        self._commands = {topic: np.zeros((self.rows, len(own))) for topic, own in ranges.items()}
        self._fitted = settings

    def kernel(self, time: Array, inputs: Mapping[str, Array]) -> Mapping[str, Array]:
        percept, first = inputs["percept"], 0
        if self._order is not None:
            self.invoke(_reorder, percept, self._order, percept := self._ordered)
        outputs = self.forward(percept)
        if not (isinstance(outputs, np.ndarray) and outputs.shape == (self.rows, self.motors)):
            found = f"the shape {outputs.shape}" if hasattr(outputs, "shape") else brief(outputs)
            raise ValueError(
                f"`forward` returned {found}; should be an array of the shape (self.rows, "
                f"self.motors), here ({self.rows}, {self.motors})"
            )
        if not self.steady:  # a steady network has written its outputs there
            self.last_outputs[:] = outputs
            if math.isnan(outputs.sum()) and np.isnan(outputs[self.live]).any():
                raise ValueError(f"`forward` of {type(self).__name__} returned NaN")
        if self._fitted is not self.settings:
            self._fit()
        for topic, ranges in self._ranges.items():
            self.invoke(_to_commands, self.last_outputs, first, ranges, self._commands[topic])
            first += len(ranges)
        return self._commands

    def view(self, name: str) -> Signals:
        return Signals(self._output_names, self.last_outputs[0]) if self.output_forms else Signals()
