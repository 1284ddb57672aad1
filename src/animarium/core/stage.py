"""A stage is a perception, controller or servo. It knows neither ROS nor the world."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Any, ClassVar, Generic, TypeVar

import numpy as np
from pydantic import Field

from animarium.core import shapes
from animarium.core.settings import Settings
from animarium.core.signals import Signal, Signals
from animarium.core.state import State

if TYPE_CHECKING:
    from animarium.robot.description import Robot

DEFAULT_RATE = 10
BEHAVIOUR = "behaviour/"
"""An action `behaviour/NAME` that is not zero says what the controller is doing."""
EVENT = "event/"
"""An action `event/KIND/DETAIL` is logged as an event whenever it takes a new value but zero."""


class PartSettings(Settings):
    """These are the settings of a stage, sensor or rule. `frozen` ones cannot change in a run."""

    type: str = Field(frozen=True)
    rate: int = Field(default=DEFAULT_RATE, ge=1, le=10_000, frozen=True)
    """The part fires this often per simulated second. By default it follows its controller."""


OwnSettings = TypeVar("OwnSettings", bound=PartSettings)
Topics = Mapping[str, type[Signal]]
"""This maps topic names, relative to the agent's namespace, to what each carries."""


@dataclass(frozen=True)
class Anatomy:
    """An anatomy is all that a stage may know about its agent."""

    name: str
    robot: "Robot"
    sensors: Mapping[str, PartSettings]
    senses: Topics
    """These are the topics that the sensors publish."""
    perception: str = ""
    """This is the type of its perception."""


@dataclass(frozen=True)
class Ports:
    inputs: Topics = field(default_factory=dict)
    outputs: Topics = field(default_factory=dict)


class Stage(Generic[OwnSettings]):
    """A stage turns typed inputs into typed outputs, `settings.rate` times a second."""

    Settings: ClassVar[type[PartSettings]] = PartSettings
    inputs: ClassVar[Topics] = {}
    outputs: ClassVar[Topics] = {}
    views: ClassVar[tuple[str, ...]] = ()
    """These name the kinds of inner state that `view` can show."""
    captions: ClassVar[Mapping[str, str]] = {}
    """For a view, this gives a sentence about its units and signs, which the lab shows."""
    equipment: ClassVar[Mapping[str, Any]] = {}
    """A controller gives its default `sensors`, `perception` and `servo` here, as in a scenario."""

    def __init__(
        self, settings: OwnSettings, anatomy: Anatomy, random: np.random.Generator
    ) -> None:
        self.settings = settings
        """The settings are replaced when a parameter is set, so read them in `step`."""
        self.anatomy = anatomy
        self.random = random

    @classmethod
    def equip(cls, settings: OwnSettings) -> Mapping[str, Any]:
        """Return `equipment`. Override this if a controller's settings decide it."""
        return cls.equipment

    @classmethod
    def ports(cls, settings: OwnSettings, anatomy: Anatomy) -> Ports:
        """Return the topics to wire, or raise ValueError if this stage cannot serve the agent."""
        return Ports(cls.inputs, cls.outputs)

    def step(self, time: float, inputs: Mapping[str, Any]) -> Mapping[str, Signal]:
        """Emit every output for episode time `time`, in seconds.

        Feedback is absent from `inputs` at the first step, and an external node's command is
        absent whenever the watchdog has run out.
        """
        raise NotImplementedError

    def view(self, name: str) -> Signals:
        """Return one kind of inner state. It is asked for only while watched, so change nothing."""
        raise NotImplementedError

    def fields(self) -> Sequence[shapes.Sector | shapes.Line]:
        """Return what to draw around the body, such as a target. It needs a stage with views."""
        return []

    def save(self) -> State:
        """Return whatever `step` changes, as plain data and arrays. `random` is saved for you."""
        return {}

    def restore(self, state: State) -> None:
        """Take up a state that `save` returned."""
