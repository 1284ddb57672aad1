"""This module holds one process's ROS context, executor and nodes."""

import sys
import time
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from typing import Any, Self

import rclpy
from rclpy.exceptions import InvalidNamespaceException
from rclpy.executors import SingleThreadedExecutor
from rclpy.node import Node
from rclpy.parameter import Parameter
from rclpy.parameter_service import ParameterService
from rclpy.qos import DurabilityPolicy, QoSProfile
from rclpy.task import Future
from rclpy.validate_namespace import validate_namespace

from animarium.core.errors import InputError, brief
from animarium.core.exiting import abandon_if_late
from animarium.ros.joining import take_unannounced

try:
    from rclpy.experimental import EventsExecutor as Executor  # about ten times as fast
except ImportError:
    Executor = SingleThreadedExecutor

RELIABLE = QoSProfile(depth=10)
DEEP = QoSProfile(depth=100)
LATCHED = QoSProfile(depth=1, durability=DurabilityPolicy.TRANSIENT_LOCAL)
FULL_NODES = 48
"""Further nodes start their parameter services only once a client asks for one.

DDS compares each new endpoint with every other, and those services would be most of them.
"""
CLIENT_SEARCH_SECONDS = 0.5
_NO_TYPE_SERVICE = Parameter("start_type_description_service", value=False)


class Graph:
    """A graph runs nodes on one thread, in its own context so a script may use rclpy beside it."""

    def __init__(self, namespace: str = "", sim_time: bool = False) -> None:
        """With `sim_time` its nodes belong to a world, and take their time from its stamps."""
        self.namespace = checked_namespace(namespace)
        """This is empty, or starts with a slash. `--ros-args -r __ns:=` overrules the one given."""
        self._context = rclpy.Context()
        try:
            self._context.init()
        except RuntimeError as error:
            raise InputError(f"--ros-args: {str(error).partition(', at ')[0]}") from None
        self._executor = Executor(context=self._context)
        self._sim_time = sim_time
        self._nodes: dict[Node, None] = {}
        self._changed: dict[Node, None] = {}
        self._without_services: dict[str, Node] = {}
        self._search_at = 0.0
        if "--ros-args" in sys.argv:
            with self._trial_node("_namespace", None) as node:
                self.namespace = node.get_namespace().rstrip("/")

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self._executor.shutdown()
        began = time.monotonic()
        for node in self._nodes:  # DDS compares each endpoint that goes with every other
            if abandon_if_late(self, began):
                return
            node.destroy_node()
        self._context.try_shutdown()

    def _create(
        self, name: str, within: str | None, remaps: Mapping[str, str], **options: Any
    ) -> Node:
        namespace = f"{self.namespace}/{within}" if within else self.namespace or "/"
        # A node's own rules come before the process's, whose `__ns` would put all in one place.
        rules = {**remaps, **({} if within is None else {"__ns": namespace})}
        words = [word for old, new in rules.items() for word in ("-r", f"{old}:={new}")]
        arguments = ["--ros-args", *words]
        return Node(name, namespace=namespace, context=self._context, cli_args=arguments, **options)

    @contextmanager
    def _trial_node(self, name: str, within: str | None) -> Iterator[Node]:
        """Create a short-lived node, to learn what `--ros-args` would do to one of this name."""
        node = self._create(
            name,
            within,
            {},
            enable_rosout=False,
            start_parameter_services=False,
            automatically_declare_parameters_from_overrides=True,
            parameter_overrides=[_NO_TYPE_SERVICE],
        )
        try:
            yield node
        finally:
            node.destroy_node()

    def overrides(self, name: str, within: str | None = None) -> dict[str, Any]:
        """Return the values that `-p` and `--params-file` give to a node, without ROS's own."""
        with self._trial_node(name, within) as node:
            given = node.get_parameters_by_prefix("")
        ignored = "use_sim_time", _NO_TYPE_SERVICE.name
        return {key: own.value for key, own in given.items() if key not in ignored}

    def node(
        self, name: str, within: str | None = None, remaps: Mapping[str, str] | None = None
    ) -> Node:
        """Create a node. It joins the executor at the next `spin`, with all that it has by then.

        `within` is its namespace below the graph's. A hidden node has no parameter services.
        """
        full = not name.startswith("_") and len(self._nodes) < FULL_NODES
        overrides = [] if full else [_NO_TYPE_SERVICE]
        overrides += [Parameter("use_sim_time", value=True)] * self._sim_time
        node = self._create(
            name, within, remaps or {}, start_parameter_services=full, parameter_overrides=overrides
        )
        # Following /clock would cost each node more than its work does.
        for subscription in list(node.subscriptions) if self._sim_time else ():
            node.destroy_subscription(subscription)
        if not (full or name.startswith("_")):
            self._without_services[node.get_fully_qualified_name()] = node
        self._nodes[node] = self._changed[node] = None
        return node

    def detached_node(self, name: str, within: str) -> Node:
        """Create a bare node for an executor of the caller's, who must also destroy it."""
        bare = {"enable_rosout": False, "start_parameter_services": False}
        return self._create(name, within, {}, parameter_overrides=[_NO_TYPE_SERVICE], **bare)

    def absolute(self, name: str) -> str:
        """Return a name within the graph's namespace, as a node in another must write it."""
        return f"{self.namespace}/{name}"

    def destroy(self, node: Node) -> None:
        self.release(node)
        del self._nodes[node], self._changed[node]
        self._without_services.pop(node.get_fully_qualified_name(), None)
        node.destroy_node()

    def wake(self) -> None:
        """Make `spin` return at once. Any thread may call this."""
        self._executor.create_task(lambda: None)

    def release(self, node: Node) -> None:
        """Take a node off the executor until the next `spin`, so its parts can be destroyed."""
        if node not in self._changed:
            self._executor.remove_node(node)
            self._changed[node] = None

    def spin(self, seconds: float, until: Future | None = None) -> None:
        """Run one callback, or all of them `until` a future is done, for at most this long."""
        if self._without_services and time.monotonic() > self._search_at:
            self._start_wanted_services()
        if self._changed:
            self._join()
        if until is None:
            self._executor.spin_once(timeout_sec=seconds)
        elif not until.done():
            self._executor.spin_until_future_complete(until, timeout_sec=seconds)

    def _join(self) -> None:
        joining, self._changed = list(reversed(self._changed)), {}
        for node in joining:
            self._executor.add_node(node)
        # The executor starts to listen only as it spins, and this task queues behind that.
        # The task itself must do nothing, since an exception in one crashes the executor.
        listening = self._executor.create_task(lambda: None)
        while not listening.done():
            self._executor.spin_once(timeout_sec=0)
        for node in joining:
            take_unannounced(node)

    def _start_wanted_services(self) -> None:
        """A service is listed as soon as it has a client, even with no server."""
        for service, _ in next(iter(self._nodes)).get_service_names_and_types():
            if node := self._without_services.pop(service.rpartition("/")[0], None):
                self.release(node)
                ParameterService(node)
        self._search_at = time.monotonic() + CLIENT_SEARCH_SECONDS


def checked_namespace(namespace: str) -> str:
    """Return a namespace such as `/a/b` however its slashes were typed, or nothing for the root."""
    path = namespace.strip().strip("/")
    try:
        validate_namespace(f"/{path}")
    except InvalidNamespaceException:
        raise InputError(
            f"namespace: found {brief(namespace)}; should be letters, digits and underscores, with "
            "no digit first, such as lab/a"
        ) from None
    return path and f"/{path}"
