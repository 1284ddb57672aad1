"""This parser reads BVH files. Existing libraries take only paths, and do not locate errors."""

import math
import re
from collections.abc import Iterator
from dataclasses import dataclass, field

import numpy as np
from scipy.spatial.transform import Rotation

from animarium.core import limits
from animarium.core.compiled.vectors import Floats
from animarium.core.errors import InputError, brief
from animarium.creatures.human.mocap.capture import ROOT, Capture, pose_skeleton

CHANNELS = [f"{axis}{kind}" for kind in ("position", "rotation") for axis in "xyz"]
END = "/end"
"""An End Site is named by adding this suffix to the name of its joint."""
_LOST = re.compile(r"[-+]?(nan(\(\w*\))?|inf(inity)?|1\.#(ind|inf|[qs]nan)\d*)", re.IGNORECASE)
"""C libraries print a value that is not finite in these ways."""


@dataclass
class _Joint:
    name: str
    parent: int
    offset: list[float] = field(default_factory=list)
    channels: list[str] = field(default_factory=list)


class _Reader:
    def __init__(self, text: str, source: str) -> None:
        self._lines, self._source = re.split(r"\r\n|\r|\n", text.rstrip()), source
        self._line = 0
        self._waiting: list[str] = []
        self.flaws: list[str] = []

    def note(self, flaw: str) -> None:
        self.flaws.append(f"{self._source}: {flaw}")

    def fail(self, problem: str) -> InputError:
        return InputError(f"{self._source}: line {self._line}: {problem}")

    def word(self, wanted: str) -> str:
        while not self._waiting:
            if self._line == len(self._lines):
                raise self.fail(f"the file ends here; expected {wanted}")
            self._waiting = re.findall(r"[{}]|[^\s{}]+", self._lines[self._line])
            self._line += 1
        return self._waiting.pop(0)

    def expect(self, *accepted: str) -> str:
        wanted = " or ".join(accepted)
        word = self.word(wanted)
        if ":" in word[:-1]:  # as in "Frames:12"
            word, rest = word.split(":", 1)
            self._waiting.insert(0, rest)
        for keyword in accepted:
            if word.lower().removesuffix(":") == keyword.lower().removesuffix(":"):
                self._waiting = self._waiting[self._waiting[:1] == [":"] :]
                return keyword
        raise self.fail(f"found {brief(word)}; expected {wanted}")

    def name(self) -> str:
        """Read the rest of the line as a name, since a name may hold spaces."""
        words = []
        while self._waiting and self._waiting[0] != "{":
            words.append(self._waiting.pop(0))
        return " ".join(words)

    def _parsed(self, word: str, may_be_lost: bool = False) -> float:
        try:
            if abs(value := float(word)) < 1e12:
                return value
        except ValueError:
            pass
        if may_be_lost and _LOST.fullmatch(word):
            return math.nan
        hint = ", with a point before its decimals" * ("," in word)
        raise self.fail(f"found {brief(word)}; expected a number{hint}")

    def number(self) -> float:
        return self._parsed(self.word("a number"))

    def count(self, what: str, most: float) -> int:
        if (value := self.number()) != int(value) or not 0 <= value <= most:
            raise self.fail(f"found {value:g} {what}; expected a whole number from 0 to {most:g}")
        return int(value)

    def rows(self, width: int) -> Iterator[list[float]]:
        for line in self._lines[self._line :]:
            self._line += 1
            if words := line.split():
                if len(words) != width:
                    raise self.fail(
                        f"found {len(words)} values; the hierarchy has {width} channels"
                    )
                yield [self._parsed(word, may_be_lost=True) for word in words]


