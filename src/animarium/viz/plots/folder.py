"""This module draws whatever a folder holds."""

from pathlib import Path

from animarium.viz.cells.plots import plot_cells
from animarium.viz.plots.drive import plot_drive
from animarium.viz.plots.evolution import plot_batch, plot_evolution
from animarium.viz.plots.run import plot_run
from animarium.viz.recorded import RecordedRun, read_summary


def plot(folder: str | Path) -> list[Path]:
    """Do what `animarium plot` does, and return the files that it wrote into `folder`."""
    folder = Path(folder)
    summary = read_summary(folder)
    if "cells" in summary:
        return plot_cells(folder, summary)
    if "driven" in summary:
        return plot_drive(folder, summary)
    if "agents" in summary:
        return plot_run(RecordedRun(folder))
    return plot_batch(folder) if "seeds" in summary else plot_evolution(folder)
