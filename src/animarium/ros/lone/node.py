"""A lone node steps its stage on a timer, with the newest message of each input."""

import time
from collections.abc import Mapping
from functools import partial
from typing import Any

from rclpy.node import Node

from animarium.control.external import COMMANDS
from animarium.core.errors import StageError
from animarium.core.signals import JointState, Signal, Signals, Velocity
from animarium.ros.convert import TWIST, Conversion, SignalPublisher
from animarium.ros.driver.robot_messages import FEEDS, type_name
from animarium.ros.lone.setup import Setup
from animarium.ros.parameters import expose
from animarium.ros.stamps import SECOND
from animarium.ros.subscriptions import ANY_PUBLISHER, WALL
from animarium.runtime.lockstep.wiring import TICK, Timing

LAST_STOPS = 3
NOTICE_SECONDS = 3.0


def at_rest(topic: str, last: Signal) -> Signal | None:
    """Return the output that asks for nothing. A percept has none, so it falls silent."""
    if isinstance(last, Velocity):
        return Velocity()
    if isinstance(last, JointState):  # a position of zero would be a leap, so that is held
        zeros = ([0.0] * len(values) for values in (last.velocity, last.effort))
        return JointState(last.names, last.position, *zeros)
    if isinstance(last, Signals) and topic == "actions":
        return Signals(last.names, [0.0] * len(last.names))
    return None


class LoneNode:
    def __init__(self, node: Node, setup: Setup) -> None:
        self._node, self._settings, self._runner = node, setup.settings, setup.runner
        description, stage = setup.runner.node, setup.runner.stage
        self._inputs = {port.topic: port for port in description.inputs if port.topic != TICK}
        self._seconds_per_tick = 1 / (stage.settings.rate * description.period)
        self._latest: dict[str, tuple[int, Signal]] = {}
        self._sent: Mapping[str, Signal] = {}
        self._steps = 0
        self._failure: BaseException | None = None
        self._halted, self._began = "", time.monotonic()
        self._clock_read = self._now, time.monotonic()
        self._subscriptions = {}
        for topic, port in self._inputs.items():
            conversion = self._conversion(FEEDS, port.signal)
            self._subscriptions[topic] = node.create_subscription(
                conversion.message, topic, partial(self._receive, topic, conversion), ANY_PUBLISHER
            )
        self._publishers = {
            topic: SignalPublisher(node, topic, kind, "base_link", stamped=setup.settings.stamped)
            for topic, kind in description.outputs.items()
        }
        self._views = {
            v: SignalPublisher(node, f"~/{v}", Signals, "base_link") for v in stage.views
        }
        expose(
            node,
            (lambda: stage.settings, lambda new, _: setattr(stage, "settings", new)),
            (lambda: self._settings, lambda new, _: setattr(self, "_settings", new)),
        )
        node.create_timer(1 / stage.settings.rate, self._fire)
        node.create_timer(0.1, self._watch_clock, clock=WALL)
        reads, sends = (
            ", ".join(map(node.resolve_topic_name, topics)) or "nothing"
            for topics in (self._inputs, self._publishers)
        )
        node.get_logger().info(
            f"{stage.settings.type} for {setup.agent.body.name}, at {stage.settings.rate} Hz, "
            f"reads {reads} and sends {sends}"
        )

    def _conversion(self, known: Mapping[type, Conversion], kind: type) -> Conversion:
        return TWIST if kind is Velocity and not self._settings.stamped else known[kind]

    @property
    def _now(self) -> int:
        return int(self._node.get_clock().now().nanoseconds)

    def _receive(self, topic: str, conversion: Conversion, message: Any) -> None:
        try:
            signal = conversion.read(message)
        except ValueError as problem:
            name = self._subscriptions[topic].topic_name
            self._node.get_logger().warning(f"{name}: {problem}", throttle_duration_sec=5)
        else:
            self._latest[topic] = self._now, signal

    def _fresh(self) -> dict[str, Signal]:
        now, ticks = self._now, self._seconds_per_tick
        return {
            topic: signal
            for topic, (at, signal) in self._latest.items()
            if abs(now - at) / SECOND <= self._settings.timeout + self._inputs[topic].period * ticks
        }

    def _fire(self) -> None:
        fresh = self._fresh()
        # A stage does without feedback, and a servo stops or holds when it has no command.
        needed = (t for t, port in self._inputs.items() if port.timing is Timing.CURRENT)
        if missing := [t for t in needed if t not in fresh and t not in COMMANDS]:
            self._halt("; ".join(map(self._why_silent, missing)))
            return
        if self._halted:
            self._node.get_logger().info("running")
        self._halted, stage = "", self._runner.stage
        try:
            self._sent = self._runner.step(self._steps / stage.settings.rate, fresh)
            self._publish(self._sent)
            self._publish(
                {v: stage.view(v) for v, p in self._views.items() if p.listeners}, self._views
            )
        except (Exception, SystemExit) as error:
            own = isinstance(error, StageError)
            self._failure = error if own else StageError(self._runner.node.name, error)
        self._steps += 1

    def _why_silent(self, topic: str) -> str:
        subscription = self._subscriptions[topic]
        name, wanted = subscription.topic_name, type_name(subscription.msg_type)
        kinds = {end.topic_type for end in self._node.get_publishers_info_by_topic(name)}
        if kinds and wanted not in kinds:
            return f"{name} is {min(kinds)}, not {wanted}"
        return f"{name} is silent" if kinds else f"no node publishes {name} ({wanted})"

    def _watch_clock(self) -> None:
        """A timer on simulated time does not fire once that stands still."""
        if (now := self._now) != self._clock_read[0]:
            self._clock_read = now, time.monotonic()
        elif time.monotonic() - self._clock_read[1] > self._settings.timeout:
            self._halt("use_sim_time is true, and the clock stands still")

    def _halt(self, reason: str) -> None:
        self._rest()
        if reason != self._halted and (
            self._sent or time.monotonic() > self._began + NOTICE_SECONDS
        ):
            self._halted = reason
            self._node.get_logger().warning(f"{'stopped' if self._sent else 'waiting'}: {reason}")

    def _rest(self) -> None:
        resting = ((topic, at_rest(topic, last)) for topic, last in self._sent.items())
        self._publish({topic: signal for topic, signal in resting if signal is not None})

    def _publish(
        self, signals: Mapping[str, Signal], publishers: Mapping[str, SignalPublisher] | None = None
    ) -> None:
        stamp = self._node.get_clock().now().to_msg()
        for topic, signal in signals.items():
            (publishers or self._publishers)[topic].publish(stamp, signal)

    def check(self) -> None:
        """Raise what the stage raised, if it has."""
        if self._failure:
            raise self._failure

    def stop(self) -> None:
        """Send zero, and wait briefly until it has been received."""
        for _ in range(LAST_STOPS):
            self._rest()
            time.sleep(0.02)
        for publisher in self._publishers.values():
            publisher.drain()
