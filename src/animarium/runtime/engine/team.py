"""A team is the agents that have the same settings: a group, in one world or in many."""

from collections.abc import Iterable

from animarium.core import registry
from animarium.core.errors import InputError, blaming
from animarium.core.kernels.base import Indices
from animarium.core.kernels.stage import KernelStage
from animarium.runtime.engine.motion import Commander
from animarium.runtime.engine.rows import Part, Rows, fire_due
from animarium.runtime.engine.stages import Brains, Firing, KernelFiring, PlainFiring
from animarium.runtime.engine.topics import Topic
from animarium.runtime.engine.world_parts import KernelCaller, PartCaller, PlainCaller
from animarium.runtime.lockstep.wiring import NodeDescription, Timing, wire
from animarium.scenario.agents import AgentSettings
from animarium.world.body import Body
from animarium.world.kernels import has_kernel
from animarium.world.parts import link_of, prepare_sensor, unfit
from animarium.world.worlds import Worlds


class Team:
    """A team senses, thinks and commands part by part. Its rows are the members, world by world."""

    def __init__(
        self,
        agent: AgentSettings,
        worlds: Worlds,
        bodies: Indices,
        brains: Brains | None = None,
        read_all: bool = False,
    ) -> None:
        """Unless it is to `read_all`, it leaves out the joints' sensor if no stage reads that."""
        self.agent, self.worlds, self.bodies = agent, worlds, bodies
        self.rows, self.wiring = Rows(worlds, bodies), wire(agent, worlds.settings.rate)
        self.born = int(worlds.born[bodies[0]])
        self.members: dict[int, Body] = {}
        """A row has a `Body` here only if something needs one: a live run, or a plain part."""
        produced = (topic for node in self.wiring.stages for topic in node.outputs)
        self.topics = {name: Topic(len(bodies)) for name in (*agent.fitted_sensors, *produced)}
        for node in self.wiring.stages:
            if node.external and node.inputs:
                raise InputError(f"agents.{agent.name}.{node.role}: lockstep needs a ROS transport")
            for port in (port for port in node.inputs if port.timing is Timing.PREVIOUS):
                self.topics[port.topic].kept = True
        self.sensors: list[PartCaller] = []
        self.rules: list[PartCaller] = []
        for topic in agent.fitted_sensors:
            if read_all or topic != "joint_states" or topic in self.wiring.consumed:
                self._add_sensor(topic)
        self.stages: list[Firing] = []
        for node in self.wiring.own_stages:
            self.stages.append(self._firing(node, brains if node.role == "controller" else None))
        self.commander = Commander(agent, self.rows, bodies, self.topics)
        worlds.watchers.append(self.refresh)

    def _add_sensor(self, topic: str) -> None:
        settings, name = self.agent.fitted_sensors[topic], f"/{self.agent.name}/{topic}"
        kind, rows = registry.find("sensor", settings.type), self.rows
        if not has_kernel(kind):
            period = self.wiring.sensors[topic]
            self.sensors.append(PlainCaller(name, topic, period, rows, self.topics[topic]))
            self.rules += [PlainCaller(name, topic, period, rows, None)] * bool(kind.Rule)
            return
        place = settings, self.worlds, self.bodies, link_of(topic, self.agent.body.robot)
        sensor, rule = kind.for_rows(*place), kind.Rule and kind.Rule.for_rows(*place)
        for part in filter(None, (sensor, rule)):
            part.live, part.due = rows.live, rows.due
        try:
            prepare_sensor(sensor, rule)
            self.sensors.append(KernelCaller(name, topic, sensor, rows, self.topics[topic]))
            self.rules += [KernelCaller(name, topic, rule, rows, None)] if rule else []
        except (Exception, SystemExit) as error:
            raise unfit(f"agents.{self.agent.name}.{topic.replace('/', '.')}", error) from None

    def _firing(self, node: NodeDescription, brains: Brains | None) -> Firing:
        settings = self.agent.stage(node.role)
        kind = registry.find(node.role, settings.type)
        plain = {caller.key for caller in self.sensors if isinstance(caller, PlainCaller)}
        # A stage that has a `step` of its own can take inputs whose names change.
        own_step = kind.step is not KernelStage.step and plain & {p.topic for p in node.inputs}
        if own_step or not issubclass(kind, KernelStage):
            return PlainFiring(node, self.rows, self.topics)
        with blaming(node.name):
            return KernelFiring(
                node, self.rows, self.topics, self.agent, brains or Brains([settings])
            )

    @property
    def parts(self) -> list[Part]:
        return [*self.sensors, *self.stages, self.commander, *self.rules]

    def attach(self, row: int, body: Body, take: bool) -> None:
        """Give a row its `Body`. With `take`, the kernels go on from the state of its parts."""
        self.members[row] = body
        for caller in self.sensors:
            caller.attach(row, body.sensors[caller.key], take)
        for caller in self.rules:
            caller.attach(row, body.rules[caller.key], take)

    def refresh(self) -> None:
        self.rows.refresh()

    def fire(self, parts: Iterable[Part], tick: int) -> None:
        """Fire those of these parts that are due."""
        fire_due(parts, tick, self.born)

    def step_rules(self, tick: int) -> None:
        self.fire(self.rules, tick)
