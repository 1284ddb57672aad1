"""The forager's percept holds the network's senses, then what the obstacle reflex needs."""

from collections.abc import Mapping
from typing import Any, ClassVar

from animarium.control.reflex import OBSTACLE_NAMES, nearest_obstacles
from animarium.core.compiled import compiled
from animarium.core.signals import Scan, Signal, Signals
from animarium.core.stage import Anatomy, PartSettings, Ports, Stage, Topics
from animarium.creatures.forager.settings import EXHAUSTION, EyeSettings


@compiled
def closeness(distance: float, reach: float) -> float:
    """Return 1 for something at the sensor, falling to 0 at its reach and beyond."""
    return min(1 - distance / reach, 1.0) if distance < reach else 0.0


def eye_of(anatomy: Anatomy) -> EyeSettings:
    eye = anatomy.sensors.get("eye")
    if not isinstance(eye, EyeSettings):
        raise ValueError("it needs a sensor named `eye` of type `eye`")
    return eye


def sense_names(eye: EyeSettings) -> tuple[str, ...]:
    """Return the name of each afferent neuron's sense, in order."""
    return (*eye.readings, EXHAUSTION)


class ForagerPerception(Stage[PartSettings]):
    inputs: ClassVar[Topics] = {
        "sensors/eye": Signals,
        "sensors/energy": Signals,
        "sensors/proximity": Scan,
    }
    outputs: ClassVar[Topics] = {"percept": Signals}

    @classmethod
    def ports(cls, settings: PartSettings, anatomy: Anatomy) -> Ports:
        eye_of(anatomy)
        return super().ports(settings, anatomy)

    def step(self, time: float, inputs: Mapping[str, Any]) -> Mapping[str, Signal]:
        eye, scan = inputs["sensors/eye"], inputs["sensors/proximity"]
        reach = eye_of(self.anatomy).range
        values = (
            *(closeness(distance, reach) for distance in eye.values),
            inputs["sensors/energy"][EXHAUSTION],
            *nearest_obstacles(scan.ranges, scan.directions, self.anatomy.robot.radius),
        )
        return {"percept": Signals((*eye.names, EXHAUSTION, *OBSTACLE_NAMES), values)}
