"""The human's tasks are to stand still and to travel to a goal."""

import cmath
import math
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any

import numpy as np

from animarium.control.perception.state import PerceptualState
from animarium.control.task_control import Outcome, Task
from animarium.creatures.human import warps
from animarium.creatures.human.curves import FEET, PELVIS, place_of
from animarium.creatures.human.gait import STAND, StepWarp

if TYPE_CHECKING:
    from animarium.creatures.human.controller import HumanController

ARRIVED = 0.45
MAX_TURN = {"walk": 0.4, "run": 0.08}
"""Each gait can turn by this many radians in one step."""
RUN_ROOM = 3.5
"""The human runs only with more than this many metres of clear, straight way ahead."""
CAREFUL_PACE = 0.55
FEET_LINKS = ("touch/l_ankle", "touch/r_ankle")


@dataclass
class Stand(Task["HumanController"]):
    behaviour = "stand"

    def pursue(self, agent: "HumanController", state: PerceptualState) -> Outcome:
        gait = agent.gait
        if (side := gait.passing()) is not None:
            gait.switch(STAND, side)
        agent.play(agent.settings.pace)
        return Outcome.ACHIEVED if gait.still and self.age > 0.4 else Outcome.ONGOING


@dataclass
class Travel(Task["HumanController"]):
    """This walks to a goal, choosing each step as its foot lifts and each clip in mid-stance."""

    x: float
    y: float
    careful: bool = False
    ducking: float = 0.0

    def name(self, agent: "HumanController") -> str:
        return "duck" if self.ducking else "step_over" if self.careful else agent.gait.clip

    def pursue(self, agent: "HumanController", state: PerceptualState) -> Outcome:
        gait, goal = agent.gait, complex(self.x, self.y)
        pelvis = place_of(gait.pose, PELVIS)
        if abs(goal - pelvis) < ARRIVED:
            agent.announce("goal", f"reached {self.x:g} {self.y:g}")
            return Outcome.ACHIEVED
        if set(state.features("touch")) - set(FEET_LINKS):
            return Outcome.FAILED
        if gait.still:
            gait.switch("walk", 1)
        elif (side := gait.passing()) is not None:
            if (clip := self._clip(agent, pelvis, goal)) != gait.clip:
                gait.switch(clip, side)
        elif (side := gait.lifting()) is not None:
            if (heading := agent.surroundings.way(pelvis, goal)) is None:
                return Outcome.FAILED
            gait.warp_step(side, self._step(agent, side, heading, goal))
        self._duck(agent, pelvis)
        agent.play(agent.settings.pace * (CAREFUL_PACE if self.careful else 1))
        return Outcome.ONGOING

    def recover(self, agent: "HumanController", following: list[Task[Any]]) -> list[Task[Any]]:
        agent.announce("goal", f"blocked {self.x:g} {self.y:g}")
        return [Stand()]

    def _clip(self, agent: "HumanController", pelvis: complex, goal: complex) -> str:
        gait, (distance, bearing) = agent.gait, cmath.polar(goal - pelvis)
        things = (
            agent.surroundings.nearest(k, pelvis, gait.heading, 1)
            for k in ("hurdle", "bar", "wall")
        )
        room = min([distance, *(thing.near for thing in things if thing)])
        straight = abs(math.remainder(bearing - gait.heading, math.tau)) < 0.15
        under_way = gait.pace > 0.9 * agent.settings.pace or gait.clip == "run"
        needed = RUN_ROOM + (gait.clip == "walk")  # more to start than to go on
        runs = agent.settings.runs and agent.settings.pace > 0.9  # gravity has no slow motion
        return "run" if runs and straight and under_way and room > needed else "walk"

    def _step(self, agent: "HumanController", side: int, heading: float, goal: complex) -> StepWarp:
        gait, most = agent.gait, MAX_TURN[agent.gait.clip]
        turn = float(
            np.clip(wanted := math.remainder(heading - gait.heading, math.tau), -most, most)
        )
        planted, backward = gait.footprint(1 - side), cmath.rect(1, -gait.heading)
        natural = gait.natural_step(side)
        behind = ((planted - place_of(gait.pose, FEET[side])) * backward).real
        hurdle = agent.surroundings.nearest("hurdle", planted, gait.heading, behind)
        self.careful = False
        if gait.clip == "run":
            return StepWarp(turn)
        # Short steps make a tight turn.
        plain = StepWarp(turn, -natural * min(1.5 * abs(wanted - turn), 0.8))
        if not (hurdle and agent.settings.warping and hurdle.near < abs(goal - planted)):
            return plain
        warp = warps.step_near(hurdle, behind, natural, agent.build)
        turning_away = abs(wanted) > most or not agent.surroundings.must_cross(planted, goal)
        if hurdle.far > 0 and turning_away:
            room = max(hurdle.near - warps.TOE_ROOM - agent.build.toe, 0)
            return StepWarp(turn, min(plain.lengthen, room / 2 - natural))
        self.careful = hurdle.near < 2 * natural
        if warp.lift and hurdle.far > 0:
            agent.announce("warp", f"lift {warp.lift:.2f} m over a hurdle of {hurdle.height:.2f} m")
        return warp._replace(turn=0.0 if warp.lift else turn)

    def _duck(self, agent: "HumanController", pelvis: complex) -> None:
        gait, reach = agent.gait, warps.DUCK_UNTIL + warps.DUCK_EASING
        bar = agent.surroundings.nearest("bar", pelvis, gait.heading, reach)
        if not (bar and agent.settings.warping and bar.near < warps.DUCK_FROM + warps.DUCK_EASING):
            gait.warp, self.ducking = 0 * gait.warp, 0.0
            return
        factor = warps.duck_factor(gait.cycle, agent.build, round(bar.height, 2))
        if factor and not self.ducking:
            agent.announce("warp", f"duck {factor:.2f} under a bar at {bar.height:.2f} m")
        gait.warp, self.ducking = warps.duck(bar, factor), factor
