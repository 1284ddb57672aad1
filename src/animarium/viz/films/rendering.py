"""This module films a run."""

import io
import math
from collections.abc import Callable
from contextlib import closing
from pathlib import Path

import numpy as np
from PIL import Image

from animarium.core.errors import InputError
from animarium.core.storage import write_atomically
from animarium.viz.cells.pictures import cell_frames
from animarium.viz.films.frame import Film
from animarium.viz.recorded import RecordedRun, read_summary

FRAME_MILLISECONDS, FIELD_MILLISECONDS = 70, 2000


def render(
    folder: str | Path, *, frames: int = 150, progress: Callable[[int, int], None] | None = None
) -> Path:
    """Write run.gif, with at most `frames` spread over the run, as `animarium render` does."""
    folder = Path(folder)
    if "cells" in (summary := read_summary(folder)):
        pictures = list(cell_frames(folder, summary, frames))
        milliseconds = FIELD_MILLISECONDS if "fields" in summary else 2 * FRAME_MILLISECONDS
    else:
        pictures, milliseconds = _agent_frames(folder, frames, progress), FRAME_MILLISECONDS
    # One palette for all frames, or flat colours would flicker.
    sample = np.concatenate(
        [np.asarray(picture) for picture in pictures[:: len(pictures) // 8 + 1]]
    )
    palette = Image.fromarray(sample).quantize(255, Image.Quantize.FASTOCTREE)
    first, *rest = (
        picture.quantize(palette=palette, dither=Image.Dither.NONE) for picture in pictures
    )
    content = io.BytesIO()
    first.save(content, "GIF", save_all=True, append_images=rest, duration=milliseconds, loop=0)
    write_atomically(path := folder / "run.gif", content.getvalue())
    return path


def _agent_frames(
    folder: Path, frames: int, progress: Callable[[int, int], None] | None
) -> list[Image.Image]:
    run = RecordedRun(folder)
    if not run.paths:
        raise InputError(f"{folder}: its trajectory.csv has no rows to film")
    times = np.unique(np.concatenate([path["time"] for path in run.paths.values()]))
    times = times[:: math.ceil(len(times) / max(frames, 1))]
    pictures = []
    with closing(run.scenery()) as scenery:
        film = Film(run, scenery)
        for time in times:
            pictures.append(film.frame(float(time)))
            if progress:
                progress(len(pictures), len(times))
    return pictures
