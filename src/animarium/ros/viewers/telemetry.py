"""This module publishes `/world`'s topics for viewers. What nobody reads is not built."""

import math
import time
from collections.abc import Sequence

import numpy as np
from builtin_interfaces.msg import Time
from rclpy.node import Node
from rosgraph_msgs.msg import Clock
from tf2_msgs.msg import TFMessage
from visualization_msgs.msg import MarkerArray

from animarium.msg import Event as EventMessage
from animarium.ros.graph import DEEP, LATCHED, RELIABLE
from animarium.ros.loop.transport import RosTransport
from animarium.ros.stamps import SECOND, as_message
from animarium.ros.viewers.cell_topics import CellTopics
from animarium.ros.viewers.frames import Frames, fixed_frames, stamped
from animarium.ros.viewers.lab_topics import LabTopics
from animarium.ros.viewers.markers import scene_markers
from animarium.runtime.session import Session
from animarium.runtime.simulation import Observer, Simulation
from animarium.viz.world_scene import WorldScene
from animarium.world.body import Body
from animarium.world.world import Event, World

INTERVALS = {"clock": 0.005, "tf": 0.02, "markers": 0.2, "cells": 0.1, "repeat": 0.1}
"""These are wall seconds. While time stands still the last state is repeated, for late viewers."""


class Telemetry(Observer):
    def __init__(
        self, node: Node, transport: RosTransport, session: Session, recorded: bool
    ) -> None:
        self._transport, self._scene, self._recorded = transport, WorldScene(session), recorded
        self._session, self._told = session, 0
        """The clock last told this many nanoseconds."""
        self._lab = LabTopics(node)
        self._clock = node.create_publisher(Clock, "clock", RELIABLE)
        self._tf = node.create_publisher(TFMessage, "tf", DEEP)
        self._tf_static = node.create_publisher(TFMessage, "tf_static", LATCHED)
        self._markers = node.create_publisher(MarkerArray, "world/markers", RELIABLE)
        self._events = node.create_publisher(EventMessage, "world/events", DEEP)
        self._cells = CellTopics(node)
        self._frames: dict[str, Frames] = {}
        self._roster: list[Body] | None = None
        self._moment: tuple[int, int] | None = None
        self._reckoning = False
        """This says whether odometry comes from any wheels, which must be read at every step."""
        self._due = dict.fromkeys(INTERVALS, 0.0)

    def _is_due(self, what: str, now: float) -> bool:
        due = now >= self._due[what]
        if due:
            self._due[what] = now + INTERVALS[what]
        return due

    def observe(self, simulation: Simulation, events: Sequence[Event]) -> None:
        world, now, stamps = simulation.world, time.monotonic(), self._transport.stamps
        self._transport.shown_tick = world.tick
        if now < self._due["clock"] and not (events or self._reckoning or simulation.on_row):
            return  # it is between two of a servo's steps
        for tick, agent, event, detail in events:
            message = EventMessage(agent=agent, event=event, detail=detail)
            message.header.stamp = stamps.message(tick)
            self._events.publish(message)
        if lead := self._session.lead:  # the rest is shown when the clock has caught up with it
            if self._is_due("clock", now):
                self._tell_time(stamps.at(world.tick) - round(lead * SECOND))
            return
        moved = self._moment != (simulation.episode, world.tick)
        if not (moved or events or self._is_due("repeat", now)):
            return
        self._moment = simulation.episode, world.tick
        self._due["repeat"] = now + INTERVALS["repeat"]
        stamp = stamps.message(world.tick)
        # A recording is paced by simulated time, however fast the run.
        row = self._recorded and moved and simulation.on_row
        second = row and world.tick % world.settings.rate == 0
        paced_row = simulation.on_row and math.isfinite(self._session.speed)
        if self._is_due("clock", now) or row or paced_row:
            self._tell_time(stamps.at(world.tick))
        self._follow_roster(stamp, world)
        self._lab.offer(self._scene, row, stamps.offset / SECOND)
        if simulation.on_row and moved:
            self._scene.extend_trails()
        for name, frames in self._frames.items():
            if frames.follow(world, simulation.on_row) or not moved:
                odometry = self._transport.agents[name].odometry
                if odometry.get_subscription_count():
                    odometry.publish(frames.odometry(stamp, world))
        if (self._is_due("tf", now) or row) and self._tf.get_subscription_count():
            moving = [each for f in self._frames.values() for each in f.moving(stamp, world)]
            self._tf.publish(TFMessage(transforms=moving))
        if self._is_due("cells", now) or second:
            self._cells.publish(stamp, self._scene)
        if (self._is_due("markers", now) or second) and self._markers.get_subscription_count():
            bare = {name for name, body in world.bodies.items() if not body.agent.ros.prefix}
            self._markers.publish(scene_markers(stamp, self._scene.without_cells(), bare))

    def _tell_time(self, nanoseconds: int) -> None:
        self._told = max(self._told, nanoseconds)
        self._clock.publish(Clock(clock=as_message(self._told)))

    def _follow_roster(self, stamp: Time, world: World) -> None:
        if self._roster == (roster := list(world.bodies.values())):
            return
        self._roster = roster
        self._reckoning = any(body.agent.ros.odometry.source == "wheels" for body in roster)
        old, self._frames = self._frames, {}
        for name, body in world.bodies.items():
            kept = name in old and old[name].body is body
            self._frames[name] = old[name] if kept else Frames(world, body, old.get(name))
        fixed = [each for body in world.bodies.values() for each in fixed_frames(stamp, body)]
        arena = stamped(stamp, "map", "arena", np.eye(4))  # rviz warns if nothing names the map
        self._tf_static.publish(TFMessage(transforms=fixed or [arena]))
