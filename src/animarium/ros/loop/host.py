"""A host creates, saves and removes the stages of its process, as the world orders."""

from collections import deque
from collections.abc import Callable
from typing import Any

from rclpy.node import Node
from rclpy.parameter import Parameter
from visualization_msgs.msg import MarkerArray

from animarium.core.errors import AnimariumError, StageError
from animarium.core.settings import Origin, parse
from animarium.core.state import State, pack
from animarium.ros.graph import DEEP, Graph
from animarium.ros.loop.channel import Channel
from animarium.ros.loop.connections import Reader
from animarium.ros.loop.stage_node import StageNode
from animarium.ros.stamps import Stamps
from animarium.runtime.lockstep.runner import StageRunner, StageSpec
from animarium.runtime.lockstep.wiring import wire
from animarium.scenario.agents import AgentSettings


class Host:
    def __init__(
        self,
        graph: Graph,
        node: Node,
        key: str,
        name: str,
        origin: Origin,
        progress: Callable[[str, int, int], None] = lambda *_: None,
    ) -> None:
        self._graph, self._origin, self._progress = graph, origin, progress
        self._markers = node.create_publisher(MarkerArray, "world/inner_state", DEEP)
        self._stages: dict[tuple[str, str], StageNode] = {}
        self._orders: deque[State] = deque()
        self.channel = Channel(node, key, name, at_world=False, receive=self._orders.append)
        self.dismissed = False

    def serve(self) -> None:
        """Carry out the orders received. They make and destroy nodes: never call in a callback."""
        while self._orders:
            order = self._orders.popleft()
            try:
                result = getattr(self, f"_{order['do']}")(**order["with"])
                self.channel.send(answers=order["id"], result=result)
            except AnimariumError as error:
                self.channel.send(answers=order["id"], refused=str(error))

    def _create(self, specs: list[State], stamps: list[int], exclusive: bool) -> list[Reader]:
        """Create stages, or restore those that come with a state, and return their inputs."""
        created = {}
        for done, order in enumerate(specs):
            self._progress("stages of agents", done, len(specs))
            roles = order.pop("roles")
            agent = parse(AgentSettings, order.pop("agent"), "", self._origin)
            spec = StageSpec(agent, **order)
            for node in wire(agent, spec.physics_rate).own_stages:
                if node.role in roles:
                    created[agent.name, node.role] = StageRunner(node, spec), spec
        wanted = list(created)
        for key in list(self._stages):
            if key in created and self._stages[key].adopt(*created[key], Stamps(*stamps)):
                del created[key]
            elif key in created or exclusive:
                self._graph.destroy(self._stages.pop(key).node)
        for done, (key, (runner, spec)) in enumerate(created.items()):
            self._progress("nodes of stages", done, len(created))
            self._stages[key] = StageNode(
                self._graph, runner, spec, Stamps(*stamps), self.channel.send, self._markers
            )
        return [reader for key in wanted for reader in self._stages[key].connections.readers()]

    def _connect(self, agents: list[str], readers: dict[str, list[str]]) -> list[str]:
        """Return what the agents' stages still wait for. `readers` has nodes by topic."""
        named = set(agents)
        stages = (stage for (agent, _), stage in self._stages.items() if agent in named)
        return [entry for stage in stages for entry in stage.connections.missing(readers)]

    def _save(self) -> list[Any]:
        saved = []
        for key, stage in self._stages.items():
            saved.append([*key, state := stage.runner.save()])
            try:
                pack(state)
            except TypeError as error:
                raise StageError(f"{stage.runner.node.name} failed: {error}") from None
        return saved

    def _inspect(self, agent: str) -> dict[str, State]:
        return {
            role: s.runner.inspect() for (name, role), s in self._stages.items() if name == agent
        }

    def _configure(self, agent: str, role: str, values: dict[str, Any]) -> None:
        if stage := self._stages.get((agent, role)):
            stage.node.set_parameters_atomically([Parameter(n, value=v) for n, v in values.items()])

    def _remove(self, agents: list[str]) -> None:
        for key in [key for key in self._stages if key[0] in agents]:
            self._graph.destroy(self._stages.pop(key).node)

    def _quit(self) -> None:
        self.dismissed = True
