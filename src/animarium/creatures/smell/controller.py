"""A smell creature predicts what each odour means, chooses a target, and takes a step."""

import cmath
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
from animarium.creatures.smell.drives import ENERGY, SPACING
from animarium.creatures.smell.odours import Floats
from animarium.creatures.smell.predictors import (
    Predictor,
    learn,
    make_predictor,
    predict,
    pretrained,
)
from animarium.creatures.smell.sensations import APPETITIVE, BEARING, DISTANCE, INTENSITY, ODOUR
from animarium.creatures.smell.settings import DRIVES, DriveSettings, NoseSettings, SmellSettings

MOTIVES = (*DRIVES, "curiosity", "caution")
STEERING = 3.0
"""A creature steers at this many rad/s per radian off course."""
CLOSE = 0.3
"""Within this many metres of an equivalent source, the nearest real source becomes the target."""
BEHAVIOURS = ("still", "eat", *(f"{verb}_{m}" for m in MOTIVES for verb in ("seek", "avoid")))
STILL, EAT, MOVING = range(3)
CURIOSITY = COUNT = len(DRIVES)
CAUTION = CURIOSITY + 1
BODY = 0.15
"""What a ray meets within this many metres of a smelt creature is taken to be that creature."""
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
    crowded_within: float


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
def _feel_walls(ranges: Floats, smells: Floats, variations: Floats, creatures: int) -> int:
    """Add a row for each ray that meets something odourless, and return how many rows there are."""
    count = creatures
    for ray, distance in enumerate(ranges):
        bearing, felt = (
            math.tau * (ray / len(ranges) - (2 * ray > len(ranges))),
            distance < math.inf,
        )
        for row in range(creatures * felt):
            smelt = cmath.rect(smells[row, DISTANCE], smells[row, BEARING])
            felt &= not (
                variations[row, SPACING] and abs(smelt - cmath.rect(distance, bearing)) < BODY
            )
        if felt:
            smells[count, DISTANCE], smells[count, BEARING], smells[count, INTENSITY] = (
                distance,
                bearing,
                1,
            )
            variations[count], variations[count, CAUTION] = 0, -1
            count += 1
    return count


@compiled
def _think(
    numbers: Any,
    weights: Floats,
    knowledge: Any,
    columns: tuple[int, int, int, int],
    percepts: Floats,
    due: Indices,
    work: tuple[Floats, Floats, Floats, Floats],
    minds: Floats,
    commands: Floats,
    actions: Floats,
) -> None:
    """`columns` says where the nose and the drives begin in a percept, and the span of the rays."""
    tuning, predictor = Tuning(*numbers), Predictor(*knowledge)
    smells, variations, board, lacks = work
    for row in due[1 : due[0]]:
        nose, body, count = percepts[row, columns[0] :], percepts[row, columns[1] :], 0
        experienced, width, mind = False, smells.shape[1], minds[row]
        for drive in range(COUNT):
            lacks[drive], mind[3 + drive] = weights[drive] * (1 - body[drive]), body[drive]
            experienced |= body[COUNT + drive] != 0
        lacks[CURIOSITY], lacks[CAUTION] = weights[CURIOSITY], weights[CAUTION]
        if experienced:
            learn(predictor, row, tuning.learning_rate, body[COUNT : 2 * COUNT + width - ODOUR])
        for first in range(0, (len(smells) - columns[3] + columns[2]) * width, width):
            if nose[first + DISTANCE] < math.inf:
                for column in range(width):
                    smells[count, column] = nose[first + column]
                odour = smells[count, ODOUR:]
                predict(predictor, row, tuning.rounding, tuning.novelty, odour, variations[count])
                count += 1
        count = _feel_walls(percepts[row, columns[2] : columns[3]], smells, variations, count)
        for smell in range(count):
            variations[smell, SPACING] *= smells[smell, DISTANCE] <= tuning.crowded_within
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
    captions = {"target": "Metres, and radians to the left. What it does is 1."}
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
        rays = [column for column, name in enumerate(names) if name.startswith("proximity/")]
        ring = (rays[0], rays[-1] + 1) if rays else (0, 0)
        width, room = ODOUR + nose.length, nose.capacity + ring[1] - ring[0]
        if max(first[0] + nose.capacity * width, first[1] + 2 * COUNT + nose.length) > len(names):
            raise ValueError("its percept lacks some of the readings of `nose` and `drives`")
        board = np.zeros((settings.sectors, len(MOTIVES), 2, 6))
        rows = np.zeros((room, width)), np.zeros((room, len(MOTIVES)))
        self._work = *rows, board, np.zeros(len(MOTIVES))
        predictor = make_predictor(settings, nose, self._body.species, self.rows)
        self._innate, (self.weights, self.exemplars, self.known) = predictor[:4], predictor[4:]
        self.minds, self._columns = np.tile(_AT_BIRTH, (self.rows, 1)), (*first, *ring)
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
        settings, expected = self.settings, np.zeros((len(odours), CURIOSITY + 1))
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
