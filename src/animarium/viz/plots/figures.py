"""This module holds what all figures share."""

import io
import warnings
from collections.abc import Iterator, Sequence
from contextlib import AbstractContextManager
from pathlib import Path
from typing import Any

import matplotlib as mpl
import numpy as np
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from numpy.typing import ArrayLike, NDArray

from animarium import __version__
from animarium.core.storage import write_atomically
from animarium.viz.plots.fonts import choose_fonts

FORMATS = ("png", "svg", "pdf")
VECTOR_AND_PREVIEW = ("svg", "png")
COLOURS = ("#0072b2", "#e69f00", "#009e73", "#d55e00", "#cc79a7", "#56b4e9", "#000000", "#8a8000")
"""These are Okabe and Ito's, which the colour-blind can tell apart, with a darker yellow."""
Drawings = Iterator[tuple[str, Figure]]
"""Each figure comes with the name of its file in a folder, less the ending."""


def styled() -> AbstractContextManager[None]:
    """Return a context in which figures are to be drawn and saved. Their text stays text."""
    return mpl.rc_context(
        {
            "axes.prop_cycle": mpl.cycler(color=COLOURS),  # type: ignore[attr-defined]
            "svg.hashsalt": "animarium",
            "svg.fonttype": "none",
            "pdf.fonttype": 42,
        }
    )


def new_figure(width: float, height: float) -> Figure:
    """Return a figure of a size in inches. It bypasses pyplot, so it needs no display."""
    return Figure(figsize=(width, height), layout="constrained")


def plain(text: str) -> str:
    """Return text that Matplotlib will not read as mathematics."""
    return text.replace("$", r"\$")


def label(axes: Axes, x: str, y: str, title: str = "") -> None:
    axes.set(xlabel=plain(x), ylabel=plain(y))
    axes.set_title(plain(title), loc="left", fontsize="medium")
    axes.spines[["top", "right"]].set_visible(False)


def save_figure(figure: Figure, stem: Path, formats: Sequence[str] = ("png",)) -> list[Path]:
    """Write a figure, so that the same one always gives the same bytes."""
    paths, creator = [], f"Animarium {__version__}"
    undated: Any = {"png": {"Software": creator}, "svg": {"Creator": creator, "Date": None}}
    undated["pdf"] = {"Creator": creator, "CreationDate": None}
    choose_fonts(figure)
    for suffix in formats:
        content = io.BytesIO()
        with styled(), warnings.catch_warnings():
            warnings.filterwarnings("ignore", "Glyph .* missing|Matplotlib currently does not")
            figure.savefig(content, format=suffix, dpi=110, metadata=undated[suffix])
        paths.append(stem.with_name(f"{stem.name}.{suffix}"))
        write_atomically(paths[-1], content.getvalue())
    return paths


def confidence(samples: ArrayLike) -> tuple[NDArray[np.float64], NDArray[np.float64]]:
    """Return the mean over the first axis, and half its 95% interval by Student's t."""
    from scipy.special import stdtrit

    values = np.asarray(samples, float)
    mean, count = values.mean(axis=0), len(values)
    if count < 2:
        return mean, np.zeros_like(mean)
    return mean, stdtrit(count - 1, 0.975) * values.std(axis=0, ddof=1) / np.sqrt(count)
