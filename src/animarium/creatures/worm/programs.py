"""Each motor program is an oscillator that drives a local program for every joint."""

from dataclasses import dataclass
from functools import lru_cache
from typing import TYPE_CHECKING, Any

import numpy as np
from scipy.interpolate import CubicSpline

from animarium.control.perception.state import PerceptualState
from animarium.control.task_control import Outcome, Task
from animarium.core.compiled.vectors import Floats
from animarium.creatures.worm.planning import PRESS

if TYPE_CHECKING:
    from animarium.creatures.worm.controller import WormController

EASING = 0.05
"""An effector gathers speed, and loses it, over this many metres."""
SLOWEST = 0.2
LAG_RADIANS = 0.15
"""An oscillator runs at half speed while a joint lags by this many radians."""
CLEAR_OF_GROUND = 0.03
"""A touch counts as a bump once the effector is this many metres into its swing."""


@lru_cache(maxsize=256)
def _programs(postures: bytes, knots: int) -> CubicSpline:
    """Return each joint's curve. A task holds only plain data, so it cannot keep these itself."""
    return CubicSpline(np.linspace(0, 1, knots), np.frombuffer(postures).reshape(knots, -1))


@dataclass
class Hold(Task["WormController"]):
    """This task grips with every effector."""

    behaviour = "hold"

    def pursue(self, agent: "WormController", state: PerceptualState) -> Outcome:
        agent.actions |= {f"grip/{link}": 1 for link in agent.settings.effectors}
        return Outcome.ACHIEVED if self.age > 0.2 else Outcome.ONGOING


@dataclass
class Rest(Hold):
    behaviour = "rest"


@dataclass
class MotorProgram(Task["WormController"]):
    """This task plays `postures`, whose column j is joint j's angle over the phase from 0 to 1."""

    effector: str
    postures: Floats
    length: float
    landing: float
    phase: float = 0.0

    def oscillate(
        self, agent: "WormController", state: PerceptualState, direction: int = 1
    ) -> None:
        """Advance the phase, more slowly on a longer path and while a joint lags."""
        programs = _programs(self.postures.tobytes(), len(self.postures))
        angles, period = programs(self.phase), 1 / agent.settings.rate
        lag = np.abs(angles - agent.angles(state)).max()
        to_ground = (1 - self.phase) * self.length - PRESS * (self.landing < 1)
        to_an_end = max(min(self.phase * self.length, to_ground), 0)
        pace = min(SLOWEST + to_an_end / EASING, 1) / (1 + (lag / LAG_RADIANS) ** 2)
        frequency = direction * pace * agent.settings.speed / self.length
        self.phase = min(max(self.phase + frequency * period, 0.0), 1.0)
        agent.move(agent.joints, angles, (programs(self.phase) - angles) / period)

    def lands(self, agent: "WormController", state: PerceptualState) -> bool:
        """Try to grip, and return whether it holds, which ends the cycle at any phase."""
        agent.actions[f"grip/{self.effector}"] = 1
        if gripped := bool(state.feature(f"grip/{self.effector}").any()):
            agent.move(agent.joints, agent.angles(state))
        return gripped

    def bumped(self, state: PerceptualState) -> bool:
        touched = {name.partition("/")[2] for name in state.features("touch")}
        gripping = {name.partition("/")[2] for name in state.features("grip")}
        return self.phase * self.length > CLEAR_OF_GROUND and bool(touched - gripping)

    def recover(self, agent: "WormController", following: list[Task[Any]]) -> list[Task[Any]]:
        return [Withdraw(self.effector, self.postures, self.length, self.landing, self.phase)]


@dataclass
class Step(MotorProgram):
    behaviour = "progress"
    patience = 20.0

    def pursue(self, agent: "WormController", state: PerceptualState) -> Outcome:
        if self.phase < self.landing:
            agent.actions[f"grip/{self.effector}"] = 0
            if self.bumped(state):
                return Outcome.FAILED
        elif self.lands(agent, state):
            return Outcome.ACHIEVED
        elif self.phase == 1:  # the ground is not where it seemed
            return Outcome.FAILED
        self.oscillate(agent, state)
        return Outcome.ONGOING


@dataclass
class Peer(MotorProgram):
    """This task lifts an effector to look ahead, which is the paper's full extension."""

    behaviour = "extend"
    patience = 20.0

    def pursue(self, agent: "WormController", state: PerceptualState) -> Outcome:
        agent.actions[f"grip/{self.effector}"] = 0
        if self.bumped(state):
            return Outcome.FAILED
        if self.phase == 1:
            agent.peered = True
            return Outcome.ACHIEVED
        self.oscillate(agent, state)
        return Outcome.ONGOING


@dataclass
class Withdraw(MotorProgram):
    """This task runs a motor program backwards."""

    behaviour = "withdraw"
    patience = 20.0

    def pursue(self, agent: "WormController", state: PerceptualState) -> Outcome:
        near_start = self.phase * self.length < CLEAR_OF_GROUND
        agent.actions[f"grip/{self.effector}"] = 0
        if (near_start and self.lands(agent, state)) or self.phase == 0:
            agent.move(agent.joints, agent.angles(state))
            return Outcome.ACHIEVED
        self.oscillate(agent, state, -1)
        return Outcome.ONGOING

    def recover(self, agent: "WormController", following: list[Task[Any]]) -> list[Task[Any]]:
        return []