def _read_hierarchy(reader: _Reader) -> list[_Joint]:
    reader.expect("HIERARCHY")
    reader.expect("ROOT")
    joints, inside = [_Joint(reader.name(), ROOT)], 0
    reader.expect("{")
    while inside != ROOT:
        joint, keyword = joints[inside], reader.expect("OFFSET", "CHANNELS", "JOINT", "End", "}")
        if keyword == "OFFSET":
            joint.offset = [reader.number() for _ in "xyz"]
        elif keyword == "CHANNELS":
            accepted = [channel.capitalize() for channel in CHANNELS]
            joint.channels = [
                reader.expect(*accepted).lower() for _ in range(reader.count("channels", 6))
            ]
        elif keyword == "}":
            if not joint.offset:
                raise reader.fail(f"{brief(joint.name)} has no OFFSET")
            inside = joint.parent
        else:
            name = reader.name()
            joints.append(_Joint(name if keyword == "JOINT" else joint.name + END, inside))
            inside = len(joints) - 1
            reader.expect("{")
            if len(joints) > limits.CLIP_JOINTS:
                raise reader.fail(f"more joints than the limit of {limits.CLIP_JOINTS}")
    return joints


def _read_motion(reader: _Reader, width: int) -> tuple[Floats, float]:
    reader.expect("MOTION")
    reader.expect("Frames:")
    count = reader.count("frames", math.inf)
    reader.expect("Frame")
    reader.expect("Time:")
    if not 0 < (frame_time := reader.number()) <= 1:
        raise reader.fail(f"found a frame time of {frame_time:g}; expected seconds, up to 1")
    rows = list(reader.rows(width))
    # Exporters often count one off. More than that missing means that the file was cut short.
    if len(rows) < count - 1 or not rows:
        raise reader.fail(f"the file ends after {len(rows)} frames; its header promises {count}")
    if len(rows) * frame_time > limits.CLIP_SECONDS:
        raise reader.fail(f"the clip is longer than the limit of {limits.CLIP_SECONDS} s")
    if len(rows) != count:
        reader.note(f"its header says {count} frames, but it has {len(rows)}; all are used")
    return np.array(rows), frame_time


def _mark_lost(positions: Floats, frames: Floats, joints: list[_Joint], reader: _Reader) -> None:
    """Set to NaN the positions that depend on a value that is not a number."""
    owners = [(index, channel) for index, joint in enumerate(joints) for channel in joint.channels]
    moved, turned = np.zeros((2, len(joints), len(frames)), dtype=bool)
    for (index, channel), lost in zip(owners, np.isnan(frames).T, strict=True):
        (moved if channel.endswith("position") else turned)[index] |= lost
    if not len(spoilt := np.argwhere((moved | turned).T)):
        return
    frame, index = spoilt[0]
    reader.note(
        f"{brief(joints[index].name)} has NaN in frame {frame + 1}"
        + f", the first of {len(spoilt)} such gaps" * (len(spoilt) > 1)
        + "; joints that he uses are interpolated, and the others ignored"
    )
    for index, joint in enumerate(joints[1:], 1):
        moved[index] |= moved[joint.parent] | turned[joint.parent]
    positions[moved.T] = np.nan


def read_bvh(text: str, source: str) -> Capture:
    """Parse the text of a BVH file. A joint's position channels replace its OFFSET."""
    reader = _Reader(text, source)
    joints = _read_hierarchy(reader)
    frames, frame_time = _read_motion(reader, sum(len(joint.channels) for joint in joints))
    columns, offsets, turns = iter(np.nan_to_num(frames).T), [], []
    for joint in joints:
        offset, turn = np.tile(joint.offset, (len(frames), 1)), Rotation.identity(len(frames))
        for channel, values in zip(joint.channels, columns, strict=False):
            axis = "xyz".index(channel[0])
            if channel.endswith("position"):
                offset[:, axis] = values
            else:
                turn = turn * Rotation.from_rotvec(np.outer(values, np.eye(3)[axis]), degrees=True)
        offsets.append(offset)
        turns.append(turn)
    names, parents = [joint.name for joint in joints], [joint.parent for joint in joints]
    positions = pose_skeleton(parents, offsets, turns)
    _mark_lost(positions, frames, joints, reader)
    return Capture(tuple(names), tuple(parents), positions, frame_time, frames, tuple(reader.flaws))
