"""This module keeps the newest reading of each of a robot's topics, and judges if it is sound.

One thread writes and another reads, so whatever they share is replaced whole.
"""

import math
from collections import deque
from collections.abc import Mapping
from typing import Any, NamedTuple

import numpy as np

from animarium.core.signals import JointState, Scan
from animarium.hardware.profile import Profile
from animarium.hardware.sensing.blind_zone import BlindZone
from animarium.hardware.sensing.ranging import (
    NOTHING,
    Points,
    least_range,
    range_points,
    scan_points,
)
from animarium.hardware.sensing.readings import Feed, Pose, Range, Values
from animarium.robot.camera import CameraIntrinsics
from animarium.robot.wheels import find_axle

CLOCK_DRIFT = 0.05
"""The robot's clock may fall behind ours by this many seconds per second."""
KEPT = 200
"""This many samples of a topic are kept, to be matched with those of slower topics."""
OLD_RANGE = ". If its driver runs on ROS 2 Humble or older, build it for Jazzy, whose Range differs"


class Sample(NamedTuple):
    value: Any
    stamp: float
    """The stamp is in seconds on the robot's clock, or 0 if the message has none."""
    arrived: float
    lag: float
    """This is the shortest delay seen on this topic from stamp to arrival, allowing for drift."""
    pose: Pose
    """This was the robot's pose when the sample arrived."""
    points: Points


class Senses:
    def __init__(self, profile: Profile, feeds: Mapping[str, Feed]) -> None:
        self._profile, self.feeds = profile, feeds
        self.samples: dict[str, Sample] = {}
        self.refusals: dict[str, str] = {}
        self.pose = Pose()
        self.radius = find_axle(profile.build.robot)[1] if profile.cmd_vel else 0.0
        """Obstacles must stay beyond this radius, which covers the body and laser blind zone."""
        self._joints: dict[str, tuple[float, float, float]] = {}
        """This holds each joint's position and velocity, and the time at which they arrived."""
        self._recent = {topic: deque[Sample](maxlen=KEPT) for topic in profile.topics.values()}
        self._poses: deque[tuple[float, Pose]] = deque(maxlen=KEPT)
        self._blind_zones = {profile.scan.topic: BlindZone(profile.scan)} if profile.scan else {}

    def put(self, topic: str, value: Any, stamp: float, now: float) -> None:
        try:
            points = self._points(topic, value)
        except ValueError as problem:
            self.refusals[topic] = str(problem)
            return
        if topic == self._profile.topics.get("joint_states"):
            value = self._merged(value, now)
        lag, last = now - stamp, self.samples.get(topic)
        if last and stamp >= last.stamp:  # else its clock was set back
            lag = min(lag, last.lag + CLOCK_DRIFT * (now - last.arrived))
        if isinstance(value, Pose):
            yaw = self.pose.yaw + math.remainder(value.yaw - self.pose.yaw, math.tau)
            self.pose = Pose(value.place, yaw)
            if last and stamp <= last.stamp:
                self._poses.clear()
            self._poses.append((stamp, self.pose))
        sample = Sample(value, stamp, now, lag, self.pose, points)
        if zone := self._blind_zones.get(topic):
            hidden = zone.update(value, points, self.pose_of(sample))
            sample = sample._replace(points=np.append(points, hidden))
        self.samples[topic] = sample
        self.refusals.pop(topic, None)
        if topic in self._recent:
            self._recent[topic].append(self.samples[topic])

    def _merged(self, state: JointState, now: float) -> JointState:
        """Merge a joint state with earlier ones, as several nodes may each send some joints."""
        for index, (name, position) in enumerate(zip(state.names, state.position, strict=False)):
            self._joints[name] = position, state.velocity[index] if state.velocity else 0.0, now
        names = [j.name for j in self._profile.build.robot.moving_joints if j.name in self._joints]
        return JointState(names, *([self._joints[name][part] for name in names] for part in (0, 1)))

    def together(self) -> dict[str, Any]:
        """Return the profile's `topics` at one moment, so that a picture matches its pose."""
        recent = {own: tuple(self._recent[topic]) for own, topic in self._profile.topics.items()}
        moment = min((past[-1].stamp for past in recent.values() if past[-1].stamp), default=0)
        return {
            own: min(reversed(past), key=lambda sample: abs(sample.stamp - moment)).value
            for own, past in recent.items()
        }

    def _points(self, topic: str, value: Any) -> Points:
        scanner = self._profile.scan
        if isinstance(value, Scan) and scanner and topic == scanner.topic:
            points = scan_points(scanner, value)
            self.radius = max(
                self.radius, math.hypot(*scanner.at[:2]) + least_range(scanner, value)
            )
            return points
        if isinstance(value, Range | Values):
            rangers = (ranger for ranger in self._profile.ranges if ranger.topic == topic)
            height = self._profile.build.robot.height
            return np.concatenate([range_points(ranger, value, height) for ranger in rangers])
        return NOTHING

    def faults(self, now: float) -> dict[str, str]:
        """Return faults by topic. Clocks may differ, so stale means lagging more than usual."""
        faults, timeout = dict(self.refusals), self._profile.safety.timeout
        for topic, feed in self.feeds.items():
            if (sample := self.samples.get(topic)) is None:
                faults.setdefault(topic, "nothing has arrived" + OLD_RANGE * (feed.kind is Range))
            elif feed.kind is CameraIntrinsics:
                continue
            elif now - sample.arrived > timeout:
                faults.setdefault(topic, "it has fallen silent")
            elif sample.stamp and now - sample.stamp - sample.lag > timeout:
                faults.setdefault(topic, "its readings are stale")
        for joint in (joint for arm in self._profile.trajectories for joint in arm.joints):
            if now - self._joints.get(joint, (-math.inf,))[-1] > timeout:
                faults.setdefault(
                    self._profile.topics["joint_states"], f"it has no position for {joint}"
                )
        return faults

    def robot_time(self, now: float) -> float | None:
        """Return what the robot's clock says, judged by the stamps of its base if it has any."""
        for topic in (self._profile.odometry or "", *self.feeds):
            if (sample := self.samples.get(topic)) and sample.stamp:
                return now - sample.lag
        return None

    def reckon(self, forward: float, turn: float) -> None:
        """Advance the pose by the commanded metres and radians, if the robot has no odometry."""
        if not self._profile.odometry:
            self.pose = self.pose.moved(forward, turn)

    def pose_of(self, sample: Sample) -> Pose:
        """Return where the robot was when a sample was sensed."""
        history = tuple(self._poses)
        if not (history and sample.stamp and history[0][0] <= sample.stamp <= history[-1][0]):
            return sample.pose
        stamps, poses = zip(*history, strict=True)
        places, yaws = zip(*poses, strict=True)
        return Pose(
            complex(np.interp(sample.stamp, stamps, places)),
            float(np.interp(sample.stamp, stamps, yaws)),
        )

    def obstacles(self) -> Points:
        """Return obstacle points in the robot's present frame, since it moves between scans."""
        samples = [sample for sample in tuple(self.samples.values()) if len(sample.points)]
        placed = [self.pose_of(sample).outward(sample.points) for sample in samples]
        points: Points = self.pose.inward(np.concatenate([NOTHING, *placed]))
        return points
