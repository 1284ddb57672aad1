"""Sensors read the world, and rules change or judge it. Both run in the world's process."""

from collections.abc import Sequence
from typing import Any, ClassVar, Generic

import numpy as np

from animarium.core.controls import Control
from animarium.core.errors import InputError, StageError, blaming, brief
from animarium.core.kernels.base import Kernel, restore_streams, results_by_row, save_streams
from animarium.core.shapes import Colour, Sector
from animarium.core.signals import Signal, Signals
from animarium.core.stage import OwnSettings, PartSettings
from animarium.core.state import State
from animarium.robot.description import Robot, Transform
from animarium.world.body import Body
from animarium.world.interface import WorldInterface


class WorldPart(Generic[OwnSettings]):
    """This base holds what sensors and rules have in common."""

    Settings: ClassVar[type[PartSettings]] = PartSettings
    obeys: Sequence[str] = ()
    """These are the names that it looks for in a body's `actions`."""
    graded: ClassVar[bool] = False
    """This says that those actions are amounts. A learner is offered only on-off actions."""

    def __init__(
        self,
        settings: OwnSettings,
        world: WorldInterface,
        random: np.random.Generator,
        body: Body | None = None,
        link: str = "",
    ) -> None:
        self.settings, self.world, self.random = settings, world, random
        self.period = world.settings.rate // settings.rate
        """This many physics steps pass from one of its turns to the next."""
        self.link = link
        """A sensor is mounted on the link that has its name, or else on the root."""
        if body is not None:  # a rule of the whole world has none
            self.body = body

    def prepare(self) -> None:
        """Set up, in place of `__init__`. Raise ValueError if the body or world does not fit."""

    def results(self) -> dict[str, Any]:
        """Return what it adds to summary.json."""
        return {}

    def save(self) -> State:
        """Return whatever changes in it, as plain data and arrays. `random` is saved for you."""
        return {}

    def restore(self, state: State) -> None:
        """Take up a state that `save` returned."""


class Rule(WorldPart[OwnSettings]):
    """A rule changes the world or judges it. One that a sensor brings also has a `body`."""

    def start(self) -> None:
        """Act once as a life begins, with everything in place. A resumed life does not call it."""

    def step(self) -> None:
        """Act at the end of each period, after everything has moved."""

    def levels(self) -> dict[str, Control]:
        """Return the parts of a body's inner state that a person may set, such as hunger."""
        return {}

    def set_level(self, name: str, value: float) -> None:
        """Set one of `levels` to a value that is within its bounds."""

    def tint(self) -> Colour | None:
        """Return a body's inner state as a colour for its trail."""
        return None


class Sensor(WorldPart[OwnSettings]):
    """A sensor reads the world for one body, and changes nothing."""

    signal: ClassVar[type[Signal]] = Signals
    caption: ClassVar[str] = ""
    """The lab shows this sentence about the units and signs of what it reads."""
    Rule: ClassVar["type[Rule[Any]] | None"] = None
    """Each body that has the sensor gets one of these, with the same settings, as `self.rule`."""
    rule: Any = None

    @property
    def offset(self) -> Transform | None:
        """This is the transform from the frame of its messages to its link, if the two differ."""
        return None

    def read(self) -> Signal:
        """Return what it senses now, as a signal of the class `signal`."""
        raise NotImplementedError

    def fields(self) -> list[Sector]:
        """Return the regions that this sensor covers, for viewers to draw."""
        return []


def save_part(part: WorldPart[Any]) -> State:
    """Return the state of a part. A sensor's holds that of its rule, and both restore from it."""
    own = part.save()
    ruled = part.rule.save() if isinstance(part, Sensor) and part.rule else {}
    for key in own.keys() & ruled.keys():
        raise StageError(f"{type(part).__name__} and its rule both save '{key}'; rename one")
    return {"own": own | ruled, **save_streams(part, part.random)}


def restore_part(part: WorldPart[Any], saved: State) -> None:
    """Take up what `save_part` returned. Without `random`, the part keeps its own stream."""
    if isinstance(part, Sensor) and part.rule:
        part.rule.restore(saved["own"])
    part.restore(saved["own"])
    restore_streams(part, part.random, saved)


def results_of(part: WorldPart[Any]) -> dict[str, Any]:
    """Return what a part that serves one body or one world adds to summary.json."""
    return results_by_row(part, part.results())[0] if isinstance(part, Kernel) else part.results()


def link_of(topic: str, robot: Robot) -> str:
    """Return the link that carries a sensor: the one that has its name, or else the root."""
    name = topic.removeprefix("sensors/")
    return name if name in robot.solids else robot.root


def prepare_sensor(sensor: Sensor[Any], rule: Rule[Any] | None) -> None:
    """Prepare a sensor after the rule that it brings. The two share one random stream."""
    if rule is not None:
        sensor.rule = rule
        if isinstance(rule, Kernel) and isinstance(sensor, Kernel):
            rule.streams = sensor.streams
        rule.prepare()
    sensor.prepare()


def read_sensor(sensor: Sensor[Any], topic: str) -> Signal:
    """Read the sensor of one body, and name it if it fails."""
    try:
        signal = sensor.read()
    except (Exception, SystemExit):
        with blaming(f"/{sensor.body.name}/{topic}"):
            raise
    if not isinstance(signal, sensor.signal):
        raise StageError(
            f"/{sensor.body.name}/{topic} failed: read returned {brief(signal)}, not "
            f"{sensor.signal.__name__}"
        )
    return signal


def unfit(place: str, error: BaseException) -> InputError:
    """Return the message for a part that could not be set up."""
    refused = isinstance(error, ValueError)
    return InputError(f"{place}: {error}" if refused else str(StageError(place, error)))
