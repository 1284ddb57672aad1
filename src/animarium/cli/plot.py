"""This module defines the command `animarium plot`."""

from pathlib import Path
from typing import Annotated

import typer


def plot(
    folder: Annotated[Path, typer.Argument(help="A run or evolution folder.")],
    format: Annotated[
        str | None, typer.Option(metavar="png|svg|pdf", help="The kind of file.")
    ] = None,
) -> None:
    """Draw a run or an evolution, into its folder."""
    from animarium.viz.plots.folder import plot as plot_folder

    for path in plot_folder(folder, format=format):
        print(path)
