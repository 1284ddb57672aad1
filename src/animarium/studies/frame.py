"""Every study shares this frame: seeds in parallel, tables, figures, and a report of claims."""

import hashlib
from collections.abc import Callable, Iterable, Mapping, Sequence
from concurrent.futures import FIRST_COMPLETED, Future, wait
from dataclasses import dataclass, field
from importlib import import_module
from pathlib import Path
from typing import Any, TypeVar

from matplotlib.figure import Figure

from animarium import __version__, studies
from animarium.api.evolving import carry_out
from animarium.core.errors import InputError, unknown
from animarium.core.state import pack, read_state
from animarium.core.storage import check_unused, exclusive, new_folder, table_text, write_atomically
from animarium.evolution.batch import Batch
from animarium.evolution.evolution import Evolution
from animarium.evolution.executors import Workers, result_of
from animarium.studies.pages import claim_tables
from animarium.viz.plots.figures import VECTOR_AND_PREVIEW, save_figure, styled

Returned = TypeVar("Returned")
Reporter = Callable[[float, float, str], None]
"""A reporter is told how much of which part is done."""

SILVA = (
    'Da Silva, Garcia, Farias and Oliveira, "A Control Theory Approach for Real-time Animation '
    'of Artificial Agents".'
)
"""Three studies repeat this paper."""
_MARKER, _TRIALS = "study.txt", "trials"


@dataclass(frozen=True)
class Claim:
    """A claim sets a statement beside its measurement. `test` is the rule that decides `agrees`."""

    statement: str
    test: str
    measured: str
    agrees: bool | None


@dataclass(frozen=True)
class Findings:
    title: str
    paper: str
    method: str
    claims: Sequence[Claim]
    """These claims are the paper's."""
    targets: Sequence[Claim] = ()
    """These targets are Animarium's own."""


@dataclass
class Study:
    """This is what a study is given to work with."""

    folder: Path
    workers: Workers
    quick: bool
    """A quick study has a reduced size, which shows that it runs and nothing more."""
    resume: bool
    report: Reporter
    figures: dict[str, str] = field(default_factory=dict)

    def map(
        self,
        what: str,
        work: Callable[..., Returned],
        jobs: Iterable[Sequence[Any]],
        keep: bool = True,
    ) -> list[Returned]:
        """Call a module-level function with each job's arguments, on the workers.

        Each result is kept for a resumed study, so it must be plain data, and its tuples come
        back as lists. Without `keep` it may be anything.
        """
        listed = list(jobs)
        paths = [self.folder / _TRIALS / f"{_key(work, job)}.npz" for job in listed]
        results = {path: read_state(path)["result"] for path in paths if keep and path.is_file()}
        wanted = {path: job for path, job in zip(paths, listed, strict=True) if path not in results}
        pending: dict[Future[Returned], Path] = {}
        while wanted or pending:
            self.report(len(results), len(paths), what)
            if wanted:  # one at a time, since with a lone worker `submit` does the work
                job = wanted.pop(path := next(iter(wanted)))
                pending[self.workers.executor.submit(work, *job)] = path
            for future in wait(pending, 0 if wanted else 0.2, FIRST_COMPLETED).done:
                path = pending.pop(future)
                results[path] = result_of(future)
                if keep:
                    write_atomically(path, pack({"result": results[path]}))
                    results[path] = read_state(path)["result"]
        return [results[path] for path in paths]

    def evolve(self, what: str, scenario: str, changes: dict[str, Any], replicates: int) -> Batch:
        """Evolve a scenario from consecutive seeds, in the folder `evolutions/WHAT`."""

        def show(runs: Sequence[Evolution], _: int) -> None:
            done = sum(len(run.state.history) / run.settings.generations for run in runs)
            self.report(done, len(runs), f"evolving: {what}")

        folder = self.folder / "evolutions" / what
        batch = Batch(scenario, changes, folder, self.resume, replicates, {})
        carry_out(batch, self.workers, show)
        return batch

    def table(self, name: str, rows: Sequence[Mapping[str, Any]]) -> None:
        write_atomically(self.folder / f"{name}.csv", table_text(rows))

    def figure(self, name: str, figure: Figure, caption: str) -> None:
        save_figure(figure, self.folder / name, VECTOR_AND_PREVIEW)
        self.figures[name] = caption


def _key(work: Callable[..., Any], job: Sequence[Any]) -> str:
    named = f"{__version__} {work.__module__} {work.__name__} {tuple(job)!r}"
    return hashlib.blake2b(named.encode(), digest_size=12).hexdigest()


def check_study(name: str, folder: Path, quick: bool, resume: bool) -> None:
    if name not in studies.NAMES:
        raise InputError(unknown("study", name, studies.NAMES))
    marker = folder / _MARKER
    if not (resume and marker.is_file()):
        check_unused(folder, "holds no study to resume" if resume else None)
    elif (began := marker.read_text().strip()) != _command(name, quick):
        raise InputError(f"cannot resume {folder}: it was started by `{began}`")


def _command(name: str, quick: bool) -> str:
    return f"animarium study {name}{' --quick' * quick}"


def conduct(name: str, study: Study) -> Findings:
    """Run a study that `check_study` has passed, and write report.md and claims.csv."""
    with exclusive(study.folder if study.folder.is_dir() else new_folder(study.folder, name)):
        write_atomically(study.folder / _MARKER, _command(name, study.quick) + "\n")
        with styled():
            findings: Findings = import_module(f"animarium.studies.{name}").conduct(study)
        sources = {"paper": findings.claims, "target": findings.targets}
        rows = [{"source": s} | vars(c) for s, claims in sources.items() for c in claims]
        study.table("claims", rows)
        write_atomically(study.folder / "report.md", _report(name, study, findings))
    return findings


def _report(name: str, study: Study, findings: Findings) -> str:
    warning = " This reduced size shows only that the study runs." * study.quick
    parts = [
        f"# {findings.title}",
        findings.paper,
        f"Made by `{_command(name, study.quick)}` with Animarium {__version__}.{warning}",
        findings.method,
    ]
    parts.append(claim_tables(study.folder / "claims.csv"))
    parts += [f"![{stem}]({stem}.png)\n\n{caption}" for stem, caption in study.figures.items()]
    return "\n\n".join(parts) + "\n"
