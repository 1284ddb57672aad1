"""This module films a run, or an evolution of cells."""

import math
from collections.abc import Callable, Iterator, Sequence
from fractions import Fraction
from pathlib import Path

import numpy as np
from PIL import Image, ImageDraw, ImageFont

from animarium.core.errors import InputError, unknown
from animarium.scenario.cameras import check_camera
from animarium.viz.cells.footage import CellFootage
from animarium.viz.films import picture
from animarium.viz.films.encoding import RATES, write_film
from animarium.viz.films.inside import Panel
from animarium.viz.films.shots import shot_named
from animarium.viz.recorded import RecordedRun, check_tables, read_summary, stored_camera

FRAMES, MOST_FRAMES = 150, 100_000
SIZE, LEAST_SIDE, MOST_SIDE = (840, 472), 32, 4096
PANEL_SHARE = 0.28
SCENE_RATE = Fraction(5)
"""Cells are kept seldom, so a film shows this many of their scenes a second."""


def render(
    folder: str | Path,
    *,
    frames: int | None = None,
    progress: Callable[[int, int], None] | None = None,
    out: str | Path | None = None,
    size: tuple[int, int] = SIZE,
    camera: str | None = None,
    start: float | None = None,
    end: float | None = None,
    speed: float | None = None,
    inside: str | None = None,
) -> Path:
    """Do what `animarium render` does, and return the file. By default that is run.gif."""
    folder = Path(folder)
    path, cells = Path(out or folder / "run.gif"), "cells" in read_summary(folder)
    _check(path, size, frames, speed)
    check_tables(folder)
    footage = CellFootage(folder) if cells else RecordedRun(folder)
    if not len(footage.times):
        raise InputError(f"{folder}: its trajectory.csv has no rows to film")
    still, rate = path.suffix.lower() == ".png", RATES[path.suffix.lower()]
    if still:
        start = end = next(at for at in (start, end, footage.times[-1]) if at is not None)
    times = _moments(footage.times, start, end, frames, speed and speed / float(rate))
    panel, width = None, size[0]
    if inside:
        if isinstance(footage, CellFootage):
            raise InputError("--inside: cells are not agents; `animarium book` reads them")
        width -= round(PANEL_SHARE * width)
        panel = Panel(footage, inside.lower(), (size[0] - width, size[1]))
    try:
        named = check_camera(camera or stored_camera(folder))
    except ValueError as error:
        raise InputError(f"--camera: {error}") from None
    shot = shot_named(named, footage.layout, footage.paths, width / size[1])

    def frame(index: int) -> Image.Image:
        time, whole = times[index], Image.new("RGB", size)
        view = shot(time, index / len(times))
        whole.paste(picture.draw(footage.scene_at(time), view, (width, size[1]), footage.meshed))
        if panel:
            whole.paste(panel.draw(time), (width, 0))
        if not still:
            font, pen = ImageFont.load_default(max(size[1] / 28, 9)), ImageDraw.Draw(whole)
            pen.text(
                (8, 6), footage.caption(time), "black", font, stroke_width=2, stroke_fill="white"
            )
        return whole

    def pictures() -> Iterator[Image.Image]:
        for index in range(len(times)):
            yield frame(index)
            if progress:
                progress(index + 1, len(times))

    samples = map(frame, range(len(times) - 1, -1, -(len(times) // 4 + 2)))
    write_film(path, size, SCENE_RATE if cells and not speed else rate, pictures(), samples)
    return path


def _check(path: Path, size: tuple[int, int], frames: int | None, speed: float | None) -> None:
    if (suffix := path.suffix.lower()) not in RATES:
        raise InputError(f"--out {path}: {unknown('ending', suffix, RATES)}")
    if not all(LEAST_SIDE <= side <= MOST_SIDE for side in size):
        raise InputError(f"--size: each side should be from {LEAST_SIDE} to {MOST_SIDE} pixels")
    if suffix == ".mp4" and (size[0] % 2 or size[1] % 2):
        raise InputError(f"--size: found {size[0]}x{size[1]}; an MP4 needs even numbers")
    if speed is not None and not 0 < speed < math.inf:
        raise InputError(f"--speed: found {speed:g}; should be above 0")
    if speed and frames:
        raise InputError("give either --speed or --frames, since each decides the other")


def _moments(
    kept: Sequence[float],
    start: float | None,
    end: float | None,
    frames: int | None,
    gap: float | None,
) -> list[float]:
    """Return the times to draw: `gap` seconds apart, or else some of those that were kept."""
    first = kept[0] if start is None else start
    last = kept[-1] if end is None else min(end, kept[-1])
    if not 0 <= first <= last:
        raise InputError(f"--start and --end: the run goes from {kept[0]:g} to {kept[-1]:g} s")
    if gap:
        if (last - first) / gap >= MOST_FRAMES:
            raise InputError(f"--speed: that would take over the limit of {MOST_FRAMES} frames")
        return [first + gap * index for index in range(int((last - first) / gap + 1e-6) + 1)]
    within = [time for time in kept if first <= time <= last] or [first]
    count = min(max(frames or FRAMES, 1), len(within))
    return [within[round(at)] for at in np.linspace(len(within) - 1, 0, count)[::-1]]
