"""Evolving a controller: once, or as replicates and sweeps."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import Any

from animarium.api.running import Result
from animarium.core.errors import InputError, RunError
from animarium.core.storage import exclusive, new_folder
from animarium.evolution.batch import Batch, plan_one
from animarium.evolution.cells import FieldEvolution
from animarium.evolution.evolution import Evolution
from animarium.evolution.executors import Workers, open_workers
from animarium.evolution.scheduler import run_all
from animarium.runtime.interrupts import Interrupts
from animarium.scenario.files import load_scenario, physics_of
from animarium.scenario.overrides import with_flags

Watcher = Callable[[Sequence[Evolution], int], None]
"""Called often, with the evolutions and the number of workers."""


def evolve(
    scenario: str | Path,
    out: str | Path,
    *,
    seed: int | None = None,
    generations: int | None = None,
    overrides: Mapping[str, Any] | None = None,
    replicates: int | None = None,
    sweep: Mapping[str, Sequence[Any]] | None = None,
    workers: int = 1,
    cluster: str | None = None,
    resume: bool = False,
) -> Result:
    """As `animarium evolve`. With `workers`, call it under `if __name__ == "__main__"`."""
    changes = with_flags(overrides, seed=seed, **{"evolution.generations": generations})
    planned = plan(scenario, Path(out), changes, replicates, sweep or {}, resume)
    with open_workers(workers, cluster) as opened:
        if isinstance(planned, FieldEvolution):
            return evolve_fields(planned, opened)
        return carry_out(planned, opened)


def plan(
    scenario: str | Path,
    folder: Path,
    overrides: Mapping[str, Any],
    replicates: int | None,
    sweep: Mapping[str, Sequence[Any]],
    resume: bool,
) -> Evolution | Batch | FieldEvolution:
    """Check everything, and write nothing."""
    if physics_of(scenario, overrides) == "cells":
        if replicates is not None or sweep:
            raise InputError("cells take no --replicates or --sweep; run each with its own --out")
        return FieldEvolution(load_scenario(scenario, overrides), folder, resume)
    if replicates is None and not sweep:
        return plan_one(scenario, overrides, folder, resume)
    return Batch(
        scenario, overrides, folder, resume, 1 if replicates is None else replicates, sweep
    )


def evolve_fields(
    planned: FieldEvolution, workers: Workers, watch: Callable[[], None] | None = None
) -> Result:
    folder = planned.folder if planned.folder.is_dir() else new_folder(planned.folder, "")
    with exclusive(folder), _stoppable(folder, watch, planned.report) as poll:
        planned.run(workers, poll)
    return Result(folder, planned.summary)


@contextmanager
def _stoppable(
    folder: Path, watch: Callable[[], None] | None, stop: Callable[[str], None]
) -> Iterator[Callable[[], None]]:
    """Gives what to call while waiting. `stop` is told why the work has ended early."""
    with Interrupts() as interrupts:

        def poll() -> None:
            if interrupts.requested:
                raise KeyboardInterrupt
            if watch:
                watch()

        try:
            yield poll
        except (KeyboardInterrupt, RunError, InputError) as error:
            interrupts.finish()
            ended = "interrupted" if isinstance(error, KeyboardInterrupt) else "failed"
            with suppress(RunError):  # a full disk: the last checkpoint stands
                stop(ended)
            advice = f"With the same settings, --resume continues {folder}"
            raise RunError(f"{str(error) or ended}. {advice}") from None


def carry_out(planned: Evolution | Batch, workers: Workers, watch: Watcher | None = None) -> Result:
    batch = planned if isinstance(planned, Batch) else None
    runs = [planned] if isinstance(planned, Evolution) else [m.evolution for m in planned.members]
    folder = planned.folder if planned.folder.is_dir() else new_folder(planned.folder, "")

    def stop(ended: str) -> None:
        for run in runs:
            run.stop(ended)
        if batch:
            batch.save(ended)

    with exclusive(folder):
        with _stoppable(folder, watch and (lambda: watch(runs, workers.count())), stop) as poll:
            if batch:
                batch.save("running")
            run_all((run.process() for run in runs), workers, poll)
        if batch:
            from animarium.viz.plots.folder import plot

            batch.save("generations")
            plot(folder)
    return Result(folder, planned.summary)
