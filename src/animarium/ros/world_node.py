"""This module puts a session on ROS: the `/world` node, its hosts and its transport."""

import secrets
from collections.abc import Callable, Iterator
from contextlib import ExitStack, closing, contextmanager
from pathlib import Path

from animarium.ros.environment import prepare_environment
from animarium.ros.loop.processes import started_hosts
from animarium.runtime.interrupts import Interrupts
from animarium.runtime.lockstep.transport import Transport
from animarium.runtime.lockstep.wiring import describe_nodes
from animarium.runtime.session import Session


@contextmanager
def world_node(
    session: Session,
    interrupts: Interrupts,
    separate: bool,
    launch_key: str | None,
    record: bool,
    namespace: str,
) -> Iterator[tuple[Transport, Callable[[Path], None]]]:
    """Start the node. With `separate` the stages get processes, or those of the launch `key`.

    What comes with the transport is to be told the run's folder, once there is one.
    """
    prepare_environment()
    from animarium.ros.graph import Graph
    from animarium.ros.loop.hosts import Hosts
    from animarium.ros.loop.transport import RosTransport
    from animarium.ros.presence import Presence, claim_domain
    from animarium.ros.services import Services
    from animarium.ros.viewers.telemetry import Telemetry

    simulation, key = session.simulation, launch_key or secrets.token_hex(4)
    nodes = describe_nodes(simulation.scenario, separate) if separate else []
    with ExitStack() as stack:
        graph = stack.enter_context(Graph(namespace, sim_time=True))
        stack.enter_context(claim_domain(graph.namespace))
        children = {}
        if separate and launch_key is None:
            children = stack.enter_context(started_hosts(simulation.scenario, key, graph.namespace))
        node = graph.node("world")
        placement = {description.name: description.process for description in nodes}
        hosts = Hosts(graph, node, key, simulation.origin, placement, children, interrupts)
        stack.callback(hosts.dismiss)
        hosts.checks.append(Presence(node, key).check)
        transport = RosTransport(graph, node, hosts, interrupts)
        stack.enter_context(closing(Services(graph, node, session, transport.now)))
        simulation.observers.append(Telemetry(node, transport, session, record))

        def record_in(folder: Path) -> None:
            if record:
                from animarium.ros.recording.world import WorldRecording

                recording = WorldRecording(graph, folder, transport)
                simulation.observers.append(stack.enter_context(closing(recording)))

        yield transport, record_in
