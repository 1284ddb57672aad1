"""These settings say how an agent appears on ROS. None of them changes what it does."""

import re
from typing import Annotated, Literal, Self

from pydantic import AfterValidator, Field, model_validator

from animarium.core.errors import brief
from animarium.core.settings import Settings


def _check_topic(topic: str) -> str:
    if "__" in topic or not re.fullmatch(r"/?[A-Za-z_]\w*(/[A-Za-z_]\w*)*", topic, re.ASCII):
        raise ValueError(f"found {brief(topic)}; should be a ROS name, such as camera/image_raw")
    return topic


Topic = Annotated[str, Field(max_length=200), AfterValidator(_check_topic)]


class OdometrySettings(Settings):
    source: Literal["ideal", "wheels"] = "ideal"
    noise: float = Field(default=0.0, ge=0, le=1)
    """A wheel that rolls one metre is misjudged by this many metres, as a standard deviation."""

    @model_validator(mode="after")
    def _check(self) -> Self:
        if self.noise and self.source != "wheels":
            raise ValueError("noise needs source: wheels")
        return self


class RosSettings(Settings):
    prefix: bool = True
    """If false, its nodes, topics and frames go without its name in front."""
    map_to_odom: bool = True
    """If false, that transform is left to a node that localises the robot."""
    topics: dict[Topic, Topic] = Field(default={}, max_length=256)
    """These are other names for its topics, such as `scan` for `sensors/laser`."""
    odometry: OdometrySettings = OdometrySettings()
