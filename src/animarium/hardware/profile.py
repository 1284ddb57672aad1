"""This module defines a robot's profile: its topics, size and limits, and how it eats and dies."""

from functools import cached_property
from typing import Annotated, Literal, Self

from pydantic import Field, model_validator

from animarium.core.errors import unknown
from animarium.core.settings import Coordinate, Fraction, Label, Length, Name, Settings
from animarium.hardware.default_body import Size, default_body
from animarium.robot.camera import Degrees, Mount
from animarium.scenario.body_file import BodyFile
from animarium.scenario.instruments import CameraSettings, LaserSettings, Metres
from animarium.scenario.ros_settings import Topic
from animarium.scenario.settings_file import SettingsFiles

Positive = Annotated[float, Field(gt=0, le=1000)]


class Base(Settings):
    topic: Topic = "cmd_vel"
    type: Literal["TwistStamped", "Twist"] = "TwistStamped"


class Arm(Settings):
    """An arm is a group of joints that one joint_trajectory_controller moves."""

    topic: Topic
    joints: tuple[str, ...] = Field(min_length=1)


class Limits(Settings):
    """These limit motion, in metres, radians and seconds. `speed` caps each wheel's rim too."""

    speed: Positive = 0.1
    reverse: Metres = 0.0
    turn_rate: Positive = 1.0
    acceleration: Positive = 0.5
    turn_acceleration: Positive = 5.0
    joint_speed: Positive = 1.0


class Safety(Settings):
    gap: Metres = 0.03
    """The robot keeps this many metres between its outline and an obstacle in its way."""
    timeout: float = Field(default=0.35, gt=0, le=10)
    emergency_stop: Topic = "/emergency_stop"


class Scanner(LaserSettings):
    """This describes a laser. Driving takes all but its mount and `min_range` from each scan."""

    type: Literal["laser"] = "laser"
    topic: Topic = "scan"
    ignore_degrees: tuple[tuple[Degrees, Degrees], ...] = Field(default=(), max_length=64)
    """The laser sees the robot itself in these sectors, each anticlockwise from its first angle."""
    marks_too_near: bool = True
    """If false, a rehearsed laser hides its blind zone: it writes NaN, and a least range of 0."""


class Ranger(Mount):
    """This distance sensor sends a Range message, or a value at `index` of a Float32MultiArray."""

    topic: Topic
    width_degrees: float = Field(default=15.0, gt=0, le=180)
    min_range: Metres = 0.0
    range: Length = 1.0
    rate: int = Field(default=10, ge=1, le=240)
    noise: float = Field(default=0.0, ge=0, le=10)
    index: int | None = Field(default=None, ge=0, le=1000)
    scale: Positive = 1.0
    """One unit in the array is this many metres."""
    invalid: float | None = None
    """This value in the array means that there is no reading."""


class Camera(CameraSettings):
    type: Literal["camera"] = "camera"
    topic: Topic = "camera/image_raw"
    compressed: bool = False
    info: Topic | None = "camera/camera_info"
    """This is the CameraInfo topic. If it is null or uncalibrated, `width_degrees` is used."""


class Appearance(Settings):
    """This says how a kind of object looks. Unset fields come from the scenario's item kind."""

    hue_degrees: float | None = Field(default=None, ge=0, le=360)
    hue_tolerance: float = Field(default=12.0, gt=0, le=180)
    min_saturation: Fraction = 0.35
    min_value: Fraction = 0.15
    radius: Length | None = None
    flat: bool | None = None


class Eating(Settings):
    mouth_at: Coordinate = 0.07
    """The mouth is this many metres ahead of the robot's centre."""
    reach: Metres = 0.03
    """The robot can eat an object whose edge is within this many metres of its mouth."""
    ignore_seconds: float = Field(default=30.0, ge=0, le=1e6)
    ignore_radius: Metres = 0.12


class Profile(Settings):
    format: Literal[1] = 1
    label: Label = ""
    notes: tuple[Annotated[str, Field(max_length=1000)], ...] = Field(default=(), max_length=16)
    """These say what the real robot must run. `drive` prints them as it starts."""
    namespace: Topic | None = None
    size: Size | None = None
    body: BodyFile | None = None
    cmd_vel: Base | None = None
    trajectories: tuple[Arm, ...] = Field(default=(), max_length=64)
    actions: Topic | None = None
    limits: Limits = Limits()
    safety: Safety = Safety()
    scan: Scanner | None = None
    ranges: tuple[Ranger, ...] = Field(default=(), max_length=256)
    camera: Camera | None = None
    odometry: Topic | None = None
    topics: dict[str, Topic] = Field(default={}, max_length=256)
    """This maps an agent's topics, such as `joint_states`, to the robot's of the same type."""
    objects: dict[Name, Appearance] = Field(default={}, max_length=256)
    eating: Eating = Eating()
    death: Literal["stop", "revive"] = "stop"

    @model_validator(mode="after")
    def _check(self) -> Self:
        if not (self.size or self.body):
            raise ValueError("it needs a `size` or a `body`")
        if bool(self.cmd_vel) == bool(self.trajectories):
            raise ValueError("it needs either `cmd_vel` or `trajectories`")
        if self.cmd_vel and not (self.scan or self.ranges):
            raise ValueError(
                "a robot that drives needs a `scan` or `ranges`, to stop before obstacles"
            )
        if self.trajectories and "joint_states" not in self.topics:
            raise ValueError("`trajectories` need topics.joint_states")
        known = [joint.name for joint in self.build.robot.moving_joints]
        for joint in (j for arm in self.trajectories for j in arm.joints if j not in known):
            raise ValueError(f"trajectories: {unknown('joint', joint, known)}")
        return self

    @cached_property
    def build(self) -> BodyFile:
        """Return the profile's body, or else a default body of the profile's size."""
        if self.body:
            return self.body
        assert self.size
        return default_body(self.size)

    def within(self, namespace: str) -> "Profile":
        """Return the profile in a ROS namespace, unless it names one of its own."""
        return self.model_copy(update={"namespace": self.namespace or namespace or None})

    def resolve(self, topic: str) -> str:
        if topic.startswith("/"):
            return topic
        return f"/{self.namespace.lstrip('/')}/{topic}" if self.namespace else f"/{topic}"


load_profile = SettingsFiles(Profile, "robot", "config/robots").load
