"""The protocol of perception, controller and servo. A stage knows neither ROS nor the world."""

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
    """The settings of one stage or sensor. Fields marked `frozen` cannot change during a run."""

    type: str = Field(frozen=True)
    rate: int = Field(default=DEFAULT_RATE, ge=1, le=10_000, frozen=True)
    """Firings per simulated second. A part that gives none follows its controller."""


OwnSettings = TypeVar("OwnSettings", bound=PartSettings)
Topics = Mapping[str, type[Signal]]
"""Topic names, relative to the agent's namespace, and what each carries."""


@dataclass(frozen=True)
class Anatomy:
    """All that a stage may know about its agent."""

    name: str
    robot: "Robot"
    sensors: Mapping[str, PartSettings]
    senses: Topics
    """What the sensors publish."""


@dataclass(frozen=True)
class Ports:
    inputs: Topics = field(default_factory=dict)
    outputs: Topics = field(default_factory=dict)


class Stage(Generic[OwnSettings]):
    """Typed inputs in, typed outputs out, at `settings.rate`."""

    Settings: ClassVar[type[PartSettings]] = PartSettings
    inputs: ClassVar[Topics] = {}
    outputs: ClassVar[Topics] = {}
    views: ClassVar[tuple[str, ...]] = ()
    """The kinds of inner state that `view` can show."""
    equipment: ClassVar[Mapping[str, Any]] = {}
    """A controller's default `sensors`, `perception` and `servo`, as a scenario writes them."""

    def __init__(
        self, settings: OwnSettings, anatomy: Anatomy, random: np.random.Generator
    ) -> None:
        self.settings = settings
        """Replaced between steps when a parameter is set, so read it in `step`."""
        self.anatomy = anatomy
        self.random = random

    @classmethod
    def equip(cls, settings: OwnSettings) -> Mapping[str, Any]:
        """`equipment`, for a controller whose settings decide it."""
        return cls.equipment

    @classmethod
    def ports(cls, settings: OwnSettings, anatomy: Anatomy) -> Ports:
        """The topics to wire. Raises ValueError for an agent that this stage cannot serve."""
        return Ports(cls.inputs, cls.outputs)

    def step(self, time: float, inputs: Mapping[str, Any]) -> Mapping[str, Signal]:
        """Emit every output for episode time `time`, in seconds.

        Feedback is absent from `inputs` at the first step, and an external node's command is
        absent whenever the watchdog has run out.
        """
        raise NotImplementedError

    def view(self, name: str) -> Signals:
        """Inner state, asked for only while somebody watches. It must change nothing."""
        raise NotImplementedError

    def fields(self) -> Sequence[shapes.Sector | shapes.Line]:
        """What to draw around the body, such as a target. Shown only for a stage with views."""
        return []

    def save(self) -> State:
        """Whatever `step` changes, as plain data and arrays. `random` is saved for you."""
        return {}

    def restore(self, state: State) -> None:
        """Take up a state that `save` returned."""
