"""This module converts between signals and ROS messages, with no loss of precision either way."""

from array import array
from collections.abc import Callable
from typing import Any, NamedTuple

import numpy as np
from builtin_interfaces.msg import Time
from geometry_msgs.msg import Twist, TwistStamped
from rclpy.duration import Duration
from rclpy.node import Node
from sensor_msgs.msg import CameraInfo, Imu, LaserScan
from sensor_msgs.msg import Image as ImageMessage
from sensor_msgs.msg import JointState as JointStateMessage
from std_msgs.msg import Header

from animarium.core.signals import Attitude, Image, JointState, Scan, Signal, Signals, Velocity
from animarium.hardware.sensing.encodings import decode_raw
from animarium.msg import Signals as SignalsMessage
from animarium.robot.camera import CameraIntrinsics
from animarium.ros.graph import RELIABLE
from animarium.ros.wire import PACKINGS, Wire


class Conversion(NamedTuple):
    message: Any
    fill: Callable[[Any, Any], None]
    read: Callable[[Any], Any]


def _fill_signals(message: Any, signal: Signals) -> None:
    message.names, message.values = signal.names, array("d", signal.values)


def _fill_velocity(message: Any, signal: Velocity) -> None:
    message.twist.linear.x, message.twist.angular.z = signal.forward, signal.turn


def _fill_joints(message: Any, signal: JointState) -> None:
    message.name = signal.names
    for quantity in ("position", "velocity", "effort"):
        setattr(message, quantity, array("d", getattr(signal, quantity)))


def _fill_scan(message: Any, signal: Scan) -> None:
    message.angle_min, message.angle_increment = signal.angle_min, signal.angle_increment
    message.angle_max = signal.angle_min + signal.angle_increment * (len(signal.ranges) - 1)
    message.range_min, message.range_max = signal.range_min, signal.range_max
    message.ranges = array("f", signal.ranges.tobytes())


def _fill_image(message: Any, signal: Image) -> None:
    message.height, message.width = signal.pixels.shape[:2]
    message.encoding, channels = ("rgb8", 3) if signal.pixels.ndim == 3 else ("mono8", 1)
    message.step = message.width * channels
    message.data = array("B", signal.pixels.tobytes())


def _read_image(m: Any) -> Image:
    layout = m.width, m.height, m.step, bool(m.is_bigendian)
    return Image(decode_raw(m.data, m.encoding, *layout, grey=True))


def camera_info(intrinsics: CameraIntrinsics) -> CameraInfo:
    """Return the CameraInfo for the intrinsics. ROS counts from the middle of the first pixel."""
    (focal_x, focal_y), (x, y) = intrinsics.focal, np.subtract(intrinsics.centre, 0.5)
    matrix = np.array([[focal_x, 0, x, 0], [0, focal_y, y, 0], [0, 0, 1, 0]])
    return CameraInfo(
        width=intrinsics.width,
        height=intrinsics.height,
        distortion_model="plumb_bob",
        d=[0.0] * 5,
        k=matrix[:, :3].ravel(),
        r=np.eye(3).ravel(),
        p=matrix.ravel(),
    )


def _fill_attitude(message: Any, signal: Attitude) -> None:
    turned, spin = message.orientation, message.angular_velocity
    turned.x, turned.y, turned.z, turned.w = signal.orientation
    spin.x, spin.y, spin.z = signal.angular_velocity
    message.linear_acceleration_covariance[0] = -1  # which says that there is no such reading


def _read_attitude(message: Any) -> Attitude:
    turned, spin = message.orientation, message.angular_velocity
    return Attitude((turned.x, turned.y, turned.z, turned.w), (spin.x, spin.y, spin.z))


def printable(text: str) -> str:
    """Return a text that a ROS string can hold, whatever a request put into it."""
    return text.encode(errors="backslashreplace").decode()


def read_twist(twist: Any) -> Velocity:
    return Velocity(twist.linear.x, twist.angular.z)


CONVERSIONS: dict[type, Conversion] = {
    Signals: Conversion(SignalsMessage, _fill_signals, lambda m: Signals(m.names, m.values)),
    Velocity: Conversion(TwistStamped, _fill_velocity, lambda m: read_twist(m.twist)),
    JointState: Conversion(
        JointStateMessage,
        _fill_joints,
        lambda m: JointState(m.name, m.position, m.velocity, m.effort),
    ),
    Attitude: Conversion(Imu, _fill_attitude, _read_attitude),
    Image: Conversion(ImageMessage, _fill_image, _read_image),
    Scan: Conversion(
        LaserScan,
        _fill_scan,
        lambda m: Scan(m.angle_min, m.angle_increment, m.range_min, m.range_max, m.ranges),
    ),
}


def _fill_twist(twist: Any, signal: Velocity) -> None:
    twist.linear.x, twist.angular.z = signal.forward, signal.turn


TWIST = Conversion(Twist, _fill_twist, read_twist)
"""This is a velocity with no stamp, as Jazzy's teleop and Nav2 send it."""


class SignalPublisher:
    """This publishes one topic's signals as ROS messages."""

    def __init__(
        self,
        node: Node,
        topic: str,
        signal: type[Signal],
        frame: str,
        rate: int = 0,
        stamped: bool = True,
    ) -> None:
        self._conversion = TWIST if signal is Velocity and not stamped else CONVERSIONS[signal]
        self._publisher = node.create_publisher(self._conversion.message, topic, RELIABLE)
        self.topic: str = self._publisher.topic_name
        self._message = self._conversion.message()  # reused, since building one is slow
        self._header = getattr(self._message, "header", Header())
        self._header.frame_id = frame
        self._wire = Wire(signal, self._conversion, self.topic) if signal in PACKINGS else None
        if signal is Scan and rate:
            self._message.scan_time = 1 / rate

    @property
    def listeners(self) -> int:
        return int(self._publisher.get_subscription_count())

    def publish(self, stamp: Time, signal: Signal) -> None:
        if self._wire:
            self._publisher.publish(self._wire.write(self._message, stamp, signal))
            return
        self._header.stamp = stamp
        self._conversion.fill(self._message, signal)
        self._publisher.publish(self._message)

    def probe(self) -> None:
        """Send an empty message with a zero stamp, to test the connection."""
        probe = self._conversion.message()
        probe.header.frame_id = self._header.frame_id
        self._publisher.publish(probe)

    def drain(self) -> None:
        """Wait briefly until what was sent has been received."""
        self._publisher.wait_for_all_acked(Duration(seconds=0.5))
