"""A smell creature predicts what each odour means, chooses a target, and takes a step."""

import math
from collections.abc import Mapping
from typing import Any, ClassVar

import numpy as np

from animarium.core.shapes import Sector
from animarium.core.signals import Signal, Signals, Velocity
from animarium.core.stage import BEHAVIOUR, Anatomy, Ports, Stage, Topics
from animarium.core.state import State
from animarium.creatures.smell import sensations
from animarium.creatures.smell.predictors import make_predictor
from animarium.creatures.smell.sensations import APPETITIVE, DISTANCE, ODOUR
from animarium.creatures.smell.settings import DRIVES, DriveSettings, NoseSettings, SmellSettings

MOTIVES = (*DRIVES, "curiosity")
AVOIDANCE_STEP = math.radians(2)
"""A creature turns away from what it avoids by this angle per tick."""
STEERING = 3.0
"""A creature steers at this many rad/s per radian off course."""
CLOSE = 0.3
"""Within this many metres of an equivalent source, the nearest real source becomes the target."""
STILL, EAT = "still", "eat"
BEHAVIOURS = (STILL, EAT, *(f"{verb}_{motive}" for motive in MOTIVES for verb in ("seek", "avoid")))
_ACTIONS = {
    (behaviour, eating): Signals.of(
        {EAT: eating} | {BEHAVIOUR + name: name == behaviour for name in BEHAVIOURS}
    )
    for behaviour in BEHAVIOURS
    for eating in (False, True)
}
_TARGET_COLOURS = {"seek": (1.0, 1.0, 1.0), "avoid": (1.0, 0.5, 0.0)}


def _organs(anatomy: Anatomy) -> tuple[NoseSettings, DriveSettings]:
    nose, drives = anatomy.sensors.get("nose"), anatomy.sensors.get("drives")
    if not (isinstance(nose, NoseSettings) and isinstance(drives, DriveSettings)):
        raise ValueError("it needs sensors named `nose` and `drives`, of those types")
    return nose, drives


class SmellController(Stage[SmellSettings]):
    Settings = SmellSettings
    inputs: ClassVar[Topics] = {"percept": Signals}
    outputs: ClassVar[Topics] = {"cmd_vel": Velocity, "actions": Signals}
    views = ("drives", "target")
    equipment: ClassVar[Mapping[str, Any]] = {
        "sensors": {name: {"type": name} for name in ("nose", "drives")}
    }

    @classmethod
    def ports(cls, settings: SmellSettings, anatomy: Anatomy) -> Ports:
        _organs(anatomy)
        return super().ports(settings, anatomy)

    def __init__(
        self, settings: SmellSettings, anatomy: Anatomy, random: np.random.Generator
    ) -> None:
        super().__init__(settings, anatomy, random)
        self._nose, self._body = _organs(anatomy)
        self.predictor = make_predictor(settings, self._nose, self._body.species, random)
        self._sensations = np.zeros((settings.sectors, len(MOTIVES), 2, 6))
        self._levels, self._behaviour, self._target = np.ones(len(DRIVES)), STILL, (0.0, 0.0)

    def step(self, time: float, inputs: Mapping[str, Signals]) -> Mapping[str, Signal]:
        settings, percept, width = self.settings, inputs["percept"], ODOUR + self._nose.length
        values, count = np.array(percept.values), len(DRIVES)
        smells = values[percept.names.index("nose/0/distance") :][
            : self._nose.capacity * width
        ].reshape(-1, width)
        smells = smells[smells[:, DISTANCE] < math.inf]
        body = values[percept.names.index("drives/energy") :]
        self._levels, variation = body[:count], body[count : 2 * count]
        if variation.any():
            self.predictor.learn(settings, body[2 * count :][: self._nose.length], variation)

        sector = -1
        if len(smells):
            sensations.feel(
                smells, self.predictor.predict(settings, smells[:, ODOUR:]), self._sensations
            )
            lacks = [
                getattr(settings, d) * (1 - level)
                for d, level in zip(DRIVES, self._levels.tolist(), strict=True)
            ]
            sector, motive, behaviour = sensations.choose(
                self._sensations, np.array([*lacks, settings.curiosity])
            )
        if sector < 0:
            self._behaviour, self._target, command, eating = STILL, (0.0, 0.0), Velocity(), False
        elif behaviour == APPETITIVE:
            command, eating = self._seek(
                MOTIVES[motive], self._sensations[sector, motive, behaviour]
            )
        else:
            command, eating = (
                self._avoid(MOTIVES[motive], self._sensations[sector, motive, behaviour]),
                False,
            )
        return {"cmd_vel": command, "actions": _ACTIONS[self._behaviour, eating]}

    def _seek(self, motive: str, sensation: Any) -> tuple[Velocity, bool]:
        """Return the command that approaches the target, and whether to try eating it."""
        distance, bearing = self._target = sensations.equivalent_source(sensation)
        if distance < CLOSE:
            distance, bearing = self._target = sensation[sensations.REAL_DISTANCE :].tolist()
        if motive in ("energy", "curiosity") and distance <= self._body.reach:
            self._behaviour = EAT
            return Velocity(), True
        self._behaviour, settings = f"seek_{motive}", self.settings
        turn = min(max(STEERING * bearing, -settings.turn_rate), settings.turn_rate)
        return Velocity(settings.speed * max(math.cos(bearing), 0.0), turn), False

    def _avoid(self, motive: str, sensation: Any) -> Velocity:
        """Turn away two degrees a tick. That is too slow to dodge, so turn before driving."""
        _, bearing = self._target = sensations.equivalent_source(sensation)
        self._behaviour = f"avoid_{motive}"
        away = -math.copysign(min(AVOIDANCE_STEP, math.pi - abs(bearing)), bearing)
        return Velocity(
            self.settings.speed * max(-math.cos(bearing), 0.0), away * self.settings.rate
        )

    def view(self, name: str) -> Signals:
        if name == "drives":
            return Signals(DRIVES, self._levels)
        doing = {each: each == self._behaviour for each in BEHAVIOURS}
        return Signals.of({"distance": self._target[0], "bearing": self._target[1], **doing})

    def fields(self) -> list[Sector]:
        colour = _TARGET_COLOURS.get(self._behaviour.partition("_")[0])
        return [Sector((0, 0), self._target[1], 0.08, self._target[0], colour)] if colour else []

    def save(self) -> State:
        return self.predictor.save()

    def restore(self, state: State) -> None:
        self.predictor.restore(state)
