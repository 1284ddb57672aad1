"""This module builds a plain wheeled body of a given size, for a robot profile with no URDF."""

import math
from typing import Self

from pydantic import Field, model_validator

from animarium.core.settings import Length, Settings
from animarium.scenario.body_file import BodyFile

WHEEL_SHARE = 0.04
"""Each wheel has this share of the robot's mass."""


class Size(Settings):
    radius: Length
    """A circle of this radius about the middle of the axle holds the whole robot."""
    height: Length
    wheel_radius: Length
    track: Length
    mass: float = Field(default=1.0, gt=0, le=1e4)

    @model_validator(mode="after")
    def _check(self) -> Self:
        if (
            math.hypot(self.track / 2, self.wheel_radius) > self.radius
            or self.wheel_radius > self.height
        ):
            raise ValueError("its wheels must fit within its radius and height")
        return self


def _inertial(mass: float, radius: float, z: float) -> str:
    moment = mass * radius**2 / 2
    return f"""<inertial>
      <origin xyz="0 0 {z:g}"/><mass value="{mass:g}"/>
      <inertia ixx="{moment:g}" iyy="{moment:g}" izz="{moment:g}" ixy="0" ixz="0" iyz="0"/>
    </inertial>"""


def _solid(shape: str, xyz: str, rpy: str = "0 0 0") -> str:
    inner = f'<origin xyz="{xyz}" rpy="{rpy}"/><geometry>{shape}</geometry>'
    return f'<collision>{inner}</collision>\n    <visual>{inner}<material name="grey"/></visual>'


def _wheel(size: Size, side: str, left: float) -> str:
    disc = f'<cylinder radius="{size.wheel_radius:g}" length="0.002"/>'
    return f"""<link name="{side}_wheel">
    {_inertial(WHEEL_SHARE * size.mass, size.wheel_radius, 0)}
    {_solid(disc, "0 0 0", "1.5707963 0 0")}
  </link>
  <joint name="{side}_wheel_joint" type="continuous">
    <parent link="base_link"/><child link="{side}_wheel"/>
    <origin xyz="0 {left:g} {size.wheel_radius:g}"/><axis xyz="0 1 0"/>
  </joint>"""


def default_body(size: Size) -> BodyFile:
    """Return a two-wheeled cylinder with ball casters front and back, 0.1 mm off the ground."""
    caster = size.wheel_radius / 4
    drum = f'<cylinder radius="{size.radius:g}" length="{size.height - caster:g}"/>'
    ball, ahead = f'<sphere radius="{caster:g}"/>', size.radius - 2 * caster
    text = f"""<robot name="stand_in">
  <material name="grey"><color rgba="0.45 0.45 0.48 1"/></material>
  <link name="base_link">
    {_inertial((1 - 2 * WHEEL_SHARE) * size.mass, size.radius, size.wheel_radius)}
    {_solid(drum, f"0 0 {(size.height + caster) / 2:g}")}
    {_solid(ball, f"{ahead:g} 0 {caster + 1e-4:g}")}
    {_solid(ball, f"{-ahead:g} 0 {caster + 1e-4:g}")}
  </link>
  {_wheel(size, "left", size.track / 2)}
  {_wheel(size, "right", -size.track / 2)}
</robot>
"""
    return BodyFile(name="stand_in.urdf", text=text)
