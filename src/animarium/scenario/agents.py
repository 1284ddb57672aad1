"""This module defines one entry of a scenario's `agents`."""

from collections.abc import Iterator, Mapping
from functools import cache
from typing import Annotated, Any, Literal, Self

from pydantic import (
    AfterValidator,
    BeforeValidator,
    Field,
    SerializeAsAny,
    ValidationInfo,
    model_validator,
)

from animarium.core import limits, registry
from animarium.core.errors import brief, unknown
from animarium.core.settings import (
    Coordinate,
    Fraction,
    Label,
    Name,
    Origin,
    Settings,
    as_spelt,
    check_name,
    lower_keys,
)
from animarium.core.stage import Anatomy, PartSettings, Topics
from animarium.robot.wheels import has_wheels
from animarium.scenario.body_file import BodyFile
from animarium.scenario.genome_files import with_genome
from animarium.scenario.ros_settings import RosSettings

STAGES = ("perception", "controller", "servo")
Pose = tuple[Coordinate, Coordinate, Coordinate] | Literal["random"]
"""A pose is x, y and yaw, or is drawn from the seed."""
FLOATING_SERVOS = ("stable_pd", "rerooting")
EXTERNAL_SERVO_RATE = 60
"""An outside node's trajectories are followed in this many steps a second."""
_BASIC_EQUIPMENT = {
    "sensors": {"proximity": {"type": "proximity"}},
    "perception": {"type": "flat"},
    "servo": {"type": "wheels"},
}


def _typed(role: str, part: Any) -> Any:
    """Return a part's document with its type spelt as it is registered."""
    if isinstance(part, dict) and "type" in part:
        return part | {"type": as_spelt(part["type"], registry.names(role))}
    return part


def part_of(role: str) -> BeforeValidator:
    """Validate a part with the settings of the class that its `type` names."""

    def validate(data: Any, info: ValidationInfo) -> Any:
        if isinstance(data, PartSettings):
            return data
        if not isinstance(data, dict) or "type" not in data:
            accepted = ", ".join(registry.names(role))
            raise ValueError(f"found {brief(data)}; needs a `type`, one of: {accepted}")
        data = _typed(role, data)
        part = registry.admit(role, data["type"], Origin.of(info))
        return part.Settings.model_validate(data, context=info.context)

    return BeforeValidator(validate)


def _over_default(default: Any, given: Any, rate: Any) -> Any:
    """Return a part as given, completed by its default unless it is of another type."""
    if not isinstance(given, dict):
        return given
    same = isinstance(default, dict) and given.get("type", default["type"]) == default["type"]
    return {"rate": rate, **(default if same else {}), **given}


def _read_body(
    given: Any, servo: Any, equipment: Mapping[str, Any], info: ValidationInfo
) -> BodyFile:
    """Read a body, which is free by default if its servo is made for one that is."""
    servos = (own.get("type") for own in (servo, equipment.get("servo")) if isinstance(own, dict))
    options = {"file": given} if isinstance(given, str) else given
    body = BodyFile.model_validate(given, context=info.context)
    floats = next(filter(None, servos), None) in FLOATING_SERVOS
    if floats and body.fixed_by_default and isinstance(options, dict) and "file" in options:
        return BodyFile.model_validate({"base": "free"} | options, context=info.context)
    return body


@cache
def _encoders(rate: int) -> PartSettings:
    return PartSettings(type="joints", rate=rate)


def check_agent_name(name: str) -> str:
    """Return a name that an agent can have, or raise ValueError."""
    if check_name(name) == "world":
        raise ValueError("'world' is reserved; choose another name")
    if "__" in name:
        raise ValueError(f"found '{name}'; ROS does not allow two underscores in a row")
    return name


