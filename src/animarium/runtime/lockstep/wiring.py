"""The wiring says when each stage fires, and which sample of each input it reads."""

import math
import re
from collections.abc import Mapping
from dataclasses import dataclass, replace
from enum import Enum
from typing import get_args

from animarium.control.external import ExternalSettings
from animarium.core import registry
from animarium.core.errors import InputError, brief, unknown
from animarium.core.signals import JointState, Signal, Signals
from animarium.core.stage import PartSettings, Ports, Topics
from animarium.robot.wheels import find_wheels
from animarium.scenario.agents import STAGES, AgentSettings
from animarium.scenario.schema import Scenario

TICK = "_tick"
"""This empty, hidden topic paces a stage that none of its inputs would."""
WORLD_PROCESS = "world"
MAX_PROCESSES = 8
"""Stages share this many processes, since each costs memory and local discovery stops at 32."""


class Timing(Enum):
    CURRENT = "the latest sample up to this tick"
    PREVIOUS = "feedback: the latest sample before this tick"
    FREE = "an external node's command, which is never waited for"


@dataclass(frozen=True)
class Input:
    topic: str
    signal: type[Signal]
    period: int
    """The topic's producer fires once in this many ticks."""
    timing: Timing


@dataclass(frozen=True)
class NodeDescription:
    agent: str
    role: str
    period: int
    inputs: tuple[Input, ...]
    outputs: Topics
    external: bool = False
    process: str = WORLD_PROCESS

    @property
    def name(self) -> str:
        return f"/{self.agent}/{self.role}"

    @property
    def pacer(self) -> Input:
        """This is the slowest input that is fresh at each firing. The stage must be paced."""
        return max(_fresh_inputs(self), key=lambda port: port.period)


@dataclass(frozen=True)
class Wiring:
    """A wiring describes one agent's loop."""

    sensors: Mapping[str, int]
    """This gives the period of each topic that the world publishes."""
    stages: tuple[NodeDescription, ...]
    awaited: tuple[Input, ...]
    """The world waits for these before it steps. By then every stage that was due has fired."""
    unawaited: tuple[Input, ...] = ()
    """The world takes these from an external node as they come."""

    @property
    def own_stages(self) -> list[NodeDescription]:
        return [stage for stage in self.stages if not stage.external]

    @property
    def periods(self) -> list[int]:
        return [*self.sensors.values(), *(stage.period for stage in self.stages)]

    @property
    def consumed(self) -> set[str]:
        return {port.topic for stage in self.stages for port in stage.inputs}


def describe_nodes(scenario: Scenario, separate: bool = False) -> list[NodeDescription]:
    """Return every stage of a scenario. With `separate` they are shared out among processes."""
    agents = [wire(agent, scenario.world.rate).own_stages for agent in scenario.members()]
    if not separate:
        return [node for nodes in agents for node in nodes]
    few = sum(map(len, agents)) <= MAX_PROCESSES
    return [
        replace(node, process=f"{node.agent}_{node.role}" if few else f"group{i % MAX_PROCESSES}")
        for i, nodes in enumerate(agents)
        for node in nodes
    ]


