"""A smell creature predicts what each odour means, chooses a target, and takes a step."""

import math
from collections.abc import Mapping, Sequence
from typing import Any, ClassVar, NamedTuple, Self

import numpy as np

from animarium.core.compiled import compiled
from animarium.core.kernels.base import Array, Indices
from animarium.core.kernels.stage import KernelStage
from animarium.core.shapes import Sector
from animarium.core.signals import Signals, Velocity
from animarium.core.stage import BEHAVIOUR, Anatomy, Ports, Topics
from animarium.core.state import State, restore_array
from animarium.creatures.smell import sensations
from animarium.creatures.smell.drives import ENERGY
from animarium.creatures.smell.odours import Floats
from animarium.creatures.smell.predictors import (
    Predictor,
    learn,
    make_predictor,
    predict,
    pretrained,
)
from animarium.creatures.smell.sensations import APPETITIVE, DISTANCE, ODOUR
from animarium.creatures.smell.settings import DRIVES, DriveSettings, NoseSettings, SmellSettings

MOTIVES = (*DRIVES, "curiosity")
STEERING = 3.0
"""A creature steers at this many rad/s per radian off course."""
CLOSE = 0.3
"""Within this many metres of an equivalent source, the nearest real source becomes the target."""
BEHAVIOURS = ("still", "eat", *(f"{verb}_{m}" for m in MOTIVES for verb in ("seek", "avoid")))
STILL, EAT, MOVING = range(3)
CURIOSITY = COUNT = len(DRIVES)
_AT_BIRTH = (STILL, 0.0, 0.0, 1.0, 1.0, 1.0, 1.0)
_TARGET_COLOURS = {"seek": (1.0, 1.0, 1.0), "avoid": (1.0, 0.5, 0.0)}


def _organs(anatomy: Anatomy) -> tuple[NoseSettings, DriveSettings]:
    nose, drives = anatomy.sensors.get("nose"), anatomy.sensors.get("drives")
    if not (isinstance(nose, NoseSettings) and isinstance(drives, DriveSettings)):
        raise ValueError("it needs sensors named `nose` and `drives`, of those types")
    return nose, drives


class Tuning(NamedTuple):
    """These are the numbers of `SmellSettings` that a step needs, after the reach of the mouth."""

    reach: float
    rate: float
    speed: float
    turn_rate: float
    learning_rate: float
    rounding: float
    novelty: float
    veer_degrees: float
    least_pace: float
    longing_at: float


@compiled
def _act(
    tuning: Tuning, motive: int, way: int, sensation: Floats, mind: Floats
) -> tuple[float, float]:
    """Return a speed and a turn rate, and put the behaviour and its target into `mind`."""
    distance, bearing = sensations.equivalent_source(sensation)
    if way == APPETITIVE and distance < CLOSE:
        distance, bearing = sensation[sensations.REAL_DISTANCE], sensation[sensations.REAL_BEARING]
    mind[0], mind[1], mind[2] = MOVING + 2 * motive + way, distance, bearing
    if way != APPETITIVE:
        away = -math.copysign(
            min(math.radians(tuning.veer_degrees), math.pi - abs(bearing)), bearing
        )
        return tuning.speed * max(-math.cos(bearing), tuning.least_pace), away * tuning.rate
    if motive in (ENERGY, CURIOSITY) and distance <= tuning.reach:
        mind[0] = EAT
        return 0.0, 0.0
    turn = min(max(STEERING * bearing, -tuning.turn_rate), tuning.turn_rate)
    return tuning.speed * max(math.cos(bearing), tuning.least_pace), turn


@compiled
def _think(
    numbers: Any,
    weights: Floats,
    knowledge: Any,
    columns: tuple[int, int],
    percepts: Floats,
    due: Indices,
    work: tuple[Floats, Floats, Floats, Floats],
    minds: Floats,
    commands: Floats,
    actions: Floats,
) -> None:
    """`columns` says where the nose and the drives begin in a percept."""
    tuning, predictor = Tuning(*numbers), Predictor(*knowledge)
    smells, variations, board, lacks = work
    for row in due[1 : due[0]]:
        nose, body, count = percepts[row, columns[0] :], percepts[row, columns[1] :], 0
        experienced, width, mind = False, smells.shape[1], minds[row]
        for drive in range(COUNT):
            lacks[drive], mind[3 + drive] = weights[drive] * (1 - body[drive]), body[drive]
            experienced |= body[COUNT + drive] != 0
        lacks[CURIOSITY] = weights[CURIOSITY]
        if experienced:
            learn(predictor, row, tuning.learning_rate, body[COUNT : 2 * COUNT + width - ODOUR])
        for first in range(0, smells.size, width):
            if nose[first + DISTANCE] < math.inf:
                for column in range(width):
                    smells[count, column] = nose[first + column]
                odour = smells[count, ODOUR:]
                predict(predictor, row, tuning.rounding, tuning.novelty, odour, variations[count])
                count += 1
        sensations.feel(smells[:count], variations, board)
        sector, motive, way = sensations.choose(board, lacks, tuning.longing_at)
        mind[:3], commands[row], actions[row] = 0, 0, 0
        if sector >= 0:
            commands[row, 0], commands[row, 1] = _act(
                tuning, motive, way, board[sector, motive, way], mind
            )
        actions[row, 0], actions[row, 1 + int(mind[0])] = mind[0] == EAT, 1


