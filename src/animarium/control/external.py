"""These placeholders let another ROS node act as an agent's perception, controller or servo."""

from collections.abc import Mapping
from typing import Any, ClassVar, Literal, Self

from pydantic import Field, model_validator

from animarium.core import registry
from animarium.core.errors import unknown
from animarium.core.signals import JointState, Signals, Velocity
from animarium.core.stage import Anatomy, PartSettings, Ports, Stage, Topics

COMMANDS: Topics = {"cmd_vel": Velocity, "joint_targets": JointState, "actions": Signals}


def usual_equipment(name: Any) -> tuple[int, Mapping[str, Any]]:
    """Return the rate and the equipment of a controller with its default settings."""
    if name not in (known := registry.names("controller")):
        raise ValueError(f"like: {unknown('controller type', name, known)}")
    controller = registry.find("controller", name)
    settings = controller.Settings.model_validate({"type": name})
    return settings.rate, controller.equip(settings)


class ExternalSettings(PartSettings):
    lockstep: bool = False
    """If true, the loop waits for outputs that carry the stamp of each input."""


class ExternalControllerSettings(ExternalSettings):
    outputs: tuple[Literal["cmd_vel", "joint_targets", "actions"], ...] = Field(
        default=("cmd_vel",), min_length=1
    )
    stamped: bool = True
    """If true, `cmd_vel` is a TwistStamped message; otherwise it is a Twist."""
    watchdog: float = Field(default=0.5, gt=0, le=1e6)
    """A command holds for this many simulated seconds."""

    like: str | None = None
    """It gets the sensors, perception, servo, rate and outputs that this controller would."""

    @model_validator(mode="before")
    @classmethod
    def _copy(cls, data: Any) -> Any:
        if not isinstance(data, dict) or data.get("like") is None:
            return data
        rate, equipment = usual_equipment(data["like"])
        wheeled = equipment.get("servo", {}).get("type", "wheels") == "wheels"
        outputs = "cmd_vel" if wheeled else "joint_targets", "actions"
        return {"rate": rate, "outputs": outputs} | data

    @model_validator(mode="after")
    def _check(self) -> Self:
        if self.lockstep and not self.stamped:
            raise ValueError("lockstep needs stamps, so `stamped` must stay true")
        return self


class External(Stage[ExternalControllerSettings]):
    """This placeholder declares an external controller's topics, and is never instantiated."""

    Settings = ExternalControllerSettings

    @classmethod
    def equip(cls, settings: ExternalControllerSettings) -> Mapping[str, Any]:
        return usual_equipment(settings.like)[1] if settings.like else {}

    @classmethod
    def ports(cls, settings: ExternalControllerSettings, anatomy: Anatomy) -> Ports:
        outputs: Topics = {topic: COMMANDS[topic] for topic in settings.outputs}
        return Ports({"percept": Signals} if settings.lockstep else {}, outputs)


class _LockstepSettings(ExternalSettings):
    lockstep: Literal[True] = True
    """Lock-step is required, because the later stages cannot run without this one's output."""


class ExternalPerception(Stage[ExternalSettings]):
    Settings = _LockstepSettings

    @classmethod
    def ports(cls, settings: ExternalSettings, anatomy: Anatomy) -> Ports:
        return Ports(anatomy.senses, {"percept": Signals})


class ExternalServo(Stage[ExternalSettings]):
    Settings = _LockstepSettings
    inputs: ClassVar[Topics] = {"joint_states": JointState}
    outputs: ClassVar[Topics] = {"joint_commands": JointState}
