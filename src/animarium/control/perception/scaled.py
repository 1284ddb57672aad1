"""This perception brings every sensor's readings to the range of a network's inputs."""

import math
from collections.abc import Iterable, Mapping, Sequence
from typing import NamedTuple

import numpy as np

from animarium.core.compiled import compiled
from animarium.core.kernels.base import Array, Indices
from animarium.core.kernels.forms import Form
from animarium.core.kernels.stage import KernelStage
from animarium.core.signals import Image, Scan, Signals
from animarium.core.stage import Anatomy, PartSettings, Ports
from animarium.robot.wheels import has_wheels

PICTURE = (6, 8)
"""A picture is sampled at this many rows and columns. One of a single row keeps as many pixels."""
AS_IT_IS = (math.nan, math.nan)


class Sense(NamedTuple):
    """A sense is one column of a topic, with the readings that become 0 and 1."""

    name: str
    column: int
    span: tuple[float, float]


@compiled
def _scale(
    readings: Array, due: Indices, columns: Indices, spans: Array, at: int, out: Array
) -> None:
    for row in due[1 : due[0]]:
        own = out[row, at:]
        for index in range(len(columns)):
            reading, zero, one = readings[row, columns[index]], spans[index, 0], spans[index, 1]
            # All is worked out before anything is chosen, since a branch could not be predicted.
            share = min(max(1 - (reading - one) / (zero - one), 0.0), 1.0)
            value = reading if math.isnan(zero) else share
            value = value if value > -math.inf else 1.0
            own[index] = value if reading < math.inf else 0.0


def senses_of(settings: PartSettings | None, form: Form) -> list[Sense]:
    """Return what a network takes from a sensor. Its settings may list `readings` and `spans`."""
    if isinstance(blank := form.blank, Image):
        height, width = blank.pixels.shape[:2]
        rows = min(height, PICTURE[0])
        columns = min(width, PICTURE[0] * PICTURE[1] // rows)
        y, x = (
            (np.arange(n) * 2 + 1) * side // (2 * n)
            for n, side in ((rows, height), (columns, width))
        )
        pixels = np.arange(form.width).reshape(blank.pixels.shape)[np.ix_(y, x)]
        return [Sense(str(n), pixel, (0, 255)) for n, pixel in enumerate(pixels.ravel().tolist())]
    usual = (blank.range_max, blank.range_min) if isinstance(blank, Scan) else AS_IT_IS
    spans, columns_of = getattr(settings, "spans", {}), {n: i for i, n in enumerate(form.names)}
    names = getattr(settings, "readings", form.names)
    return [Sense(name, columns_of[name], spans.get(name, usual)) for name in names]


def sensed_topics(anatomy: Anatomy) -> dict[str, str]:
    """Return the name of each topic that feeds a network. A jointed body also feels its joints."""
    topics = {f"sensors/{name}": name for name in anatomy.sensors}
    return topics if has_wheels(anatomy.robot) else topics | {"joint_states": "joints"}


def expected_senses(anatomy: Anatomy, sensors: Iterable[str], known: Sequence[str]) -> list[str]:
    """Return these sensors' senses, going by `known` for one whose settings do not list them."""
    senses = []
    for name in sensors:
        listed = [f"{name}/{n}" for n in getattr(anatomy.sensors.get(name), "readings", ())]
        senses += listed or [n for n in known if n.startswith(f"{name}/")] or [f"{name}/..."]
    return senses


class ScaledPerception(KernelStage[PartSettings]):
    """Distances become closeness, from 0 at a sensor's range to 1 at the sensor."""

    heeds_live = steady = True

    @classmethod
    def ports(cls, settings: PartSettings, anatomy: Anatomy) -> Ports:
        inputs = {topic: anatomy.senses[topic] for topic in sensed_topics(anatomy)}
        return Ports(inputs, {"percept": Signals})

    def prepare(self) -> None:
        self.lay_out({t: f"{name}/" for t, name in sensed_topics(self.anatomy).items()}, {})

    def lay_out(self, prefixes: Mapping[str, str], others: Mapping[str, Sequence[str]]) -> None:
        """Give each topic its columns of the percept. Those of `others` are left to a subclass."""
        self._plans, names = [], list[str]()
        for topic, prefix in prefixes.items():
            if topic in others:
                names += others[topic]
                continue
            settings = self.anatomy.sensors.get(topic.removeprefix("sensors/"))
            senses = senses_of(settings, self.forms[topic])
            columns = np.array([sense.column for sense in senses], np.int64)
            spans = np.array([sense.span for sense in senses], float).reshape(-1, 2)
            self._plans.append((topic, columns, spans, len(names)))
            names += [prefix + sense.name for sense in senses]
        self.names["percept"], self.percept = names, np.zeros((self.rows, len(names)))

    def kernel(self, time: Array, inputs: Mapping[str, Array]) -> Mapping[str, Array]:
        for topic, columns, spans, at in self._plans:
            self.invoke(_scale, inputs[topic], self.due, columns, spans, at, self.percept)
        return {"percept": self.percept}
