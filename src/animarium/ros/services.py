"""The services, parameters and clicks of `/world` are passed on to a `WorldClient`."""

import math
from collections.abc import Callable
from concurrent.futures import Future
from importlib.util import find_spec
from threading import Thread
from typing import Any

from builtin_interfaces.msg import Time
from geometry_msgs.msg import PointStamped
from pydantic import Field
from rclpy.executors import SingleThreadedExecutor
from rclpy.node import Node
from std_srvs.srv import SetBool, Trigger

from animarium.core.documents import dump_yaml
from animarium.core.settings import Settings
from animarium.ros.convert import printable
from animarium.ros.graph import RELIABLE, Graph
from animarium.ros.parameters import expose
from animarium.runtime.client import Reply, WorldClient
from animarium.runtime.session import Session
from animarium.srv import Document, Step


class Parameters(Settings):
    speed: float = Field(ge=0, description="Simulated seconds per second; 0 is as fast as possible")
    clicked_kind: str = Field(description="What rviz's Publish Point places; else the first listed")


class Services:
    """A callback must wait for the end of a step, so the services have a thread of their own.

    A node belongs to one executor, so they also have a hidden node. Close this to end both.
    """

    def __init__(self, graph: Graph, node: Node, session: Session, now: Callable[[], Time]) -> None:
        self._node, self._session, self._client = node, session, WorldClient(session, graph.wake)
        self._own_node = graph.detached_node("_services", "world")
        self._offer(SetBool, "pause")
        self._offer(Trigger, "reset")
        self._offer(Step, "step")
        for name in ("spawn", "remove", "save", "load", "inspect", "change"):
            self._offer(Document, name)
        if find_spec("simulation_interfaces"):
            from animarium.ros.standard.services import StandardServices

            StandardServices(graph, self._own_node, session, self._client, now)
        self._clicked_kind, self._closing = "", False
        node.create_subscription(PointStamped, "clicked_point", self._hear_click, RELIABLE)
        given = {k: v for k, v in graph.overrides("world").items() if k in Parameters.model_fields}
        self._set_parameters(self._parameters().changed(**given), given)
        expose(node, (self._parameters, self._set_parameters))
        self._executor = SingleThreadedExecutor(context=node.context)
        self._executor.add_node(self._own_node)
        self._thread = Thread(target=self._serve, daemon=True)
        self._thread.start()

    def _serve(self) -> None:
        while not self._closing:
            self._executor.spin_once()

    def close(self) -> None:
        self._closing = True
        self._client.close()
        self._executor.create_task(lambda: None)  # `wake` alone would not end `spin_once`
        self._thread.join()
        self._executor.shutdown()
        self._own_node.destroy_node()

    def _offer(self, kind: Any, name: str) -> None:
        def answer(request: Any, response: Any) -> Any:
            arguments = (getattr(request, key) for key in request.get_fields_and_field_types())
            reply = self._client.call(name, *arguments)
            reply = reply._replace(message=printable(reply.message))
            for key in response.get_fields_and_field_types():
                setattr(response, key, getattr(reply, key))
            return response

        self._own_node.create_service(kind, name, answer)

    def _parameters(self) -> Parameters:
        speed = 0.0 if math.isinf(self._session.speed) else self._session.speed
        return Parameters(speed=speed, clicked_kind=self._clicked_kind)

    def _set_parameters(self, parameters: Parameters, _: object) -> None:
        self._session.set_speed(parameters.speed or math.inf)
        self._clicked_kind = parameters.clicked_kind

    def _hear_click(self, click: PointStamped) -> None:
        logger, topic = self._node.get_logger(), self._node.resolve_topic_name("clicked_point")

        def report(reply: Future[Reply]) -> None:
            if not reply.result().success:
                logger.warning(f"{topic}: {reply.result().message}")

        if click.header.frame_id not in ("map", ""):
            logger.warning(f"{topic}: rviz's fixed frame must be map")
            return
        listed = (item.kind for item in self._session.simulation.world.settings.items)
        kind, place = self._clicked_kind or next(listed, "food"), [click.point.x, click.point.y]
        request = dump_yaml({"items": [{"kind": kind, "at": place}]})
        self._client.submit("spawn", request).add_done_callback(report)
