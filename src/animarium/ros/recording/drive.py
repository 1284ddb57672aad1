"""This module records a robot on a thread of its own, so that a slow disk cannot delay a stop."""

import time
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing, contextmanager
from pathlib import Path
from threading import Event

from animarium.hardware import scene
from animarium.hardware.pilot import Pilot
from animarium.ros.graph import Graph
from animarium.ros.recording.recorder import Recorder
from animarium.ros.viewers.lab_topics import LabTopics

FRAME_SECONDS = 0.1
SETTLING_SECONDS, PATIENCE = 0.3, 10.0
"""The drive begins this long after the recorder hears the robot and the brain, or without it."""


def _record(pilot: Pilot, folder: Path, ready: Event, done: Event) -> None:
    profile = pilot.profile
    outward = [part.topic for part in (profile.cmd_vel, *profile.trajectories) if part]
    with Graph() as graph:
        node, due = graph.node("_scene"), 0.0
        own = graph.absolute(f"{pilot.brain.agent.name}/"), graph.absolute("world/")
        used = *pilot.senses.feeds, *outward, profile.safety.emergency_stop
        names = {topic: node.resolve_topic_name(profile.resolve(topic)) for topic in used}
        lab, robots = LabTopics(node), set(names.values())
        lab.publish(layout := scene.layout(pilot), scene.frame(pilot))
        with closing(
            Recorder(graph, folder, lambda t: t in robots or t.startswith(own), time.time_ns)
        ) as recorder:
            began = deaf_at = time.monotonic()
            needed = [*(names[topic] for topic in pilot.senses.feeds), f"{own[0]}percept"]
            while not done.is_set():
                graph.spin(FRAME_SECONDS / 2)
                if (now := time.monotonic()) >= due:
                    due = now + FRAME_SECONDS
                    lab.publish(layout, scene.frame(pilot))
                    recorder.tend(search=not ready.is_set())
                    if not (ready.is_set() or all(map(recorder.hears, needed))):
                        deaf_at = now
                    if now > min(deaf_at + SETTLING_SECONDS, began + PATIENCE):
                        ready.set()
            recorder.drain()


@contextmanager
def recording_drive(pilot: Pilot, folder: Path) -> Iterator[None]:
    ready, done = Event(), Event()
    with ThreadPoolExecutor(1) as thread:
        recording = thread.submit(_record, pilot, folder, ready, done)
        recording.add_done_callback(lambda _: ready.set())
        try:
            ready.wait()
            yield
        finally:
            done.set()
    recording.result()
