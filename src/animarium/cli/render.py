"""This module defines the command `animarium render`."""

import re
from pathlib import Path
from typing import Annotated

import typer

from animarium.cli.progress import Progress, announce_compiling
from animarium.core.errors import InputError


def render(
    folder: Annotated[Path, typer.Argument(help="A run folder, or an evolution of cells.")],
    out: Annotated[
        Path | None, typer.Option(help="An .mp4, .gif or .png; else run.gif in the folder.")
    ] = None,
    size: Annotated[str, typer.Option(metavar="WIDTHxHEIGHT", help="In pixels.")] = "840x472",
    camera: Annotated[
        str | None, typer.Option(help="overview, top, side, close, orbit or follow:NAME.")
    ] = None,
    start: Annotated[float | None, typer.Option(help="Simulated seconds.")] = None,
    end: Annotated[float | None, typer.Option(help="Simulated seconds.")] = None,
    speed: Annotated[float | None, typer.Option(help="Relative to real time.")] = None,
    frames: Annotated[
        int | None, typer.Option(min=1, max=2000, help="At most, spread evenly; else 150.")
    ] = None,
    inside: Annotated[
        str | None, typer.Option(metavar="NAME", help="Show this agent's senses and views too.")
    ] = None,
) -> None:
    """Film a run, or draw one moment of it."""
    from animarium.viz.films import rendering

    if not (sides := re.fullmatch(r" *(\d{1,6}) *[xX\u00d7] *(\d{1,6}) *", size)):
        raise InputError(f"--size: found '{size}'; should be WIDTHxHEIGHT, such as 1280x720")
    announce_compiling()
    with Progress("frames") as progress:

        def show(done: int, total: int) -> None:
            if progress.due:
                progress.show(done, total, "")

        path = rendering.render(
            folder, frames=frames, progress=show, out=out, size=(int(sides[1]), int(sides[2])),
            camera=camera, start=start, end=end, speed=speed, inside=inside,
        )  # fmt: skip
    print(path)
