"""A ROS node as a user would write it: it imports only rclpy and messages."""

import time

import numpy as np
import rclpy
from commands import wait_for
from rcl_interfaces.srv import SetParameters
from rclpy.executors import SingleThreadedExecutor
from rclpy.parameter import Parameter
from rclpy.qos import DurabilityPolicy, QoSProfile
from scipy.spatial.transform import Rotation
from std_srvs.srv import SetBool, Trigger
from tf2_msgs.msg import TFMessage

from animarium.srv import Document, Step

LATCHED = QoSProfile(depth=1, durability=DurabilityPolicy.TRANSIENT_LOCAL)


def seconds(stamp):
    return stamp.sec + stamp.nanosec / 1e9


class Client:
    def __init__(self):
        self._context = rclpy.Context()
        self._context.init(args=[])
        self.node = rclpy.create_node("test_client", context=self._context)
        self._executor = SingleThreadedExecutor(context=self._context)
        self._executor.add_node(self.node)
        self._clients = {}

    def close(self):
        self._executor.shutdown()
        self.node.destroy_node()
        self._context.shutdown()

    def wait(self, condition, each=lambda: None):
        def between():
            each()
            self._executor.spin_once(timeout_sec=0.02)

        return wait_for(condition, between, seconds=60)

    def listen(self, kind, topic, qos=1000):
        """A list that fills with messages."""
        messages = []
        self.node.create_subscription(kind, topic, messages.append, qos)
        return messages

    def publisher(self, kind, topic):
        publisher = self.node.create_publisher(kind, topic, 10)
        self.wait(publisher.get_subscription_count)
        return publisher

    def call(self, kind, name, /, **fields):
        if name not in self._clients:
            self._clients[name] = self.node.create_client(kind, name)
        self.wait(self._clients[name].service_is_ready)
        future = self._clients[name].call_async(kind.Request(**fields))
        self.wait(future.done)
        return future.result()

    def pause(self, paused=True):
        assert self.call(SetBool, "/world/pause", data=paused).success

    def reset(self):
        assert self.call(Trigger, "/world/reset").success

    def step(self, duration):
        return self.call(Step, "/world/step", duration=float(duration)).time

    def send(self, service, document=""):
        return self.call(Document, f"/world/{service}", document=document)

    def fresh(self, messages):
        """A message that was sent after this call began."""
        until = time.monotonic() + 0.15
        self.wait(lambda: time.monotonic() > until)
        seen = len(messages)
        self.wait(lambda: len(messages) > seen)
        return messages[-1]


class Tree:
    """The newest transform of every frame."""

    def __init__(self, client, bodies=True):
        self.moving = client.listen(TFMessage, "/tf")
        self.fixed = client.listen(TFMessage, "/tf_static", LATCHED)
        client.wait(lambda: self.moving and (self.fixed or not bodies))

    @property
    def edges(self):
        latest = *self.fixed[-1:], self.moving[-1]
        transforms = [transform for message in latest for transform in message.transforms]
        edges = {transform.child_frame_id: transform for transform in transforms}
        assert len(edges) == len(transforms), "a frame has two parents"
        return edges

    def chain(self, frame):
        return (
            [frame] if frame == "map" else [*self.chain(self.edges[frame].header.frame_id), frame]
        )

    def in_map(self, frame):
        position = np.zeros(3)
        for child in self.chain(frame)[:0:-1]:
            move, turn = (edge := self.edges[child].transform).translation, edge.rotation
            rotation = Rotation.from_quat([turn.x, turn.y, turn.z, turn.w])
            position = rotation.apply(position) + np.array([move.x, move.y, move.z])
        return position


def set_parameter(client, node, name, value):
    parameters = [Parameter(name, value=value).to_parameter_msg()]
    return client.call(SetParameters, f"{node}/set_parameters", parameters=parameters).results[0]
