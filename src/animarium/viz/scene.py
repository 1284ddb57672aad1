"""A scene describes what there is to see, for rviz, the lab, recordings and films to translate.

Lengths are in metres, in the map. Recordings hold each `Layout` and `Frame` as JSON, where a
NamedTuple is a list and a dataclass a mapping. Any change to either, but a new field of a
dataclass that has a default, needs a new FORMAT.
"""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from functools import cache, cached_property
from typing import Annotated, Any, NamedTuple, TypeVar

import numpy as np
from numpy.typing import NDArray
from pydantic import ConfigDict, PlainSerializer, PlainValidator, TypeAdapter, with_config
from transforms3d.quaternions import quat2mat

from animarium.core.shapes import Colour, Sector
from animarium.robot.description import Robot, Transform
from animarium.robot.urdf import parse_urdf
from animarium.world.geometry import Floats
from animarium.world.terrain import Heightfield
from animarium.world.visuals import Box, ItemLook, LooseObject

FORMAT = 1
TERRAIN_LINES = 65
BOND_COLOUR = (240, 170, 40)


def _write_hill(hill: Heightfield) -> list[Any]:
    return [*hill[:4], hill.coarser(TERRAIN_LINES).heights.round(4).tolist()]


def _read_hill(row: list[Any]) -> Heightfield:
    return Heightfield.restored(dict(zip(Heightfield._fields, row, strict=True)))


def _write_fields(fields: dict[str, list[Sector]]) -> list[Any]:
    return [
        [s.link, *(round(float(v), 3) for v in (*s.at, s.aim, s.width, s.reach, *s.colour))]
        for sectors in fields.values()
        for s in sectors
    ]


def _read_fields(rows: list[Any]) -> dict[str, list[Sector]]:
    return {"": [Sector((r[1], r[2]), r[3], r[4], r[5], (r[6], r[7], r[8]), r[0]) for r in rows]}


Hill = Annotated[Heightfield, PlainValidator(_read_hill), PlainSerializer(_write_hill)]
Fields = Annotated[
    dict[str, list[Sector]], PlainValidator(_read_fields), PlainSerializer(_write_fields)
]


@dataclass(frozen=True)
class AgentLook:
    """This is what seldom changes about an agent. `type` and `kind` are its controller's."""

    label: str
    colour: Colour
    type: str
    kind: Any
    views: list[str]
    pictures: list[str]
    """These and `views` name the topics that carry its images and its inner state."""
    urdf: int
    """This is an index into `Layout.urdfs`."""


@dataclass(frozen=True, eq=False, kw_only=True)
class Layout:
    """A layout is the part of a scene that seldom changes. A real robot's has no `physics`."""

    format: int = FORMAT
    label: str
    physics: str | None = None
    size: tuple[float, float]
    walls: list[Box] = field(default_factory=list)
    obstacles: dict[str, Box] = field(default_factory=dict)
    hills: list[Hill] = field(default_factory=list)
    kinds: dict[str, ItemLook]
    urdfs: list[str]
    agents: dict[str, AgentLook]

    @property
    def has_cells(self) -> bool:
        return self.physics == "cells"

    @property
    def takes_placed_items(self) -> bool:
        return self.physics is not None and not self.has_cells

    @property
    def boxes(self) -> list[Box]:
        return [*self.walls, *self.obstacles.values()]

    def robot(self, agent: str) -> Robot:
        return parse_urdf(self.urdfs[self.agents[agent].urdf], "body")

    def jumps(self, trail: Floats) -> NDArray[np.bool_]:
        """Return which steps of a trail not to draw: moves by hand, and wraps at the edge."""
        return np.asarray(np.abs(np.diff(trail[:, :2], axis=0)).max(axis=1) >= min(self.size) / 4)


@dataclass(frozen=True)
class AgentState:
    """This is an agent at one moment. `pose` is its root's x, y, z, then a quaternion, w last."""

    pose: list[float]
    joints: list[float]
    doing: str = ""
    tint: Colour | None = None
    fields: Fields = field(default_factory=dict)
    """These are the regions that each sensor covers. JSON drops the sensors' names."""

    @cached_property
    def root(self) -> Transform:
        root, (*place, x, y, z, w) = np.eye(4), self.pose
        root[:3, :3], root[:3, 3] = quat2mat((w, x, y, z)), place
        return root


@with_config(ConfigDict(ser_json_inf_nan="constants"))
@dataclass(frozen=True)
class Frame:
    """A frame is the part of a scene that moves, at one moment."""

    time: float
    episode: int
    agents: dict[str, AgentState]
    items: dict[str, tuple[float, float, float]]
    """Each is named `KIND/NUMBER`, and holds x, y and how much of it is left."""
    objects: dict[str, LooseObject]
    paused: bool = False
    speed: float = 0
    began: float = 0
    """The episode's time was 0 at this many seconds on the clock that stamps its events."""


class Cells(NamedTuple):
    """Each cell is a row of x, y, z and radius, with a colour. A bond is a pair of such rows."""

    spheres: NDArray[np.float32] = np.zeros((0, 4), np.float32)
    colours: NDArray[np.uint8] = np.zeros((0, 3), np.uint8)
    bonds: NDArray[np.float32] = np.zeros((0, 2, 4), np.float32)


class Posture(NamedTuple):
    """A posture holds a body's joint positions, and the transform from each link to the map."""

    robot: Robot
    joints: dict[str, float]
    links: dict[str, Transform]


class Scene(NamedTuple):
    layout: Layout
    frame: Frame
    cells: Cells = Cells()
    trails: Mapping[str, Floats] = {}
    """Each agent's recent places are rows of x, y and perhaps z, if the source has them."""

    def agents(self) -> dict[str, AgentState]:
        """Return the agents in both the frame and the layout, which may arrive apart."""
        return {n: state for n, state in self.frame.agents.items() if n in self.layout.agents}

    def posture(self, agent: str) -> Posture:
        robot, state = self.layout.robot(agent), self.frame.agents[agent]
        joints = {j.name: at for j, at in zip(robot.moving_joints, state.joints, strict=False)}
        links = {link: state.root @ to_root for link, to_root in robot.pose_links(joints).items()}
        return Posture(robot, joints, links)

    def items(self) -> Iterator[tuple[str, str, float, float, float]]:
        """Yield the name, kind, x, y and magnitude of each item whose kind the layout has."""
        for name, item in self.frame.items.items():
            if (kind := name.partition("/")[0]) in self.layout.kinds:
                yield name, kind, *item


Part = TypeVar("Part", Layout, Frame)
_adapter: Any = cache(TypeAdapter)


def to_json(part: Layout | Frame) -> str:
    return str(_adapter(type(part)).dump_json(part, warnings=False).decode())


def from_json(kind: type[Part], text: str) -> Part:
    part: Part = _adapter(kind).validate_json(text)
    return part
