"""This module holds a colour camera, and the scenery that all of a world's cameras share."""

import math
from typing import Any, cast

import numpy as np

from animarium.core.shapes import Sector
from animarium.core.signals import Image
from animarium.robot.description import Transform
from animarium.scenario.instruments import CameraSettings
from animarium.world.body import Body
from animarium.world.bullet.client import as_transform
from animarium.world.bullet.scenery import Scenery
from animarium.world.interface import WorldInterface
from animarium.world.parts import Sensor
from animarium.world.visuals import Box, LooseObject

FIELD_COLOUR, SHOWN_REACH = (0.55, 0.55, 0.6), 0.5
OPTICAL_TO_SENSOR = np.array([[0, 0, 1, 0], [-1, 0, 0, 0], [0, -1, 0, 0], [0, 0, 0, 1.0]])
"""ROS gives a picture the frame whose z is forward and y down."""


def _joints(world: WorldInterface, name: str) -> dict[str, float]:
    joints = world.physics.joints(name)
    return dict(zip(joints.names, joints.position, strict=True))


def posed_scenery(world: WorldInterface, hidden: Body | None = None) -> Scenery:
    """Return the scenery posed as the world is now. It is rebuilt if bodies or obstacles change."""
    robots = {name: body.agent.body.robot for name, body in world.bodies.items()}
    built = world.shared(Scenery, list[Any])
    made_for, scenery = built or (None, None)
    if scenery is None or made_for != (robots, world.obstacles):
        boxes = map(Box.of, (*world.walls, *world.obstacles.values()))
        scenery = Scenery(world.settings.size, boxes, world.hills, world.settings.kinds, robots)
        built[:] = (robots, dict(world.obstacles)), scenery
    scenery.place_items({item.name: item[1:] for _, item in world.items})
    scenery.place_objects({n: LooseObject.of(p) for n, p in world.objects.placed().items()})
    for name, body in world.bodies.items():
        root = None if body is hidden else as_transform(*world.physics.placement(name))
        scenery.place_body(name, root, _joints(world, name))
    return cast(Scenery, scenery)


class Camera(Sensor[CameraSettings]):
    """This pinhole camera looks along its mount's x axis. It does not see its own body."""

    Settings = CameraSettings
    signal = Image

    @property
    def offset(self) -> Transform:
        return np.asarray(self.settings.transform_sensor_to_body @ OPTICAL_TO_SENSOR)

    def _pose(self) -> Transform:
        world, body = self.world, self.body
        link = body.agent.body.robot.pose_links(_joints(world, body.name))[self.link]
        root = as_transform(*world.physics.placement(body.name))
        return np.asarray(root @ link @ self.settings.transform_sensor_to_body)

    def read(self) -> Image:
        pixels = posed_scenery(self.world, self.body).photograph(self._pose(), self.settings.lens)
        if spread := 255 * self.settings.noise:
            noise = spread * self.random.standard_normal(pixels.shape, np.float32)
            return Image(np.clip(np.rint(pixels + noise), 0, 255))
        return Image(pixels)

    def fields(self) -> list[Sector]:
        settings = self.settings
        aim, width = math.radians(settings.yaw_degrees), math.radians(settings.width_degrees)
        return [Sector(settings.at[:2], aim, width, SHOWN_REACH, FIELD_COLOUR, self.link)]
