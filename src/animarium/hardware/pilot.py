"""This module decides when a brain may move its robot, and what commands the robot then gets."""

import math
from collections import deque
from collections.abc import Callable

from animarium.core.signals import JointState, Signal, Velocity
from animarium.hardware.brain import Brain
from animarium.hardware.guard import Guard
from animarium.hardware.profile import Profile
from animarium.hardware.sensing.readings import feeds_of, placed
from animarium.hardware.sensing.senses import Senses
from animarium.hardware.trajectories import ArmPlanner
from animarium.robot.trajectories import Trajectory
from animarium.scenario.agents import AgentSettings
from animarium.scenario.schema import Scenario

COMMAND_RATE = 20
"""`Pilot.velocity` should be called at this rate, in Hz."""
CREEP, BLOCKED_SECONDS = 0.005, 3.0
"""A robot that is held below this speed (m/s) for this many seconds is reported as blocked."""


def embodied(profile: Profile, scenario: Scenario, name: str | None) -> AgentSettings:
    """Return the agent of that name, or else the first agent, with the robot's body as its own."""
    return scenario.member(name).model_copy(update={"body": profile.build})


class Pilot:
    """A pilot commands a robot from a brain. `think` may hang, so another thread takes commands."""

    def __init__(self, profile: Profile, scenario: Scenario, name: str | None = None) -> None:
        self.profile, agent = profile, embodied(profile, scenario, name)
        self.senses = Senses(profile, feeds_of(profile, agent.anatomy))
        self.brain, self._guard = Brain(profile, scenario, agent, self.senses), Guard(profile)
        self.name_of: Callable[[str], str] = profile.resolve
        """This gives a topic's name in messages. A link knows of remappings, and replaces it."""
        self.emergency: str | None = None
        self.notes: deque[tuple[float, str, str]] = deque()
        """Each note gives a time, an event (halted, resumed or blocked) and the reason for it."""
        self._thought_at = self._free_at = -math.inf
        self._halted: str | None = None
        seconds, speed = 1 / min(agent.controller.rate, COMMAND_RATE), profile.limits.joint_speed
        self._arms = {
            arm.topic: ArmPlanner(profile.build.robot, arm.joints, seconds, speed)
            for arm in profile.trajectories
        }

    def _hindrance(self, now: float) -> str | None:
        for topic, fault in self.senses.faults(now).items():
            return self.emergency or f"{self.name_of(topic)}: {fault}"
        return self.emergency or (None if self.brain.alive else "dead")

    def think(self, now: float) -> dict[str, Signal]:
        """Tick the brain unless halted, and return its signals. Call this at the brain's rate."""
        if self._hindrance(now):
            return {}
        sent = self.brain.tick()
        if sent.keys() & {"cmd_vel", "joint_targets"}:
            self._thought_at = now
        return sent

    def may_move(self, now: float) -> bool:
        patience = self.profile.safety.timeout + 1 / self.brain.agent.controller.rate
        halted = self._hindrance(now)
        if not halted and now - self._thought_at > patience:
            halted = self._halted or "the controller is late"
        if halted != self._halted and math.isfinite(self._thought_at):
            self._halted = halted
            self.notes.append((now, "halted" if halted else "resumed", halted or ""))
        return not halted

    def velocity(self, now: float) -> Velocity:
        wanted = self.brain.signals.get("cmd_vel")
        if not (self.may_move(now) and isinstance(wanted, Velocity)):
            self._free_at = now
            return self._guard.stop()
        obstacles = self.senses.obstacles()
        sent = self._guard.allow(wanted, obstacles, self.senses.radius, 1 / COMMAND_RATE)
        self.senses.reckon(sent.forward / COMMAND_RATE, sent.turn / COMMAND_RATE)
        if abs(sent.forward) > CREEP or abs(wanted.forward) <= CREEP:
            self._free_at = now
        elif now - self._free_at > BLOCKED_SECONDS:
            ahead = obstacles[obstacles.real * wanted.forward > 0].tolist()
            backing = wanted.forward < 0 and not self.profile.limits.reverse
            why = (
                "limits.reverse is 0"
                if backing
                else f"obstacle {placed(min(ahead, key=abs, default=0j))}"
            )
            self.notes.append((now, "blocked", why))
            self._free_at = math.inf
        return sent

    def trajectories(self, moving: bool, now: float) -> dict[str, Trajectory]:
        """Return trajectories by topic: to the controller's targets if `moving`, else to hold."""
        targets, sample = (
            self.brain.signals.get("joint_targets"),
            self.senses.samples.get(self.profile.topics.get("joint_states", "")),
        )
        if not (sample and isinstance(targets, JointState)):
            return {}
        stale = self.profile.topics["joint_states"] in self.senses.faults(now)
        return {
            topic: arm.toward(now, sample.value, targets if moving else JointState(), stale)
            for topic, arm in self._arms.items()
        }
