"""An animat's controller joins its memory, blackboard, conditioning, motor system and reflex."""

from collections.abc import Mapping
from typing import Any, ClassVar

import numpy as np

from animarium.control.reflex import OBSTACLE_NAMES, Reflex, avoid
from animarium.core.errors import unknown
from animarium.core.signals import Signal, Signals, Velocity
from animarium.core.stage import BEHAVIOUR, Anatomy, Ports, Stage, Topics
from animarium.core.state import State, restore_array
from animarium.creatures.beca import motor
from animarium.creatures.beca.blackboard import Blackboard, Couplings
from animarium.creatures.beca.columns import BOTH, kinds_in
from animarium.creatures.beca.conditioning import Conditioning
from animarium.creatures.beca.medium import CONSUME
from animarium.creatures.beca.memory import RememberedScenario
from animarium.creatures.beca.settings import (
    AVOID,
    EXPLORE,
    FALLBACKS,
    WANDER,
    BecaSettings,
    MediumSettings,
    SightSettings,
)

REFLEX_GAP = 0.06


class Beca(Stage[BecaSettings]):
    Settings = BecaSettings
    inputs: ClassVar[Topics] = {"percept": Signals}
    outputs: ClassVar[Topics] = {"cmd_vel": Velocity, "actions": Signals}
    views = ("couplings", "blackboard", "medium", "behaviour")
    captions = {
        "couplings": "How strongly each cue calls up a need or a behaviour. All begin at 0."
    }

    @classmethod
    def equip(cls, settings: BecaSettings) -> Mapping[str, Any]:
        sensors = {
            "sight": {"type": "sight", "kinds": settings.seen_kinds},
            "medium": {"type": "medium", "kind": settings.kind},
            "proximity": {"type": "proximity"},
        }
        return {"sensors": sensors, "perception": {"type": "beca"}}

    @classmethod
    def ports(cls, settings: BecaSettings, anatomy: Anatomy) -> Ports:
        sight, medium = anatomy.sensors.get("sight"), anatomy.sensors.get("medium")
        if not isinstance(medium, MediumSettings):
            raise ValueError("it needs a sensor named `medium` of type `medium`")
        if medium.kind != settings.kind:
            raise ValueError(
                f"its kind is {settings.kind}, but sensors.medium.kind is {medium.kind}"
            )
        for need in settings.simple_needs:
            if need not in medium.felt:
                raise ValueError(
                    f"{unknown('need', need, medium.felt)}. Add it to sensors.medium.needs"
                )
        for kind in settings.seen_kinds:
            if isinstance(sight, SightSettings) and kind not in sight.kinds:
                raise ValueError(f"its columns need '{kind}', which sensors.sight.kinds lacks")
        return super().ports(settings, anatomy)

    def __init__(
        self, settings: BecaSettings, anatomy: Anatomy, random: np.random.Generator
    ) -> None:
        super().__init__(settings, anatomy, random)
        self.board, self.couplings = Blackboard.blank(settings), Couplings.innate(settings)
        self._conditioning = Conditioning(settings, self.couplings)
        self._memory = RememberedScenario(settings.seen_kinds)
        self._stimuli, self._needs = settings.stimuli, settings.needs
        self._columns = list(settings.repertoire.items())
        self._behaviours = [*settings.repertoire, *FALLBACKS]
        self._edible = [
            kind
            for kind in settings.seen_kinds
            if any(
                c.motor == "consume" and kind in kinds_in(s)
                for _, c in self._columns
                for s in c.stimuli
            )
        ]
        medium = anatomy.sensors["medium"]
        assert isinstance(medium, MediumSettings)
        # A constant need, as safety is, would otherwise send it searching for danger.
        self._urgent = np.array(
            [float(n in medium.felt and medium.felt[n].growth > 0) for n in self._needs]
        )
        self._percept: dict[str, float] = {}
        self._consuming: list[str] = []
        self.behaviour, self._swerve, self._latch = WANDER, 0.0, 0.0

    def step(self, time: float, inputs: Mapping[str, Signals]) -> Mapping[str, Signal]:
        settings, seconds = self.settings, 1 / self.settings.rate
        self._percept = percept = inputs["percept"].columns()
        self._memory.perceive(percept, settings.rho, self._consuming)
        stimuli = np.array([self._memory.signal(stimulus) for stimulus in self._stimuli])
        needs = np.array(
            [min(percept[f"need/{n}"] for n in need.split(BOTH)) for need in self._needs]
        )
        self.board.tick(settings, self.couplings, stimuli, needs, self._urgent)
        self._swerve = motor.drift(self._swerve, seconds, self.random)
        forward, turn = self._actuate()

        speed, turn_rate = (
            full * percept["strength"] for full in (settings.speed, settings.turn_rate)
        )
        obstacles: Any = tuple(percept[name] for name in OBSTACLE_NAMES)
        forward, turn, self._latch = avoid(
            Reflex(REFLEX_GAP, turn_rate, seconds),
            forward * speed,
            turn * turn_rate,
            obstacles,
            self._latch,
        )
        if self._latch:
            self.behaviour, self._consuming = AVOID, []

        self._conditioning.learn(settings, self.board, self.couplings)
        self._memory.move(forward * seconds, turn * seconds)
        actions = {CONSUME + kind: kind in self._consuming for kind in self._edible}
        actions |= {BEHAVIOUR + name: name == self.behaviour for name in self._behaviours}
        return {"cmd_vel": Velocity(forward, turn), "actions": Signals.of(actions)}

    def _actuate(self) -> motor.Command:
        """Carry out the best supported column, or with none either explore or wander."""
        board, self._consuming = self.board, []
        if not board.actions.any():
            wanting = self.settings.phi * (board.consummatory_preferents * self._urgent).sum()
            self.behaviour = EXPLORE if wanting else WANDER
            return (motor.explore if wanting else motor.wander)(self._swerve)
        winner = int(board.actions.argmax())
        self.behaviour, column = self._columns[winner]
        support = dict(
            zip(self._stimuli, board.support(self.couplings)[winner].tolist(), strict=True)
        )
        if column.motor == "runaway":
            return motor.runaway(
                [(self._memory.locate(s), weight) for s, weight in support.items()]
            )
        target = max(support, key=support.__getitem__)
        if column.motor == "approach":
            return motor.approach(self._memory.locate(target))
        self._consuming = kinds_in(target)
        return motor.consume(self._memory.locate(target), self.anatomy.robot.radius)

    def view(self, name: str) -> Signals:
        if name == "behaviour":
            return Signals(self._behaviours, (each == self.behaviour for each in self._behaviours))
        if name == "medium":
            inner = ("strength", "lucidity", "need/")
            return Signals.of(
                {n: value for n, value in self._percept.items() if n.startswith(inner)}
            )
        if name == "blackboard":
            return Signals.of(
                {
                    f"{level}/{label}": value
                    for level, labels in Blackboard.labels(self.settings).items()
                    for label, value in zip(labels, getattr(self.board, level), strict=True)
                }
            )
        rows = self._needs, self._needs, self._behaviours
        return Signals.of(
            {
                f"{kind}/{stimulus}>{label}": value
                for (kind, matrix), labels in zip(
                    self.couplings._asdict().items(), rows, strict=True
                )
                for label, row in zip(labels, matrix, strict=False)
                for stimulus, value in zip(self._stimuli, row, strict=True)
                if stimulus in self.settings.cues
            }
        )

    def save(self) -> State:
        return {
            "levels": {name: level.copy() for name, level in vars(self.board).items()},
            "couplings": {name: matrix.copy() for name, matrix in self.couplings._asdict().items()},
            "memory": self._memory.save(),
            "motor": [self._consuming, self._swerve, self._latch],
        }

    def restore(self, state: State) -> None:
        for name, level in vars(self.board).items():
            restore_array(level, state["levels"][name])
        for name, matrix in self.couplings._asdict().items():
            restore_array(matrix, state["couplings"][name])
        self._memory.restore(state["memory"])
        consuming, swerve, latch = state["motor"]
        self._consuming, self._swerve, self._latch = list(consuming), float(swerve), float(latch)
