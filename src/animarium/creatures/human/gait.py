"""The gait repeats stride cycles, warps them step by step, and blends each change of clip."""

import cmath
import math
from collections.abc import Callable, Mapping
from typing import NamedTuple

import numpy as np

from animarium.core.compiled import compiled
from animarium.core.state import State, restore_array
from animarium.creatures.human.build import Build
from animarium.creatures.human.curves import (
    COLUMNS,
    FEET,
    PELVIS,
    PLACED,
    YAW,
    Curves,
    X,
    Y,
    Z,
    place_of,
    put_at,
    smoothstep,
)
from animarium.creatures.human.cycle import Cycle
from animarium.creatures.human.legs import highest_pelvis

STAND = "stand"
HEIGHTS = [foot + Z for foot in FEET]
SETTLING = np.where(np.isin(range(COLUMNS), HEIGHTS), 20.0, 7.0)
"""A spring of this many rad/s blends two poses. A foot's is faster, to rise promptly."""
PACE_SETTLING, MAX_PACE = 0.35, 1.5
CLOSING_SECONDS, CLOSING_LIFT = 0.6, 0.06
"""These are the duration and lift, in metres, of the last step, which brings the feet together."""
NOTICE = 0.08
"""A step is chosen this many clip seconds before its foot lifts: more than one period's play."""


class StepWarp(NamedTuple):
    turn: float = 0.0
    """The step turns by this many radians about the other foot."""
    lengthen: float = 0.0
    lift: float = 0.0
    """`lengthen` and `lift` are in metres. A lifted foot rises before it goes forward."""


@compiled
def _put_in_frames(frames: Curves, pose: Curves) -> None:
    for part in PLACED:
        place = complex(pose[part + X], pose[part + Y]) * cmath.rect(1.0, frames[part + YAW])
        pose[part + X], pose[part + Y] = (
            frames[part + X] + place.real,
            frames[part + Y] + place.imag,
        )
        pose[part + YAW] += frames[part + YAW]


@compiled
def _settle(offset: Curves, rate: Curves, goal: Curves, seconds: float) -> None:
    """Move an offset towards its goal, as critically damped springs would."""
    for column, spring in enumerate(SETTLING):
        gap, decay = offset[column] - goal[column], math.exp(-spring * seconds)
        swell = (rate[column] + spring * gap) * seconds
        offset[column] = goal[column] + (gap + swell) * decay
        rate[column] = (rate[column] - spring * swell) * decay


