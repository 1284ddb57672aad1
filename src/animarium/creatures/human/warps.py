"""The warps that take a walk under a bar or over a hurdle."""

import math
from functools import lru_cache

import numpy as np
from scipy.optimize import brentq

from animarium.creatures.human.build import Build
from animarium.creatures.human.curves import COLUMNS, PITCH, UPPER, Curves, Z, smoothstep
from animarium.creatures.human.cycle import Cycle
from animarium.creatures.human.gait import StepWarp
from animarium.creatures.human.obstacle_map import Hindrance

HEADROOM, FOOTROOM = 0.06, 0.08
"""Metres."""
MAX_FACTOR = 1.4
DUCK_FROM, DUCK_UNTIL, DUCK_EASING = 1.0, 0.25, 0.6
"""Metres from the pelvis to the bar."""
TOE_ROOM = 0.18
"""Metres that a foot keeps from a hurdle, to have room to rise and to land."""
PLANNED_STEPS = 5

DUCK = np.zeros(COLUMNS)
"""The warp of factor 1."""
DUCK[[Z, PITCH, UPPER["torso_pitch"], UPPER["neck_pitch"]]] = -0.18, 0.4, 0.55, -0.15
DUCK[[UPPER["l_shoulder_pitch"], UPPER["r_shoulder_pitch"]]] = -0.6


@lru_cache(maxsize=256)
def duck_factor(cycle: Cycle, build: Build, underside: float) -> float:
    """The least that keeps the whole cycle below a bar, by his own model of his body."""

    def excess(factor: float) -> float:
        tops = (
            build.top(pose + factor * DUCK) for pose in cycle.curves[:: len(cycle.curves) // 8 + 1]
        )
        return max(tops) + HEADROOM - underside

    if excess(0) <= 0:
        return 0.0
    return (
        MAX_FACTOR if excess(MAX_FACTOR) > 0 else float(brentq(excess, 0, MAX_FACTOR, xtol=0.005))
    )


def duck(bar: Hindrance, factor: float) -> Curves:
    """`bar` is measured from the pelvis."""
    outside = max(bar.near - DUCK_FROM, -bar.far - DUCK_UNTIL)
    return factor * smoothstep(1 - outside / DUCK_EASING) * DUCK


def step_near(hurdle: Hindrance, behind: float, natural: float, build: Build) -> StepWarp:
    """For a foot that is `behind` the planted one, and would land `natural` ahead of it.

    `hurdle` is measured from the planted foot. Steps are evened out, so that one ends before it.
    """
    before, after = hurdle.near - TOE_ROOM - build.toe, hurdle.far + TOE_ROOM - build.heel
    lift = hurdle.height + FOOTROOM
    if hurdle.far < 0:
        return StepWarp(lift=lift * (hurdle.near > -behind))
    if before < 0.1:
        return StepWarp(lengthen=after - natural, lift=lift)
    steps = math.ceil(before / (1.1 * max(natural, 0.1)))
    return StepWarp(lengthen=before / steps - natural) if steps <= PLANNED_STEPS else StepWarp()
