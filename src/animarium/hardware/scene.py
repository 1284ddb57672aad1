"""This module builds a driven robot's scene, from its odometry and the objects that it has seen."""

import colorsys
import math

from animarium.core.signals import JointState
from animarium.hardware.pilot import Pilot
from animarium.viz.scene import AgentState, Frame, Layout
from animarium.viz.world_scene import agent_look
from animarium.world.visuals import ItemLook

FLOOR = (6.0, 6.0)


def layout(pilot: Pilot) -> Layout:
    agent, label = pilot.brain.agent, pilot.profile.label
    kinds = {
        kind: ItemLook(colorsys.hsv_to_rgb(v.hue_degrees / 360, 0.75, 0.75), v.radius, v.flat)
        for kind, v in pilot.brain.looks.items()
    }
    agents = {agent.name: agent_look(agent, 0)}
    return Layout(label=label, size=FLOOR, kinds=kinds, urdfs=[agent.body.text], agents=agents)


def frame(pilot: Pilot) -> Frame:
    brain, pose, robot = pilot.brain, pilot.senses.pose, pilot.brain.agent.body.robot
    joints = {}
    if isinstance(measured := brain.signals.get("joint_states"), JointState):
        joints = dict(zip(measured.names, measured.position, strict=False))
    turned = 0, 0, math.sin(pose.yaw / 2), math.cos(pose.yaw / 2)
    state = AgentState(
        [pose.place.real, pose.place.imag, -robot.bottom, *turned],
        [joints.get(joint.name, joint.start) for joint in robot.moving_joints],
        brain.behaviour,
    )
    places = ((seen, pose.outward(seen.place)) for seen in brain.sightings)
    items = {f"{s.kind}/{s.number}": (at.real, at.imag, s.magnitude) for s, at in places}
    return Frame(brain.time, 0, {brain.agent.name: state}, items, {})
