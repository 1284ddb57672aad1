"""A scenario in which an agent is replaced by a profile's robot, with no brain of its own."""

from typing import Any

from animarium.core.errors import InputError
from animarium.core.settings import Origin, parse
from animarium.hardware.pilot import embodied
from animarium.hardware.profile import Profile
from animarium.robot.camera import Mount
from animarium.robot.wheels import find_axle
from animarium.scenario.instruments import CameraSettings, LaserSettings
from animarium.scenario.schema import Scenario

BASE_RATE = 60
"""Hz, at which a simulated base takes commands."""
FOR_EVER = 1e6
"""Seconds. Some bases hold their last command, so the simulated one does too."""
CONE_RAYS = 5


def ranger_name(number: int) -> str:
    return f"robot_range_{number}"


def _instruments(profile: Profile) -> dict[str, Any]:
    sensors = {}
    if profile.camera:
        sensors["robot_camera"] = profile.camera.model_dump(
            include=set(CameraSettings.model_fields)
        )
    if profile.scan:
        sensors["robot_scan"] = profile.scan.model_dump(include=set(LaserSettings.model_fields))
    for number, ranger in enumerate(profile.ranges):
        cone = {"from_degrees": -ranger.width_degrees / 2, "to_degrees": ranger.width_degrees / 2}
        shared = ranger.model_dump(
            include={*Mount.model_fields, "min_range", "range", "rate", "noise"}
        )
        sensors[ranger_name(number)] = {"type": "laser", "rays": CONE_RAYS} | cone | shared
    robot = profile.build.robot
    axle = find_axle(robot)[0] if profile.cmd_vel else 0j
    for sensor in sensors.values():  # a profile measures from the ground under the axle's middle
        x, y, z = sensor["at"]
        sensor["at"] = x + axle.real, y + axle.imag, z + robot.bottom
    return sensors


def rehearsed(profile: Profile, scenario: Scenario, name: str | None) -> tuple[Scenario, str]:
    """The scenario, and the agent's name."""
    if scenario.world.physics != "bullet":
        raise InputError("a rehearsal needs world.physics: bullet")
    agent = embodied(profile, scenario, name)
    own = agent.document()
    kept = {n: sensor for n, sensor in own["sensors"].items() if f"sensors/{n}" in profile.topics}
    servo = {"type": "wheels", "rate": BASE_RATE} if profile.cmd_vel else own["servo"]
    outputs = ["cmd_vel" if profile.cmd_vel else "joint_targets"]
    robot = own | {
        "controller": {"type": "external", "outputs": outputs, "watchdog": FOR_EVER},
        "sensors": {"proximity": None} | kept | _instruments(profile),
        "perception": {"type": "none"},
        "servo": servo,
        "trace": True,
        "ros": {"prefix": False},
    }
    agents = [
        robot if other.name == agent.name else other.document() | {"ros": {}}
        for other in scenario.members()
    ]
    document = scenario.document() | {"agents": agents}
    return parse(Scenario, document, "", Origin(known_types=scenario.own_types)), agent.name
