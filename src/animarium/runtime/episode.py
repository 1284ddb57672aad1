"""An episode stops whenever its learners have a percept, for its caller to answer."""

import math
from collections.abc import Mapping, Sequence
from typing import Any

import numpy as np

from animarium.core import registry
from animarium.core.errors import InputError
from animarium.core.kernels.base import Array
from animarium.core.kernels.stage import KernelStage
from animarium.core.settings import parse
from animarium.core.signals import JointState, Signals, Velocity
from animarium.core.stage import Anatomy, PartSettings, Ports, Topics
from animarium.runtime.engine.swarm import FEWEST
from animarium.runtime.simulation import Simulation
from animarium.scenario.agents import AgentSettings
from animarium.scenario.schema import Scenario

MAX_SPEEDS = (0.5, 3.0)


class LearnerSettings(PartSettings):
    joints: tuple[str, ...]
    """It sets the positions of these joints, or with none the body's speeds."""
    max_speeds: tuple[float, float]
    switches: tuple[str, ...] = ()

    @property
    def action_names(self) -> tuple[str, ...]:
        return (*(self.joints or ("forward", "turn")), *self.switches)


class Learner(KernelStage[LearnerSettings]):
    """This controller sends the actions that it has been given."""

    Settings = LearnerSettings
    heeds_live = True
    _values: Array

    def give(self, values: Array) -> None:
        """Each is within ±1: of a top speed or a joint's range, and for a switch on above zero."""
        self._values = values

    @classmethod
    def ports(cls, settings: LearnerSettings, anatomy: Anatomy) -> Ports:
        motion: Topics = {"joint_targets": JointState} if settings.joints else {"cmd_vel": Velocity}
        return Ports({}, {**motion, "actions": Signals})

    def prepare(self) -> None:
        self.names["joint_targets"] = [f"{joint}/position" for joint in self.settings.joints]
        self.names["actions"] = self.settings.switches
        joints = self.anatomy.robot.moving_joints
        self._spans = np.array([(j.lower, j.upper) for j in joints]).clip(-math.pi, math.pi).T

    def kernel(self, time: Array, inputs: Mapping[str, Array]) -> Mapping[str, Array]:
        count, (low, high) = len(self.settings.joints) or 2, self._spans
        motion, actions = self._values[:, :count], self._values[:, count:] > 0
        if self.settings.joints:
            return {"joint_targets": low + (high - low) * (1 + motion) / 2, "actions": actions}
        return {"cmd_vel": motion * self.settings.max_speeds, "actions": actions}


def _taught(agent: AgentSettings, max_speeds: tuple[float, float]) -> AgentSettings:
    """Return the agent with a learner in place of its controller."""
    try:
        heard = registry.find("servo", agent.servo.type).ports(agent.servo, agent.anatomy).inputs
    except ValueError as error:
        raise InputError(f"agents.{agent.name}.servo: {error}") from None
    if not heard.keys() & {"cmd_vel", "joint_targets"}:
        raise InputError(f"the servo of {agent.name} reads neither cmd_vel nor joint_targets")
    joints = [joint.name for joint in agent.body.robot.moving_joints if "joint_targets" in heard]
    own = {"rate": agent.controller.rate, "joints": joints, "max_speeds": max_speeds}
    learner = parse(LearnerSettings, {"type": f"{__name__}:Learner", **own}, "")
    return agent.model_copy(update={"controller": learner})


class Episode(Simulation):
    """One step lasts until all of its learners are due at once. Each holds its action till then."""

    def __init__(
        self, scenario: Scenario, names: Sequence[str], max_speeds: tuple[float, float] = MAX_SPEEDS
    ) -> None:
        agents = [_taught(a, max_speeds) if a.name in names else a for a in scenario.members()]
        super().__init__(scenario.model_copy(update={"agents": tuple(agents)}))
        self.swarming = len(names) < FEWEST  # a learner is given its action through its own stage
        self.start_here()
        self.learners: dict[str, Learner] = {name: self.stage(name) for name in names}
        for name, learner in self.learners.items():
            rules = *self.world.bodies[name].rules.values(), *self.world.rules.values()
            obeyed = (action for rule in rules if not rule.graded for action in rule.obeys)
            learner.settings = learner.settings.changed(switches=list(dict.fromkeys(obeyed)))
        rate = self.world.settings.rate
        self.period = math.lcm(*(rate // own.settings.rate for own in self.learners.values()))
        self.percepts: dict[str, Signals] = {}
        """These are the learners' latest percepts. A dead one keeps its last."""
        self._perceive()

    @property
    def living(self) -> list[str]:
        return [name for name in self.learners if self.world.bodies[name].alive]

    def _perceive(self) -> None:
        """Step until the learners are due, and take that step as far as their percepts."""
        while self.world.tick % self.period and self.living:
            self.turn()
        if living := self.living:
            self._sensed = self.sense()
        for name in living:
            self._direct.perceive(name, self.world.tick)
            if not isinstance(percept := self.latest(name).get("percept"), Signals):
                raise InputError(f"agents.{name}.perception: it must output `percept` as Signals")
            self.percepts[name] = percept

    def act(self, actions: Mapping[str, Array]) -> None:
        """Take one step, with what to `Learner.give` to each living learner."""
        for name, values in actions.items():
            self.learners[name].give(values[None])
        if self.living:
            self.turn(self._sensed)
            self._perceive()

    def life(self, name: str) -> dict[str, Any]:
        """Return a learner's results so far."""
        return self.world.results(self.world.bodies[name])


def with_learner(scenario: Scenario, name: str, settings: LearnerSettings) -> Scenario:
    """Return the scenario with a learner in one agent. Only that agent's group is spelt out."""
    agents: list[AgentSettings] = []
    for entry in scenario.agents:
        members = list(entry.members())
        agents += members if any(member.name == name for member in members) else [entry]
    taught = (
        a.model_copy(update={"controller": settings}) if a.name == name else a for a in agents
    )
    return scenario.model_copy(update={"agents": tuple(taught)})
