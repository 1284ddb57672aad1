"""This trial sets an arm joint's answer to a step, in PyBullet, beside the designed one."""

import numpy as np

from animarium.api import simulate
from animarium.control.servos.pd import PdServo, PdSettings
from animarium.core.compiled.vectors import Floats
from animarium.core.signals import JointState

STEP = 0.2
SECONDS = 0.6
POSTURES = ((0.0, 0.0), (0.5, -1.2), (-1.0, -2.3), (1.0, 1.57), (-0.6, 2.4))
"""Each posture gives the angles of the shoulder and the elbow."""
JOINTS = ("left_shoulder", "left_elbow", "right_shoulder", "right_elbow")


def step_response(posture: tuple[float, float], joint: str, feedforward: bool) -> Floats:
    """Return columns of time, and of the designed and measured responses as shares of the step."""
    changes = {"world.objects": [], "agents.roger.servo.feedforward": feedforward}
    with simulate("crab", seed=0, overrides=changes) as sim:
        physics, agent = sim.world.physics, sim.world.bodies["roger"].agent
        assert isinstance(agent.servo, PdSettings)
        servo = PdServo(agent.servo, agent.anatomy, np.random.default_rng(0))
        targets = JointState(JOINTS, posture * 2)
        stepped = JointState(
            JOINTS,
            [at + STEP * (name == joint) for name, at in zip(JOINTS, posture * 2, strict=True)],
        )
        angles: list[float] = []
        for goal, seconds in ((targets, 6), (stepped, SECONDS)):
            angles.clear()
            for _ in range(round(seconds * agent.servo.rate)):
                joints = physics.joints("roger")
                angles.append(joints.position[joints.names.index(joint)])
                command = servo.step(0, {"joint_states": joints, "joint_targets": goal})[
                    "joint_commands"
                ]
                assert isinstance(command, JointState)
                physics.command("roger", command)
                physics.advance(1)
    time = np.arange(len(angles)) / agent.servo.rate
    phase = agent.servo.frequency * time
    measured = (np.array(angles) - targets.position[JOINTS.index(joint)]) / STEP
    return np.column_stack([time, 1 - (1 + phase) * np.exp(-phase), measured])
