"""These tasks make Roger's arms reach for, grasp, weigh and release objects."""

import math
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Any

import numpy as np

from animarium.control.harmonic import follow, plan_path
from animarium.control.perception.state import PerceptualState
from animarium.control.task_control import Outcome, Task
from animarium.core.compiled.vectors import Floats
from animarium.creatures.crab.kinematics import HEAD_JOINTS, Arm
from animarium.creatures.crab.places import HAND_RADIUS, Place, clearance_of, outline
from animarium.creatures.crab.weighing import judge_mass

if TYPE_CHECKING:
    from animarium.creatures.crab.controller import CrabController

ARRIVED = 0.003
"""A hand has arrived when it is within this many metres of its target."""
STANDOFF = 0.06
"""The approach begins with this many metres between the hand and the circle round an object."""
APPROACH_SPEED = 0.06
"""The hand approaches an object at this many metres per second."""
SHAKE_SECONDS = 2.0
SHAKE_RADIANS = np.array([0.025, 0.04])
SHAKE_HERTZ = np.array([1.0, 1.5])
WEIGHING_REWARD = 0.5


@dataclass
class ArmTask(Task["CrabController"]):
    side: str


@dataclass
class Reach(ArmTask):
    """This task moves an arm along a path, and backs out if it touches an unknown object."""

    behaviour = "reach"
    patience = 30.0
    path: Floats
    goal: str = ""
    """If set, this name is announced when the goal is reached or blocked."""

    def pursue(self, agent: "CrabController", state: PerceptualState) -> Outcome:
        arm = agent.arms[self.side]
        if state.feature(f"{self.side}/touch").any() and self.behaviour == "reach":
            return Outcome.FAILED
        position, velocity, ended = follow(self.path, agent.settings.arm_speed, self.age)
        agent.move(arm.joints, position, velocity)
        hands = [arm.forward(angles)[1] for angles in (position, arm.angles(state.position))]
        if not (ended and abs(hands[0] - hands[1]) < ARRIVED):
            return Outcome.ONGOING
        if self.goal:
            agent.announce("goal", f"reached {self.goal}")
        return Outcome.ACHIEVED

    def recover(self, agent: "CrabController", following: list[Task[Any]]) -> list[Task[Any]]:
        if self.goal:
            agent.announce("goal", f"blocked {self.goal}")
        here = agent.arms[self.side].angles(agent.targets)
        passed = int(np.linalg.norm(self.path - here, axis=1).argmin())
        return [Retract(self.side, np.vstack([here, self.path[passed::-1]]))]


@dataclass
class Retract(Reach):
    behaviour = "retract"

    def recover(self, agent: "CrabController", following: list[Task[Any]]) -> list[Task[Any]]:
        return []


def _aim(arm: Arm, centre: complex, beyond: float, bend: float) -> Floats | None:
    return next((angles for angles in arm.inverse(centre, beyond) if angles[1] * bend > 0), None)


@dataclass
class Grasp(ArmTask):
    """This task slides the hand along the forearm's line towards an object's centre, to grip it."""

    behaviour = "grasp"
    patience = 8.0
    x: float
    y: float
    beyond: float

    def pursue(self, agent: "CrabController", state: PerceptualState) -> Outcome:
        arm = agent.arms[self.side]
        agent.actions[f"grip/{arm.hand}"] = 1
        if state.feature(f"{self.side}/grip").any():
            agent.move(arm.joints, arm.angles(state.position))
            return Outcome.ACHIEVED
        now, later = (
            _aim(
                arm,
                complex(self.x, self.y),
                self.beyond - APPROACH_SPEED * age,
                state.position[arm.joints[1]],
            )
            for age in (self.age, self.age + 0.1)
        )
        if now is None or later is None or APPROACH_SPEED * self.age > self.beyond:
            return Outcome.FAILED
        agent.move(arm.joints, now, (later - now) / 0.1)
        return Outcome.ONGOING

    def recover(self, agent: "CrabController", following: list[Task[Any]]) -> list[Task[Any]]:
        return following[1:]  # there is nothing to weigh