class Gait:
    """A gait's pose is the clip's, placed in the world, plus offsets that hide every discontinuity.

    The pelvis and each foot have a frame of their own. A warp moves two of them, and the jump
    that it makes fades as that foot swings. A planted foot keeps its footprint. Every other gap
    fades by a spring.
    """

    def __init__(self, cycles: Mapping[str, Cycle], build: Build, standing: Curves) -> None:
        self._cycles, self._build, self._standing = cycles, build, standing
        self.clip, self.pose = STAND, standing.copy()
        self.warp = np.zeros(COLUMNS)
        """This offset is added to the clip's pose, and eased in by the spring."""
        self.pace, self._time = 0.0, CLOSING_SECONDS
        self._frames, self._jumps, self._offset, self._offset_rate, self._rate = np.zeros(
            (5, COLUMNS)
        )
        self._lifts, self._stepping = [0.0, 0.0], 0
        """These hold how high each foot is to be carried, and which was last given a step."""

    @property
    def cycle(self) -> Cycle:
        return self._cycles[self.clip]

    @property
    def heading(self) -> float:
        return float(self._frames[YAW])

    @property
    def still(self) -> bool:
        return self.clip == STAND and self._time >= CLOSING_SECONDS

    def _progress(self, side: int, time: float) -> float:
        """Return how far a foot is through its swing, from 0 to 1. It is 1 while planted."""
        if self.clip == STAND:
            return min(time / CLOSING_SECONDS, 1) if side == self._stepping else 1
        start, end = self.cycle.swing(side, time)
        return min((time - start) / (end - start), 1)

    def _carried(self, side: int, time: float) -> float:
        """Return how far a swinging foot is through its travel over the ground, from 0 to 1."""
        progress = self._progress(side, time)
        return min(max((progress - 0.15) / 0.7, 0), 1) if self._lifts[side] else progress

    def _played(self, time: float) -> Curves:
        pose = self._standing.copy() if self.clip == STAND else self.cycle.at(time)
        for side, foot in enumerate(FEET):
            if self._lifts[side] and (progress := self._progress(side, time)) < 1:
                raised = float(smoothstep(progress / 0.3) * smoothstep((1 - progress) / 0.3))
                pose[foot + Z] += raised * max(self._lifts[side] - pose[foot + Z], 0)
                if self.clip != STAND:
                    start, end = self.cycle.swing(side, time)
                    travelled = self.cycle.at(start + self._carried(side, time) * (end - start))
                    put_at(pose, foot, place_of(travelled, foot))
        _put_in_frames(self._frames, pose)
        return pose

    def lifting(self) -> int | None:
        """Return the foot that is about to leave the ground, if it has not been given its step."""
        side = 1 - self._stepping
        return (
            side
            if self.clip != STAND and self.cycle.swing(side, self._time + NOTICE)[0] > self._time
            else None
        )

    def passing(self) -> int | None:
        """Return the foot that stands alone in mid-stance, if there is one."""
        side = 1 - self._stepping
        due = (
            self.clip != STAND
            and (self.cycle.mid_stances[side] - self._time) % self.cycle.period < NOTICE
        )
        return side if due else None

    def footprint(self, side: int) -> complex:
        """Return where a foot stands, or where it will land if it is in the air."""
        if self._progress(side, self._time) == 1:
            return complex(place_of(self.pose, FEET[side]))
        return complex(place_of(self._played(self.cycle.swing(side, self._time)[1]), FEET[side]))

    def natural_step(self, side: int) -> float:
        """Return how far ahead of the other foot the clip puts this foot down."""
        _, landing = self.cycle.swing(side, 0)
        _, before = self.cycle.swing(1 - side, landing - self.cycle.period / 2)
        return float(
            self.cycle.at(landing)[FEET[side] + X] - self.cycle.at(before)[FEET[1 - side] + X]
        )

    def warp_step(self, side: int, warp: StepWarp) -> None:
        """Turn, lengthen or raise the next step of the foot that `lifting` returned."""
        before, pivot = self._played(self._time), self.footprint(1 - side)
        origin = pivot + (place_of(self._frames, PELVIS) - pivot) * cmath.rect(1, warp.turn)
        heading = self.heading + warp.turn
        for part in (PELVIS, FEET[side]):
            put_at(self._frames, part, origin + cmath.rect(warp.lengthen, heading))
            self._frames[part + YAW] = heading
        self._lifts[side], self._stepping = warp.lift, side
        self._jumps += before - self._played(self._time)
        velocity = place_of(self._rate, PELVIS) - place_of(self._offset_rate, PELVIS)
        put_at(
            self._offset_rate,
            PELVIS,
            place_of(self._rate, PELVIS) - velocity * cmath.rect(1, warp.turn),
        )

    def switch(self, clip: str, side: int) -> None:
        """Enter a clip in mid-stance on this foot, which stays where it is."""
        footprint, self.clip, self._stepping = self.footprint(side), clip, 1 - side
        self._time = 0.0 if clip == STAND else self.cycle.mid_stances[side]
        self._lifts = [CLOSING_LIFT * (clip == STAND and foot != side) for foot in (0, 1)]
        for foot in FEET:
            self._frames[foot : foot + YAW + 1] = self._frames[: YAW + 1]
        shift = footprint - place_of(self._played(self._time), FEET[side])
        for part in PLACED:
            put_at(self._frames, part, place_of(self._frames, part) + shift)
        if clip != STAND:  # at the speed that the pelvis has
            speed = abs(place_of(self._rate, PELVIS))
            self.pace = min(speed * self.cycle.period / self.cycle.stride, MAX_PACE)
        played, tick = self._played(self._time), 1e-3
        self._offset, self._jumps = self.pose - played, np.zeros(COLUMNS)
        self._offset_rate = (
            self._rate - self.pace * (self._played(self._time + tick) - played) / tick
        )
        for place in (slice(foot, foot + YAW + 1) for foot in FEET):
            self._jumps[place], self._offset[place], self._offset_rate[place] = (
                self._offset[place],
                0,
                0,
            )

    def advance(self, seconds: float, pace: float) -> None:
        """Play the gait on by `seconds`, while its playback speed eases towards `pace`."""
        self.pace += (pace - self.pace) * min(seconds / PACE_SETTLING, 1)
        earlier, before = self._time, self.pose
        self._time += seconds * (1 if self.clip == STAND else self.pace)
        _settle(self._offset, self._offset_rate, self.warp, seconds)
        self._jumps[: YAW + 1] *= self._fading(self._progress, self._stepping, earlier)
        played = self._played(self._time)
        for side, foot in enumerate(FEET):
            place = slice(foot, foot + YAW + 1)
            self._jumps[place] *= self._fading(self._carried, side, earlier)
            if self._progress(side, self._time) == 1:
                self._offset[foot + Z], self._offset_rate[foot + Z] = -played[foot + Z], 0
                if self._progress(side, earlier) == 1:
                    self._jumps[place] = (before - played)[place]
        self.pose = played + self._offset + self._jumps
        for height in HEIGHTS:
            self.pose[height] = max(self.pose[height], 0)
        self.pose[Z] = min(self.pose[Z], highest_pelvis(self._build.legs, self.pose))
        self._rate = (self.pose - before) / seconds

    def _fading(self, progress: Callable[[int, float], float], side: int, earlier: float) -> float:
        """Return the share of a warp's jump that remains after this period of a foot's swing."""
        if self._progress(side, earlier) == 1:
            return (
                1.0
                if self._progress(side, self._time) == 1
                else float(smoothstep(1 - progress(side, self._time)))
            )
        was, now = (float(smoothstep(1 - progress(side, time))) for time in (earlier, self._time))
        return now / max(was, 1e-9)

    def save(self) -> State:
        arrays = (
            self.pose,
            self.warp,
            self._frames,
            self._jumps,
            self._offset,
            self._offset_rate,
            self._rate,
        )
        return {
            "arrays": np.array(arrays),
            "play": [self.clip, self.pace, self._time, list(self._lifts), self._stepping],
        }

    def restore(self, state: State) -> None:
        restore_array(arrays := np.zeros((7, COLUMNS)), state["arrays"])
        (
            self.pose,
            self.warp,
            self._frames,
            self._jumps,
            self._offset,
            self._offset_rate,
            self._rate,
        ) = arrays
        self.clip, self.pace, self._time, lifts, self._stepping = state["play"]
        self._lifts = list(lifts)
