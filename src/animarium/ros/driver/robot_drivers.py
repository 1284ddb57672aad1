"""This module publishes a simulated robot's topics like many drivers: best-effort, in wall time."""

from collections.abc import Callable, Mapping, Sequence
from functools import partial
from typing import Any

from geometry_msgs.msg import TransformStamped, Vector3
from nav_msgs.msg import Odometry
from rclpy.duration import Duration
from rclpy.qos import qos_profile_sensor_data
from sensor_msgs.msg import LaserScan
from tf2_msgs.msg import TFMessage
from trajectory_msgs.msg import JointTrajectory

from animarium.core.signals import Signals, Velocity
from animarium.hardware.profile import Arm, Profile
from animarium.hardware.sensing.readings import Feed
from animarium.hardware.simulated_robot import SimulatedRobot
from animarium.robot.trajectories import Trajectory
from animarium.ros.convert import read_twist
from animarium.ros.driver.robot_messages import BASES, FEEDS
from animarium.ros.graph import DEEP, LATCHED, RELIABLE, Graph
from animarium.ros.trajectories import read_trajectory
from animarium.ros.viewers.frames import fixed_frames, joint_frames, sensor_frame
from animarium.runtime.simulation import Observer, Simulation
from animarium.world.body import Body
from animarium.world.world import Event


def _read_velocity(message: Any) -> Velocity:
    return read_twist(getattr(message, "twist", message))


def _read_for(arm: Arm, message: Any) -> Trajectory:
    if sorted(message.joint_names) != sorted(arm.joints):
        raise ValueError(f"it must name exactly these joints: {', '.join(arm.joints)}")
    return read_trajectory(message)


class RobotDrivers(Observer):
    def __init__(
        self, graph: Graph, robot: SimulatedRobot, profile: Profile, feeds: Mapping[str, Feed]
    ) -> None:
        self._graph, self._robot, self._feeds = graph, robot, feeds
        self._node = node = graph.node("simulated_robot")
        self._publishers = {
            topic: node.create_publisher(
                FEEDS[feed.kind].message, profile.resolve(topic), qos_profile_sensor_data
            )
            for topic, feed in feeds.items()
        }
        subscriptions: list[tuple[str, Any, Callable[[Any], Any]]] = [
            (arm.topic, JointTrajectory, partial(_read_for, arm)) for arm in profile.trajectories
        ]
        if profile.cmd_vel:
            subscriptions.append(
                (profile.cmd_vel.topic, BASES[profile.cmd_vel.type], _read_velocity)
            )
        if profile.actions:
            subscriptions.append((profile.actions, FEEDS[Signals].message, FEEDS[Signals].read))
        for topic, message, read in subscriptions:
            node.create_subscription(
                message, profile.resolve(topic), partial(self._receive, topic, read), RELIABLE
            )
        self._tf = node.create_publisher(TFMessage, profile.resolve("tf"), DEEP)
        self._tf_static = node.create_publisher(TFMessage, profile.resolve("tf_static"), LATCHED)
        self._received, self._shown_tick = False, -1

    def _receive(self, topic: str, read: Callable[[Any], Any], message: Any) -> None:
        self._received = True
        try:
            self._robot.command(read(message))
        except ValueError as problem:
            self._node.get_logger().error(f"{topic}: refused: {problem}", throttle_duration_sec=1)

    def _place(self, message: Any, body: Body, sensor: str | None) -> None:
        """Give a message its frames. Odometry goes to TF as well."""
        if sensor in body.sensors:
            message.header.frame_id = sensor_frame(body, sensor)
            if isinstance(message, LaserScan):
                message.scan_time = 1 / body.sensors[sensor].settings.rate
        elif isinstance(message, Odometry) and (wheels := self._robot.odometry):
            message.header.frame_id, message.child_frame_id = "odom", body.agent.body.robot.root
            twist, pose = message.twist.twist, message.pose.pose
            twist.linear.x, twist.angular.z = wheels.speeds.tolist()
            edge = TransformStamped(header=message.header, child_frame_id=message.child_frame_id)
            edge.transform.translation = Vector3(x=pose.position.x, y=pose.position.y)
            edge.transform.rotation = pose.orientation
            self._tf.publish(TFMessage(transforms=[edge]))

    def observe(self, simulation: Simulation, events: Sequence[Event]) -> None:
        now, world = self._node.get_clock().now(), simulation.world
        body = world.bodies[self._robot.name]
        if self._shown_tick < 0:
            self._tf_static.publish(TFMessage(transforms=fixed_frames(now.to_msg(), body)))
        if simulation.on_row and self._shown_tick != world.tick:
            self._shown_tick = world.tick
            self._tf.publish(TFMessage(transforms=joint_frames(now.to_msg(), world, body)))
        for topic, value, sensed_at in self._robot.deliveries(world.time):
            conversion = FEEDS[self._feeds[topic].kind]
            conversion.fill(message := conversion.message(), value)
            if hasattr(message, "header"):
                message.header.stamp = (now - Duration(seconds=world.time - sensed_at)).to_msg()
                self._place(message, body, self._robot.sensor_topic(topic))
            self._publishers[topic].publish(message)
        self._received = True
        while self._received:
            self._received = False
            self._graph.spin(0)