@dataclass
class Weigh(ArmTask):
    """This task shakes the held object to estimate its mass, and ends where it began."""

    behaviour = "weigh"
    where: str
    middle: list[float] = field(default_factory=list)
    samples: list[list[list[float]]] = field(default_factory=list)

    def pursue(self, agent: "CrabController", state: PerceptualState) -> Outcome:
        arm = agent.arms[self.side]
        self.middle = self.middle or arm.angles(agent.targets).tolist()
        if not state.feature(f"{self.side}/grip").any():
            return Outcome.ACHIEVED  # it has been taken away
        if 0.35 < self.age < SHAKE_SECONDS:  # once the jolt of lifting has passed
            servo = [
                [state.function[f"{what}/{joint}"] for joint in arm.joints]
                for what in ("acceleration", "load")
            ]
            self.samples.append(
                [arm.angles(state.position).tolist(), arm.angles(state.velocity).tolist(), *servo]
            )
        phase = math.tau * SHAKE_HERTZ * min(self.age, SHAKE_SECONDS)
        speed = SHAKE_RADIANS * math.tau * SHAKE_HERTZ * np.cos(phase) * (self.age < SHAKE_SECONDS)
        agent.move(arm.joints, self.middle + SHAKE_RADIANS * np.sin(phase), speed)
        if self.age < SHAKE_SECONDS + 0.8:
            return Outcome.ONGOING
        mass = judge_mass(arm, np.array(self.samples))
        agent.announce(
            "weighed", f"{'immovable' if mass is None else f'{mass:.3f} kg'} at {self.where}"
        )
        agent.learner.reward(WEIGHING_REWARD)
        return Outcome.ACHIEVED


@dataclass
class Release(ArmTask):
    behaviour = "release"
    back_to: Floats
    start: list[float] = field(default_factory=list)

    def pursue(self, agent: "CrabController", state: PerceptualState) -> Outcome:
        arm = agent.arms[self.side]
        agent.actions[f"grip/{arm.hand}"] = 0
        self.start = self.start or arm.angles(agent.targets).tolist()
        position, velocity, ended = follow(
            np.array([self.start, self.back_to]), 0.5, max(self.age - 0.2, 0)
        )
        agent.move(arm.joints, position, velocity)
        return Outcome.ACHIEVED if ended else Outcome.ONGOING


def _plan(agent: "CrabController", point: complex, beyond: float) -> tuple[str, Floats] | None:
    """Return an arm's side and its path to a point, or None. The nearer arm is tried first."""
    for arm in sorted(agent.arms.values(), key=lambda arm: abs(point - arm.shoulder)):
        goals = arm.inverse(point, beyond)
        if beyond:  # the hand must be able to go on, most of the way to the centre
            goals = [
                g for g in goals if _aim(arm, point, (beyond - STANDOFF) / 2, g[1]) is not None
            ]
        clearance = clearance_of(arm, agent.room.capsules())
        if (path := plan_path(clearance, arm.limits, arm.angles(agent.targets), goals)) is not None:
            if angles := agent.head.fixate(point, agent.targets["neck"]):
                agent.move(HEAD_JOINTS, angles)
            return arm.side, path
    return None


def reach_goal(agent: "CrabController", point: complex) -> list[Task[Any]]:
    """Return tasks that reach a point and come back, or announce it unreachable and return none."""
    name = f"{point.real:g} {point.imag:g}"
    if (planned := _plan(agent, point, 0)) is None:
        agent.announce("goal", f"unreachable {name}")
        return []
    side, path = planned
    return [Reach(side, path, name), Retract(side, path[::-1].copy())]


def _standoff(place: Place) -> float:
    return abs(outline(place.best)[0] - place.centre) + HAND_RADIUS + STANDOFF


def within_reach(agent: "CrabController", place: Place) -> bool:
    beyond = (_standoff(place) - STANDOFF) / 2
    return place.best.shape >= 0 and any(
        arm.inverse(place.centre, beyond) for arm in agent.arms.values()
    )


def weigh_object(agent: "CrabController", place: Place) -> list[Task[Any]]:
    place.handled, centre = True, place.centre
    if (planned := _plan(agent, centre, _standoff(place))) is None:
        return []
    side, path = planned
    return [
        Reach(side, path),
        Grasp(side, centre.real, centre.imag, _standoff(place)),
        Weigh(side, f"{centre.real:.2f} {centre.imag:.2f}"),
        Release(side, path[-1]),
        Retract(side, path[::-1].copy()),
    ]
