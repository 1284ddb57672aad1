"""A guide keeps the human upright, since he is animated and not balanced."""

import cmath
import math
from typing import Any

import numpy as np
from pydantic import Field
from transforms3d.euler import euler2mat

from animarium.core.stage import PartSettings
from animarium.core.state import State
from animarium.creatures.human.curves import GUIDED
from animarium.scenario.world import GRAVITY
from animarium.world.geometry import YAW, X, Y
from animarium.world.parts import Rule


class GuideSettings(PartSettings):
    stiffness: float = Field(default=8000, ge=0, le=1e6)
    damping: float = Field(default=500, ge=0, le=1e5)
    """The level springs have this stiffness and damping, in N/m and N·s/m."""
    turn_stiffness: float = Field(default=3500, ge=0, le=1e6)
    turn_damping: float = Field(default=20, ge=0, le=1e4)
    """The turning springs have this stiffness and damping, in N·m/rad and N·m·s/rad."""
    max_force: float = Field(default=800, ge=0, le=1e6)
    max_torque: float = Field(default=400, ge=0, le=1e6)


class Guiding(Rule[GuideSettings]):
    """Springs pull the pelvis to the actions `guide/...`, which are given from where he was born.

    They never lift.
    """

    obeys = tuple(f"guide/{name}{kind}" for kind in ("", "_rate") for name in GUIDED)
    graded = True

    def prepare(self) -> None:
        self._pelvis = self.world.bullet.bodies[self.body.name]
        self._birth = self.body.pose[[X, Y, YAW]].tolist()
        self._wanted = [0.0] * 2 * len(GUIDED)
        """These are the wanted values and then their rates, as they were `_age` periods ago."""
        self._age = 0
        self._totals = dict.fromkeys(
            ("samples", "force", "torque", "peak_force", "peak_torque"), 0.0
        )

    def step(self) -> None:
        actions, settings = self.body.actions.columns(), self.settings
        if "guide/x" not in actions:  # another controller has to keep its own balance
            self._pelvis.wrench = []
            return
        wanted = [actions.get(name, 0.0) for name in self.obeys]
        self._wanted, self._age = wanted, 1 + self._age * (wanted == self._wanted)
        values, rates = np.reshape(wanted, (2, -1))
        x, y, roll, pitch, yaw = (values + rates * self._age / settings.rate).tolist()
        birth, facing = complex(*self._birth[:2]), cmath.rect(1, self._birth[2])
        pelvis, (linear, angular) = (
            self._pelvis.transform_link_to_map(self.link),
            self._pelvis.velocity(),
        )

        force = settings.stiffness * (birth + facing * complex(x, y) - complex(*pelvis[:2, 3]))
        force += settings.damping * (facing * complex(*rates[:2]) - complex(*linear[:2]))
        error = euler2mat(roll, pitch, yaw + self._birth[2]) @ pelvis[:3, :3].T
        tilting = facing * cmath.rect(1, yaw) * complex(*rates[2:4])
        torque = settings.turn_stiffness * (error - error.T)[(2, 0, 1), (1, 2, 0)] / 2
        torque += settings.turn_damping * ((tilting.real, tilting.imag, rates[4]) - angular)
        force *= min(1, settings.max_force / max(abs(force), 1e-9))
        torque *= min(1, settings.max_torque / max(math.hypot(*torque), 1e-9))
        self._pelvis.wrench = [force.real, force.imag, 0.0, *torque.tolist()]

        self._totals["samples"] += 1
        for name, size in (("force", abs(force)), ("torque", math.hypot(*torque))):
            self._totals[name] += size
            self._totals[f"peak_{name}"] = max(self._totals[f"peak_{name}"], size)

    def results(self) -> dict[str, Any]:
        totals, weight = self._totals, GRAVITY * self.body.agent.body.robot.mass
        force, torque = (totals[name] / max(totals["samples"], 1) for name in ("force", "torque"))
        means = {
            "mean_force": force,
            "mean_force_over_weight": force / weight,
            "mean_torque": torque,
        }
        return {"guide": means | {name: totals[name] for name in ("peak_force", "peak_torque")}}

    def save(self) -> State:
        return {
            "birth": self._birth,
            "wanted": self._wanted,
            "age": self._age,
            "totals": dict(self._totals),
        }

    def restore(self, state: State) -> None:
        self._birth, self._wanted = list(state["birth"]), list(state["wanted"])
        self._age, self._totals = int(state["age"]), dict(state["totals"])
