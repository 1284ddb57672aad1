"""This module draws whatever a folder holds."""

from pathlib import Path

from animarium.core.errors import InputError, unknown
from animarium.viz.cells.plots import plot_cells
from animarium.viz.plots.drive import plot_drive
from animarium.viz.plots.evolution import plot_batch, plot_evolution
from animarium.viz.plots.figures import FORMATS, VECTOR_AND_PREVIEW, save_figure, styled
from animarium.viz.plots.run import plot_run
from animarium.viz.recorded import RecordedRun, check_tables, read_summary


def plot(folder: str | Path, *, format: str | None = None) -> list[Path]:
    """Do what `animarium plot` does, and return the files that it wrote into `folder`."""
    folder, usual = Path(folder), list(FORMATS[:1])
    if format and (format := format.lower().removeprefix(".")) not in FORMATS:
        raise InputError(f"--format: {unknown('format', format, FORMATS)}")
    summary = read_summary(folder)
    check_tables(folder)
    if "cells" in summary:
        drawings = plot_cells(folder, summary)
    elif "driven" in summary:
        drawings = plot_drive(folder, summary)
    elif "agents" in summary:
        drawings = plot_run(RecordedRun(folder))
    else:
        drawings = plot_batch(folder) if "seeds" in summary else plot_evolution(folder)
        usual = list(VECTOR_AND_PREVIEW)
    formats = [format] if format else usual
    with styled():
        return [path for name, own in drawings for path in save_figure(own, folder / name, formats)]
