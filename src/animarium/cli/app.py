"""This module gathers the commands into the `animarium` application."""

from typing import Annotated

import typer

from animarium import __version__
from animarium.cli import book, drive, evolve, lab, listing, plot, render, run, study, train
from animarium.core.errors import no_exiting

app = typer.Typer(no_args_is_help=True, add_completion=False, pretty_exceptions_enable=False)
app.command("list")(listing.list_scenarios)
app.command()(run.run)
app.command()(lab.lab)
app.command()(drive.drive)
app.command()(drive.rehearse)
app.command()(drive.calibrate)
app.command()(evolve.evolve)
app.command()(train.train)
app.command()(study.study)
app.add_typer(book.app, name="book")
app.command()(plot.plot)
app.command()(render.render)


def _show_version(asked: bool) -> None:
    if asked:
        print(f"animarium {__version__}")
        raise typer.Exit


@app.callback()
def animarium(
    context: typer.Context,
    version: Annotated[
        bool, typer.Option("--version", callback=_show_version, help="Show the version.")
    ] = False,
) -> None:
    """Artificial creatures on ROS 2 and PyBullet."""
    context.with_resource(no_exiting())
