"""This rosbag2 in MCAP is whole at every moment, so that a crash loses only the last second."""

import errno
import io
import os
import re
import sys
from collections import Counter
from importlib import import_module
from pathlib import Path
from typing import Any, cast

from mcap.data_stream import RecordBuilder
from mcap.records import DataEnd, Footer
from mcap.writer import MCAP0_MAGIC, Writer

from animarium import __version__
from animarium.core.documents import dump_yaml
from animarium.core.errors import RunError
from animarium.core.storage import write_atomically, writing

_FOR_EVER = {"sec": 9223372036, "nsec": 854775807}
KEEP_LAST = RELIABLE = TRANSIENT_LOCAL = AUTOMATIC = 1
VOLATILE = 2


def message_class(name: str) -> Any:
    package, *_, kind = name.split("/")
    return getattr(import_module(f"{package}.msg"), kind)


def _source(name: str) -> str:
    package, *_, kind = name.split("/")
    module = Path(sys.modules[message_class(name).__module__].__file__ or "")
    sourced = map(Path, os.environ.get("AMENT_PREFIX_PATH", "").split(os.pathsep))
    for prefix in (*module.parents, *sourced):
        if (path := prefix / "share" / package / "msg" / f"{kind}.msg").is_file():
            return path.read_text(encoding="utf-8")
    raise RunError(f"the definition of {name} is not installed")


def definition(name: str) -> str:
    """Return a message's .msg file, followed by those of the messages within it."""
    names = [name.replace("/msg/", "/")]
    for outer in names:
        fields = " ".join(message_class(outer).get_fields_and_field_types().values())
        names += [
            inner for inner in dict.fromkeys(re.findall(r"\w+/\w+", fields)) if inner not in names
        ]
    return _source(name) + "".join(
        f"\n{'=' * 80}\nMSG: {inner}\n{_source(inner)}" for inner in names[1:]
    )


def _qos(latched: bool) -> str:
    profile = {"history": KEEP_LAST, "depth": 10, "reliability": RELIABLE}
    times = dict.fromkeys(("deadline", "lifespan", "liveliness_lease_duration"), _FOR_EVER)
    rest = {"liveliness": AUTOMATIC, "avoid_ros_namespace_conventions": False}
    return dump_yaml(
        [profile | {"durability": TRANSIENT_LOCAL if latched else VOLATILE} | times | rest]
    )


class _AlwaysEnded:
    """This stream of whole records puts an ending after each write, and writes over it next."""

    def __init__(self, path: Path) -> None:
        self.file, self._size = io.FileIO(path, "x"), 0
        DataEnd(0).write(ending := RecordBuilder())
        Footer(0, 0, 0).write(ending)
        self.ending = ending.end() + MCAP0_MAGIC

    def write(self, content: bytes) -> None:
        whole = content + self.ending
        if os.pwrite(self.file.fileno(), whole, self._size) < len(whole):
            raise OSError(errno.ENOSPC, os.strerror(errno.ENOSPC))
        self._size += len(content)

    def tell(self) -> int:
        return self._size

    def flush(self) -> None:
        pass


class Bag:
    def __init__(self, folder: Path) -> None:
        self._path = folder / f"{folder.name}_0.mcap"
        with writing(self._path):
            folder.mkdir()
            self._stream = _AlwaysEnded(self._path)
            self._writer = Writer(cast(Any, self._stream))
            self._writer.start("ros2", f"animarium {__version__}")
        self._schemas: dict[str, int] = {}
        self._channels: dict[str, int] = {}
        self._topics: dict[str, dict[str, str]] = {}
        self._counts, self._first, self._last = Counter[str](), 0, 0

    def add_topic(self, topic: str, kind: str, latched: bool) -> None:
        if kind not in self._schemas:
            self._schemas[kind] = self._writer.register_schema(
                kind, "ros2msg", definition(kind).encode()
            )
        qos = {"offered_qos_profiles": _qos(latched)}
        self._channels[topic] = self._writer.register_channel(
            topic, "cdr", self._schemas[kind], qos
        )
        self._topics[topic] = {"name": topic, "type": kind, "serialization_format": "cdr"} | qos

    def write(self, topic: str, nanoseconds: int, content: bytes) -> None:
        with writing(self._path):
            self._writer.add_message(self._channels[topic], nanoseconds, content, nanoseconds)
        self._counts[topic] += 1
        self._first, self._last = self._first or nanoseconds, nanoseconds

    def flush(self) -> None:
        with writing(self._path):
            self._writer.flush()
        span = {
            "starting_time": {"nanoseconds_since_epoch": self._first},
            "duration": {"nanoseconds": self._last - self._first},
            "message_count": self._counts.total(),
        }
        topics = [
            {"topic_metadata": own, "message_count": self._counts[t]}
            for t, own in self._topics.items()
        ]
        information = {
            "version": 5,
            "storage_identifier": "mcap",
            **span,
            "topics_with_message_count": topics,
        }
        information |= {
            "compression_format": "",
            "compression_mode": "",
            "relative_file_paths": [self._path.name],
        }
        information |= {"files": [{"path": self._path.name, **span}]}
        write_atomically(
            self._path.with_name("metadata.yaml"),
            dump_yaml({"rosbag2_bagfile_information": information}),
        )

    def close(self) -> None:
        """Add the index, and close the file."""
        with self._stream.file, writing(self._path):
            self.flush()
            self._stream.ending = b""
            self._writer.finish()
