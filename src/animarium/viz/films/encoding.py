"""Pictures are written to a file one at a time, so that memory does not grow with a film."""

from collections.abc import Iterable, Iterator
from fractions import Fraction
from pathlib import Path
from typing import Any

import av
import numpy as np
from PIL import Image

from animarium.core.storage import replacing

RATES = {".mp4": Fraction(25), ".gif": Fraction(25, 2), ".png": Fraction(1)}
"""A file of each kind shows this many frames a second."""


def _indexed(pictures: Iterable[Image.Image], samples: Iterable[Image.Image]) -> Iterator[Any]:
    """Yield frames of one palette, or flat colours would flicker."""
    sample = Image.fromarray(np.concatenate([np.asarray(picture) for picture in samples]))
    palette = sample.quantize(255, Image.Quantize.MAXCOVERAGE, kmeans=1)
    entries = np.full((256, 4), 255, np.uint8)  # alpha, red, green and blue
    colours = np.reshape(palette.getpalette() or (), (-1, 3))
    entries[: len(colours), 1:], entries[255] = colours, 0  # the last marks what has not changed
    for picture in pictures:
        indices = np.asarray(picture.quantize(palette=palette, dither=Image.Dither.NONE))
        yield av.VideoFrame.from_ndarray((indices, entries), "pal8")  # type: ignore[arg-type]


def write_film(
    path: Path,
    size: tuple[int, int],
    rate: Fraction,
    pictures: Iterable[Image.Image],
    samples: Iterable[Image.Image],
) -> None:
    """Write a PNG, GIF or MP4. A GIF takes its colours from the samples."""
    kind = path.suffix.lower().removeprefix(".")
    with replacing(path) as file:
        if kind == "png":
            next(iter(pictures)).save(file, "PNG")
            return
        with av.open(file, "w", kind) as container:
            if kind == "gif":
                stream: Any = container.add_stream("gif", rate)
                stream.pix_fmt, frames = "pal8", _indexed(pictures, samples)
            else:
                stream = container.add_stream("libx264", rate, {"crf": "18", "preset": "faster"})
                stream.pix_fmt, frames = "yuv420p", map(av.VideoFrame.from_image, pictures)
            stream.width, stream.height = size
            for frame in frames:
                container.mux(stream.encode(frame))
            container.mux(stream.encode())