class AgentSettings(Settings):
    name: Annotated[str, AfterValidator(check_agent_name)]
    label: Label = ""
    count: int | None = Field(default=None, ge=0, le=limits.AGENTS)
    """A count makes a group, whose members are NAME_0 onwards."""
    body: BodyFile
    pose: Pose = "random"
    colour: tuple[Fraction, Fraction, Fraction] | None = None
    """Viewers draw its trail in this colour."""
    trace: bool = True
    """Write what it senses and commands to signals/NAME.csv."""
    record: tuple[str, ...] = Field(default=(), max_length=100)
    """Write these views of its stages to views/NAME/VIEW.csv."""
    controller: Annotated[SerializeAsAny[PartSettings], part_of("controller")]
    sensors: dict[Name, Annotated[SerializeAsAny[PartSettings], part_of("sensor")] | None]
    """A default sensor is removed by null."""
    perception: Annotated[SerializeAsAny[PartSettings], part_of("perception")]
    servo: Annotated[SerializeAsAny[PartSettings], part_of("servo")]
    ros: RosSettings = RosSettings()

    @model_validator(mode="before")
    @classmethod
    def _equip(cls, data: Any, info: ValidationInfo) -> Any:
        """Fill in the sensors and stages that the controller asks for."""
        if not isinstance(data, dict) or not isinstance(controller := data.get("controller"), dict):
            return data
        controller = _typed("controller", controller)
        data = data | {role: _typed(role, data[role]) for role in STAGES if role in data}
        try:
            chosen = registry.admit("controller", controller.get("type"), Origin.of(info))
        except ValueError:
            return data  # the field's own check reports it, with its place
        data = data | {"controller": (controller := with_genome(controller, info))}
        try:
            settings = chosen.Settings.model_validate(controller, context=info.context)
            equipment = dict(chosen.equip(settings))
            body = _read_body(data["body"], data.get("servo"), equipment, info)
        except (ValueError, KeyError):
            return data
        wheeled, data = has_wheels(body.robot), data | {"body": body}
        if settings.type == "external" and not (wheeled or settings.like):
            settings = chosen.Settings.model_validate({"outputs": ["joint_targets"]} | controller)
        sent = getattr(settings, "outputs", None) or chosen.outputs
        if "cmd_vel" not in sent and ("joint_targets" in sent or not wheeled):
            smooth = {"rate": EXTERNAL_SERVO_RATE} if settings.type == "external" else {}
            equipment.setdefault("servo", {"type": "position"} | smooth)
        equipment, rate = _BASIC_EQUIPMENT | equipment, settings.rate
        filled = {"controller": settings} | {
            role: _over_default(equipment[role], data.get(role, {}), rate)
            for role in ("perception", "servo")
        }
        if isinstance(sensors := lower_keys(data.get("sensors", {})), dict):
            defaults: Any = equipment["sensors"]
            filled["sensors"] = {
                name: _over_default(
                    defaults.get(name), _typed("sensor", sensors.get(name, {})), rate
                )
                for name in defaults | sensors
            }
        return data | filled

    @model_validator(mode="after")
    def _check(self) -> Self:
        if self.count is not None and self.count > 1 and self.pose != "random":
            raise ValueError("a group cannot share one pose; leave out `pose` to scatter it")
        if self.ros.odometry.source == "wheels" and not has_wheels(self.body.robot):
            raise ValueError("ros.odometry.source: its body has no wheels")
        stages = (registry.find(role, self.stage(role).type) for role in STAGES if self.record)
        offered = [view for stage in stages for view in stage.views]
        for view in (view for view in self.record if view not in offered):
            raise ValueError(f"record: {unknown('view', view, offered)}")
        return self

    def members(self) -> Iterator["AgentSettings"]:
        """Yield this agent, or each member of its group."""
        if self.count is None:
            yield self
        for index in range(self.count or 0):
            yield self.model_copy(update={"name": f"{self.name}_{index}", "count": None})

    @property
    def namespace(self) -> str:
        """Its ROS nodes are in this namespace, below the world's."""
        return self.name if self.ros.prefix else ""

    def ros_name(self, name: str) -> str:
        """Return what one of its frames is called."""
        return f"{self.name}/{name}" if self.ros.prefix else name

    def ros_topic(self, topic: str) -> str:
        """Return one of its topics as it is named in a world that has no namespace."""
        topic = self.ros.topics.get(topic, topic)
        return topic if topic.startswith("/") else f"/{self.ros_name(topic)}"

    def stage(self, role: str) -> PartSettings:
        settings: PartSettings = getattr(self, role)
        return settings

    @property
    def fitted_sensors(self) -> Mapping[str, PartSettings]:
        """These are the sensors by topic. Every body reports its joints, at its servo's rate."""
        fitted = {f"sensors/{name}": sensor for name, sensor in self.sensors.items() if sensor}
        return fitted | {"joint_states": _encoders(self.servo.rate)}

    @property
    def anatomy(self) -> Anatomy:
        senses: Topics = {
            topic: registry.find("sensor", sensor.type).signal
            for topic, sensor in self.fitted_sensors.items()
        }
        sensors = {name: sensor for name, sensor in self.sensors.items() if sensor}
        return Anatomy(self.name, self.body.robot, sensors, senses, self.perception.type)

    @property
    def own_types(self) -> frozenset[str]:
        """These are the `module:Class` types among its parts."""
        parts = (*map(self.stage, STAGES), *self.fitted_sensors.values())
        return frozenset(part.type for part in parts if ":" in part.type)
