"""This module defines the command `animarium render`."""

from pathlib import Path
from typing import Annotated

import typer

from animarium.cli.progress import Progress


def render(
    folder: Annotated[Path, typer.Argument(help="A run folder.")],
    frames: Annotated[int, typer.Option(min=1, max=2000, help="At most; spread evenly.")] = 150,
) -> None:
    """Film a run as run.gif, in its folder."""
    from animarium.viz.films import rendering

    with Progress("frames") as progress:

        def show(done: int, total: int) -> None:
            if progress.due:
                progress.show(done, total, "")

        path = rendering.render(folder, frames=frames, progress=show)
    print(path)
