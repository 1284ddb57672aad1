"""This module connects a pilot to its robot, in its own thread so no brain can delay a stop."""

import time
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from typing import Any, Self

from builtin_interfaces.msg import Time
from rclpy.duration import Duration
from rclpy.event_handler import SubscriptionEventCallbacks
from rclpy.qos import QoSProfile, ReliabilityPolicy
from std_msgs.msg import Bool
from trajectory_msgs.msg import JointTrajectory

from animarium.core.errors import RunError
from animarium.core.signals import Signals, Velocity
from animarium.hardware.pilot import COMMAND_RATE, Pilot
from animarium.ros.convert import SignalPublisher
from animarium.ros.driver.diagnosis import Connection, Problem, diagnose
from animarium.ros.driver.robot_messages import (
    BASES,
    FEEDS,
    seconds_of,
    type_name,
)
from animarium.ros.driver.stop_guard import StopGuard
from animarium.ros.graph import LATCHED, RELIABLE, Graph
from animarium.ros.stamps import SECOND, as_message, nanoseconds
from animarium.ros.subscriptions import ANY_PUBLISHER
from animarium.ros.trajectories import trajectory_message

COMMANDS = QoSProfile(depth=1, reliability=ReliabilityPolicy.RELIABLE)
LAST_STOPS = 3


