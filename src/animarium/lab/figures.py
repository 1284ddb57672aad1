"""From a layout and a frame to the pieces that show them."""

import math
from collections.abc import Iterator, Mapping
from typing import Any

import numpy as np
from transforms3d.euler import euler2mat
from transforms3d.quaternions import quat2mat

from animarium.lab.solids import Piece, looks_of
from animarium.robot.description import Robot, Transform
from animarium.robot.urdf import parse_urdf
from animarium.scenario.prisms import HEIGHT

Document = Mapping[str, Any]

FLOOR_COLOUR = (0.93, 0.92, 0.88)
LIFT = 0.003
WEDGE = math.radians(10)
DEAD_FADING = 0.35
_PRISMS = {"circle": ("cylinder", 0.5), "square": ("box", 0.5), "triangle": ("triangle", 1.0)}


def robot_of(layout: Document, name: str) -> Robot:
    return parse_urdf(layout["urdfs"][layout["agents"][name]["urdf"]], "body")


def setting(layout: Document) -> Iterator[Piece]:
    length, width = layout["size"]
    yield Piece("box", (0, 0, -0.011), (length / 2, width / 2, 0.01), FLOOR_COLOUR)
    for centre, size, colour in (*layout["walls"], *layout["obstacles"].values()):
        yield Piece("box", centre, np.divide(size, 2), colour)


def things(layout: Document, frame: Document) -> Iterator[Piece]:
    """An item shrinks as the last of it goes."""
    for name, (x, y, magnitude) in frame["items"].items():
        if kind := layout["kinds"].get(name.partition("/")[0]):
            colour, radius, flat = kind
            radius *= min(max(magnitude, 0.04), 1) ** 0.33
            height = LIFT / 2 if flat else radius
            yield Piece(
                "cylinder" if flat else "sphere", (x, y, height), (radius, radius, height), colour
            )
    for prism, size, shade, x, y, yaw in frame["objects"].values():
        shape, share = _PRISMS[prism]
        yield Piece(
            shape,
            (x, y, HEIGHT / 2),
            (share * size, share * size, HEIGHT / 2),
            [shade] * 3,
            euler2mat(0, 0, yaw),
        )


def root_of(state: Document) -> Transform:
    root, (*place, x, y, z, w) = np.eye(4), state["pose"]
    root[:3, :3], root[:3, 3] = quat2mat((w, x, y, z)), place
    return root


def creature(
    robot: Robot, state: Document, colour: Any, fields: bool, layer: float
) -> Iterator[Piece]:
    """`layer`, from 0 to 1, keeps its fields from flickering against those of others."""
    joints = {
        joint.name: at for joint, at in zip(robot.moving_joints, state["joints"], strict=False)
    }
    root, links = root_of(state), robot.pose_links(joints)
    looks, fading = looks_of(robot), DEAD_FADING if state["doing"] == "dead" else 1
    for link, solid, own in looks:
        placed = root @ links[link] @ solid.transform_solid_to_link
        shade = colour if colour is not None and link == robot.root else own
        yield Piece(
            solid.shape,
            placed[:3, 3],
            solid.half_extents,
            np.multiply(shade, fading),
            placed[:3, :3],
        )
    for link, x, y, aim, width, reach, *tint in state["fields"] if fields else ():
        frame, count = root @ links.get(link, np.eye(4)), math.ceil(width / WEDGE)
        apex = frame @ (x, y, 0 if link else robot.bottom + (2 + 4 * layer) * LIFT, 1)
        half, turns = (
            width / max(count, 1) / 2,
            aim + width * ((np.arange(count) + 0.5) / max(count, 1) - 0.5),
        )
        size = reach * math.cos(half), reach * math.sin(half), 1
        rotations = [frame[:3, :3] @ euler2mat(0, 0, turn) for turn in turns]
        yield Piece("wedge", np.tile(apex[:3], (count, 1)), size, tint, rotations)


def cloud_colours(cloud: Any) -> Any:
    return cloud.view(np.uint8)[:, 18:15:-1]


def cells(cloud: Any) -> Piece:
    return Piece("cell", cloud[:, :3], cloud[:, [3, 3, 3]], cloud_colours(cloud) / 255)
