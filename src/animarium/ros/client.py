"""This module reaches a world from outside, by its topics, services and parameters."""

import os
import time
from concurrent.futures import ThreadPoolExecutor
from typing import Any, Self

from rcl_interfaces.srv import SetParameters
from rclpy.parameter import Parameter
from rclpy.qos import QoSProfile
from std_srvs.srv import SetBool, Trigger

from animarium.core.errors import InputError, RunError
from animarium.ros.graph import LATCHED, Graph
from animarium.ros.viewers.lab_topics import FRAME, LAYOUT
from animarium.ros.viewers.scene_reader import EVENTS, SceneReader
from animarium.srv import Document, Step
from animarium.viz.live_world import LiveWorld

SERVICES = {"pause": SetBool, "reset": Trigger, "step": Step, "set_parameters": SetParameters}
SERVICES |= dict.fromkeys(("spawn", "remove", "save", "load", "inspect", "change"), Document)
PATIENCE = 180.0
"""An answer may take this many seconds, since a first load may have code to compile."""
MATCHING = 3.0


class RemoteWorld(LiveWorld):
    reader: SceneReader

    def __init__(self, namespace: str = "") -> None:
        self.reader, self._graph, self._closing = SceneReader(), Graph(namespace), False
        self._node = node = self._graph.node(f"lab_{os.getpid()}")
        for topic, (kind, read) in self.reader.readers.items():
            qos = (
                LATCHED
                if topic in (LAYOUT, FRAME)
                else QoSProfile(depth=50 if topic == EVENTS else 1)
            )
            node.create_subscription(kind, topic, read, qos)
        self._clients = {
            name: node.create_client(kind, f"world/{name}") for name, kind in SERVICES.items()
        }
        self._graph.spin(0)  # an answer could be missed if it came while the node was joining

    def __enter__(self) -> Self:
        self._thread = ThreadPoolExecutor(1)
        self._spinning = self._thread.submit(self._spin)
        return self

    def __exit__(self, *_: object) -> None:
        self._closing = True
        self._thread.shutdown()
        self._graph.__exit__()

    def _spin(self) -> None:
        while not self._closing:
            self._graph.spin(0.1)

    @property
    def present(self) -> bool:
        """This says whether a world answers. It raises what has ended the client's own thread."""
        if self._spinning.done():
            self._spinning.result()
        return bool(self._clients["inspect"].service_is_ready())

    def request(self, service: str, **fields: Any) -> Any:
        client, deadline = self._clients[service], time.monotonic() + PATIENCE
        if not client.wait_for_service(MATCHING if self.present else 0):
            raise RunError("no world is running")
        future = client.call_async(SERVICES[service].Request(**fields))
        while not future.done():
            if not self.present or self._closing or time.monotonic() > deadline:
                client.remove_pending_request(future)
                raise RunError("the world did not answer")
            time.sleep(0.002)
        response = future.result()
        if not getattr(response, "success", True):
            raise InputError(response.message)
        return response

    def await_frame(self) -> None:
        deadline = time.monotonic() + MATCHING
        for _ in range(2):
            seen = self.reader.frame
            while self.reader.frame is seen and time.monotonic() < deadline:
                time.sleep(0.01)

    def set_speed(self, speed: float) -> None:
        self.request(
            "set_parameters", parameters=[Parameter("speed", value=float(speed)).to_parameter_msg()]
        )
