"""These tasks turn Roger's neck and eyes to find, fixate and identify figures."""

import math
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any

from animarium.control.perception.state import PerceptualState
from animarium.control.task_control import Outcome, Task
from animarium.creatures.crab.kinematics import HEAD_JOINTS, SIDES, wrap
from animarium.creatures.crab.room import MARGIN
from animarium.scenario.prisms import SHAPES

if TYPE_CHECKING:
    from animarium.creatures.crab.controller import CrabController

SWEEP_SPEED = 5.0
"""The neck turns at this many rad/s during a survey."""
ON_TARGET = math.radians(0.7)
STEADY = 0.3
"""The head is steady while its joints' speeds sum to less than this many rad/s."""
CAPTURE = math.radians(6)
"""A figure may be this many radians from the attended direction and still be tracked."""
MAX_VERGENCE = 0.75
ALIKE = 2.0
REWARDS = {"new": 1.0, "known": 1.0, "again": 0.1}


def _steady(state: PerceptualState) -> bool:
    return sum(abs(state.velocity[joint]) for joint in HEAD_JOINTS) < STEADY


@dataclass
class Survey(Task["CrabController"]):
    """This task turns the head until the walls' shades are known."""

    behaviour = "survey"

    def pursue(self, agent: "CrabController", state: PerceptualState) -> Outcome:
        if len(state.feature("walls")):
            return Outcome.ACHIEVED
        neck = agent.targets["neck"] + SWEEP_SPEED / agent.settings.rate
        agent.move(HEAD_JOINTS, (neck, 0, 0), (SWEEP_SPEED, 0, 0))
        return Outcome.ONGOING


@dataclass
class Explore(Task["CrabController"]):
    behaviour = "explore"
    patience = 2.0
    direction: float

    def pursue(self, agent: "CrabController", state: PerceptualState) -> Outcome:
        error = wrap(self.direction - state.position["neck"])
        agent.move(HEAD_JOINTS, (state.position["neck"] + error, 0, 0))
        return Outcome.ACHIEVED if self.age and abs(error) < CAPTURE else Outcome.ONGOING


@dataclass
class _Fixation(Task["CrabController"]):
    """This task fixates a figure. Failure counts as a visit, or he would try for ever."""

    patience = 2.0
    right: float
    left: float
    """These are the directions of the figure's edges, as the left eye last saw them."""

    @property
    def middle(self) -> float:
        return (self.right + self.left) / 2

    def track(self, state: PerceptualState) -> float | None:
        """Find the figure again, and return its intensity."""
        middle = state.position["neck"] + wrap(self.middle - state.position["neck"])
        figures = state.feature("left/figures", 3).tolist()
        gaps = [max(right - middle, middle - left) for right, left, _ in figures]
        if min(gaps, default=math.inf) > CAPTURE:
            return None
        self.right, self.left, intensity = figures[gaps.index(min(gaps))]
        return float(intensity)

    def leave(self, agent: "CrabController") -> None:
        agent.room.attention.visit(agent.time, self.right - MARGIN, self.left + MARGIN)
        agent.focus = []

    def recover(self, agent: "CrabController", following: list[Task[Any]]) -> list[Task[Any]]:
        self.leave(agent)
        return []


@dataclass
class Attend(_Fixation):
    """This task makes a saccade, and then centres the left eye on the figure."""

    behaviour = "attend"

    def pursue(self, agent: "CrabController", state: PerceptualState) -> Outcome:
        neck = state.position["neck"]
        if not self.age:
            agent.focus = []
        arrived = abs(wrap(self.middle - neck)) < 4 * CAPTURE
        if arrived and self.track(state) is None:
            return Outcome.FAILED
        agent.move(HEAD_JOINTS, (neck + wrap(self.middle - neck), 0, 0))
        if abs(wrap(self.middle - neck - state.position["left_eye"])) < CAPTURE / 2 and self.age:
            agent.focus = ["attended", self.right, self.left]
            return Outcome.ACHIEVED
        return Outcome.ONGOING


@dataclass
class Verge(_Fixation):
    """This task centres both eyes on the figure."""

    behaviour = "verge"

    def pursue(self, agent: "CrabController", state: PerceptualState) -> Outcome:
        if (intensity := self.track(state)) is None or (
            partner := self._partner(state, intensity)
        ) is None:
            return Outcome.FAILED
        gazes, neck = (self.middle, partner), agent.targets["neck"]
        agent.move(HEAD_JOINTS[1:], [gaze - neck for gaze in gazes])
        errors = [eye.gaze - gaze for eye, gaze in zip(agent.eyes, gazes, strict=True)]
        if max(map(abs, errors)) < ON_TARGET and _steady(state):
            agent.focus = ["verged", self.right, self.left]
            return Outcome.ACHIEVED
        return Outcome.ONGOING

    def _partner(self, state: PerceptualState, intensity: float) -> float | None:
        """Return the figure's direction in the right eye: further left, as wide and as bright."""

        def compared(side: str) -> list[tuple[float, float]]:
            return [
                (
                    abs(shade - intensity) / 0.03 + abs(math.log((left - right) / width)) / 0.2,
                    (right + left) / 2,
                )
                for right, left, shade in state.feature(f"{side}/figures", 3).tolist()
            ]

        width = self.left - self.right
        candidates = [c for c in compared("right") if 0 < c[1] - self.middle < MAX_VERGENCE]
        # Look-alikes keep their order from one eye to the other.
        ours, theirs = ([at for unlike, at in compared(side) if unlike < ALIKE] for side in SIDES)
        if len(ours) == len(theirs) > 1:
            in_order = theirs[ours.index(self.middle)]
            candidates = [c for c in candidates if c[1] == in_order] or candidates
        return min(candidates)[1] if candidates else None


@dataclass
class Identify(_Fixation):
    """This task holds still while perception describes the figure, then enters it in the maps."""

    behaviour = "identify"
    patience = 0.5

    def pursue(self, agent: "CrabController", state: PerceptualState) -> Outcome:
        if not (self.age and len(readings := state.feature("description", 6))):
            return Outcome.ONGOING
        place, verdict = agent.room.enter(state.time, readings)
        if verdict != "again":
            shape = SHAPES[int(place.best.shape)] if place.best.shape >= 0 else "other"
            where = f"{place.best.x:.2f} {place.best.y:.2f}"
            agent.announce("detected", f"{verdict} {shape} at {where}, category {place.category}")
        agent.learner.reward(REWARDS[verdict])
        self.leave(agent)
        return Outcome.ACHIEVED
