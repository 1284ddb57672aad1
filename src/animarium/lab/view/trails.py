"""Trails lie on the ground where the creatures have been seen."""

import math
from collections import defaultdict, deque

import numpy as np

from animarium.viz.scene import Scene
from animarium.viz.solids.figures import LIFT
from animarium.viz.solids.ground import height_under
from animarium.world.geometry import Floats

POINTS = 3000
"""The agents' trails share this many points."""
STEP = 0.03


class Trails:
    def __init__(self) -> None:
        self._points = defaultdict[str, deque[tuple[float, ...]]](deque)
        self._moment = (0, 0.0)
        self._changed = False

    def forget(self) -> None:
        self._points.clear()
        self._changed = True

    def extend(self, scene: Scene, tinted: bool) -> bool:
        """Add the scene's places, and return whether the trails have changed."""
        layout, frame, agents = scene.layout, scene.frame, scene.agents()
        if frame.episode != self._moment[0] or frame.time < self._moment[1]:
            self.forget()
        self._moment = frame.episode, frame.time
        for name in self._points.keys() - agents.keys():
            del self._points[name]
            self._changed = True
        for name, state in agents.items():
            trail, (x, y, z) = self._points[name], state.pose[:3]
            if not trail or math.dist((x, y), trail[-1][:2]) > STEP:
                colour = (tinted and state.tint) or layout.agents[name].colour
                trail.append((x, y, height_under(layout, x, y, z) + 3 * LIFT, *colour))
                self._changed = True
            while len(trail) > POINTS // len(agents) + 1:
                trail.popleft()
        changed, self._changed = self._changed, False
        return changed

    def segments(self, scene: Scene) -> Floats:
        """Return rows of two ends, each a place and then a colour."""
        segments = [np.zeros((0, 2, 6))]
        for points in map(np.array, self._points.values()):
            ends = np.stack([points[:-1], points[1:]], axis=1)
            segments.append(ends[~scene.layout.jumps(points)])
        return np.concatenate(segments)
