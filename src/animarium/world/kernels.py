"""Sensors and rules with kernels work on the arrays of many bodies and worlds at once."""

from collections.abc import Sequence
from functools import cached_property
from typing import Any, Self

import numpy as np

from animarium.core.kernels.base import NO_RANDOM, NO_WORLD, Array, Indices, Kernel, seed_of
from animarium.core.kernels.forms import Form
from animarium.core.signals import Signal
from animarium.core.stage import OwnSettings
from animarium.robot.description import Robot
from animarium.world.body import Body
from animarium.world.interface import WorldInterface
from animarium.world.parts import Rule, Sensor, WorldPart
from animarium.world.worlds import Worlds


class WorldKernel(Kernel, WorldPart[OwnSettings]):
    """This base sees `self.worlds`. With many rows it has no `world`, `body` or `random`."""

    worlds: Worlds
    bodies: Indices
    """Each row serves the body at this row of the worlds' arrays, if it serves a body."""
    world_of: Indices
    """Each row belongs to the world of this number."""
    robot: Robot

    def __init__(
        self,
        settings: OwnSettings,
        world: WorldInterface,
        random: np.random.Generator,
        body: Body | None = None,
        link: str = "",
    ) -> None:
        super().__init__(settings, world, random, body, link)
        self.allot([seed_of(random)])
        self.worlds, self.world_of = world.worlds, np.array([world.index])
        if body is not None:
            self.bodies, self.robot = body.rows, body.agent.body.robot

    @classmethod
    def for_rows(
        cls, settings: OwnSettings, worlds: Worlds, bodies: Indices | None, link: str = ""
    ) -> Self:
        """Return a part for these bodies, or with None for every world. It is not prepared yet."""
        part = cls.__new__(cls)
        part.settings, part.worlds, part.link = settings, worlds, link
        part.random, part.world, part.body = NO_RANDOM, NO_WORLD, NO_WORLD
        part.period = worlds.settings.rate // settings.rate
        if bodies is None:
            part.world_of = np.arange(worlds.count)
        else:
            part.bodies, part.world_of = bodies, bodies // len(worlds.agents)
            part.robot = worlds.agents[bodies[0] % len(worlds.agents)].body.robot
        part.allot([0] * len(part.world_of))
        return part


class KernelSensor(WorldKernel[OwnSettings], Sensor[OwnSettings]):
    """This sensor defines `kernel` in place of `read`."""

    names: Sequence[str] | None = None
    """These name its readings, in the order of the kernel's columns."""
    blank: Signal | None = None
    """A sensor whose `signal` is a `Scan` or an `Image` gives an example here, and no names."""

    @cached_property
    def form(self) -> Form:
        return Form.named(self.signal, self.names) if self.blank is None else Form(self.blank)

    def kernel(self) -> Array:
        """Return what each row senses now, as an array of rows by readings."""
        raise NotImplementedError

    def compute(self) -> Array:
        """Call the kernel, and check what it returns."""
        return self.form.checked(self.kernel(), self.rows, "its readings")

    def read(self) -> Signal:
        return self.form.signal(self.compute()[0])


class KernelRule(WorldKernel[OwnSettings], Rule[OwnSettings]):
    """This rule defines `kernel` in place of `step`. Its `results` are arrays, by row."""

    def kernel(self) -> None:
        """Act on the live rows at the end of each period, after everything has moved."""

    def step(self) -> None:
        self.kernel()


def has_kernel(kind: type[Any]) -> bool:
    """Return whether a class of part can serve many rows. A sensor's rule must be able to, too."""
    rule = getattr(kind, "Rule", None)
    return issubclass(kind, Kernel) and (rule is None or issubclass(rule, Kernel))
