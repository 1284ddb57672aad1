"""An animat's percept holds what it sees, how it feels, and what the obstacle reflex needs."""

from collections.abc import Mapping
from typing import Any, ClassVar

from animarium.control.reflex import OBSTACLE_NAMES, nearest_obstacles
from animarium.core.signals import Scan, Signal, Signals
from animarium.core.stage import PartSettings, Stage, Topics


class AnimatPerception(Stage[PartSettings]):
    inputs: ClassVar[Topics] = {
        "sensors/sight": Signals,
        "sensors/medium": Signals,
        "sensors/proximity": Scan,
    }
    outputs: ClassVar[Topics] = {"percept": Signals}

    def step(self, time: float, inputs: Mapping[str, Any]) -> Mapping[str, Signal]:
        sight, medium, scan = (inputs[topic] for topic in self.inputs)
        obstacles = nearest_obstacles(scan.ranges, scan.directions, self.anatomy.robot.radius)
        names = (*sight.names, *medium.names, *OBSTACLE_NAMES)
        return {"percept": Signals(names, (*sight.values, *medium.values, *obstacles))}
