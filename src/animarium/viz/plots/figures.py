"""This module holds what all figures share."""

import io
from collections.abc import Sequence
from pathlib import Path

import matplotlib as mpl
import numpy as np
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from numpy.typing import ArrayLike, NDArray

from animarium import __version__
from animarium.core.storage import write_atomically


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
    paths = []
    for suffix in formats:
        content = io.BytesIO()
        creator = f"Animarium {__version__}"
        metadata = {"Creator": creator, "Date": None} if suffix == "svg" else {"Software": creator}
        with mpl.rc_context({"svg.hashsalt": "animarium", "svg.fonttype": "none"}):
            figure.savefig(content, format=suffix, dpi=110, metadata=metadata)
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
