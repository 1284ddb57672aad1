"""Roger the crab monitors his room, and this controller chooses his action in each situation."""

import math
from collections.abc import Mapping
from typing import Any, ClassVar, NamedTuple

import numpy as np
from pydantic import Field

from animarium.control.perception.attention import NEVER
from animarium.control.perception.state import PerceptualState
from animarium.control.q_learning import PolicyFile, PolicySettings, QLearner
from animarium.control.task_control import Task, TaskController
from animarium.core import shapes
from animarium.core.settings import Coordinate
from animarium.core.signals import Signals
from animarium.core.stage import Anatomy
from animarium.core.state import State
from animarium.creatures.crab import drawing, handling, looking
from animarium.creatures.crab.kinematics import measure
from animarium.creatures.crab.places import Place
from animarium.creatures.crab.room import Room

SERVO_RATE = 240
STALE_SECONDS = 10.0
"""A direction needs another look once it has gone unseen for this many seconds."""
EXPLORING_REWARD = 0.1


class CrabSettings(PolicySettings):
    table: PolicyFile = Field(default="crab", validate_default=True, frozen=True)
    recovery: float = Field(
        default=40.0,
        gt=0,
        le=1e6,
        description="Seconds in which interest in a visited object returns",
    )
    weigh: bool = Field(default=True, description="Weighs what he can reach")
    arm_speed: float = Field(
        default=1.2, ge=0.3, le=3, description="Mean speed of an arm, in radians per second"
    )
    goals: tuple[tuple[Coordinate, Coordinate], ...] = Field(
        default=(), max_length=10_000, frozen=True
    )
    """A hand reaches for these points of the body's frame in turn, once the room is mapped."""


class Situation(NamedTuple):
    focus: str
    """The eyes' fixation on a figure is `none`, `attended` or `verged`."""
    salient: str
    """The most interesting figure is `fresh`, `rested` since its visit, or there is `none`."""
    stale: bool
    weighable: bool

    def __str__(self) -> str:
        return " ".join(f"{key}={str(value).lower()}" for key, value in self._asdict().items())

    @property
    def actions(self) -> list[str]:
        """Return the actions that are possible, in the order that the written policy prefers."""
        ranked = [
            ("identify", self.focus == "verged"),
            ("verge", self.focus == "attended"),
            ("attend", self.salient == "fresh"),
            ("explore", self.stale),
            ("weigh", self.weighable),
            ("attend", self.salient == "rested"),
            ("explore", True),
        ]
        return list(dict.fromkeys(action for action, possible in ranked if possible))


