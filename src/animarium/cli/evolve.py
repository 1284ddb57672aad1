"""This module defines the command `animarium evolve`."""

from pathlib import Path
from typing import Annotated

import typer

from animarium.cli.options import SCENARIO_HELP, Changes, Cluster, Seed, WorkerCount, parse_changes
from animarium.cli.progress import Progress, announce_compiling
from animarium.core.errors import InputError


def evolve(
    scenario: Annotated[str, typer.Argument(help=SCENARIO_HELP)],
    out: Annotated[Path, typer.Option(help="The folder for the results.")],
    seed: Seed = None,
    generations: Annotated[int | None, typer.Option(help="In total.")] = None,
    changes: Changes = None,
    replicates: Annotated[int | None, typer.Option(help="Runs from consecutive seeds.")] = None,
    sweep: Annotated[
        list[str] | None, typer.Option(metavar="PATH=A,B", help="Try each value; may be repeated.")
    ] = None,
    workers: WorkerCount = 1,
    cluster: Cluster = None,
    resume: Annotated[bool, typer.Option("--resume", help="Continue what --out holds.")] = False,
) -> None:
    """Evolve a scenario's controller, or its fields of cells."""
    from animarium.api import evolving
    from animarium.cli.evolve_report import describe, describe_fields, watch_fields, watcher
    from animarium.evolution.cells import FieldEvolution
    from animarium.evolution.executors import open_workers
    from animarium.scenario.overrides import parse_sweep, with_flags

    flags = {"seed": seed, "evolution.generations": generations}
    overrides = with_flags(parse_changes(changes), **flags)
    swept = dict(map(parse_sweep, sweep or ()))
    if len(swept) < len(sweep or ()):
        raise InputError("--sweep names one path twice; list all its values in one flag")
    announce_compiling()
    planned = evolving.plan(scenario, out, overrides, replicates, swept, resume)
    if isinstance(planned, FieldEvolution):
        with open_workers(workers, cluster) as opened, Progress("steps") as progress:
            evolving.evolve_fields(planned, opened, lambda: watch_fields(progress, planned))
        print(describe_fields(planned))
        return
    with open_workers(workers, cluster) as opened, Progress("generations") as progress:
        evolving.carry_out(planned, opened, watcher(progress))
    print(describe(planned, scenario, changes or []))
