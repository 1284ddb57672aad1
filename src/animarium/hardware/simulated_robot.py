"""The drivers of a simulated robot: late, noisy, and offering nothing but its profile's topics."""

import math
from collections import deque
from collections.abc import Iterator, Sequence
from typing import Any, NamedTuple

import numpy as np
from scipy.interpolate import PPoly

from animarium.core.signals import JointState, Scan, Signals, Velocity
from animarium.hardware.guard import within_limits
from animarium.hardware.profile import Profile, Ranger, Scanner
from animarium.hardware.rehearsal import ranger_name
from animarium.hardware.sensing.readings import Pose, Range, Values
from animarium.robot.odometry import WheelOdometry
from animarium.robot.trajectories import Trajectory, reached, spline
from animarium.robot.wheels import find_axle
from animarium.runtime.simulation import Observer, Simulation
from animarium.world.body import Body
from animarium.world.world import Event, World

DELAY = 0.05
ODOMETRY_RATE, FASTEST_RATE = 20, 60
CLEAR = 4
"""Times its range, that an array holds for nothing seen."""


class Delivery(NamedTuple):
    topic: str
    value: Any
    sensed_at: float


def _in_array(ranger: Ranger, distance: float) -> float:
    return min(max(distance, 0), CLEAR * ranger.range) / ranger.scale


def _as_driver_writes(scanner: Scanner, scan: Scan) -> Scan:
    if scanner.marks_too_near:
        return scan
    ranges = np.where(np.isneginf(scan.ranges), np.nan, scan.ranges)
    return Scan(scan.angle_min, scan.angle_increment, 0.0, scan.range_max, ranges)


class SimulatedRobot(Observer):
    def __init__(self, profile: Profile, name: str) -> None:
        self._profile, self.name = profile, name
        self._outbox: deque[Delivery] = deque()
        wheeled = profile.cmd_vel and profile.odometry
        random = np.random.default_rng(0)  # it adds no noise, since the wheels slip
        self.odometry = WheelOdometry(profile.build.robot, 0.0, random) if wheeled else None
        self._commands: list[Velocity | Trajectory | Signals] = []
        self._splines: dict[tuple[str, ...], tuple[float, PPoly]] = {}

    def sensor_topic(self, topic: str) -> str | None:
        """Return which of the agent's sensors is behind one of the profile's topics, if one is."""
        profile = self._profile
        own = {robots: name for name, robots in profile.topics.items()}
        own |= {
            ranger.topic: f"sensors/{ranger_name(n)}" for n, ranger in enumerate(profile.ranges)
        }
        if profile.scan:
            own[profile.scan.topic] = "sensors/robot_scan"
        if camera := profile.camera:
            own |= dict.fromkeys((camera.topic, camera.info or ""), "sensors/robot_camera")
        return own.get(topic)

    def command(self, command: Velocity | Trajectory | Signals) -> None:
        self._commands.append(command)

    def deliveries(self, time: float) -> Iterator[Delivery]:
        while self._outbox and self._outbox[0].sensed_at + DELAY <= time + 1e-9:
            yield self._outbox.popleft()

    def exchanged(self, simulation: Simulation) -> None:
        world, latest = simulation.world, simulation.signals(self.name)
        body = world.bodies[self.name]
        slowest = world.settings.rate // FASTEST_RATE
        periods = {topic: sensor.period for topic, sensor in body.sensors.items()}
        periods["servo_state"] = periods["joint_states"]
        fresh = {
            topic: latest[topic]
            for topic, period in periods.items()
            if topic in latest and world.tick % max(period, slowest) == 0
        }
        for topic, value in self._readings(world, fresh, latest):
            self._outbox.append(Delivery(topic, value, world.time))

    def _readings(
        self, world: World, fresh: dict[str, Any], latest: dict[str, Any]
    ) -> Iterator[tuple[str, Any]]:
        profile = self._profile
        yield from ((topic, fresh[own]) for own, topic in profile.topics.items() if own in fresh)
        if profile.scan and "sensors/robot_scan" in fresh:
            yield profile.scan.topic, _as_driver_writes(profile.scan, fresh["sensors/robot_scan"])
        if (camera := profile.camera) and "sensors/robot_camera" in fresh:
            yield from [(camera.info, camera.lens)] if camera.info else []
            yield camera.topic, fresh["sensors/robot_camera"]
        if (
            self.odometry
            and profile.odometry
            and world.tick % (world.settings.rate // ODOMETRY_RATE) == 0
        ):
            yield profile.odometry, self._reckon(world.time, latest["joint_states"])
        arrays: dict[str, dict[int, float]] = {}
        for number, ranger in enumerate(profile.ranges):
            if isinstance(cone := fresh.get(f"sensors/{ranger_name(number)}"), Scan):
                distance = float(cone.ranges.min())
                if ranger.index is None:
                    width = math.radians(ranger.width_degrees)
                    yield ranger.topic, Range(distance, ranger.min_range, ranger.range, width)
                else:
                    arrays.setdefault(ranger.topic, {})[ranger.index] = _in_array(ranger, distance)
        for topic, known in arrays.items():
            yield (
                topic,
                Values(tuple(known.get(index, math.nan) for index in range(max(known) + 1))),
            )

    def _reckon(self, time: float, joints: JointState) -> Pose:
        """From the wheels alone, so it drifts as they slip."""
        assert self.odometry
        self.odometry.read(time, joints)
        x, y, yaw = self.odometry.pose.tolist()
        return Pose(complex(x, y), yaw)

    def observe(self, simulation: Simulation, events: Sequence[Event]) -> None:
        world, name = simulation.world, self.name
        body = world.bodies[name]
        commands, self._commands = self._commands, []
        for command in commands:
            if isinstance(command, Velocity):
                simulation.command(name, cmd_vel=within_limits(self._profile, command))
            elif isinstance(command, Signals):
                body.actions = command
            else:
                self._begin(command, world)
        if self._splines:
            simulation.command(name, joint_targets=self._targets(world.time))
        if simulation.on_row:
            self._note_visits(world, body)

    def _begin(self, trajectory: Trajectory, world: World) -> None:
        """As joint_trajectory_controller does, along cubics from the measured state."""
        path = spline(trajectory, world.physics.joints(self.name))
        self._splines[tuple(trajectory.joints)] = world.time, path

    def _targets(self, time: float) -> JointState:
        arms = [
            reached(path, joints, time - began) for joints, (began, path) in self._splines.items()
        ]
        return JointState(
            [name for arm in arms for name in arm.names],
            [position for arm in arms for position in arm.position],
            [velocity for arm in arms for velocity in arm.velocity],
        )

    def _note_visits(self, world: World, body: Body) -> None:
        """Which items its mouth truly reaches. They stay where they are, as real ones do."""
        eating, pose = self._profile.eating, Pose(complex(*body.pose[:2]), body.pose[2])
        axle = find_axle(body.agent.body.robot)[0] if self._profile.cmd_vel else 0
        mouth = pose.outward(axle + eating.mouth_at)
        for _, item in world.items:
            if (
                abs(complex(item.x, item.y) - mouth)
                <= eating.reach + world.settings.kinds[item.kind].radius
            ):
                world.visit(body, item.name)
