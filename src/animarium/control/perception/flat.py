"""These perception stages interpret nothing: one passes readings on, and one outputs nothing."""

from collections.abc import Mapping
from functools import lru_cache
from typing import ClassVar

import numpy as np

from animarium.core.kernels.base import Array
from animarium.core.kernels.stage import KernelStage
from animarium.core.signals import Signal, Signals
from animarium.core.stage import Anatomy, PartSettings, Ports, Stage, Topics


class FlatPerception(KernelStage[PartSettings]):
    """This stage joins the sensors' readings into one percept, with names such as `proximity/0`."""

    @classmethod
    def ports(cls, settings: PartSettings, anatomy: Anatomy) -> Ports:
        sensors = {f"sensors/{name}": anatomy.senses[f"sensors/{name}"] for name in _flat(anatomy)}
        return Ports(sensors, {"percept": Signals})

    def prepare(self) -> None:
        self._topics = {f"sensors/{sensor}": sensor for sensor in _flat(self.anatomy)}
        self.names["percept"] = [
            f"{sensor}/{name}"
            for topic, sensor in self._topics.items()
            for name in self.names[topic]
        ]

    def kernel(self, time: Array, inputs: Mapping[str, Array]) -> Mapping[str, Array]:
        readings = [inputs[topic] for topic in self._topics] or [np.zeros((self.rows, 0))]
        return {"percept": np.concatenate(readings, axis=1, dtype=float)}

    def step(self, time: float, inputs: Mapping[str, Signal]) -> Mapping[str, Signal]:
        """Join the readings by name, so that a sensor with no kernel may change its names."""
        names: tuple[str, ...] = ()
        values: tuple[float, ...] = ()
        for sensor in _flat(self.anatomy):
            reading = inputs[f"sensors/{sensor}"]
            flat = reading if isinstance(reading, Signals) else Signals.of(reading.columns())
            names, values = names + _prefixed(sensor, flat.names), values + flat.values
        return {"percept": Signals(names, values)}


class NoPerception(Stage[PartSettings]):
    """This stage outputs an empty percept, for a controller that reads the sensors itself."""

    outputs: ClassVar[Topics] = {"percept": Signals}

    def step(self, time: float, inputs: Mapping[str, Signal]) -> Mapping[str, Signal]:
        return {"percept": Signals()}


def _flat(anatomy: Anatomy) -> list[str]:
    """Return the names of all sensors but cameras, whose images stages read from their topics."""
    return [name for name, sensor in anatomy.sensors.items() if sensor.type != "camera"]


@lru_cache(maxsize=256)
def _prefixed(sensor: str, names: tuple[str, ...]) -> tuple[str, ...]:
    return tuple(f"{sensor}/{name}" for name in names)
