"""This module is a process beside `drive` that stops the robot if `drive` is killed or frozen.

`drive` writes a heartbeat to its standard input with each command, and the system closes that
pipe however `drive` ends.
"""

import os
import select
import signal
import struct
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress

import rclpy
from geometry_msgs.msg import Twist, TwistStamped
from rclpy.duration import Duration
from rclpy.node import Node
from rclpy.time import Time
from rclpy.utilities import get_rmw_implementation_identifier

PATIENCE = 0.2
"""The robot is stopped after this many seconds with no heartbeat."""
STOPS, STOP_SECONDS = 3, 0.02
CLOSING_SECONDS = 3.0
HEARTBEAT = struct.Struct("q")
"""It holds the nanoseconds by which the robot's clock is ahead of the monotonic clock."""
LOOPBACK = """<profiles xmlns="http://www.eprosima.com">
  <transport_descriptors><transport_descriptor>
    <transport_id>loopback</transport_id><type>UDPv4</type>
    <interfaceWhiteList><address>127.0.0.1</address></interfaceWhiteList>
    <maxInitialPeersRange>32</maxInitialPeersRange>
  </transport_descriptor></transport_descriptors>
  <participant profile_name="stop_guard" is_default_profile="true"><rtps>
    <userTransports><transport_id>loopback</transport_id></userTransports>
    <useBuiltinTransports>false</useBuiltinTransports>
    <builtin>
      <metatrafficUnicastLocatorList><locator/></metatrafficUnicastLocatorList>
      <initialPeersList>
        <locator><udpv4><address>127.0.0.1</address></udpv4></locator>
      </initialPeersList>
    </builtin>
  </rtps></participant>
</profiles>"""
"""This is ROS's LOCALHOST discovery for Fast DDS, less the shared memory that ROS adds to it."""


class StopGuard:
    """This starts the guard's process, and is `drive`'s end of its pipes."""

    def __init__(self, topic: str, message_type: str, namespace: str) -> None:
        self._process = subprocess.Popen(
            [sys.executable, "-P", __file__, topic, message_type, namespace],
            bufsize=0,
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            start_new_session=True,  # so that a signal to drive's process group misses it
        )
        assert self._process.stdin and self._process.stdout
        self._beats, self._answer = self._process.stdin, self._process.stdout
        os.set_blocking(self._beats.fileno(), False)

    @property
    def alive(self) -> bool:
        return self._process.poll() is None

    @property
    def ready(self) -> bool:
        """This is true once the guard has found the robot's base."""
        return bool(select.select([self._answer], [], [], 0)[0]) and self.alive

    def beat(self, robot_nanoseconds: int) -> None:
        with suppress(BrokenPipeError):  # `alive` tells of that
            self._beats.write(HEARTBEAT.pack(robot_nanoseconds - time.monotonic_ns()))

    def close(self) -> None:
        """End the guard, once the robot has been stopped."""
        # If it was killed, other nodes would count its publisher until that timed out.
        try:
            self._process.communicate(timeout=CLOSING_SECONDS)
        except subprocess.TimeoutExpired:
            self._process.kill()
            self._process.wait()


def _guard(node: Node, topic: str, stamped: bool) -> None:
    publisher = node.create_publisher(TwistStamped if stamped else Twist, topic, 1)
    offset, ready, armed, ended = 0, False, False, False
    while not ended:
        if not ready and publisher.get_subscription_count():
            ready = True
            with suppress(BrokenPipeError):
                os.write(sys.stdout.fileno(), b"\n")
        if select.select([sys.stdin], [], [], PATIENCE)[0]:
            if beats := os.read(sys.stdin.fileno(), 1024 * HEARTBEAT.size):
                (offset,), armed = HEARTBEAT.unpack(beats[-HEARTBEAT.size :]), True
                continue
            ended = True
        # It then falls silent, so that somebody else may drive the robot.
        for _ in range(STOPS * armed):
            stop = TwistStamped()
            stop.header.frame_id = "base_link"
            stop.header.stamp = Time(nanoseconds=offset + time.monotonic_ns()).to_msg()
            publisher.publish(stop if stamped else stop.twist)
            time.sleep(STOP_SECONDS)
        armed = False
    publisher.wait_for_all_acked(Duration(seconds=2))


@contextmanager
def _without_shared_memory() -> Iterator[None]:
    """Keep Fast DDS to UDP. A frozen drive may hold a lock in its shared memory."""
    scope, profiles = "ROS_AUTOMATIC_DISCOVERY_RANGE", "FASTRTPS_DEFAULT_PROFILES_FILE"
    os.environ.setdefault("FASTDDS_BUILTIN_TRANSPORTS", "UDPv4")
    with tempfile.NamedTemporaryFile("w", suffix=".xml") as file:
        if (
            os.environ.get(scope) == "LOCALHOST"
            and not any(map(os.environ.get, (profiles, "ROS_STATIC_PEERS")))
            and "fastrtps" in get_rmw_implementation_identifier()
        ):
            print(LOOPBACK, file=file, flush=True)
            os.environ |= {scope: "SYSTEM_DEFAULT", profiles: file.name}
        yield


def main(topic: str, message_type: str, namespace: str) -> None:
    for number in (signal.SIGINT, signal.SIGTERM, signal.SIGHUP):  # it must outlast drive
        signal.signal(number, signal.SIG_IGN)
    context = rclpy.Context()
    bare = {"enable_rosout": False, "start_parameter_services": False}
    with _without_shared_memory():
        context.init([])
        node = Node("_stop_guard", namespace=namespace, context=context, **bare)
    _guard(node, topic, message_type == "TwistStamped")
    node.destroy_node()
    context.shutdown()


if __name__ == "__main__":
    main(*sys.argv[1:])
