"""The scenery poses a world again in PyBullet, for its software renderer, and simulates nothing."""

from collections.abc import Iterable, Mapping, Sequence
from typing import Any
from weakref import finalize

import numpy as np
from numpy.typing import NDArray
from PIL import Image
from scipy.spatial import ConvexHull
from transforms3d.quaternions import mat2quat

from animarium.core.shapes import HILL_COLOUR, Colour
from animarium.robot.camera import CameraIntrinsics
from animarium.robot.description import Robot, Transform
from animarium.scenario.world import ItemKind
from animarium.world.bullet.client import BulletClient, pybullet
from animarium.world.terrain import Heightfield
from animarium.world.visuals import GROUND_COLOUR, Box, ItemLook, LooseObject

OFF_STAGE = (0.0, 0.0, -100.0)
UPRIGHT = (0.0, 0.0, 0.0, 1.0)
FIELD_OF_VIEW = 40
PITCH = -42
BALL_POINTS = 100
NEAREST, FARTHEST = 0.005, 50.0
"""A camera sees what lies between these distances, in metres."""
MESH_CELLS = 4000
"""PyBullet limits the size of a mesh."""


def _flat_shaded(triangles: Any) -> dict[str, Any]:
    """Return a visual mesh, made from rows of three corners that run anticlockwise."""
    normals = np.cross(triangles[:, 1] - triangles[:, 0], triangles[:, 2] - triangles[:, 0])
    normals /= np.linalg.norm(normals, axis=1, keepdims=True)
    return {
        "vertices": triangles.reshape(-1, 3).tolist(),
        "normals": normals.repeat(3, axis=0).tolist(),
        "indices": list(range(3 * len(triangles))),
    }


def _ball(radius: float) -> dict[str, Any]:
    """Return a ball's mesh. PyBullet's own has several times the faces, and is slower to draw."""
    turns = np.arange(BALL_POINTS) * np.pi * (3 - np.sqrt(5))
    heights = np.linspace(-1, 1, BALL_POINTS)
    rings = np.sqrt(1 - heights**2)
    points = np.column_stack([rings * np.cos(turns), rings * np.sin(turns), heights])
    faces = ConvexHull(points).simplices
    inward = np.linalg.det(points[faces]) < 0
    faces[inward] = faces[inward, ::-1]
    return {
        "vertices": (radius * points).tolist(),
        "normals": points.tolist(),
        "indices": faces.ravel().tolist(),
    }


