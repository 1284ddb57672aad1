"""An agent as the world knows it, and the protocol of its sensors."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Any, ClassVar, Generic

import numpy as np

from animarium.core.controls import Control
from animarium.core.shapes import Colour, Sector
from animarium.core.signals import Signal, Signals
from animarium.core.stage import OwnSettings, PartSettings
from animarium.core.state import State
from animarium.robot.description import Transform
from animarium.scenario.agents import AgentSettings
from animarium.world.geometry import Floats

if TYPE_CHECKING:
    from animarium.world.world import World


@dataclass(eq=False)
class Body:
    agent: AgentSettings
    pose: Floats
    born: int
    """The tick from which its periods are counted."""
    died: int | None = None
    sensors: dict[str, "Sensor[Any]"] = field(default_factory=dict)
    """By topic."""
    actions: Signals = field(default_factory=Signals)
    """The latest that its controller sent."""
    behaviour: str = ""
    distance: float = 0.0
    ate: Counter[str] = field(default_factory=Counter)
    collisions: int = 0
    visited: list[str] = field(default_factory=list)
    """The latest last."""
    wrapped: tuple[float, float] = (0.0, 0.0)
    """What crossing the edges of a wrapping arena has taken off its position."""

    @property
    def name(self) -> str:
        return self.agent.name

    @property
    def alive(self) -> bool:
        return self.died is None


class Sensor(Generic[OwnSettings]):
    """Reads the world for one body. Raises ValueError on creation if it does not fit."""

    Settings: ClassVar[type[PartSettings]] = PartSettings
    signal: ClassVar[type[Signal]] = Signals

    def __init__(
        self,
        settings: OwnSettings,
        link: str,
        body: Body,
        world: "World",
        random: np.random.Generator,
    ) -> None:
        self.settings = settings
        self.link = link
        """It is mounted on the link that has its name, or else on the root."""
        self.body = body
        self.world = world
        self.random = random
        self.period = world.settings.rate // settings.rate
        self.prepare()

    @property
    def offset(self) -> Transform | None:
        """From the frame of its messages to its link, if that is another."""
        return None

    @property
    def obeyed(self) -> Sequence[str]:
        """The actions that it carries out while they are on."""
        return ()

    def prepare(self) -> None:
        """Set up, in place of `__init__`."""

    def interact(self) -> None:
        """Change the body or the world, as eating does. Called as each period ends."""

    def read(self) -> Signal:
        raise NotImplementedError

    def fields(self) -> list[Sector]:
        """What it covers, for viewers."""
        return []

    def levels(self) -> dict[str, Control]:
        """The internal state that a person may set, such as hunger."""
        return {}

    def set_level(self, name: str, value: float) -> None:
        """One of `levels`, within its bounds."""

    def tint(self) -> Colour | None:
        """Its state as a colour, for a trail."""
        return None

    def results(self) -> dict[str, Any]:
        """What it adds to the agent's part of summary.json."""
        return {}

    def save(self) -> State:
        return {}

    def restore(self, state: State) -> None:
        """Take up a state that `save` returned."""
