"""The planner splits the way to the goal into steps, and a step into a curve for each joint."""

import math
from collections.abc import Iterator, Sequence
from typing import NamedTuple

import numpy as np

from animarium.core.compiled.vectors import Floats
from animarium.creatures.worm.ground import CELL, Ground
from animarium.creatures.worm.posture import PostureSolver, Stance
from animarium.creatures.worm.settings import WormSettings
from animarium.robot.description import Transform

KNOT_SPACING = 0.02
"""Postures are solved at most this many metres apart along the effector's path."""
MAX_KNOT_CHANGE = 0.8
"""A joint may move this many radians between postures. More would flip to another solution."""
MAX_STRETCH = 0.75
"""Two effectors may be apart by at most this share of the length of body between them."""
PRESS = 0.02
"""A landing foot probes this many metres below where the ground should be."""
SHORTEST_STEP = 0.015
ABREAST = 0.03
LEAD = 0.6
"""An effector may get this share of a step ahead of one that was born abreast of it."""


class Swing(NamedTuple):
    postures: Floats
    """These are the joint angles at even intervals along the effector's path."""
    length: float
    landing: float
    """The effector is coming down from this phase of the swing on."""


class StepPlanner:
    """This planner moves one effector while the others stay where they are. Points are x + iz."""

    def __init__(
        self, settings: WormSettings, stance: Stance, angles: Floats, ground: Ground, effector: str
    ) -> None:
        self._settings, self._angles, self._ground, self._effector = (
            settings,
            angles,
            ground,
            effector,
        )
        self._poses = stance.poses(angles, settings.effectors)
        self._points = {link: complex(pose[0, 3], pose[2, 3]) for link, pose in self._poses.items()}
        self._here = self._points[effector]
        self._radius = float(stance.robot.solids[effector][0].half_extents[0])
        from_effector = stance.rerooted(angles, effector)
        self._lengths = {
            link: from_effector.length_to(link) for link in self._poses if link != effector
        }
        span = max(self._lengths.values())
        self._solver = PostureSolver(
            stance,
            settings.effectors,
            ground.outline(self._here.real - span, self._here.real + span),
            settings.clearance,
        )
        self._solver.excuse(angles)
        self._upright = stance.robot.transforms_link_to_root[effector][:3, :3]
        self._root = stance.root
        self._born = {
            link: stance.robot.transforms_link_to_root[link][0, 3] for link in self._poses
        }

    def _targets(self, point: complex) -> dict[str, Transform]:
        pose = self._poses[self._effector].copy()
        pose[:3, :3], pose[0, 3], pose[2, 3] = self._upright, point.real, point.imag
        return {
            link: p
            for link, p in (self._poses | {self._effector: pose}).items()
            if link != self._root
        }

    def _has_room(self, point: complex) -> bool:
        """Return whether a point keeps the effectors in birth order, in reach and in line."""
        settings = self._settings
        for link, length in self._lengths.items():
            other, born_ahead = self._points[link], self._born[link] - self._born[self._effector]
            lead = (
                -settings.gap
                if born_ahead > ABREAST
                else LEAD * settings.step
                if born_ahead > -ABREAST
                else math.inf
            )
            if point.real > other.real + lead or abs(point - other) > MAX_STRETCH * length:
                return False
        return True

    def _places(self) -> Iterator[float]:
        """Yield each x within a step, furthest first. An effector in the air may also go back."""
        below = self._ground.highest(self._here.real, self._here.real)
        in_air = -math.inf < below < self._here.imag - self._radius - self._settings.lift
        shortest = -self._settings.step if in_air else SHORTEST_STEP
        yield from (self._here.real + np.arange(self._settings.step, shortest, -CELL)).tolist()

    def step(self, lane: Ground) -> Swing | None:
        """Return a swing to the furthest foothold that has been seen and can be reached."""
        for x in self._places():
            seen = lane if lane.highest(x, x) > -math.inf else self._ground
            if (height := seen.foothold(x)) is not None:
                foot = complex(x, height + self._radius)
                if self._has_room(foot) and (swing := self._swing_to(foot)):
                    return swing
        return None

    def step_blindly(self) -> Swing | None:
        """Return a swing that assumes the ground goes on at the foremost effector's height."""
        level = max(self._points.values(), key=lambda point: point.real).imag
        feet = (complex(x, level) for x in self._places())
        return next(filter(None, map(self._swing_to, filter(self._has_room, feet))), None)

    def peer(self) -> Swing | None:
        """Return a swing up above whatever is ahead, and forward, to see more of it."""
        here, settings = self._here, self._settings
        top = (
            max(self._ground.highest(here.real, here.real + settings.step), here.imag)
            + 2 * settings.lift
        )
        for x in (*list(self._places())[::4], here.real):
            way = [here, complex(here.real, top), complex(x, top)]
            if self._has_room(way[-1]) and (postures := self._postures(way)) is not None:
                return Swing(postures, _length(way), 1.0)
        return None

    def _swing_to(self, foot: complex) -> Swing | None:
        here, lift = self._here, self._settings.lift
        if self._solver.solve(self._angles, self._targets(foot)) is None:
            return None
        passed = self._ground.highest(
            min(here.real, foot.real) - 2 * self._radius,
            max(here.real, foot.real) + 2 * self._radius,
        )
        top = max(max(passed + self._radius, foot.imag) + lift, here.imag)
        way = [here, complex(here.real, top), complex(foot.real, top), foot - 1j * PRESS]
        if (postures := self._postures(way)) is None:
            return None
        return Swing(postures, _length(way), _length(way[:3]) / _length(way))

    def _postures(self, way: Sequence[complex]) -> Floats | None:
        along = np.cumsum([0, *np.abs(np.diff(way))])
        postures = [self._angles]
        for distance in np.linspace(0, along[-1], 2 + math.ceil(along[-1] / KNOT_SPACING))[1:]:
            posture = self._solver.solve(
                postures[-1], self._targets(complex(np.interp(distance, along, way)))
            )
            if posture is None or np.abs(posture - postures[-1]).max() > MAX_KNOT_CHANGE:
                return None
            postures.append(posture)
        return np.array(postures)


def _length(way: Sequence[complex]) -> float:
    return float(np.abs(np.diff(way)).sum())
