"""This module draws a field of cells from above."""

from collections.abc import Iterator
from pathlib import Path
from typing import Any

import numpy as np
from PIL import Image, ImageDraw, ImageFont

from animarium.core.shapes import CellShapes
from animarium.core.state import explaining_damage, read_state
from animarium.viz.cells.stored import stored_fields
from animarium.viz.films.frame import relief
from animarium.viz.scene import BOND_COLOUR

PANE, SMOOTHING = 520, 2
CLOSE_UP = 7.0
"""The close view is this many metres across."""


def draw_scene(
    scene: CellShapes, size: tuple[float, float], across: float, caption: str = ""
) -> Image.Image:
    """Draw a square about the middle of a field of that size."""
    side = PANE * SMOOTHING
    picture, scale = Image.new("RGB", (side, side), "white"), side / across
    shown = np.minimum(across / np.array(size), 1)
    window = np.array([(1 - shown) / 2, (1 + shown) / 2]) * scene.ground.shape
    pixels = np.maximum(np.rint(shown * size * scale), 1).astype(int)
    ground = relief(scene.ground)
    picture.paste(
        ground.resize(pixels.tolist(), Image.Resampling.BICUBIC, tuple(window.ravel())),
        tuple((side - pixels) // 2),
    )

    draw, centres = ImageDraw.Draw(picture), side / 2 + scene.spheres[:, :2] * (scale, -scale)
    for cell in np.argsort(scene.spheres[:, 2], kind="stable"):
        (x, y), radius = centres[cell], scale * scene.spheres[cell, 3]
        draw.ellipse(
            (x - radius, y - radius, x + radius, y + radius),
            tuple(scene.colours[cell].tolist()),
            (60, 60, 60),
        )
    for ends in centres[scene.bonds]:
        draw.line(ends.ravel().tolist(), BOND_COLOUR, max(round(0.04 * scale), 1))
    picture = picture.reduce(SMOOTHING)
    ImageDraw.Draw(picture).text(
        (8, 6), caption, "black", ImageFont.load_default(15), stroke_width=2, stroke_fill="white"
    )
    return picture


def cell_frames(folder: Path, summary: dict[str, Any], most: int) -> Iterator[Image.Image]:
    """Yield pictures of the field and its middle, for a run's scenes or an evolution's fields."""
    fields = stored_fields(folder)
    size = 2 * fields[0].params.half_x, 2 * fields[0].params.half_y

    def frame(scene: CellShapes, caption: str) -> Image.Image:
        picture = Image.new("RGB", (2 * PANE, PANE))
        picture.paste(draw_scene(scene, size, max(size), caption))
        picture.paste(draw_scene(scene, size, CLOSE_UP), (PANE, 0))
        return picture

    last = int(fields[0].statistics()["steps"])
    paths = [
        path
        for path in sorted(folder.glob("scenes/*.npz"))
        if path.stem.isdecimal() and int(path.stem) < last
    ]
    for path in paths[:: len(paths) // (most - 1) + 1] if most > 1 else ():
        with explaining_damage(path):
            yield frame(CellShapes(**read_state(path)), f"step {int(path.stem):,}")
    for number, field in enumerate(fields):
        yield frame(field.shapes(), f"field {number}, " * ("fields" in summary) + f"step {last:,}")
