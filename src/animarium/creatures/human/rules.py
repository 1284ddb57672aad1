"""A guide keeps the human upright, since he is animated and not balanced."""

import cmath
import math
from typing import Any

import numpy as np
from pydantic import Field

from animarium.core.compiled import bound, compiled
from animarium.core.compiled.vectors import (
    AXES,
    ZERO,
    Floats,
    add,
    by_euler,
    cross,
    dot,
    store,
    turned,
    vector,
)
from animarium.core.signals import Signals
from animarium.core.stage import PartSettings
from animarium.core.state import State
from animarium.creatures.human.curves import GUIDED
from animarium.scenario.world import GRAVITY
from animarium.world.geometry import YAW, X, Y
from animarium.world.parts import Rule

TOTALS = ("samples", "force", "torque", "peak_force", "peak_torque")


class GuideSettings(PartSettings):
    stiffness: float = Field(default=8000, ge=0, le=1e6)
    damping: float = Field(default=500, ge=0, le=1e5)
    """The level springs have this stiffness and damping, in N/m and N·s/m."""
    turn_stiffness: float = Field(default=3500, ge=0, le=1e6)
    turn_damping: float = Field(default=20, ge=0, le=1e4)
    """The turning springs have this stiffness and damping, in N·m/rad and N·m·s/rad."""
    max_force: float = Field(default=800, ge=0, le=1e6)
    max_torque: float = Field(default=400, ge=0, le=1e6)


@compiled
def _pull(
    springs: Floats,
    birth: Floats,
    wanted: Floats,
    motion: Floats,
    wrench: Floats,
    totals: Floats,
    age: float,
) -> None:
    """Fill in the wrench. `motion` is the pelvis's position, quaternion, velocity and spin."""
    rates, facing = wanted[len(wanted) // 2 :], cmath.rect(1.0, birth[2])
    roll, pitch, yaw = add(vector(wanted[2:]), vector(rates[2:]), age)
    speed = facing * complex(rates[0], rates[1])
    gap = complex(birth[0] - motion[0], birth[1] - motion[1]) + speed * age
    gap += facing * complex(wanted[0], wanted[1])
    force = springs[0, 0] * gap + springs[0, 1] * (speed - complex(motion[7], motion[8]))
    tilting = facing * cmath.rect(1.0, yaw) * complex(rates[2], rates[3])
    lag = add((tilting.real, tilting.imag, rates[4]), vector(motion[10:]), -1.0)
    torque = add(ZERO, lag, springs[1, 1])
    for axis in AXES:  # the sum is the error's axis times its sine
        error = cross(turned(motion[3:], axis, 1.0), by_euler(roll, pitch, yaw + birth[2], axis))
        torque = add(torque, error, springs[1, 0] / 2)
    totals[0] += 1
    for row, own in enumerate(((force.real, force.imag, 0.0), torque)):
        size = math.sqrt(dot(own, own))
        share = min(1.0, springs[row, 2] / max(size, 1e-9))
        store(wrench[3 * row :], add(ZERO, own, share))
        totals[1 + row] += size * share
        totals[3 + row] = max(totals[3 + row], size * share)


class Guiding(Rule[GuideSettings]):
    """Springs pull the pelvis to the actions `guide/...`, which are given from where he was born.

    They never lift.
    """

    obeys = tuple(f"guide/{name}{kind}" for kind in ("", "_rate") for name in GUIDED)
    graded = True

    def prepare(self) -> None:
        self._pelvis = self.world.bullet.bodies[self.body.name]
        self._birth, self._wanted = self.body.pose[[X, Y, YAW]], np.zeros(2 * len(GUIDED))
        """These are the wanted values and then their rates, as they were `_age` periods ago."""
        self._age, self._guided = 0, False
        self._obeyed: Signals | None = None
        self._tuned: GuideSettings | None = None
        self._motion, self._wrench, self._totals = np.zeros(13), np.zeros(6), np.zeros(len(TOTALS))

    def step(self) -> None:
        if (actions := self.body.actions) is not self._obeyed or self.settings is not self._tuned:
            self._heed(actions)
        self._age += 1
        if not self._guided:  # another controller has to keep its own balance
            self._pelvis.wrench = []
            return
        (at, turn), (linear, angular) = self._pelvis.placement(), self._pelvis.velocity()
        self._motion[:] = at + turn + linear + angular
        self._pull(self._age / self.settings.rate)
        self._pelvis.wrench = self._wrench.tolist()

    def _heed(self, actions: Signals) -> None:
        """Take up new actions or settings."""
        asked, own = actions.columns(), self.settings
        self._obeyed, self._guided = actions, "guide/x" in asked
        if (wanted := [asked.get(name, 0.0) for name in self.obeys]) != self._wanted.tolist():
            self._wanted[:], self._age = wanted, 0
        if own is not self._tuned:
            self._tuned, level = own, (own.stiffness, own.damping, own.max_force)
            springs = np.array(
                [level, (own.turn_stiffness, own.turn_damping, own.max_torque)], float
            )
            arrays = self._birth, self._wanted, self._motion, self._wrench, self._totals
            self._pull = bound(_pull, springs, *arrays, later=(0.0,))

    def results(self) -> dict[str, Any]:
        totals, weight = self._named_totals(), GRAVITY * self.body.agent.body.robot.mass
        force, torque = (totals[name] / max(totals["samples"], 1) for name in ("force", "torque"))
        means = {
            "mean_force": force,
            "mean_force_over_weight": force / weight,
            "mean_torque": torque,
        }
        return {"guide": means | {name: totals[name] for name in ("peak_force", "peak_torque")}}

    def _named_totals(self) -> dict[str, float]:
        return dict(zip(TOTALS, self._totals.tolist(), strict=True))

    def save(self) -> State:
        return {
            "birth": self._birth.tolist(),
            "wanted": self._wanted.tolist(),
            "age": self._age,
            "totals": self._named_totals(),
        }

    def restore(self, state: State) -> None:
        self._birth[:], self._wanted[:] = state["birth"], state["wanted"]
        self._age, self._totals[:] = int(state["age"]), [state["totals"][name] for name in TOTALS]
