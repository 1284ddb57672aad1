"""An ecosystem for rviz. A point cloud from bytes costs far less than a marker's points."""

from array import array
from typing import Any

import numpy as np
from builtin_interfaces.msg import Time
from rclpy.node import Node
from sensor_msgs.msg import PointCloud2, PointField

from animarium.ros.graph import RELIABLE
from animarium.world.world import World

POINTS_PER_BOND = 5
BOND_COLOUR = (240, 170, 40)
_FIELDS = [
    PointField(name=name, offset=4 * index, datatype=PointField.FLOAT32, count=1)
    for index, name in enumerate(("x", "y", "z", "radius", "rgb"))
]


def _cloud(stamp: Time, spheres: Any, colours: Any) -> PointCloud2:
    """`rgb` is blue, green and red in the bytes of a float, as ROS has it."""
    points = np.zeros((len(spheres), len(_FIELDS)), "<f4")
    points[:, :4], points.view(np.uint8)[:, 16:19] = spheres, np.flip(colours, axis=-1)
    size = points.itemsize * len(_FIELDS)
    cloud = PointCloud2(
        height=1,
        width=len(points),
        fields=_FIELDS,
        point_step=size,
        row_step=points.nbytes,
        is_dense=True,
    )
    cloud.header.stamp, cloud.header.frame_id, cloud.data = (
        stamp,
        "map",
        array("B", points.tobytes()),
    )
    return cloud


class SceneTopics:
    def __init__(self, node: Node) -> None:
        self._cells, self._bonds = (
            node.create_publisher(PointCloud2, f"/world/{name}", RELIABLE)
            for name in ("cells", "bonds")
        )

    def publish(self, stamp: Time, world: World) -> None:
        watched = self._cells.get_subscription_count() or self._bonds.get_subscription_count()
        if not (watched and (cells := world.cells())):
            return
        spheres, colours, bonds, _ = cells
        self._cells.publish(_cloud(stamp, spheres, colours))
        along = np.linspace(spheres[bonds[:, 0]], spheres[bonds[:, 1]], POINTS_PER_BOND)
        self._bonds.publish(_cloud(stamp, along.reshape(-1, 4), BOND_COLOUR))
