"""A film strip shows a run as a row of pictures, as the papers print them."""

from collections.abc import Mapping
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any, NamedTuple

import numpy as np
from matplotlib.figure import Figure

from animarium.api.running import run
from animarium.viz.films.picture import draw
from animarium.viz.plots.figures import new_figure
from animarium.viz.recorded import RecordedRun
from animarium.viz.solids.camera import Camera, viewpoint

FRAMES, COLUMNS, PIXELS = 10, 5, 360


class Shot(NamedTuple):
    """The camera follows the first agent from the side, from `start` to `end` in seconds."""

    start: float
    end: float
    distance: float
    pitch: float = -15


def film_strip(scenario: str, seed: int, changes: Mapping[str, Any], shot: Shot) -> Figure:
    figure = new_figure(2.6 * COLUMNS, 2.8 * FRAMES / COLUMNS)
    with TemporaryDirectory() as folder:
        run(
            scenario,
            seed=seed,
            duration=shot.end,
            overrides=changes,
            out=folder,
            transport="direct",
        )
        recorded = RecordedRun(Path(folder))
        name, agent = next(iter(recorded.agents.items()))
        times = np.linspace(shot.start, shot.end, FRAMES).round(1).tolist()
        for axes, time in zip(figure.subplots(FRAMES // COLUMNS, COLUMNS).flat, times, strict=True):
            scene = recorded.scene_at(time)._replace(trails={})
            points = np.concatenate(agent.body.robot.surfaces(scene.posture(name).links))
            middle = (points.min(axis=0) + points.max(axis=0)) / 2
            camera = Camera.at(middle, 1.2 * shot.distance * viewpoint(-shot.pitch), 1)
            axes.imshow(draw(scene, camera, (PIXELS, PIXELS)))
            axes.set_title(f"{time:g} s", loc="left", fontsize="medium")
            axes.set_axis_off()
    return figure
