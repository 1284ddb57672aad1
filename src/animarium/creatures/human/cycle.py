"""A cycle is one stride of a clip, straightened and closed so that it can repeat for ever."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np
from scipy.interpolate import CubicSpline

from animarium.creatures.human.build import Build
from animarium.creatures.human.curves import (
    FEET,
    FRAME_RATE,
    PELVIS,
    PLACED,
    YAW,
    Curves,
    X,
    Z,
    moved,
    place_of,
    put_at,
)
from animarium.creatures.human.mocap.cleanup import Contacts, cleaned, runs
from animarium.creatures.human.strides import best_stride

MAX_SPEED = 2.0
"""A clip faster than this many m/s has its strides shortened, or the joints could not keep up."""
_POWERS = np.array([3.0, 2.0, 1.0, 0.0])


@dataclass(frozen=True, eq=False)
class Cycle:
    """A cycle is a stride along x, from any moment of it. Times are in seconds, of any lap."""

    curves: Curves
    contacts: Contacts
    stride: float

    @classmethod
    def of(cls, curves: Curves, contacts: Contacts, build: Build) -> "Cycle":
        first, last = best_stride(curves, contacts)
        count, lap = last - first, _straightened(curves[first : last + 1])
        if (shortened := MAX_SPEED * count / FRAME_RATE / lap[-1, X]) < 1:
            lap[:, [*(part + X for part in PLACED), *(foot + Z for foot in FEET)]] *= shortened
            lap[:, Z] += max((build.highest_pelvis(lap) - lap[:, Z]).min(), 0)
        stride, part = float(lap[-1, X]), np.linspace(0, 1, len(lap))[:, None]
        lap -= part * (lap[-1] - moved(lap[0], 0, stride))
        laps = np.concatenate([moved(lap[:-1], 0, n * stride) for n in range(-2, 3)])
        down = np.column_stack([_with_one_swing(foot) for foot in contacts[first:last].T])
        return cls(cleaned(laps, np.tile(down, (5, 1)), build)[2 * count : 3 * count], down, stride)

    @cached_property
    def period(self) -> float:
        return len(self.curves) / FRAME_RATE

    @cached_property
    def _cubics(self) -> Curves:
        """Each frame has the coefficients of a spline on the spot, which is slow to call."""
        times = np.arange(len(self.curves) + 1) / FRAME_RATE
        in_place = np.vstack([self.curves, self.curves[0]])
        in_place[:-1, [part + X for part in PLACED]] -= self.stride * times[:-1, None] / self.period
        return np.array(
            CubicSpline(times, in_place, bc_type="periodic").c.swapaxes(0, 1), order="C"
        )

    def at(self, time: float) -> Curves:
        frame, within = divmod(time * FRAME_RATE, 1)
        pose: Curves = (within / FRAME_RATE) ** _POWERS @ self._cubics[
            int(frame) % len(self.curves)
        ]
        for part in PLACED:
            pose[part + X] += self.stride * time / self.period
        return pose

    @cached_property
    def _swings(self) -> list[tuple[float, float]]:
        """Return the time at which each foot lifts, and the duration of its swing."""
        longest = [_longest_swing(down) for down in self.contacts.T]
        return [
            ((first - 1) / FRAME_RATE, (end - first + 1) / FRAME_RATE) for first, end in longest
        ]

    def swing(self, side: int, time: float) -> tuple[float, float]:
        """Return the start and end times of a foot's latest swing."""
        lift, duration = self._swings[side]
        start = time - (time - lift + 1e-9) % self.period + 1e-9
        return start, start + duration

    @cached_property
    def mid_stances(self) -> list[float]:
        """Return the time at which each foot is planted and the other is in mid-swing."""
        times = []
        for side in (0, 1):
            (start, end), other = self.swing(side, 0), self.swing(1 - side, 0)
            halfway = end + (sum(other) / 2 - end + self.period / 4) % self.period - self.period / 4
            times.append(min(max(halfway, end + 0.02), start + self.period - 0.04))
        return times


def _longest_swing(down: Contacts) -> list[int]:
    """Return the first frame and the last plus one of a swing, which may run into the next lap."""
    return max(runs(~np.tile(down, 2)), key=lambda run: run[1] - run[0])


def _with_one_swing(down: Contacts) -> Contacts:
    """Return one foot's contacts in a lap, without the flicker that the ends of a clip can add."""
    first, end = _longest_swing(down)
    return np.roll(np.arange(len(down)) >= end - first, first)


def _straightened(lap: Curves) -> Curves:
    """Return the stride with its turn taken out, running from the origin along x."""
    result, pelvis = lap.copy(), place_of(lap, PELVIS)
    turns = np.linspace(0, lap[-1, YAW] - lap[0, YAW], len(lap))
    path = np.cumsum(np.diff(pelvis, prepend=pelvis[0]) * np.exp(-1j * turns))
    for part in PLACED:
        put_at(result, part, path + (place_of(lap, part) - pelvis) * np.exp(-1j * turns))
        result[:, part + YAW] -= turns
    result = moved(result, -float(np.angle(path[-1])), 0)
    result[:, [part + YAW for part in PLACED]] -= (
        2 * np.pi * np.round(result[:, YAW].mean() / (2 * np.pi))
    )
    return result