def wire(agent: AgentSettings, physics_rate: int) -> Wiring:
    """Connect an agent's stages, or raise InputError naming the part that does not fit."""

    def period_of(part: PartSettings, field: str) -> int:
        if physics_rate % part.rate:
            raise InputError(
                f"agents.{agent.name}.{field}.rate: found {part.rate}; it must divide "
                f"world.rate, which is {physics_rate}"
            )
        return physics_rate // part.rate

    anatomy = agent.anatomy
    periods = {role: period_of(agent.stage(role), role) for role in ("controller", *STAGES)}
    sensors = {
        topic: period_of(sensor, topic.replace("/", "."))
        for topic, sensor in agent.fitted_sensors.items()
    }
    offered = {
        topic: Input(topic, anatomy.senses[topic], period, Timing.CURRENT)
        for topic, period in sensors.items()
    }
    ports, producers, stages = {}, {}, []
    try:
        for role in STAGES:
            settings = agent.stage(role)
            ports[role] = registry.find(role, settings.type).ports(settings, anatomy)
            _check_ports(ports[role])
            loose = isinstance(settings, ExternalSettings) and not settings.lockstep
            for topic, signal in ports[role].outputs.items():
                if topic in offered:
                    raise ValueError(f"'{topic}' already has a publisher")
                timing = Timing.FREE if loose else Timing.CURRENT
                offered[topic], producers[topic] = Input(topic, signal, periods[role], timing), role
        if getattr(offered.get("joint_commands"), "signal", None) is not JointState:
            raise ValueError("it must output joint_commands as a JointState")
        if "joint_targets" in ports[role].inputs.keys() - offered.keys() and "cmd_vel" in offered:
            find_wheels(anatomy.robot)  # which says why it got a servo for joints
        for index, role in enumerate(STAGES):
            later = {topic for topic, producer in producers.items() if producer in STAGES[index:]}
            inputs = tuple(
                _connect(topic, signal, offered, topic in later)
                for topic, signal in ports[role].inputs.items()
            )
            external = isinstance(agent.stage(role), ExternalSettings)
            outputs = ports[role].outputs
            stages.append(
                NodeDescription(agent.name, role, periods[role], inputs, outputs, external)
            )
            if external and inputs and not _fresh_inputs(stages[-1]):
                raise ValueError("in lock-step its rate must divide that of one of its inputs")
    except ValueError as error:
        raise InputError(f"agents.{agent.name}.{role}: {error}") from None
    if unpaced := [stage for stage in stages if not (stage.external or _fresh_inputs(stage))]:
        sensors[TICK] = math.gcd(*(stage.period for stage in unpaced))
        tick = Input(TICK, Signals, sensors[TICK], Timing.CURRENT)
        stages = [replace(s, inputs=(*s.inputs, tick)) if s in unpaced else s for s in stages]
    for topic in agent.ros.topics:
        if topic not in (known := [*offered, "odom", "robot_description"]):
            raise InputError(f"agents.{agent.name}.ros.topics: {unknown('topic', topic, known)}")
    taken = _awaited(stages, offered)
    free = tuple(port for port in taken if port.timing is Timing.FREE)
    return Wiring(sensors, tuple(stages), tuple(p for p in taken if p not in free), free)


def _check_ports(ports: Ports) -> None:
    kinds = get_args(Signal)
    for topics in (ports.inputs, ports.outputs):
        if not (isinstance(topics, Mapping) and all(kind in kinds for kind in topics.values())):
            accepted = ", ".join(kind.__name__ for kind in kinds)
            raise ValueError(f"found {brief(topics)}; should map topics to one of: {accepted}")
    if not ports.outputs:
        raise ValueError("it declares no outputs")
    for topic in ports.outputs:
        if not re.fullmatch(r"[a-zA-Z](_?[a-zA-Z0-9])*(/[a-zA-Z](_?[a-zA-Z0-9])*)*", str(topic)):
            raise ValueError(
                f"found the output {topic!r}; a topic is letters, digits and underscores"
            )


def _connect(topic: str, signal: type[Signal], offered: Mapping[str, Input], late: bool) -> Input:
    if topic not in offered:
        raise ValueError(f"it reads an {unknown('topic', topic, offered)}")
    found = offered[topic]
    if found.signal is not signal:
        raise ValueError(f"it reads {topic} as {signal.__name__}, not {found.signal.__name__}")
    feedback = late and found.timing is Timing.CURRENT
    return replace(found, timing=Timing.PREVIOUS) if feedback else found


def _fresh_inputs(stage: NodeDescription) -> list[Input]:
    """Return the inputs that are new at each firing. With one, it cannot outrun the world."""
    return [p for p in stage.inputs if p.timing is Timing.CURRENT and stage.period % p.period == 0]


def _awaited(stages: list[NodeDescription], offered: Mapping[str, Input]) -> tuple[Input, ...]:
    """Return the commands, and an output of each stage that no later one always waits for."""
    awaited = ["joint_commands"]
    if "actions" in offered and offered["actions"].signal is Signals:
        awaited.append("actions")
    for stage in stages:
        first = offered[next(iter(stage.outputs))]
        followed = any(
            port.topic in stage.outputs
            and port.timing is Timing.CURRENT
            and stage.period % other.period == 0
            for other in stages
            for port in other.inputs
        )
        if not (followed or first.timing is Timing.FREE or set(awaited) & set(stage.outputs)):
            awaited.append(first.topic)
    return tuple(offered[topic] for topic in awaited)
