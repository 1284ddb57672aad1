"""This module converts a robot's ROS messages. Reading a useless one raises ValueError."""

import math
from itertools import repeat
from typing import Any

from geometry_msgs.msg import Twist, TwistStamped
from nav_msgs.msg import Odometry
from sensor_msgs.msg import CameraInfo, CompressedImage
from sensor_msgs.msg import Image as ImageMessage
from sensor_msgs.msg import Range as RangeMessage
from std_msgs.msg import Float32MultiArray

from animarium.core.signals import Image, JointState
from animarium.hardware.sensing.encodings import decode_compressed, decode_raw, encode
from animarium.hardware.sensing.readings import Colour, Compressed, Pose, Range, Values
from animarium.robot.camera import CameraIntrinsics
from animarium.ros.convert import CONVERSIONS, Conversion, camera_info

BASES = {"Twist": Twist, "TwistStamped": TwistStamped}
POLYNOMIAL_MODELS = ("plumb_bob", "rational_polynomial")


def type_name(message: Any) -> str:
    return f"{message.__module__.partition('.')[0]}/msg/{message.__name__}"


def seconds_of(time: Any) -> float:
    return float(time.sec + time.nanosec / 1e9)


def _fill_range(message: Any, reading: Range) -> None:
    message.range, message.min_range, message.max_range, message.field_of_view = reading


def _fill_values(message: Any, reading: Values) -> None:
    message.data = reading.values


def _fill_pose(message: Any, pose: Pose) -> None:
    place, turned = message.pose.pose.position, message.pose.pose.orientation
    place.x, place.y = pose.place.real, pose.place.imag
    turned.z, turned.w = math.sin(pose.yaw / 2), math.cos(pose.yaw / 2)


def _read_pose(message: Any) -> Pose:
    place, q = message.pose.pose.position, message.pose.pose.orientation
    yaw = math.atan2(2 * (q.w * q.z + q.x * q.y), 1 - 2 * (q.y**2 + q.z**2))
    if not math.isfinite(place.x + place.y + yaw):
        raise ValueError("its pose is not finite")
    return Pose(complex(place.x, place.y), yaw)


def _fill_intrinsics(message: Any, intrinsics: CameraIntrinsics) -> None:
    info = camera_info(intrinsics)
    for field in ("width", "height", "distortion_model", "d", "k", "r", "p"):
        setattr(message, field, getattr(info, field))


def _read_intrinsics(message: Any) -> CameraIntrinsics | None:
    """Return a camera's intrinsics, or None if it is not calibrated and so its matrix is zero."""
    focal_x, _, x, _, focal_y, y = map(float, message.k[:6])
    if not (
        min(focal_x, focal_y, message.width, message.height) > 0 and math.isfinite(sum(message.k))
    ):
        return None
    distortion = tuple(message.d) if message.distortion_model in POLYNOMIAL_MODELS else ()
    return CameraIntrinsics(
        message.width, message.height, (focal_x, focal_y), (x + 0.5, y + 0.5), distortion
    )


def _fill_compressed(message: Any, image: Image) -> None:
    message.format, message.data = "jpeg", encode(image.pixels, "JPEG")


def _read_colour(m: Any) -> Image:
    return Image(decode_raw(m.data, m.encoding, m.width, m.height, m.step, bool(m.is_bigendian)))


def _read_joints(message: Any) -> JointState:
    """Read joint states. Skip NaN positions and zero NaN speeds, ros2_control's "not measured"."""
    speeds = [speed if math.isfinite(speed) else 0.0 for speed in message.velocity]
    rows = zip(message.name, message.position, speeds or repeat(0.0), strict=False)
    return JointState(*zip(*(row for row in rows if math.isfinite(row[1])), strict=True))


FEEDS: dict[type, Conversion] = {
    **CONVERSIONS,
    JointState: CONVERSIONS[JointState]._replace(read=_read_joints),
    Colour: Conversion(ImageMessage, CONVERSIONS[Image].fill, _read_colour),
    Compressed: Conversion(
        CompressedImage, _fill_compressed, lambda m: Image(decode_compressed(m.data))
    ),
    CameraIntrinsics: Conversion(CameraInfo, _fill_intrinsics, _read_intrinsics),
    Pose: Conversion(Odometry, _fill_pose, _read_pose),
    Range: Conversion(
        RangeMessage,
        _fill_range,
        lambda m: Range(m.range, m.min_range, m.max_range, m.field_of_view),
    ),
    Values: Conversion(Float32MultiArray, _fill_values, lambda m: Values(tuple(m.data))),
}
