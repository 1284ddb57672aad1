"""An episode that stops at each of one agent's percepts, for its caller to answer."""

import math
from collections.abc import Mapping, Sequence
from typing import Any, ClassVar

from animarium.core import registry
from animarium.core.errors import InputError
from animarium.core.signals import JointState, Signal, Signals, Velocity
from animarium.core.stage import Anatomy, PartSettings, Ports, Stage, Topics
from animarium.runtime.simulation import Simulation
from animarium.scenario.schema import Scenario


class _LearnerSettings(PartSettings):
    jointed: bool


class Learner(Stage[_LearnerSettings]):
    """Sends what it has been given."""

    Settings = _LearnerSettings
    inputs: ClassVar[Topics] = {"percept": Signals}
    answer: Mapping[str, Signal] = {}

    @classmethod
    def ports(cls, settings: _LearnerSettings, anatomy: Anatomy) -> Ports:
        motion: Topics = (
            {"joint_targets": JointState} if settings.jointed else {"cmd_vel": Velocity}
        )
        return Ports(cls.inputs, {**motion, "actions": Signals})

    def step(self, time: float, inputs: Mapping[str, Any]) -> Mapping[str, Signal]:
        return self.answer


class Episode(Simulation):
    def __init__(
        self, scenario: Scenario, name: str | None, max_speeds: tuple[float, float]
    ) -> None:
        own, self._max_speeds = scenario.member(name), max_speeds
        heard = registry.find("servo", own.servo.type).ports(own.servo, own.anatomy).inputs
        if not heard.keys() & {"cmd_vel", "joint_targets"}:
            raise InputError(f"the servo of {own.name} reads neither cmd_vel nor joint_targets")
        self._joints = own.body.robot.moving_joints if "joint_targets" in heard else ()
        learner = _LearnerSettings(
            type=f"{__name__}:Learner", rate=own.controller.rate, jointed=bool(self._joints)
        )
        taught = own.model_copy(update={"controller": learner})
        agents = tuple(taught if other.name == own.name else other for other in scenario.members())
        super().__init__(scenario.model_copy(update={"agents": agents}))
        self.body = self.start_here().world.bodies[own.name]
        rules = *self.body.rules.values(), *self.world.rules.values()
        obeyed = (action for rule in rules if not rule.graded for action in rule.obeys)
        self._switches = list(dict.fromkeys(obeyed))
        motion = [joint.name for joint in self._joints] or ["forward", "turn"]
        self.action_names = (*motion, *self._switches)
        self._perceive()

    def _perceive(self) -> None:
        """Step until the controller is due, and take that step as far as its percept."""
        period = self.world.settings.rate // self.body.agent.controller.rate
        while self.body.alive and self.world.tick % period:
            self.turn()
        if self.body.alive:
            self._sensed, name = self.sense(), self.body.name
            self._direct.perceive(name, self.world.tick, self._sensed[0][name])
            percept = self.signals(name)["percept"]
            assert isinstance(percept, Signals)
            self.percept = percept

    def act(self, values: Sequence[float]) -> None:
        """Each within ±1: of the speeds or of a joint's range, and on above zero for the rest."""
        if not self.body.alive:
            return
        answer: dict[str, Signal] = {}
        if self._joints:
            spans = ((max(j.lower, -math.pi), min(j.upper, math.pi)) for j in self._joints)
            positions = [
                low + (high - low) * (1 + v) / 2
                for (low, high), v in zip(spans, values, strict=False)
            ]
            answer["joint_targets"] = JointState(self.action_names[: len(positions)], positions)
        else:
            answer["cmd_vel"] = Velocity(
                *(top * v for top, v in zip(self._max_speeds, values, strict=False))
            )
        switches = values[len(values) - len(self._switches) :]
        answer["actions"] = Signals(self._switches, (value > 0 for value in switches))
        self.stage(self.body.name).answer = answer
        self.turn(self._sensed)
        self._perceive()

    def life(self) -> dict[str, Any]:
        """Return the learner's results so far."""
        return self.world.results(self.body)
