"""A driven robot as the lab draws it: by its odometry, among the objects that it believes in."""

import colorsys
import math
from typing import Any

from animarium.core.signals import JointState
from animarium.hardware.pilot import Pilot
from animarium.viz import scene

FLOOR = (6.0, 6.0)


def layout(pilot: Pilot) -> dict[str, Any]:
    agent, looks = pilot.brain.agent, pilot.brain.looks.items()
    return {
        "format": scene.FORMAT,
        "label": pilot.profile.label,
        "physics": None,
        "size": FLOOR,
        "walls": [],
        "obstacles": {},
        "hills": [],
        "kinds": {
            k: [colorsys.hsv_to_rgb(v.hue_degrees / 360, 0.75, 0.75), v.radius, v.flat]
            for k, v in looks
        },
        "urdfs": [agent.body.text],
        "agents": {agent.name: scene.agent_layout(agent) | {"urdf": 0}},
    }


def frame(pilot: Pilot) -> dict[str, Any]:
    brain, pose, robot = pilot.brain, pilot.senses.pose, pilot.brain.agent.body.robot
    measured = brain.signals.get("joint_states")
    joints = (
        dict(zip(measured.names, measured.position, strict=False))
        if isinstance(measured, JointState)
        else {}
    )
    turned = 0, 0, math.sin(pose.yaw / 2), math.cos(pose.yaw / 2)
    own = {
        "pose": [pose.place.real, pose.place.imag, -robot.bottom, *turned],
        "joints": [joints.get(joint.name, joint.start) for joint in robot.moving_joints],
        "doing": brain.behaviour,
        "tint": None,
        "fields": [],
    }
    places = ((seen, pose.outward(seen.place)) for seen in brain.sightings)
    items = {
        f"{seen.kind}/{seen.number}": [at.real, at.imag, seen.magnitude] for seen, at in places
    }
    return {
        "time": brain.time,
        "episode": 0,
        "agents": {brain.agent.name: own},
        "items": items,
        "objects": {},
    }
