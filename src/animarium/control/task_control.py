"""A task controller updates its current task each period, or moves on to another."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from enum import Enum, auto
from typing import Any, ClassVar, Generic, TypeVar

import numpy as np

from animarium.control.perception.state import PerceptualState
from animarium.core.signals import JointState, Signal, Signals
from animarium.core.stage import BEHAVIOUR, EVENT, Anatomy, OwnSettings, Stage, Topics
from animarium.core.state import State

Agent = TypeVar("Agent")
MAX_SWITCHES = 4
"""At most this many tasks may end within one control period."""
_KINDS: dict[str, type["Task[Any]"]] = {}


class Outcome(Enum):
    ONGOING = auto()
    ACHIEVED = auto()
    FAILED = auto()


@dataclass
class Task(Generic[Agent]):
    """A task is one activity of a controller. Its fields are plain data or arrays, to be saved."""

    behaviour: ClassVar[str] = ""
    patience: ClassVar[float] = float("inf")
    """The task fails after this many seconds."""
    age: float = field(default=0.0, kw_only=True)
    """The task has been pursued for this many seconds."""

    def __init_subclass__(cls) -> None:
        super().__init_subclass__()
        _KINDS[cls.kind()] = cls

    @classmethod
    def kind(cls) -> str:
        """Return the name that identifies this class in saved state, as `package:Class`."""
        return f"{cls.__module__.rpartition('.')[0]}:{cls.__name__}"

    def name(self, agent: Agent) -> str:
        """Return the name of the behaviour that the task is performing now."""
        return self.behaviour

    def pursue(self, agent: Agent, state: PerceptualState) -> Outcome:
        """Judge progress, and set the agent's targets and actions for this period."""
        raise NotImplementedError

    def recover(self, agent: Agent, following: list["Task[Agent]"]) -> list["Task[Agent]"]:
        """Return the tasks to pursue after a failure, in place of those that were to follow."""
        return []


class TaskController(Stage[OwnSettings]):
    """This controller runs a queue of tasks. Subclasses define `choose`, and may add `perceive`."""

    inputs: ClassVar[Topics] = {"percept": Signals}
    outputs: ClassVar[Topics] = {"joint_targets": JointState, "actions": Signals}

    def __init__(
        self, settings: OwnSettings, anatomy: Anatomy, random: np.random.Generator
    ) -> None:
        super().__init__(settings, anatomy, random)
        self.tasks: list[Task[Any]] = []
        self.targets = {joint.name: joint.start for joint in anatomy.robot.moving_joints}
        self.actions: dict[str, float] = {}
        """The actions and the targets keep their values until a task changes them."""
        self._speeds: dict[str, float] = {}
        self._events: dict[str, float] = {}
        self._event_count = 0

    def perceive(self, state: PerceptualState) -> None:
        """Update the controller's maps. This is called every period, before any task."""

    def choose(self, state: PerceptualState) -> list[Task[Any]]:
        """Return the next tasks, to be pursued in turn."""
        raise NotImplementedError

    def move(self, joints: Sequence[str], positions: Any, velocities: Any = ()) -> None:
        self.targets.update(zip(joints, map(float, positions), strict=True))
        self._speeds.update(zip(joints, map(float, velocities), strict=False))

    def announce(self, event: str, detail: str) -> None:
        """Report an event, which becomes a row in events.csv."""
        self._event_count += 1
        self._events[f"{EVENT}{event}/{detail}"] = self._event_count

    def step(self, time: float, inputs: Mapping[str, Any]) -> Mapping[str, Signal]:
        state, self._speeds, self._events = PerceptualState(time, inputs["percept"]), {}, {}
        self.perceive(state)
        for _ in range(MAX_SWITCHES):
            self.tasks = self.tasks or self.choose(state)
            task, *following = self.tasks
            outcome = Outcome.FAILED if task.age > task.patience else task.pursue(self, state)
            if outcome is Outcome.ONGOING:
                task.age += 1 / self.settings.rate
                break
            self.tasks = following if outcome is Outcome.ACHIEVED else task.recover(self, following)
        speeds = [self._speeds.get(joint, 0.0) for joint in self.targets]
        return {
            "joint_targets": JointState(self.targets, self.targets.values(), speeds),
            "actions": Signals.of({BEHAVIOUR + task.name(self): 1} | self.actions | self._events),
        }

    def save(self) -> State:
        return {
            "tasks": [[task.kind(), dict(vars(task))] for task in self.tasks],
            "targets": dict(self.targets),
            "actions": dict(self.actions),
            "event_count": self._event_count,
        }

    def restore(self, state: State) -> None:
        self.tasks = [_KINDS[kind](**fields) for kind, fields in state["tasks"]]
        self.targets, self.actions = dict(state["targets"]), dict(state["actions"])
        self._event_count = int(state["event_count"])
