"""An animat eats, drinks and rests to serve its internal medium, and dies if it does not."""

import math
from collections.abc import Iterator
from typing import Any

import numpy as np

from animarium.core.controls import Control
from animarium.core.errors import unknown
from animarium.core.shapes import Colour
from animarium.core.state import State
from animarium.creatures.beca.columns import ANIMAT_KINDS
from animarium.creatures.beca.medium import CONSUME, Medium, wanted_kinds
from animarium.creatures.beca.settings import MediumSettings
from animarium.creatures.beca.sources import Source
from animarium.world.body import Body
from animarium.world.geometry import ray_to_boxes, shortest
from animarium.world.interface import WorldInterface
from animarium.world.parts import Rule

ANIMAT_MAGNITUDE = 1.0


def living_of(body: Body) -> "Living | None":
    rule = body.rules.get("sensors/medium")
    return rule if isinstance(rule, Living) else None


def _candidates(world: WorldInterface, own: "Living", radius: float) -> Iterator[tuple[Any, ...]]:
    """Yield each source's kind, magnitude, offset, distance at which it is near, and origin."""
    layout, (x, y), size = (
        world.items.layout,
        own.body.pose[:2].tolist(),
        own.body.agent.body.robot.radius,
    )
    dx, dy = layout.x - np.float64(x), layout.y - np.float64(y)
    slots = np.isfinite(dx) if world.arena.wraps else np.hypot(dx, dy) <= radius
    for slot in np.flatnonzero(slots).tolist():
        kind = world.items.kinds[layout.kind[slot]]
        reach = size + world.settings.kinds[kind].radius + own.settings.reach
        yield (
            kind,
            float(world.items.magnitude[slot]),
            float(dx[slot]),
            float(dy[slot]),
            reach,
            slot,
        )
    for body in world.bodies.values():
        if body.alive and (other := living_of(body)) and other is not own:
            reach = size + body.agent.body.robot.radius + own.settings.bite_reach
            to_x, to_y = body.pose[:2].tolist()
            yield other.settings.kind, ANIMAT_MAGNITUDE, to_x - x, to_y - y, reach, other


def perceived_scenario(world: WorldInterface, own: "Living", radius: float) -> Iterator[Source]:
    """Yield what lies in the half disc ahead (Eq. 6) and is not hidden by an obstacle."""
    x, y, _, cos, sin = own.body.pose.tolist()
    height = own.body.agent.body.robot.height / 2
    for kind, magnitude, dx, dy, reach, origin in _candidates(world, own, radius):
        if world.arena.wraps:
            dx, dy = shortest(world.arena, dx, dy)
        ahead, left = dx * cos + dy * sin, dy * cos - dx * sin
        distance = math.hypot(ahead, left)
        if (
            ahead >= 0
            and distance <= radius
            and ray_to_boxes(world.arena, x, y, height, dx, dy) >= 1
        ):
            yield Source(
                kind, magnitude, distance, math.atan2(left, ahead), distance <= reach, origin
            )


class Living(Rule[MediumSettings]):
    """This rule carries out `consume/KIND` on a source that is near, and ages the animat."""

    REACH_BOUND = 2.0
    """Nothing beyond this many metres is tested for being near."""

    def prepare(self) -> None:
        known = [*self.world.items.kinds, *ANIMAT_KINDS]
        for name, need in self.settings.felt.items():
            for kind in need.relieved_by:
                if kind not in known:
                    raise ValueError(f"needs.{name}.relieved_by: {unknown('kind', kind, known)}")
        self.medium = Medium(self.settings)
        self._meal = ""
        """This kind is being consumed. A meal is one event, however long it lasts."""
        self._taken = 0.0
        kinds = (kind for need in self.settings.felt.values() for kind in need.relieved_by)
        self.obeys = [CONSUME + kind for kind in dict.fromkeys(kinds)]

    def step(self) -> None:
        seconds, wanted = 1 / self.settings.rate, wanted_kinds(self.body.actions)
        sources = perceived_scenario(self.world, self, self.REACH_BOUND) if wanted else ()
        near = [source for source in sources if source.near and source.kind in wanted]
        if near:
            self._consume(min(near, key=lambda source: source.distance), seconds)
        elif self._meal and not wanted:
            self._end_meal()
        self.medium.pass_time(seconds)
        if self.medium.strength <= 0:
            self.world.kill(self.body, self.medium.worst_need or "weakness")

    def _end_meal(self) -> None:
        if self._meal:
            self.world.note(self.body.name, "consumed", f"{self._taken:.2f}")
        self._meal, self._taken = "", 0.0

    def _consume(self, source: Source, seconds: float) -> None:
        effect = self.world.acts_as.get(source.kind, source.kind)
        if self._meal != source.kind:
            self._end_meal()
            self._meal = source.kind
            self.world.count_meal(self.body, effect)
        if isinstance(victim := source.origin, int):
            amount = self.world.items.take(victim, self.settings.intake * seconds)
        else:
            amount = victim.medium.drain(self.settings.bite * seconds)
            if victim.medium.strength <= 0:
                self.world.kill(victim.body, f"killed by {self.body.name}")
        self.medium.ingest(effect, amount)
        self._taken += amount

    def levels(self) -> dict[str, Control]:
        return {
            name: Control(name.removeprefix("need/").capitalize(), level, 0, 1)
            for name, level in self.medium.levels().columns().items()
        }

    def set_level(self, name: str, value: float) -> None:
        self.medium.restore(self.medium.levels().columns() | {name: value})

    def tint(self) -> Colour:
        """Return the paper's colour: fatigue is red, hunger green and thirst blue."""
        red, green, blue = (self.medium.needs.get(n, 0.0) for n in ("fatigue", "hunger", "thirst"))
        return red, green, blue

    def results(self) -> dict[str, Any]:
        medium = self.medium
        levels = {"strength": medium.strength, "lucidity": medium.lucidity}
        return {"kind": self.settings.kind, **levels, "needs": dict(medium.needs)}

    def save(self) -> State:
        return {"levels": self.medium.levels().columns(), "meal": self._meal, "taken": self._taken}

    def restore(self, state: State) -> None:
        self.medium.restore(state["levels"])
        self._meal, self._taken = str(state["meal"]), float(state.get("taken", 0))
