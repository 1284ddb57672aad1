"""Stages written as a user would write them."""

import ctypes
import math
from pathlib import Path
from threading import Event

from animarium.api import Image, JointState, PartSettings, Signals, Stage, Velocity


class CruiseSettings(PartSettings):
    forward: float = 0.0
    turn: float = 0.0


class Cruise(Stage):
    Settings = CruiseSettings
    outputs = {"cmd_vel": Velocity}

    def step(self, time, inputs):
        return {"cmd_vel": Velocity(self.settings.forward, self.settings.turn)}


class Wander(Stage):
    """Depends on its random stream, its own memory, a percept, and feedback from the servo."""

    inputs = {"percept": Signals, "joint_commands": JointState}
    outputs = {"cmd_vel": Velocity}
    turn = 0.0

    def step(self, time, inputs):
        near = sum(1 / value for value in inputs["percept"].values)
        wheels = inputs.get("joint_commands", JointState(["none"], velocity=[0]))
        self.turn = 0.7 * self.turn + self.random.normal() + 0.1 * math.tanh(near)
        return {"cmd_vel": Velocity(0.3 - 0.005 * wheels.velocity[0], self.turn)}

    def save(self):
        return {"turn": self.turn}

    def restore(self, state):
        self.turn = state["turn"]


class Raises(Cruise):
    def step(self, time, inputs):
        return super().step(time, inputs) if time < 1 else 1 / 0


class Forgets(Cruise):
    def step(self, time, inputs):
        return {}


class Stalls(Cruise):
    def step(self, time, inputs):
        if time == 0.5:
            ctypes.PyDLL(None).sleep(5)  # holds the interpreter's lock throughout
        return super().step(time, inputs)


class Hangs(Cruise):
    def step(self, time, inputs):
        while time >= 2:
            Path("hanging").touch()
        return super().step(time, inputs)


class Stillborn(Cruise):
    def __init__(self, *arguments):
        raise RuntimeError("never born")


class TorqueServo(Stage):
    """Drives the wheels by torque, from this very step's joint speeds."""

    inputs = {"cmd_vel": Velocity, "joint_states": JointState}
    outputs = {"joint_commands": JointState}

    def step(self, time, inputs):
        joints, wanted = inputs["joint_states"], inputs["cmd_vel"].forward / 0.021
        efforts = [0.001 * (wanted - speed) for speed in joints.velocity]
        return {"joint_commands": JointState(joints.names, effort=efforts)}


class Untyped(Cruise):
    inputs = ["percept"]


class Misnamed(Cruise):
    outputs = {"cmd_vel": Velocity, "my-debug": Signals}


class RaisesUnderway(Cruise):
    def step(self, time, inputs):
        if time > 0.8:
            self.fail()
        return {"cmd_vel": Velocity(1, 0)}

    def fail(self):
        raise ValueError("lost")


class StallsUnderway(RaisesUnderway):
    def fail(self):
        Event().wait(2)


class Shy(Stage):
    """What examples/outside_controller.py does."""

    inputs = {"percept": Signals}
    outputs = {"cmd_vel": Velocity}

    def step(self, time, inputs):
        nearest = min(inputs["percept"][f"proximity/{ray}"] for ray in (0, 1, 7))
        return {"cmd_vel": Velocity(0.3, 0) if nearest > 0.2 else Velocity(0, 2)}


class Greedy(Stage):
    """Turns to the greener half of a picture."""

    inputs = {"sensors/camera": Image}
    outputs = {"cmd_vel": Velocity}

    def step(self, time, inputs):
        pixels = inputs["sensors/camera"].pixels.astype(float)
        green = pixels[..., 1] - pixels[..., 0]
        return {"cmd_vel": Velocity(0.2, green[:, :80].mean() - green[:, 80:].mean())}


class Turns(Stage):
    outputs = {"joint_targets": JointState}

    def step(self, time, inputs):
        return {"joint_targets": JointState(["neck"], [1.5])}


class JointSettings(PartSettings):
    joints: dict[str, float] = {}


class Pose(Stage):
    """Constant joint targets."""

    Settings = JointSettings
    outputs = {"joint_targets": JointState}

    def step(self, time, inputs):
        joints = self.settings.joints
        return {"joint_targets": JointState(joints, position=joints.values())}


class Push(Stage):
    """A servo of constant efforts."""

    Settings = JointSettings
    inputs = {"joint_states": JointState}
    outputs = {"joint_commands": JointState}

    def step(self, time, inputs):
        joints = self.settings.joints
        return {"joint_commands": JointState(joints, effort=joints.values())}
