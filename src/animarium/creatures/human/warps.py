"""These warps bend a walk so that it passes under a bar or over a hurdle."""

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
"""The head clears a bar, and a foot clears a hurdle, by these many metres."""
MAX_FACTOR = 1.4
DUCK_FROM, DUCK_UNTIL, DUCK_EASING = 1.0, 0.25, 0.6
"""A duck lasts from and until these metres before and past a bar, and eases over the third."""
TOE_ROOM = 0.18
"""A foot keeps this many metres from a hurdle, to have room to rise and to land."""
PLANNED_STEPS = 5

DUCK = np.zeros(COLUMNS)
"""These offsets are added to the pose for a duck of factor 1."""
DUCK[[Z, PITCH, UPPER["torso_pitch"], UPPER["neck_pitch"]]] = -0.18, 0.4, 0.55, -0.15
DUCK[[UPPER["l_shoulder_pitch"], UPPER["r_shoulder_pitch"]]] = -0.6


@lru_cache(maxsize=256)
def duck_factor(cycle: Cycle, build: Build, underside: float) -> float:
    """Return the least duck factor that keeps the body's model below a bar for a whole cycle."""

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
    """Return the pose offsets that duck under `bar`, which is measured from the pelvis."""
    outside = max(bar.near - DUCK_FROM, -bar.far - DUCK_UNTIL)
    return factor * float(smoothstep(1 - outside / DUCK_EASING)) * DUCK


def step_near(hurdle: Hindrance, behind: float, natural: float, build: Build) -> StepWarp:
    """Return the warp of a step that approaches or crosses a hurdle.

    The foot is `behind` the planted one, and would land `natural` ahead of it.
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
