"""An episode that stops at each of one agent's percepts, for its caller to answer."""

import math
from collections.abc import Mapping, Sequence
from typing import Any, ClassVar

from animarium.core import registry
from animarium.core.errors import InputError
from animarium.core.signals import JointState, Signal, Signals, Velocity
from animarium.core.stage import Anatomy, PartSettings, Ports, Stage, Topics
from animarium.runtime.lockstep.direct import DirectTransport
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


class Episode:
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
        self._simulation = Simulation(scenario.model_copy(update={"agents": agents}))
        self._transport, self.world, self._open = DirectTransport(), self._simulation.world, True
        self._simulation.start(self._transport)
        self.body, self._runners = self.world.bodies[own.name], self._transport.runners[own.name]
        self._switches = [
            action for sensor in self.body.sensors.values() for action in sensor.obeyed
        ]
        motion = [joint.name for joint in self._joints] or ["forward", "turn"]
        self.action_names = (*motion, *self._switches)
        self._perceive()

    def _perceive(self) -> None:
        """Step until the controller is due, and take that step as far as its percept."""
        while self.body.alive and self._runners["controller"].next_tick != self.world.tick:
            self._simulation.step()
        if self.body.alive:
            self._half_step, name = self._simulation.sense(), self.body.name
            self._transport.fire(
                name, self.world.tick, self._half_step[0][name], [self._runners["perception"]]
            )
            percept = self._runners["controller"].inbox.latest()["percept"]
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
        learner = self._runners["controller"].stage
        assert isinstance(learner, Learner)
        learner.answer = answer
        self._simulation.act(*self._half_step)
        self._perceive()

    def results(self) -> dict[str, Any]:
        return self.world.results(self.body)

    def close(self) -> None:
        if self._open:
            self._open = False
            self.world.close()
