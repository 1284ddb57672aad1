"""This module writes and reads the bytes of messages whose layout repeats, as a servo's does.

Python's message classes cost several times what DDS does. So rclpy serialises one message of each
layout, and the later ones differ from its bytes only in their stamps and numbers.
"""

import math
from collections.abc import Callable, Hashable
from struct import Struct
from typing import Any, NamedTuple

from builtin_interfaces.msg import Time
from rclpy.serialization import deserialize_message, serialize_message

from animarium.core.signals import Attitude, JointState, Signal, Signals
from animarium.ros.stamps import SECOND

LAYOUTS = 64
"""A topic remembers this many layouts."""
STAMP_AT, STAMP_END = 4, 12
"""In CDR the second byte gives the byte order, and the first field lies between these offsets."""
_STAMPS, _STAMP, _NUMBER = (Struct(">iI"), Struct("<iI")), Struct("=iI"), Struct("=d")
_MARK = math.pi * 1e100
Groups = tuple[tuple[float, ...], ...]


class Packing(NamedTuple):
    """A signal is its names and some groups of numbers, each of which is unbroken in a message."""

    split: Callable[[Any], tuple[tuple[str, ...], Groups]]
    join: Callable[..., Signal]


def _join_joints(names: tuple[str, ...], *groups: tuple[float, ...]) -> JointState:
    finite = math.isfinite(sum(map(sum, groups)))
    return JointState.trusted(names, *groups) if finite else JointState(names, *groups)


PACKINGS: dict[type, Packing] = {
    Signals: Packing(lambda s: (s.names, (s.values,)), Signals.trusted),
    JointState: Packing(lambda s: (s.names, (s.position, s.velocity, s.effort)), _join_joints),
    Attitude: Packing(
        lambda s: ((), (s.orientation, s.angular_velocity)), lambda _, *g: Attitude(*g)
    ),
}


def stamp_of(content: bytes) -> int:
    """Return the nanoseconds of a serialised message that begins with a header."""
    sec, nanosec = _STAMPS[content[1] & 1].unpack_from(content, STAMP_AT)
    return int(sec * SECOND + nanosec)


class Template(NamedTuple):
    content: bytearray
    names: tuple[str, ...]
    groups: list[tuple[Struct, int]]
    """Each group of numbers begins at one of these offsets."""


class Wire:
    """A wire serves one end of one topic. `conversion` is for the messages that it has not met."""

    def __init__(self, signal: type, conversion: Any) -> None:
        (self._split, self._join), self._conversion = PACKINGS[signal], conversion
        self._templates: dict[Hashable, Template | None] = {}

    def _worth_learning(self, key: Hashable) -> bool:
        """A layout is learnt when it comes a second time, since some never repeat."""
        known = key in self._templates
        if not known and len(self._templates) >= LAYOUTS:
            del self._templates[next(iter(self._templates))]
        self._templates[key] = None
        return known

    def _learn(self, message: Any, signal: Signal) -> Template:
        """Find a layout's offsets, by serialising a message that holds marked values."""
        names, groups = self._split(signal)
        marked = [(_MARK * (1 + index),) * len(group) for index, group in enumerate(groups)]
        self._conversion.fill(message, self._join(names, *marked))
        content = bytearray(serialize_message(message))
        places = [
            (
                Struct(f"={len(group)}d"),
                content.index(_NUMBER.pack(group[0]) * len(group)) if group else 0,
            )
            for group in marked
        ]
        return Template(content, names, places)

    def write(self, message: Any, stamp: Time, signal: Signal) -> Any:
        """Return what to publish: bytes, or else `message`, which is filled in."""
        names, groups = self._split(signal)
        template = self._templates.get(key := (names, *map(len, groups)))
        if template is None and self._worth_learning(key):
            template = self._templates[key] = self._learn(message, signal)
        if template:
            content = template.content
            _STAMP.pack_into(content, STAMP_AT, stamp.sec, stamp.nanosec)
            for (numbers, offset), values in zip(template.groups, groups, strict=False):
                numbers.pack_into(content, offset, *values)
            return bytes(content)
        message.header.stamp = stamp
        self._conversion.fill(message, signal)
        return message

    def read(self, content: bytes) -> Signal:
        if template := self._templates.get(len(content)):
            known, groups = template.content, []
            known[STAMP_AT:STAMP_END] = content[STAMP_AT:STAMP_END]
            for numbers, offset in template.groups:
                groups.append(values := numbers.unpack_from(content, offset))
                numbers.pack_into(known, offset, *values)
            if known == content:
                return self._join(template.names, *groups)
        message = deserialize_message(content, self._conversion.message)
        signal: Signal = self._conversion.read(message)
        if self._worth_learning(len(content)):
            learnt = self._learn(message, signal)
            if learnt.content[:2] == content[:2]:  # its padding may differ, but not its byte order
                self._templates[len(content)] = learnt._replace(content=bytearray(content))
        return signal
