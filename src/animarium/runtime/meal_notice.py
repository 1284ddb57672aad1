"""This module explains why an agent that is driven from outside does not eat what it stands on."""

import math
import warnings
from collections.abc import Sequence

from animarium.control.external import ExternalControllerSettings
from animarium.core.errors import AnimariumWarning
from animarium.runtime.simulation import Observer, Simulation
from animarium.world.body import Body
from animarium.world.world import Event


def _lack(body: Body) -> str | None:
    """Return what keeps an external agent from eating, if anything does."""
    controller = body.agent.controller
    if not isinstance(controller, ExternalControllerSettings) or body.ate:
        return None
    if not body.rules:
        return (
            "none of its sensors brings a rule for that. Give it the organs of a creature, as "
            "in controller: {type: external, like: neuromodulated}"
        )
    wanted = [action for rule in body.rules.values() if not rule.graded for action in rule.obeys]
    if wanted and "actions" not in controller.outputs:
        return f"that takes one of the actions {', '.join(wanted)}. Add `actions` to its outputs"
    return None


class MealNotice(Observer):
    def __init__(self) -> None:
        self._second, self._told = -1, set[str]()

    def observe(self, simulation: Simulation, events: Sequence[Event]) -> None:
        world = simulation.world
        if int(world.time) == self._second:
            return
        self._second = int(world.time)
        for name, body in world.bodies.items():
            if name in self._told or not (lack := _lack(body)):
                continue
            for _, item in world.items:
                if math.hypot(item.x - body.x, item.y - body.y) < body.radius:
                    self._told.add(name)
                    text = f"{name} is on {item.name} and cannot eat, for {lack}"
                    warnings.warn(text, AnimariumWarning, stacklevel=1)
                    break
