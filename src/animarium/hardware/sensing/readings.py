"""This module defines the readings that only a robot's drivers send, and lists a robot's topics."""

import cmath
import math
from typing import Any, NamedTuple

from animarium.core.errors import InputError, unknown
from animarium.core.signals import Scan, Signals
from animarium.core.stage import Anatomy
from animarium.hardware.profile import Profile
from animarium.robot.camera import CameraIntrinsics


class Range(NamedTuple):
    distance: float
    shortest: float
    longest: float
    width: float = 0.0
    """This is the cone's full angle in radians, or 0 if the driver does not say."""


class Values(NamedTuple):
    values: tuple[float, ...]


class Pose(NamedTuple):
    """A pose is a position on the ground and a heading, in the odometry frame."""

    place: complex = 0j
    yaw: float = 0.0

    def outward(self, points: Any) -> Any:
        """Convert points from the robot's frame to the odometry frame."""
        return self.place + points * cmath.rect(1, self.yaw)

    def inward(self, points: Any) -> Any:
        return (points - self.place) * cmath.rect(1, -self.yaw)

    def moved(self, forward: float, turn: float) -> "Pose":
        return Pose(self.place + cmath.rect(forward, self.yaw + turn / 2), self.yaw + turn)


class Colour:
    """This marks a topic that carries an uncompressed image in any colour encoding."""


class Compressed:
    """This marks a topic that carries an image as JPEG or PNG."""


class Feed(NamedTuple):
    topic: str
    kind: type
    key: str
    """This is the key of the profile that names the topic."""


def placed(point: complex) -> str:
    return f"{abs(point):.2f} m at {math.degrees(cmath.phase(point)):+.0f}°"


def feeds_of(profile: Profile, anatomy: Anatomy) -> dict[str, Feed]:
    """Return the topics to read from the robot, keyed by their names as the profile writes them."""
    feeds = [
        Feed(ranger.topic, Range if ranger.index is None else Values, f"ranges.{number}.topic")
        for number, ranger in enumerate(profile.ranges)
    ]
    if profile.scan:
        feeds.append(Feed(profile.scan.topic, Scan, "scan.topic"))
    if camera := profile.camera:
        feeds.append(
            Feed(camera.topic, Compressed if camera.compressed else Colour, "camera.topic")
        )
        feeds += [Feed(camera.info, CameraIntrinsics, "camera.info")] if camera.info else []
    if profile.odometry:
        feeds.append(Feed(profile.odometry, Pose, "odometry"))
    offered = {**anatomy.senses, "servo_state": Signals}
    for own, topic in profile.topics.items():
        if own not in offered:
            raise InputError(f"topics: {anatomy.name} has an {unknown('topic', own, offered)}")
        feeds.append(Feed(topic, offered[own], f"topics.{own}"))
    by_topic = {feed.topic: feed for feed in feeds}
    for feed in feeds:
        if (other := by_topic[feed.topic]).kind is not feed.kind:
            raise InputError(f"{feed.key} and {other.key} are both '{feed.topic}'")
    return by_topic