class CrabController(TaskController[CrabSettings]):
    Settings = CrabSettings
    views = ("salience", "memory")
    equipment: ClassVar[Mapping[str, Any]] = {
        "sensors": {
            "left_eye": {"type": "retina"},
            "right_eye": {"type": "retina"},
            "touch": {"type": "touch"},
            "grip": {"type": "grip", "links": ["left_hand", "right_hand"], "rate": 60},
        },
        "perception": {"type": "crab"},
        "servo": {
            "type": "pd",
            "rate": SERVO_RATE,
            "report": True,
            "frequencies": {"left_eye": 40, "right_eye": 40},
        },
    }

    def __init__(
        self, settings: CrabSettings, anatomy: Anatomy, random: np.random.Generator
    ) -> None:
        super().__init__(settings, anatomy, random)
        self.head, self.arms = measure(anatomy.robot)
        self.room, self.learner = Room(), QLearner(settings.table.values)
        self.focus: list[Any] = []
        """This holds the stage of fixation, and the figure's right and left edges."""
        self.time, self.eyes = 0.0, self.head.eyes(self.targets)
        self._goals_tried = 0

    def perceive(self, state: PerceptualState) -> None:
        self.time, self.eyes = state.time, self.head.eyes(state.position)
        if len(state.feature("walls")):
            self.room.see(state, *self.eyes)
            if not any(isinstance(task, handling.ArmTask) for task in self.tasks):
                for place in self.room.forget_missing(state, self.eyes[0]):
                    self.announce("lost", f"at {place.best.x:.2f} {place.best.y:.2f}")

    def choose(self, state: PerceptualState) -> list[Task[Any]]:
        if not len(state.feature("walls")):
            return [looking.Survey()]
        attention, settings = self.room.attention, self.settings
        interest = attention.interest(state.time, settings.recovery).max()
        # An arm moves only among objects whose places are known.
        mapped = interest <= 1 and attention.seen.min() > NEVER
        if mapped and self._goals_tried < len(settings.goals):
            goal, self.focus = complex(*settings.goals[self._goals_tried]), []
            self._goals_tried += 1
            return handling.reach_goal(self, goal) or self._explore()
        feels_loads = any(name.startswith("load/") for name in state.function)
        situation = Situation(
            focus=self.focus[0] if self.focus else "none",
            salient="fresh" if interest > 1 else "rested" if interest == 1 else "none",
            stale=bool(attention.seen.min() < state.time - STALE_SECONDS),
            weighable=bool(mapped and settings.weigh and feels_loads and self._unweighed()),
        )
        actions = situation.actions
        if settings.policy == "learnt":
            action = self.learner.choose(state.time, str(situation), actions, settings, self.random)
        else:
            action = actions[
                self.random.integers(len(actions)) if settings.policy == "random" else 0
            ]
        if action == "explore" and situation.stale:
            self.learner.reward(EXPLORING_REWARD)
        return self._tasks_for(action)

    def _tasks_for(self, action: str) -> list[Task[Any]]:
        if action == "identify":
            return [looking.Identify(*self.focus[1:])]
        if action == "verge":
            return [looking.Verge(*self.focus[1:])]
        self.focus = []
        if action == "attend":
            attention = self.room.attention
            salience = attention.salience(self.time, self.settings.recovery)
            interest = attention.interest(self.time, self.settings.recovery)
            direction = float(attention.directions[np.argmax(salience * (interest >= 1))])
            return [looking.Attend(direction, direction)]
        tasks = handling.weigh_object(self, self._unweighed()[0]) if action == "weigh" else []
        return tasks or self._explore()

    def _explore(self) -> list[Task[Any]]:
        """Return a task that looks towards the direction that has gone unseen longest."""
        attention = self.room.attention
        beyond = math.radians(30)
        oldest = np.flatnonzero(attention.seen == attention.seen.min())
        ahead = (attention.directions[oldest] - self.eyes[0].gaze) % math.tau
        return [looking.Explore(self.eyes[0].gaze + float(ahead.min()) + beyond)]

    def _unweighed(self) -> list[Place]:
        return [p for p in self.room.places if not p.handled and handling.within_reach(self, p)]

    def view(self, name: str) -> Signals:
        if name == "memory":
            room = self.room
            return Signals.of(
                {"objects": len(room.places), "categories": len(room.memory.categories)}
            )
        salience = self.room.attention.salience(self.time, self.settings.recovery)
        return Signals(map(str, range(len(salience))), salience)

    def fields(self) -> list[shapes.Sector | shapes.Line]:
        paths = [
            (self.arms[t.side], t.path) for t in self.tasks[:1] if isinstance(t, handling.Reach)
        ]
        salience = self.room.attention.salience(self.time, self.settings.recovery)
        return [
            *drawing.gaze(*self.eyes),
            drawing.salience(self.room.attention.directions, salience),
            *map(drawing.place, self.room.places),
            *(drawing.path(arm, path) for arm, path in paths),
        ]

    def save(self) -> State:
        return super().save() | {
            "room": self.room.save(),
            "learner": self.learner.save(),
            "focus": self.focus,
            "goals_tried": self._goals_tried,
        }

    def restore(self, state: State) -> None:
        super().restore(state)
        self.room.restore(state["room"])
        self.learner.restore(state["learner"])
        self.focus, self._goals_tried = list(state["focus"]), int(state["goals_tried"])