class RobotLink:
    """A link talks to the robot, sending from its own thread only. With `dry` it cannot send."""

    def __init__(self, graph: Graph, pilot: Pilot, dry: bool, stopping: Callable[[], bool]) -> None:
        self._graph, self._pilot, self._stopping = graph, pilot, stopping
        self._node = node = graph.node("servo", pilot.brain.agent.name)
        profile, self._connections = pilot.profile, []
        for topic, kind, key in pilot.senses.feeds.values():
            message, name = FEEDS[kind].message, profile.resolve(topic)
            node.create_subscription(
                message, name, partial(self._receive, topic, kind), ANY_PUBLISHER
            )
            self._connections.append(
                Connection(self.name(topic), message, ANY_PUBLISHER, key, outward=False)
            )
        self.emergency_topic = self.name(profile.safety.emergency_stop)
        pilot.name_of = self.name
        stop = profile.resolve(profile.safety.emergency_stop)
        # No single QoS hears an earlier stop, is reliable where it can be, and matches anybody.
        for qos in (LATCHED, RELIABLE, ANY_PUBLISHER):
            quiet = SubscriptionEventCallbacks(use_default_callbacks=False)
            node.create_subscription(Bool, stop, self._hear_emergency, qos, event_callbacks=quiet)
        publishers = [
            (arm.topic, JointTrajectory, f"trajectories.{n}.topic")
            for n, arm in enumerate(profile.trajectories)
        ]
        if profile.cmd_vel:
            publishers.append((profile.cmd_vel.topic, BASES[profile.cmd_vel.type], "cmd_vel.topic"))
        self._publishers = {}
        for topic, message, key in publishers:
            self._connections.append(
                Connection(self.name(topic), message, COMMANDS, key, outward=True)
            )
            if not dry:
                self._publishers[topic] = node.create_publisher(
                    message, profile.resolve(topic), COMMANDS
                )
        self._actions = None
        if profile.actions and not dry:
            self._actions = SignalPublisher(node, profile.resolve(profile.actions), Signals, "")
        self._closing = self._arms_moving = self._pressed = False
        self._unheard: str | None = None
        self._sent: object = None
        self._stop_guard: StopGuard | None = None

    def name(self, topic: str) -> str:
        """Return the full name of one of the profile's topics, after any remapping."""
        return str(self._node.resolve_topic_name(self._pilot.profile.resolve(topic)))

    def __enter__(self) -> Self:
        if (base := self._pilot.profile.cmd_vel) and self._publishers:
            self._stop_guard = StopGuard(
                self.name(base.topic), base.type, self._node.get_namespace()
            )
        self._thread = ThreadPoolExecutor(1)
        self._serving = self._thread.submit(self._serve)
        return self

    def __exit__(self, *_: object) -> None:
        self._closing = True
        self._thread.shutdown()
        if self._stop_guard:
            self._stop_guard.close()

    def check(self) -> None:
        """Raise the exception that ended the link's thread, if there was one."""
        if self._serving.done():
            self._serving.result()

    @property
    def heard(self) -> bool:
        """This is true once the robot hears both the link and its stop guard."""
        return self.guarded and all(
            own.get_subscription_count() for own in self._publishers.values()
        )

    @property
    def guarded(self) -> bool:
        return not self._stop_guard or self._stop_guard.ready

    def problems(self) -> list[Problem]:
        return [found for each in self._connections if (found := diagnose(self._node, each))]

    def _receive(self, topic: str, kind: type, message: Any) -> None:
        senses, stamp = (
            self._pilot.senses,
            seconds_of(message.header.stamp) if hasattr(message, "header") else 0,
        )
        try:
            value = FEEDS[kind].read(message)
        except ValueError as problem:
            senses.refusals[topic] = str(problem)
        else:
            senses.put(topic, value, stamp, time.monotonic())

    def _hear_emergency(self, message: Bool) -> None:
        self._pressed = message.data
        self._pilot.emergency = "emergency stop" if message.data else self._unheard

    def _check_emergency_topic(self) -> None:
        """Halt the robot if a stop is published with the wrong type, so it is not ignored."""
        ends = self._node.get_publishers_info_by_topic(self.emergency_topic)
        wrong = {end.topic_type for end in ends} - {type_name(Bool)}
        self._unheard = (
            f"{self.emergency_topic} is {min(wrong)}; send {type_name(Bool)}" if wrong else None
        )
        self._pilot.emergency = "emergency stop" if self._pressed else self._unheard

    def _serve(self) -> None:
        due = time.monotonic()
        try:
            while not (self._closing or self._stopping()):
                self._graph.spin(max(due - time.monotonic(), 0))
                if (now := time.monotonic()) >= due:
                    due = max(due + 1 / COMMAND_RATE, now)
                    self._check_emergency_topic()
                    if self._stop_guard and not self._stop_guard.alive:
                        raise RunError(
                            "the stop guard's process has ended, so the robot is stopped"
                        )
                    if self._pilot.profile.cmd_vel and self._publishers:
                        self._drive(self._pilot.velocity(now))
                    else:
                        self._move_arms(self._pilot.may_move(now), now)
        finally:
            for _ in range(LAST_STOPS):
                self._drive(Velocity())
                self._arms_moving = True
                self._move_arms(False, time.monotonic())
                time.sleep(0.02)
            for publisher in self._publishers.values():
                publisher.wait_for_all_acked(Duration(seconds=0.5))

    def _stamp(self) -> Time:
        """Return now by the robot's clock, since a base drops what it takes to be old."""
        seconds = self._pilot.senses.robot_time(time.monotonic())
        own = self._node.get_clock().now().nanoseconds
        return as_message(own if seconds is None else round(seconds * SECOND))

    def _drive(self, velocity: Velocity) -> None:
        if (base := self._pilot.profile.cmd_vel) and self._publishers:
            if self._stop_guard:  # first, so that no command goes out unguarded
                self._stop_guard.beat(nanoseconds(self._stamp()))
            twist = message = BASES[base.type]()
            if base.type == "TwistStamped":
                twist, message.header.frame_id = message.twist, "base_link"
                message.header.stamp = self._stamp()
            twist.linear.x, twist.angular.z = velocity.forward, velocity.turn
            self._publishers[base.topic].publish(message)

    def _move_arms(self, moving: bool, now: float) -> None:
        """Send each new joint target, or a single stop. Repeating a stop would let the arm sag."""
        decision, pilot = self._pilot.brain.signals.get("joint_targets"), self._pilot
        if not self._publishers or (decision is self._sent if moving else not self._arms_moving):
            return
        self._arms_moving, self._sent = moving, decision
        for topic, trajectory in pilot.trajectories(moving, now).items():
            self._publishers[topic].publish(trajectory_message(trajectory))
        if moving and self._actions:
            self._actions.publish(self._stamp(), pilot.brain.actions)
