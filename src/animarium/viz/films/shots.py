"""A shot places the camera at each moment of a film."""

import math
from collections.abc import Callable, Mapping

import numpy as np

from animarium.core.errors import InputError, unknown
from animarium.scenario.cameras import FOLLOW
from animarium.viz.recorded import Columns
from animarium.viz.scene import Layout
from animarium.viz.solids.camera import Camera, arena_box, fitted, overview, viewpoint

Shot = Callable[[float, float], Camera]
"""This is given the time, and the share of the film that has passed."""
CLOSE_METRES = 5.0
STEADYING = 0.8
"""A camera that follows aims at its creature's mean place over about this many seconds."""


def shot_named(name: str, layout: Layout, paths: Mapping[str, Columns], aspect: float) -> Shot:
    low, high = arena_box(layout)
    if name.startswith(FOLLOW):
        if (agent := name.removeprefix(FOLLOW)) not in paths:
            raise InputError(f"--camera: {unknown('agent', agent, paths)}")
        return _following(layout, agent, paths[agent], aspect)
    if name == "orbit":
        widest = fitted(low, high, viewpoint(35, 45), aspect, centred=False)
        distance = math.dist(widest.position, widest.target)
        return lambda _, share: Camera.at((0, 0, 0), distance * viewpoint(35, 360 * share), aspect)
    if name == "top":
        camera = fitted(low, high, viewpoint(89.99), aspect)
    elif name == "close":
        middle = np.minimum(high / (2, 2, 1), CLOSE_METRES / 2)
        camera = fitted(-middle, middle, viewpoint(38), aspect, 0.8, centred=False)
    elif name == "side":
        low, high = map(np.array, _box_of(layout, paths)) if paths else (low, high)
        camera = fitted(low, high, viewpoint(12), aspect)
    else:
        camera = overview(layout, aspect, centred=True)
    return lambda *_: camera


def _box_of(layout: Layout, paths: Mapping[str, Columns]) -> tuple[list[float], list[float]]:
    """Return a box that holds the creatures wherever they go."""
    robots = [layout.robot(name) for name in paths]
    reach, tall = max(r.radius for r in robots), max(r.height + r.bottom for r in robots) + 0.15
    x, y, z = (np.concatenate([path[axis] for path in paths.values()]) for axis in "xyz")
    return [x.min() - reach, y.min(), 0], [x.max() + reach, y.max(), z.max() + tall]


def _following(layout: Layout, agent: str, path: Columns, aspect: float) -> Shot:
    robot, places = layout.robot(agent), np.column_stack([path[axis] for axis in "xyz"])
    distance = 1.2 + 2.0 * max(2 * robot.radius, robot.height)
    way = viewpoint(14 if robot.height > 1 else 27, 25)

    def shot(time: float, _: float) -> Camera:
        apart = abs(path["time"] - time) / STEADYING
        weights = np.exp(apart.min() ** 2 - apart**2)
        return Camera.at(weights @ places / weights.sum(), distance * way, aspect)

    return shot