class Scenery:
    def __init__(
        self,
        size: tuple[float, float],
        boxes: Iterable[Box],
        heightfields: Iterable[Heightfield],
        kinds: Mapping[str, ItemLook | ItemKind],
        robots: Mapping[str, Robot],
    ) -> None:
        self._kinds, self._bullet = kinds, BulletClient()
        self.close = finalize(self, self._bullet.close)
        """This frees the renderer. It is also called once nothing refers to the scenery."""
        for box in (Box((0, 0, -0.01), (*size, 0.02), GROUND_COLOUR), *boxes):
            half = [side / 2 for side in box.size]
            self._prop(box.colour, box.centre, pybullet.GEOM_BOX, halfExtents=half)
        for field in heightfields:
            for triangles in np.array_split(
                field.triangles(), field.heights.size // MESH_CELLS + 1
            ):
                self._prop(
                    HILL_COLOUR, (0, 0, 0.001), pybullet.GEOM_MESH, **_flat_shaded(triangles)
                )
        self._items: dict[str, int] = {}
        self._objects: dict[tuple[str, LooseObject], int] = {}
        self._bodies = {
            name: self._bullet.load(robot, (0, 0, 0), UPRIGHT, visible=True)
            for name, robot in robots.items()
        }

    def _prop(self, colour: Colour, at: Sequence[float], shape: int, **size: Any) -> int:
        visual = self._bullet.createVisualShape(shape, rgbaColor=(*colour, 1), **size)
        return int(self._bullet.createMultiBody(0, -1, visual, at))

    def place_items(self, items: Mapping[str, tuple[str, float, float]]) -> None:
        for name in self._items.keys() - items.keys():
            self._bullet.resetBasePositionAndOrientation(self._items[name], OFF_STAGE, UPRIGHT)
        for name, (kind_name, x, y) in items.items():
            kind = self._kinds[kind_name]
            if name not in self._items:
                shape = pybullet.GEOM_CYLINDER if kind.flat else pybullet.GEOM_MESH
                size = {"radius": kind.radius, "length": 0.002} if kind.flat else _ball(kind.radius)
                self._items[name] = self._prop(kind.colour, OFF_STAGE, shape, **size)
            place = x, y, 0.001 if kind.flat else kind.radius
            self._bullet.resetBasePositionAndOrientation(self._items[name], place, UPRIGHT)

    def place_objects(self, objects: Mapping[str, LooseObject]) -> None:
        bullet = self._bullet
        for prop in self._objects.values():
            bullet.resetBasePositionAndOrientation(prop, OFF_STAGE, UPRIGHT)
        for name, (shape, size, shade, x, y, yaw) in objects.items():
            if (key := (name, prism := LooseObject(shape, size, shade))) not in self._objects:
                mesh = _flat_shaded(prism.triangles())
                self._objects[key] = self._prop(prism.colour, OFF_STAGE, pybullet.GEOM_MESH, **mesh)
            turned = bullet.getQuaternionFromEuler((0, 0, yaw))
            bullet.resetBasePositionAndOrientation(self._objects[key], (x, y, 0), turned)

    def place_body(self, name: str, root: Transform | None, joints: Mapping[str, float]) -> None:
        """Pose a body. `root` is None while the agent is not in the world."""
        bullet, body = self._bullet, self._bodies[name]
        position = OFF_STAGE if root is None else root[:3, 3]
        heading = UPRIGHT if root is None else np.roll(mat2quat(root[:3, :3]), -1)
        centre_of_mass = bullet.multiplyTransforms(
            position, heading, *bullet.getDynamicsInfo(body, -1)[3:5]
        )
        bullet.resetBasePositionAndOrientation(body, *centre_of_mass)
        for index in range(bullet.getNumJoints(body)):
            if (joint := bullet.getJointInfo(body, index)[1].decode()) in joints:
                bullet.resetJointState(body, index, joints[joint])

    def shoot(
        self, target: Sequence[float], distance: float, size: int, pitch: float = PITCH
    ) -> Image.Image:
        """Return a square picture from the south, looking down at `target`."""
        view = self._bullet.computeViewMatrixFromYawPitchRoll(target, distance, 0, pitch, 0, 2)
        lens = self._bullet.computeProjectionMatrixFOV(
            FIELD_OF_VIEW, 1, distance / 20, distance * 4
        )
        return Image.fromarray(self._draw(size, size, view, lens))

    def photograph(self, camera: Transform, lens: CameraIntrinsics) -> NDArray[np.uint8]:
        """Return a centred picture from a frame of the map whose x is forward and z up."""
        place, forward, up = camera[:3, 3], camera[:3, 0], camera[:3, 2]
        view = self._bullet.computeViewMatrix(place, place + forward, up)
        height_degrees = np.degrees(2 * np.arctan(lens.height / 2 / lens.focal[1]))
        projection = self._bullet.computeProjectionMatrixFOV(
            height_degrees, lens.width / lens.height, NEAREST, FARTHEST
        )
        return self._draw(lens.width, lens.height, view, projection)

    def _draw(self, width: int, height: int, view: Any, lens: Any) -> NDArray[np.uint8]:
        pixels = self._bullet.getCameraImage(
            width, height, view, lens, lightDirection=(-1, -2, 4), lightAmbientCoeff=0.6,
            lightDiffuseCoeff=0.45, lightSpecularCoeff=0.05, renderer=pybullet.ER_TINY_RENDERER,
            flags=pybullet.ER_NO_SEGMENTATION_MASK,
        )[2]  # fmt: skip
        return np.array(pixels, np.uint8).reshape(height, width, 4)[:, :, :3]
