"""The worm's controller decides which effector steps next, and where to."""

from collections.abc import Mapping
from typing import Any

import numpy as np

from animarium.control.perception.rays import surface_points
from animarium.control.perception.state import PerceptualState
from animarium.control.task_control import Task, TaskController
from animarium.core.compiled.vectors import Floats
from animarium.core.shapes import Line
from animarium.core.signals import Signals
from animarium.core.stage import Anatomy, Ports
from animarium.core.state import State, restore_array
from animarium.creatures.worm.ground import CELL, Ground
from animarium.creatures.worm.planning import StepPlanner
from animarium.creatures.worm.posture import Stance
from animarium.creatures.worm.programs import Hold, MotorProgram, Peer, Rest, Step
from animarium.creatures.worm.settings import WormSettings

SERVO_RATE = 240
GIVE_UP = 4
"""The worm gives up after this many rounds of its effectors' steps without progress."""
SAME_LANE = 0.03


class WormController(TaskController[WormSettings]):
    """This controller tracks the worm from grip to grip, relative to its root link at birth."""

    Settings = WormSettings
    views = ("gait",)
    captions = {"gait": "The end that holds is 1. It has travelled this many metres ahead."}

    @classmethod
    def equip(cls, settings: WormSettings) -> Mapping[str, Any]:
        eye = {"type": "fan", "rays": 120, "from_degrees": -130, "to_degrees": 80, "range": 0.6}
        return {
            "sensors": {
                **{f"{link}_eye": eye for link in settings.effectors},
                "touch": {"type": "touch"},
                "grip": {"type": "grip", "links": list(settings.effectors), "rate": SERVO_RATE},
                "attitude": {"type": "attitude", "rate": SERVO_RATE},
            },
            "perception": {"type": "rays"},
            "servo": {"type": "rerooting", "rate": SERVO_RATE, "frequency": 40},
        }

    @classmethod
    def ports(cls, settings: WormSettings, anatomy: Anatomy) -> Ports:
        for link in settings.effectors:
            if [solid.shape for solid in anatomy.robot.solids.get(link, ())][:1] != ["sphere"]:
                raise ValueError(
                    f"effectors: '{link}' must be a link whose first collision is a sphere"
                )
        if len(set(settings.effectors)) < len(settings.effectors):
            raise ValueError("effectors: one is named twice")
        return super().ports(settings, anatomy)

    def __init__(
        self, settings: WormSettings, anatomy: Anatomy, random: np.random.Generator
    ) -> None:
        super().__init__(settings, anatomy, random)
        self.joints, self.ground = tuple(self.targets), Ground()
        sideways = {
            link: anatomy.robot.transforms_link_to_root[link][1, 3] for link in settings.effectors
        }
        self._lanes = {link: Ground() for link in sideways}
        """Each effector maps the ground in its own line, since the ground may slope sideways."""
        self._in_line = {
            f"outline/{link}_eye": [
                other for other in sideways if abs(sideways[other] - y) < SAME_LANE
            ]
            for link, y in sideways.items()
        }
        self.stance = Stance(anatomy.robot, anatomy.robot.root, np.eye(4))
        self.base = np.eye(4)
        """This is the transform from the URDF's root link to the world."""
        self._setbacks, self._furthest, self.peered = 0, 0.0, False
        self._turn, self._verdict = -1, ""

    def angles(self, state: PerceptualState) -> Floats:
        return np.array([state.position[joint] for joint in self.joints])

    def _gripping(self, state: PerceptualState) -> list[str]:
        return [link for link in self.settings.effectors if any(state.feature(f"grip/{link}"))]

    def perceive(self, state: PerceptualState) -> None:
        angles, base = self.angles(state), self.anatomy.robot.root
        if (gripping := self._gripping(state)) and self.stance.root not in gripping:
            self.stance = self.stance.rerooted(angles, gripping[0])
        self.base = self.stance.poses(angles, [base])[base]
        place = tuple(self.base[:3, 3].tolist())
        for eye in state.features("outline"):
            points = surface_points(state.feature(eye, 4), CELL / 2, place)
            for ground in (
                self.ground,
                *(self._lanes[link] for link in self._in_line.get(eye, ())),
            ):
                ground.see(points)

    def choose(self, state: PerceptualState) -> list[Task[Any]]:
        effectors, gripping = self.settings.effectors, self._gripping(state)
        gained = self.base[0, 3] > self._furthest + CELL
        self._setbacks, self._furthest = (
            (0, float(self.base[0, 3])) if gained else (self._setbacks + 1, self._furthest)
        )
        arrived = self.base[0, 3] >= self.settings.goal
        verdict = (
            "reached" if arrived else "blocked" if self._setbacks > GIVE_UP * len(effectors) else ""
        )
        if verdict != self._verdict and verdict:
            self.announce("goal", f"{verdict} {self.settings.goal:g}")
        self._verdict, peered, self.peered = verdict, self.peered, False
        if verdict and not peered:
            return [Rest()]
        self._turn += not peered
        effector = effectors[self._turn % len(effectors)]
        if not (others := [link for link in gripping if link != effector]):
            return [Hold()] if not gripping else self.choose(state)
        # Dynamic Graph Rearranging: the tree hangs from an effector that will stay.
        self.stance = self.stance.rerooted(self.angles(state), others[-1])
        if program := self._program(state, effector, peered):
            return [program]
        return [Hold()]

    def _program(self, state: PerceptualState, effector: str, peered: bool) -> MotorProgram | None:
        angles = self.angles(state)
        planner = StepPlanner(self.settings, self.stance, angles, self.ground, effector)
        if not state.features("outline"):
            swing = planner.step_blindly()
        elif (
            (swing := planner.step(self._lanes[effector])) is None
            and not peered
            and self._leads(angles, effector)
        ):
            return (swing := planner.peer()) and Peer(effector, *swing)
        return swing and Step(effector, *swing)

    def _leads(self, angles: Floats, effector: str) -> bool:
        poses = self.stance.poses(angles, self.settings.effectors)
        return bool(
            poses[effector][0, 3]
            > max(pose[0, 3] for pose in poses.values()) - self.settings.gap / 2
        )

    def view(self, name: str) -> Signals:
        program = [task for task in self.tasks[:1] if isinstance(task, MotorProgram)]
        return Signals.of(
            {f"root/{link}": link == self.stance.root for link in self.settings.effectors}
            | {"phase": program[0].phase if program else 0, "travelled": self.base[0, 3]}
        )

    def fields(self) -> list[Line]:
        """Return a line that shows viewers the ground as the worm has seen it."""
        known = self.ground.outline(self.base[0, 3] - 1, self.base[0, 3] + 1)[::4]
        points = (
            np.column_stack([known.real, 0 * known.real, known.imag + CELL / 2]) - self.base[:3, 3]
        )
        return [
            Line(
                tuple(map(tuple, (points @ self.base[:3, :3]).tolist())),
                (0.2, 0.75, 0.35),
                "ground",
            )
        ]

    def save(self) -> State:
        return super().save() | {
            "grounds": [ground.save() for ground in (self.ground, *self._lanes.values())],
            "root": [self.stance.root, self.stance.transform_root_to_world],
            "progress": [self._setbacks, self._furthest, self.peered, self._turn, self._verdict],
        }

    def restore(self, state: State) -> None:
        super().restore(state)
        for ground, saved in zip(
            (self.ground, *self._lanes.values()), state["grounds"], strict=True
        ):
            ground.restore(saved)
        self.stance = Stance(self.anatomy.robot, state["root"][0], np.eye(4))
        restore_array(self.stance.transform_root_to_world, state["root"][1])
        self._setbacks, self._furthest, self.peered, self._turn, self._verdict = state["progress"]
