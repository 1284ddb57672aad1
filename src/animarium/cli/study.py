"""This module defines the command `animarium study`."""

from pathlib import Path
from typing import Annotated

import typer

from animarium.cli.options import Cluster
from animarium.cli.progress import Progress


def study(
    name: Annotated[str, typer.Argument(help="See `animarium list`.")],
    out: Annotated[Path, typer.Option(help="The folder for the report.")],
    workers: Annotated[int | None, typer.Option(help="Processes; by default one per core.")] = None,
    cluster: Cluster = None,
    quick: Annotated[bool, typer.Option("--quick", help="A trial at reduced size.")] = False,
    resume: Annotated[bool, typer.Option("--resume", help="Continue what --out holds.")] = False,
) -> None:
    """Repeat a paper's experiments, and set its claims beside the results."""
    from animarium.core.system import usable_cores
    from animarium.evolution.executors import open_workers
    from animarium.studies.frame import Study, check_study, conduct

    check_study(name, out, quick, resume)
    if workers is None:
        workers = 1 if cluster else usable_cores()
    with open_workers(workers, cluster) as opened, Progress("done") as progress:

        def report(done: float, total: float, part: str) -> None:
            if progress.due:
                progress.show(done, total, part)

        findings = conduct(name, Study(out, opened, quick, resume, report))
    for claim in (*findings.claims, *findings.targets):
        verdict = {True: "holds", False: "fails", None: "-"}[claim.agrees]
        print(f"{verdict:<6} {claim.statement}: {claim.measured}")
    print(f"Wrote {out / 'report.md'}")
