"""This module reports the progress and the results of `animarium evolve`."""

import json
import shlex
from collections import defaultdict
from collections.abc import Sequence
from statistics import fmean
from typing import Any

from animarium.api.evolving import Watcher
from animarium.cli.progress import Progress
from animarium.evolution.batch import Batch, value_text
from animarium.evolution.cells import FieldEvolution
from animarium.evolution.evolution import Evolution


def watcher(progress: Progress) -> Watcher:
    def watch(runs: Sequence[Evolution], workers: int) -> None:
        if not progress.due:
            return
        best = [run.state.history[-1][1] for run in runs if run.state.history]
        notes = [f"best {max(best):.0f}" if best else ""]
        notes += {f"(not compiled: {why})" for run in runs if (why := run.task.slow_because)}
        notes += [] if workers else ["(waiting for workers to join the cluster)"]
        done = sum(len(run.state.history) for run in runs)
        progress.show(done, sum(run.settings.generations for run in runs), " ".join(notes))

    return watch


def watch_fields(progress: Progress, evolution: FieldEvolution) -> None:
    if progress.due:
        cells = ", ".join(str(field.cells.alive.sum()) for field in evolution.fields)
        progress.show(evolution.steps, evolution.total, f"{cells} cells")


def describe_fields(evolution: FieldEvolution) -> str:
    summary, folder = evolution.summary, shlex.quote(str(evolution.folder))
    return (
        f"Evolved {summary['generations']} epochs: {summary['steps']:,} steps in "
        f"{summary['cpu_seconds']:.0f} CPU seconds, leaving {summary['cells']:,} cells.\n"
        f"See them: animarium plot {folder}, or animarium book census {folder}"
    )


def describe(planned: Evolution | Batch, scenario: str, changes: list[str]) -> str:
    if isinstance(planned, Batch):
        return _describe_batch(planned)
    summary, champion = planned.summary, planned.folder / "champion.json"
    evolved = json.loads(champion.read_text()).get("settings", {"genome": champion})
    changes = [change for change in changes if not change.startswith("evolution.")]
    changes += [f"agents.{summary['agent']}.controller.{k}={v}" for k, v in evolved.items()]
    command = ["animarium", "run", scenario, *(word for c in changes for word in ("--set", c))]
    path = f" It was not compiled: {planned.task.slow_because}." if not summary["compiled"] else ""
    return (
        f"Evolved to generation {summary['generations']}: {summary['steps']:,} control steps in "
        f"{summary['cpu_seconds']:.1f} CPU seconds.{path}\n"
        f"The champion on {planned.settings.test_trials} unseen layouts: "
        f"{_results([summary['test']])}.\nRun it: {shlex.join(command)}"
    )


def _describe_batch(batch: Batch) -> str:
    conditions = defaultdict(list)
    for member in batch.members:
        name = ", ".join(f"{path}={value_text(v)}" for path, v in member.condition.items())
        conditions[name or "all"].append(member.evolution.summary["test"])
    lines = [f"  {name}: {_results(tests)}" for name, tests in conditions.items()]
    files = f"{batch.folder / 'results.csv'} and {batch.folder / 'results.svg'}"
    where = "Each run's champion.json and scenario.yaml are in the folder that its row names."
    return "\n".join(["Champions on unseen layouts:", *lines, f"Wrote {files}", where])


def _results(tests: list[dict[str, Any]]) -> str:
    if not (tests := [test for test in tests if test]):
        return "no genome could live"
    facts = [f"fitness {fmean(test['fitness'] for test in tests):.6g}"]
    for key in (key for key in tests[0] if key.startswith("ate_")):
        facts.append(f"{fmean(test[key] for test in tests):.1f} {key.removeprefix('ate_')}")
    if "forages" in tests[0]:
        count = sum(test["forages"] for test in tests)
        alone = "it forages" if count else "it does not forage"
        facts.append(alone if len(tests) == 1 else f"{count} of {len(tests)} forage")
    return ", ".join(facts)
