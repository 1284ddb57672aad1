"""A replay shows a recording at whichever moment is asked for."""

from bisect import bisect_right
from collections import defaultdict
from pathlib import Path
from typing import Any, cast

from mcap.records import Channel, Message
from mcap.stream_reader import StreamReader
from rclpy.serialization import deserialize_message
from sensor_msgs.msg import Image as ImageMessage

from animarium.core.errors import InputError
from animarium.core.signals import Image
from animarium.msg import Signals
from animarium.ros.convert import CONVERSIONS
from animarium.ros.stamps import SECOND
from animarium.ros.viewers.lab_topics import FRAME, LAYOUT
from animarium.ros.viewers.scene_reader import EVENTS, SceneReader
from animarium.runtime.inspection import picture_document
from animarium.viz.live_world import EVENTS_KEPT
from animarium.viz.scene import Layout

MCAP, UNREADABLE = "*.mcap", ("*.db3", "*.zstd")
EARLIER_NAMES = {"world/_layout": LAYOUT, "world/_frame": FRAME}


def _files_in(folder: Path) -> list[Path]:
    """Return the files of a bag in their order, in which `_10` comes after `_9`."""
    return sorted(folder.glob(MCAP), key=lambda file: (len(file.name), file.name))


def find_recording(path: Path) -> Path | None:
    """Return the path if it is an MCAP file or a bag's folder, or else the bag in a run folder."""
    if path.suffix.lower() == ".mcap":
        return path
    for folder in (path, *sorted(path.glob("recording*"))):
        if _files_in(folder):
            return folder
        if other := next((file for kind in UNREADABLE for file in folder.glob(kind)), None):
            raise InputError(
                f"{other}: only plain MCAP can be replayed. Record with `--storage mcap` and "
                "with no `--compression-mode`, or use `ros2 bag convert`"
            )
    return None


class Replay:
    """A replay holds in memory the messages that the lab shows."""

    def __init__(self, path: Path, namespace: str = "") -> None:
        """With no `namespace`, the first world in the recording is shown."""
        self.reader, self._shown = SceneReader(), dict[str, int]()
        self._times = defaultdict[str, list[int]](list)
        self._contents = defaultdict[str, list[bytes]](list)
        self._wanted = set(self.reader.readers)
        self._prefix = f"{namespace}/" if namespace else None
        problem = f"it holds no {namespace}/{LAYOUT} and {namespace}/{FRAME} of an Animarium world"
        for file in _files_in(path) if path.is_dir() else [path]:
            try:
                self._read(file)
            except InputError:
                raise
            except Exception as error:  # what came before the damage can still be shown
                problem = getattr(error, "strerror", None) or "it is not a whole MCAP file"
        if not (self._times[LAYOUT] and self._times[FRAME]):
            raise InputError(f"{path}: cannot be replayed: {problem}")
        self._start = max(self._times[LAYOUT][0], self._times[FRAME][0])
        self.duration = (self._times[FRAME][-1] - self._start) / SECOND
        self.seek(0)

    def _own_name(self, topic: str) -> str | None:
        """Return a topic's name within the world's namespace, if it is there."""
        for name in (*self.reader.readers, *EARLIER_NAMES) if self._prefix is None else ():
            if topic.endswith(f"/{name}"):
                self._prefix = topic.removesuffix(name)
        if self._prefix is None or not topic.startswith(self._prefix):
            return None
        name = topic.removeprefix(self._prefix)
        return EARLIER_NAMES.get(name, name)

    def _read(self, path: Path) -> None:
        channels = {}
        with path.open("rb") as file:
            for record in StreamReader(file).records:
                if isinstance(record, Channel):
                    channels[record.id] = record.topic
                elif isinstance(record, Message):
                    topic = self._own_name(channels[record.channel_id])
                    if topic in self._wanted:
                        self._keep(topic, record)

    def _keep(self, topic: str, record: Message) -> None:
        self._times[topic].append(record.log_time)
        self._contents[topic].append(record.data)
        if topic == LAYOUT:
            self._show(topic, -1)
            for agent in cast(Layout, self.reader.layout).agents.values():
                self._wanted.update(name.lstrip("/") for name in (*agent.views, *agent.pictures))

    def _show(self, topic: str, index: int) -> None:
        kind, read = self.reader.readers[topic]
        read(deserialize_message(self._contents[topic][index], kind))

    def _latest(self, topic: str) -> int:
        return bisect_right(self._times[topic], self._now) - 1

    def seek(self, seconds: float) -> None:
        self._now = self._start + round(seconds * SECOND)
        for topic in self.reader.readers:
            if (index := self._latest(topic)) == self._shown.get(topic):
                continue
            before, self._shown[topic] = self._shown.get(topic, -1), index
            first = max(before + 1, index + 1 - EVENTS_KEPT) if topic == EVENTS else index
            if topic == EVENTS and index < before:
                self.reader.events.clear()
                first = index + 1 - EVENTS_KEPT
            for each in range(max(first, 0), index + 1):
                self._show(topic, each)

    def _messages(self, topics: list[str], kind: Any) -> dict[str, Any]:
        found = ((t, self._latest(t)) for t in (topic.lstrip("/") for topic in topics))
        return {
            t.rpartition("/")[2]: deserialize_message(self._contents[t][i], kind)
            for t, i in found
            if i >= 0
        }

    def inspect(self, request: dict[str, Any]) -> dict[str, Any]:
        """Answer as `/world/inspect` does, less what was not recorded."""
        if (agent := self.reader.scene.layout.agents.get(request.get("agent", ""))) is None:
            return {"text": "A recording holds no Books."}
        views, pictures = (
            self._messages(agent.views, Signals),
            self._messages(agent.pictures, ImageMessage),
        )
        return {
            "views": {
                name: dict(zip(view.names, view.values, strict=True))
                for name, view in views.items()
            },
            "pictures": {
                name: picture_document(CONVERSIONS[Image].read(m))
                for name, m in pictures.items()
                if m.width
            },
        }