class SmellController(KernelStage[SmellSettings]):
    state = ("weights", "exemplars", "known", "minds")
    heeds_live = True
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
        self.minds, self._adopted = np.array([_AT_BIRTH]), False
        """A row holds the behaviour's number, its target's distance and bearing, and the drives."""

    def prepare(self) -> None:
        settings, nose, names = self.settings, self._nose, self.names["percept"]
        self.names["actions"] = ["eat", *(BEHAVIOUR + name for name in BEHAVIOURS)]
        first = names.index("nose/0/distance"), names.index("drives/energy")
        smells = np.zeros((nose.capacity, ODOUR + nose.length))
        if max(first[0] + smells.size, first[1] + 2 * COUNT + nose.length) > len(names):
            raise ValueError("its percept lacks some of the readings of `nose` and `drives`")
        board = np.zeros((settings.sectors, len(MOTIVES), 2, 6))
        self._work = smells, np.zeros((nose.capacity, len(MOTIVES))), board, np.zeros(len(MOTIVES))
        predictor = make_predictor(settings, nose, self._body.species, self.rows)
        self._innate, (self.weights, self.exemplars, self.known) = predictor[:4], predictor[4:]
        self.minds, self._columns = np.tile(_AT_BIRTH, (self.rows, 1)), first
        self._commands, self._actions = (
            np.zeros((self.rows, 2)),
            np.zeros((self.rows, 1 + len(BEHAVIOURS))),
        )

    def adopt(self, singles: Sequence[Self]) -> None:
        self._adopted = bool(singles)

    def start(self) -> None:
        for row in np.flatnonzero(self.live) if self.weights.size and not self._adopted else ():
            random = np.random.default_rng(self.streams[row, 0])
            self.weights[row] = pretrained(self.settings, self._nose, self._body.species, random)

    @property
    def _knowledge(self) -> Any:
        return *self._innate, self.weights, self.exemplars, self.known

    def kernel(self, time: Array, inputs: Mapping[str, Array]) -> Mapping[str, Array]:
        settings = self.settings
        numbers = self._body.reach, *(float(getattr(settings, n)) for n in Tuning._fields[1:])
        weights = np.array([getattr(settings, motive) for motive in MOTIVES], float)
        given = numbers, weights, self._knowledge, self._columns, inputs["percept"], self.due
        self.invoke(_think, *given, self._work, self.minds, self._commands, self._actions)
        return {"cmd_vel": self._commands, "actions": self._actions}

    def expects(self, odours: Floats) -> Floats:
        """Return a row for each odour: the variation of each drive, then 1 if it is unknown."""
        settings, expected = self.settings, np.zeros((len(odours), len(MOTIVES)))
        predictor = Predictor(*self._knowledge)
        for odour, row in zip(np.ascontiguousarray(odours), expected, strict=True):
            predict(predictor, 0, settings.rounding, settings.novelty, odour, row)
        return expected

    def view(self, name: str) -> Signals:
        behaviour, distance, bearing, *levels = self.minds[0].tolist()
        if name == "drives":
            return Signals(DRIVES, levels)
        doing = {each: number == behaviour for number, each in enumerate(BEHAVIOURS)}
        return Signals.of({"distance": distance, "bearing": bearing, **doing})

    def fields(self) -> list[Sector]:
        behaviour, distance, bearing = self.minds[0, :3].tolist()
        colour = _TARGET_COLOURS.get(BEHAVIOURS[int(behaviour)].partition("_")[0])
        return [Sector((0, 0), bearing, 0.08, distance, colour)] if colour else []

    def save(self) -> State:
        if not self.output_forms:
            return super().save()
        known = self.exemplars[0, : self.known[0]].copy()
        return {
            "backprop": {"weights": self.weights[0].copy()},
            "online": {"odours": known[:, COUNT:], "variations": known[:, :COUNT]},
        }.get(self.settings.predictor, {})

    def restore(self, state: State) -> None:
        if not self.output_forms:
            super().restore(state)
        elif self.settings.predictor == "backprop":
            restore_array(self.weights[0], state["weights"])
        elif self.settings.predictor == "online":
            known = np.hstack([state["variations"], state["odours"]])
            restore_array(self.exemplars[0, : len(known)], known)
            self.known[0] = len(known)
