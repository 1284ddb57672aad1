"""Cells reach rviz as point clouds, since bytes cost far less than a marker's points."""

from array import array
from typing import Any

import numpy as np
from builtin_interfaces.msg import Time
from rclpy.node import Node
from sensor_msgs.msg import PointCloud2, PointField

from animarium.ros.graph import RELIABLE
from animarium.viz.scene import BOND_COLOUR, Cells
from animarium.viz.world_scene import WorldScene

CELLS, BONDS = "world/cells", "world/bonds"
POINTS_PER_BOND = 5
_FIELDS = [
    PointField(name=name, offset=4 * index, datatype=PointField.FLOAT32, count=1)
    for index, name in enumerate(("x", "y", "z", "radius", "rgb"))
]


def _cloud(stamp: Time, spheres: Any, colours: Any) -> PointCloud2:
    """Return a cloud whose `rgb` is blue, green and red in the bytes of a float, as ROS has it."""
    points = np.zeros((len(spheres), len(_FIELDS)), "<f4")
    points[:, :4], points.view(np.uint8)[:, 16:19] = spheres, np.flip(colours, axis=-1)
    cloud = PointCloud2(height=1, width=len(points), fields=_FIELDS, is_dense=True)
    cloud.point_step, cloud.row_step = points.itemsize * len(_FIELDS), points.nbytes
    cloud.header.stamp, cloud.header.frame_id = stamp, "map"
    cloud.data = array("B", points.tobytes())
    return cloud


def with_cloud(cells: Cells, topic: str, cloud: Any) -> Cells:
    """Return the cells with their spheres, or their bonds, read from that topic's message."""
    points = np.frombuffer(cloud.data, "<f4").reshape(-1, len(_FIELDS))
    if topic == CELLS:
        return cells._replace(spheres=points[:, :4], colours=points.view(np.uint8)[:, 18:15:-1])
    along = points.reshape(POINTS_PER_BOND, -1, len(_FIELDS))
    return cells._replace(bonds=along[(0, -1), :, :4].swapaxes(0, 1))


class CellTopics:
    def __init__(self, node: Node) -> None:
        self._cells = node.create_publisher(PointCloud2, CELLS, RELIABLE)
        self._bonds = node.create_publisher(PointCloud2, BONDS, RELIABLE)

    def publish(self, stamp: Time, scene: WorldScene) -> None:
        watched = self._cells.get_subscription_count() or self._bonds.get_subscription_count()
        if watched and (cells := scene.cells()):
            self._cells.publish(_cloud(stamp, cells.spheres, cells.colours))
            along = np.linspace(cells.bonds[:, 0], cells.bonds[:, 1], POINTS_PER_BOND)
            self._bonds.publish(_cloud(stamp, along.reshape(-1, 4), BOND_COLOUR))
