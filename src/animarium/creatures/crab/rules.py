"""Roger visits an object by looking at it."""

from typing import Any

from animarium.core.stage import PartSettings
from animarium.world.parts import Rule


class Fixation(Rule[PartSettings]):
    """Each eye brings this rule. That of the first records what all of them fixate together."""

    def step(self) -> None:
        eyes: list[Any] = [eye for eye in self.body.sensors.values() if type(eye.rule) is Fixation]
        first, *others = eyes
        name = self is first.rule and others and first.fixated()
        if name and all(eye.fixated() == name for eye in others):
            self.world.visit(self.body, name)
