"""Each display of a view is checked against a live graph, with no need of rviz2."""

from xml.etree import ElementTree

import yaml
from nav_msgs.msg import Odometry
from rclpy.qos import DurabilityPolicy, QoSProfile, ReliabilityPolicy
from sensor_msgs.msg import Image, LaserScan, PointCloud2
from std_msgs.msg import String
from visualization_msgs.msg import Marker, MarkerArray

from animarium.core.resources import shipped
from animarium.scenario.files import load_scenario

TYPES = {
    "RobotModel": String,
    "MarkerArray": MarkerArray,
    "Image": Image,
    "LaserScan": LaserScan,
    "PointCloud2": PointCloud2,
    "Odometry": Odometry,
}


def qos_of(topic):
    assert topic["History Policy"] == "Keep Last"
    return QoSProfile(
        depth=topic["Depth"],
        reliability=ReliabilityPolicy[topic["Reliability Policy"].upper().replace(" ", "_")],
        durability=DurabilityPolicy[topic["Durability Policy"].upper().replace(" ", "_")],
    )


def frames_of(display, message, bare):
    if isinstance(message, String):
        links = ElementTree.fromstring(message.data).findall("link")
        return [f"{display['TF Prefix']}/{link.get('name')}" for link in links]
    if isinstance(message, MarkerArray):
        assert len({(marker.ns, marker.id) for marker in message.markers}) == len(message.markers)
        drawn = [marker for marker in message.markers if marker.action == Marker.ADD]
        assert all(marker.color.a > 0 and marker.pose.orientation.w == 1 for marker in drawn)
        if display["Topic"]["Value"] == "world/markers":
            of_agents = {"trails"} if display["Name"] != "Field" else set()
            assert {"walls", *of_agents} <= {m.ns.split("/")[0] for m in drawn}
            things = {"items", "objects", "obstacles", "terrain"}
            assert bare or things & {m.ns.split("/")[0] for m in drawn}
        else:
            assert any(marker.text for marker in drawn)
        return [marker.header.frame_id for marker in message.markers]
    if isinstance(message, PointCloud2):
        assert len(message.data) == message.width * message.point_step == message.row_step
    return [message.header.frame_id]


def check_view(client, tree, scenario):
    """Every display finds its topic, with its type and QoS, and frames that lead to the map."""
    view = yaml.safe_load(shipped("config/rviz", ".rviz")[scenario].read_text())[
        "Visualization Manager"
    ]
    checked, world = set(), load_scenario(scenario).world
    bare = not (world.items or world.objects or world.obstacles or world.terrain or world.cells)
    assert view["Global Options"]["Fixed Frame"] == "map"
    for display in view["Displays"]:
        package, kind = display["Class"].split("/")
        assert (package, display["Enabled"]) == ("rviz_default_plugins", display["Value"])
        checked.add(kind)
        if topic := display.get("Topic") or display.get("Description Topic"):
            messages = client.listen(TYPES[kind], topic["Value"], qos_of(topic))
            client.wait(lambda m=messages, k=kind: len(m) > (0 if k == "RobotModel" else 2))
            for frame in frames_of(display, messages[-1], bare):
                assert tree.chain(frame)[0] == "map"
    for saved in view["Views"]["Saved"]:
        assert tree.chain(saved["Target Frame"])[0] == "map"
    assert "MarkerArray" in checked and (
        checked >= {"RobotModel", "TF"} or "PointCloud2" in checked
    )
