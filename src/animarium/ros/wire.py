"""This module writes and reads the bytes of messages whose layout repeats, as a servo's does.

Python's message classes cost several times what DDS does. So rclpy serialises one message of each
layout, and the later ones differ from its bytes only in their stamps and numbers.
"""

import math
from collections.abc import Callable, Hashable
from struct import Struct
from typing import Any, NamedTuple, Self
from weakref import WeakValueDictionary

from builtin_interfaces.msg import Time
from rclpy.serialization import deserialize_message, serialize_message

from animarium.core.signals import Attitude, JointState, Scan, Signal, Signals
from animarium.ros.stamps import SECOND

LAYOUTS = 64
"""A topic remembers this many layouts."""
STAMP_AT, STAMP_END = 4, 12
"""In CDR the second byte gives the byte order, and the first field lies between these offsets."""
LENGTH = 4
"""A sequence begins with its length, in this many bytes."""
_STAMPS, _STAMP = (Struct(">iI"), Struct("<iI")), Struct("=iI")
_MARK = math.pi * 1e30
Groups = tuple[tuple[float, ...], ...]


class Packing(NamedTuple):
    """A signal is its names or the like, and groups of numbers that are unbroken in a message."""

    split: Callable[[Any], tuple[Any, Groups]]
    join: Callable[..., Signal]
    code: str = "d"
    closing: bool = False
    """If true, the groups are sequences, and nothing follows them in the message."""


def _join_joints(names: tuple[str, ...], *groups: tuple[float, ...]) -> JointState:
    finite = math.isfinite(sum(map(sum, groups)))
    return JointState.trusted(names, *groups) if finite else JointState(names, *groups)


PACKINGS: dict[type, Packing] = {
    Signals: Packing(lambda s: (s.names, (s.values,)), Signals.trusted, closing=True),
    JointState: Packing(
        lambda s: (s.names, (s.position, s.velocity, s.effort)), _join_joints, closing=True
    ),
    Scan: Packing(
        lambda s: (
            (s.angle_min, s.angle_increment, s.range_min, s.range_max),
            (s.ranges.tolist(),),
        ),
        lambda rays, ranges: Scan(rays[0], rays[1], rays[2], rays[3], ranges),
        "f",
    ),
    Attitude: Packing(
        lambda s: ((), (s.orientation, s.angular_velocity)), lambda _, *g: Attitude(*g)
    ),
}


def stamp_of(content: bytes) -> int:
    """Return the nanoseconds of a serialised message that begins with a header."""
    sec, nanosec = _STAMPS[content[1] & 1].unpack_from(content, STAMP_AT)
    return int(sec * SECOND + nanosec)


class Template(NamedTuple):
    """A message is these pieces of bytes, with its stamp and its groups of numbers between them."""

    names: Any
    pieces: list[bytes]
    groups: list[tuple[Struct, int]]
    """Each group of numbers begins at one of these offsets."""

    @classmethod
    def cut_from(cls, content: bytes, names: Any, groups: list[tuple[Struct, int]]) -> Self:
        starts = [STAMP_END, *(offset + numbers.size for numbers, offset in groups)]
        ends = [*(offset for _, offset in groups), len(content)]
        return cls(names, [content[a:b] for a, b in zip(starts, ends, strict=True)], groups)


class _Latest:
    """This holds the bytes after a message's stamp, and the signal that they stand for."""

    pair: tuple[bytes, Signal | None] = b"", None


_LATEST = WeakValueDictionary[tuple[str, type], _Latest]()
"""The ends of a topic in one process share this, so that none decodes what another has met."""


class Wire:
    """A wire serves one end of one topic. `conversion` is for the messages that it has not met."""

    def __init__(self, signal: type, conversion: Any, topic: str) -> None:
        self._split, self._join, self._code, self._closing = PACKINGS[signal]
        self._conversion, self._start = conversion, b""
        self._latest = _LATEST.setdefault((topic, signal), _Latest())
        self._written = _Latest.pair
        self._templates: dict[Hashable, Template | None] = {}

    def _worth_learning(self, key: Hashable) -> bool:
        """A layout is learnt when it comes a second time, since some never repeat."""
        known = key in self._templates
        if not known and len(self._templates) >= LAYOUTS:
            del self._templates[next(iter(self._templates))]
        self._templates[key] = None
        return known

    def _locate(self, message: Any, signal: Signal) -> tuple[bytes, list[tuple[Struct, int]]]:
        """Serialise a message that holds marks in place of a signal's numbers, and find them."""
        names, groups = self._split(signal)
        marked = [(_MARK * (1 + index),) * len(group) for index, group in enumerate(groups)]
        self._conversion.fill(message, self._join(names, *marked))
        content, end, places = serialize_message(message), STAMP_END, []
        for group in marked:
            numbers = Struct(f"={len(group)}{self._code}")
            places.append((numbers, start := content.index(numbers.pack(*group), end)))
            end = start + numbers.size
        return content, places

    def write(self, message: Any, stamp: Time, signal: Signal) -> Any:
        """Return what to publish: bytes, or else `message`, which is filled in."""
        if (written := self._written)[1] is signal:
            self._latest.pair = written
            return self._start + _STAMP.pack(stamp.sec, stamp.nanosec) + written[0]
        names, groups = self._split(signal)
        template = self._templates.get(key := (names, *map(len, groups)))
        if template is None and any(groups) and self._worth_learning(key):
            content, places = self._locate(message, signal)
            if self._closing:  # rclpy leaves spare bytes at the end, which readers of bags refuse
                last = max(index for index, group in enumerate(groups) if group)
                numbers, offset = places[last]
                content = content[: offset + numbers.size + LENGTH * (len(groups) - 1 - last)]
            self._start = content[:STAMP_AT]
            template = self._templates[key] = Template.cut_from(content, names, places)
        if template is None:
            message.header.stamp = stamp
            self._conversion.fill(message, signal)
            return message
        _, pieces, places = template
        parts = [pieces[0]]
        for index, group in enumerate(groups):
            parts += places[index][0].pack(*group), pieces[index + 1]
        rest = b"".join(parts)
        self._latest.pair = self._written = rest, signal
        return self._start + _STAMP.pack(stamp.sec, stamp.nanosec) + rest

    def read(self, content: bytes) -> Signal:
        rest, signal = self._latest.pair
        if signal is None or not content.startswith(rest, STAMP_END):  # DDS may add padding
            signal = self._unpack(content)
            self._latest.pair = content[STAMP_END:], signal
        return signal

    def _unpack(self, content: bytes) -> Signal:
        if template := self._templates.get(len(content)):
            (names, pieces, places), groups, end = template, [], STAMP_END
            for piece, (numbers, offset) in zip(pieces, places, strict=False):
                if not content.startswith(piece, end):
                    break
                groups.append(numbers.unpack_from(content, offset))
                end = offset + numbers.size
            else:
                if content.endswith(pieces[-1]):
                    return self._join(names, *groups)
        message = deserialize_message(content, self._conversion.message)
        signal: Signal = self._conversion.read(message)
        if self._worth_learning(len(content)):
            ours, places = self._locate(message, signal)
            if ours[:2] == content[:2]:  # its padding may differ, but not its byte order
                names = self._split(signal)[0]
                self._templates[len(content)] = Template.cut_from(content, names, places)
        return signal
