"""The human's controller chooses his tasks, and turns his gait into joint targets."""

from collections.abc import Mapping
from typing import Any, ClassVar

import numpy as np

from animarium.control.chain import chain_of
from animarium.control.perception.rays import surface_points
from animarium.control.perception.state import PerceptualState
from animarium.control.task_control import Task, TaskController
from animarium.core.shapes import Line
from animarium.core.signals import Signals
from animarium.core.stage import Anatomy, Ports
from animarium.core.state import State
from animarium.creatures.human.build import JOINTS, build_of
from animarium.creatures.human.curves import COLUMNS, FEET, GUIDED, UPPER, Curves, X, Y, Z
from animarium.creatures.human.gait import Gait
from animarium.creatures.human.obstacle_map import CELL, ObstacleMap
from animarium.creatures.human.settings import HumanSettings
from animarium.creatures.human.walking import Stand, Travel

SERVO_RATE = 240
_EYE = {"type": "fan", "rays": 131, "from_degrees": -70, "to_degrees": 34, "range": 6}


class HumanController(TaskController[HumanSettings]):
    """This controller walks to goals, and tracks its place from the start by its gait alone."""

    Settings = HumanSettings
    views = ("gait",)
    captions = {"gait": "A pace of 1 is the clip's own. The crouch is in metres downward."}
    equipment: ClassVar[Mapping[str, Any]] = {
        "sensors": {
            "left_eye": _EYE,
            "right_eye": _EYE,
            "waist": {"type": "fan", "rays": 67, "from_degrees": -99, "to_degrees": 99, "range": 3},
            "touch": {"type": "touch"},
            "attitude": {"type": "attitude"},
            "guide": {"type": "guide", "rate": SERVO_RATE},
        },
        "perception": {"type": "rays"},
        "servo": {"type": "stable_pd", "rate": SERVO_RATE},
    }

    @classmethod
    def ports(cls, settings: HumanSettings, anatomy: Anatomy) -> Ports:
        settings.cycles(build_of(anatomy.robot))
        return super().ports(settings, anatomy)

    def __init__(
        self, settings: HumanSettings, anatomy: Anatomy, random: np.random.Generator
    ) -> None:
        super().__init__(settings, anatomy, random)
        self.build, self.period = build_of(anatomy.robot), 1 / settings.rate
        settings.warn_of_flawed_clips(self.build)
        self.gait = Gait(settings.cycles(self.build), self.build, self._standing())
        self.surroundings = ObstacleMap(anatomy.robot.height)
        build, feet = self.build, [chain_of(anatomy.robot).mount(f"{side}_ankle") for side in "lr"]
        sole = np.transpose([(edge, 0, -build.ankle_height, 1) for edge in (build.heel, build.toe)])
        self._feet = np.array([body for body, _ in feet])
        self._soles = np.array([to_body @ sole for _, to_body in feet])
        """These are the heel and toe of each foot, as columns in the frame of its rigid body."""
        self._goals_tried, self._rotation = -1, np.eye(3)

    def _standing(self) -> Curves:
        """Return the standing pose in which the human is born."""
        pose = np.zeros(COLUMNS)
        pose[Z] = -self.anatomy.robot.bottom
        pose[[foot + Y for foot in FEET]] = self.build.half_hips, -self.build.half_hips
        pose[list(UPPER.values())] = [self.targets[joint] for joint in UPPER]
        return pose

    def perceive(self, state: PerceptualState) -> None:
        self._rotation, pose = state.feature("attitude", 3), self.gait.pose
        pelvis = float(pose[X]), float(pose[Y]), self._pelvis_height(state)
        outlines = [state.feature(eye, 4) for eye in state.features("outline")]
        seen = surface_points(np.concatenate([np.zeros((0, 4)), *outlines]), 2 * CELL, pelvis)
        self.surroundings.see(state.time, seen)

    def _pelvis_height(self, state: PerceptualState) -> float:
        """Return the pelvis's height above the lowest heel or toe, or in the air the gait's."""
        if not state.features("touch"):
            return float(self.gait.pose[Z])
        chain = chain_of(self.anatomy.robot)
        frames = chain.pose([state.position[joint] for joint in chain.names])
        heights = self._rotation[2] @ (frames[self._feet, :3] @ self._soles)
        return -float(min(heights.ravel().tolist()))

    def choose(self, state: PerceptualState) -> list[Task[Any]]:
        goals, tried = self.settings.goals, self._goals_tried
        self._goals_tried = min(tried + 1, len(goals))
        return [Travel(*goals[tried]) if 0 <= tried < len(goals) else Stand()]

    def play(self, pace: float) -> None:
        """Advance the gait one period, and target its current pose and its speed to the next."""
        now = self.gait.pose
        self.gait.advance(self.period, pace)
        angles, later = self.build.angles(now), self.gait.pose
        self.move(
            JOINTS, angles.tolist(), ((self.build.angles(later) - angles) / self.period).tolist()
        )
        pose, rates = now.tolist(), ((later - now) / self.period).tolist()
        for name, column in GUIDED.items():
            self.actions[f"guide/{name}"] = pose[column]
            self.actions[f"guide/{name}_rate"] = rates[column]

    def view(self, name: str) -> Signals:
        gait = self.gait
        return Signals.of({f"clip/{gait.clip}": 1, "pace": gait.pace, "crouch": -gait.warp[Z]})

    def fields(self) -> list[Line]:
        """Return lines that show viewers the obstacles seen and the way to the goal."""
        pelvis = self.gait.pose[[X, Y, Z]]

        def line(name: str, colour: tuple[float, float, float], *points: tuple[float, ...]) -> Line:
            return Line(
                tuple(map(tuple, ((points - pelvis) @ self._rotation).tolist())), colour, name
            )

        seen = [
            line(
                "seen",
                (0.2, 0.75, 0.35),
                (CELL * x, CELL * y, low - CELL),
                (CELL * x, CELL * y, high + CELL),
            )
            for x, y, low, high, _ in self.surroundings.cells.tolist()
        ]
        goals = [(task.x, task.y, 0.0) for task in self.tasks if isinstance(task, Travel)]
        return [*seen, line("goal", (0.15, 0.6, 0.95), (pelvis[0], pelvis[1], 0.0), *goals)]

    def save(self) -> State:
        own = {"gait": self.gait.save(), "surroundings": self.surroundings.save()}
        return super().save() | own | {"goals_tried": self._goals_tried}

    def restore(self, state: State) -> None:
        super().restore(state)
        self.gait.restore(state["gait"])
        self.surroundings.restore(state["surroundings"])
        self._goals_tried = int(state["goals_tried"])
