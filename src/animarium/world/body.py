"""A body is an agent as the world knows it: where it is, what it carries and how it has fared."""

from collections import Counter
from typing import TYPE_CHECKING, Any

import numpy as np

from animarium.core.errors import blaming
from animarium.core.shapes import Colour
from animarium.core.signals import Signals
from animarium.scenario.agents import AgentSettings
from animarium.world.arrays import WorldArrays
from animarium.world.geometry import YAW, Floats, X, Y
from animarium.world.physics import Placement

if TYPE_CHECKING:
    from animarium.world.parts import Rule, Sensor


class Body:
    """Its numbers are one row of the world's arrays, which only the world may change."""

    def __init__(self, agent: AgentSettings, worlds: WorldArrays, row: int) -> None:
        self.agent, self.name, self.worlds, self.row = agent, agent.name, worlds, row
        self.rows = np.array([row])
        """Its kernels share this array, so they follow it to another row."""
        self.born = int(worlds.born[row])
        """Its periods are counted from this tick."""
        self.sensors: dict[str, Sensor[Any]] = {}
        self.rules: dict[str, Rule[Any]] = {}
        """Its sensors, and the rules that they bring, are both listed by the sensor's topic."""
        self.behaviour = ""
        self.fell = self.lying = False
        """These say whether it has ever fallen over, and whether it is down now."""
        self.placement: Placement | None = None
        """Its pose was last copied from this."""
        self.visited: list[str] = []
        """These name the things that it has visited, in order, ending with the most recent."""
        self.goals: list[str] = []
        """These name the goals that it has reached, each once, in order."""
        self._actions, self.other_meals = Signals(), Counter[str]()

    @property
    def actions(self) -> Signals:
        """These are the actions that its controller last sent."""
        return self._actions

    @actions.setter
    def actions(self, actions: Signals) -> None:
        self._actions = actions
        for name, values in self.worlds.actions.items():
            values[self.row] = actions.get(name)

    @property
    def pose(self) -> Floats:
        pose: Floats = self.worlds.pose[self.row].copy()
        return pose

    @property
    def alive(self) -> bool:
        alive: bool = self.worlds.alive.item(self.row)
        return alive

    @property
    def died(self) -> int | None:
        return None if self.alive else int(self.worlds.died[self.row])

    @property
    def x(self) -> float:
        return self.worlds.pose.item(self.row, X)

    @property
    def y(self) -> float:
        return self.worlds.pose.item(self.row, Y)

    @property
    def yaw(self) -> float:
        return self.worlds.pose.item(self.row, YAW)

    @property
    def radius(self) -> float:
        return self.agent.body.robot.radius

    @property
    def distance(self) -> float:
        return self.worlds.distance.item(self.row)

    @property
    def collisions(self) -> int:
        return self.worlds.collisions.item(self.row)

    @property
    def wrapped(self) -> tuple[float, float]:
        """Crossing the edges of a wrapping arena has taken this much off its x and y."""
        x, y = self.worlds.wrapped[self.row].tolist()
        return x, y

    @property
    def ate(self) -> Counter[str]:
        counts = zip(self.worlds.kinds, self.worlds.ate[self.row].tolist(), strict=True)
        return Counter({kind: count for kind, count in counts if count} | self.other_meals)

    def count_meals(self, kind: str, count: int = 1) -> None:
        """Count meals of a kind of item, or of something else, such as prey."""
        if kind in self.worlds.kinds:
            self.worlds.ate[self.row, self.worlds.kinds.index(kind)] += count
        else:
            self.other_meals[kind] += count

    def carry_over(self, ate: dict[str, int], distance: float, collisions: int) -> None:
        """Take up the counts of an earlier part of its life."""
        self.worlds.distance[self.row], self.worlds.collisions[self.row] = distance, collisions
        for kind, count in ate.items():
            self.count_meals(str(kind), int(count))

    def step_rules(self, tick: int) -> None:
        """Step those of its rules that are due, for as long as it lives."""
        for topic, rule in self.rules.items():
            if (tick - self.born) % rule.period == 0 and self.alive:
                try:
                    rule.step()
                except (Exception, SystemExit):
                    with blaming(f"/{self.name}/{topic}"):
                        raise

    def tint(self) -> Colour | None:
        """Return its inner state as a colour for its trail, if one of its rules gives one."""
        return next(filter(None, (rule.tint() for rule in self.rules.values())), None)
