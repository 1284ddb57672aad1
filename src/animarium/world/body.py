"""A body is an agent as the world knows it: where it is, what it carries and how it has fared."""

from collections import Counter
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Any

from animarium.core.shapes import Colour
from animarium.core.signals import Signals
from animarium.scenario.agents import AgentSettings
from animarium.world.geometry import YAW, Floats, X, Y

if TYPE_CHECKING:
    from animarium.world.parts import Rule, Sensor


@dataclass(eq=False)
class Body:
    agent: AgentSettings
    pose: Floats
    born: int
    """Its periods are counted from this tick."""
    died: int | None = None
    sensors: dict[str, "Sensor[Any]"] = field(default_factory=dict)
    rules: dict[str, "Rule[Any]"] = field(default_factory=dict)
    """Its sensors, and the rules that they bring, are both listed by the sensor's topic."""
    actions: Signals = field(default_factory=Signals)
    """These are the actions that its controller last sent."""
    behaviour: str = ""
    distance: float = 0.0
    ate: Counter[str] = field(default_factory=Counter)
    collisions: int = 0
    visited: list[str] = field(default_factory=list)
    """These name the things that it has visited, in order, ending with the most recent."""
    wrapped: tuple[float, float] = (0.0, 0.0)
    """Crossing the edges of a wrapping arena has taken this much off its x and y."""

    @property
    def name(self) -> str:
        return self.agent.name

    @property
    def alive(self) -> bool:
        return self.died is None

    @property
    def x(self) -> float:
        return float(self.pose[X])

    @property
    def y(self) -> float:
        return float(self.pose[Y])

    @property
    def yaw(self) -> float:
        return float(self.pose[YAW])

    @property
    def radius(self) -> float:
        return self.agent.body.robot.radius

    def tint(self) -> Colour | None:
        """Return its inner state as a colour for its trail, if one of its rules gives one."""
        return next(filter(None, (rule.tint() for rule in self.rules.values())), None)
