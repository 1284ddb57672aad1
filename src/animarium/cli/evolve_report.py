"""This module reports the progress and the results of `animarium evolve`."""

import shlex
from collections import Counter, defaultdict
from collections.abc import Sequence
from statistics import fmean
from typing import Any

from animarium.api.evolving import Watcher
from animarium.cli.progress import Progress
from animarium.evolution.batch import Batch, value_text
from animarium.evolution.cells import FieldEvolution
from animarium.evolution.evolution import CHAMPIONS, Evolution


def _digits(value: float) -> str:
    """Return a number with four significant digits, or with all of its whole ones."""
    return f"{value:.4g}" if abs(value) < 1000 else f"{value:.0f}"


def _speed_note(runs: Sequence[Evolution]) -> str:
    """Return a line that says what kept these runs from compiled speed, if anything did."""
    if not all(run.task.batched for run in runs):
        return "The physics is PyBullet, which steps one life at a time.\n"
    seconds = sum((Counter(run.state.plain_seconds) for run in runs), Counter[str]())
    total = sum(run.state.cpu_seconds for run in runs)
    shares = ", ".join(f"{name} {own / total:.0%}" for name, own in seconds.most_common())
    return f"These parts have no kernel, and took this share of the time: {shares}.\n" * bool(
        shares
    )


def watcher(progress: Progress) -> Watcher:
    def watch(runs: Sequence[Evolution], workers: int) -> None:
        if not progress.due:
            return
        best = [run.state.history[-1][1] for run in runs if run.state.history]
        notes = [f"best {_digits(max(best))}" if best else ""]
        plain = dict.fromkeys(name for run in runs for name in run.state.plain_seconds)
        notes += [f"(no kernel: {', '.join(plain)})"] if plain else []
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
    summary, sides = planned.summary, planned.task.sides
    changes = [change for change in changes if not change.startswith("evolution.")]
    for side, name in zip(sides, CHAMPIONS, strict=False):
        changes.append(f"agents.{side.agent.name}.controller.genome={planned.folder / name}")
    command = ["animarium", "run", scenario, *(word for c in changes for word in ("--set", c))]
    rival = ""
    if "opponent" in summary:
        rival = f"Its opponent, {summary['opponent']}: {_results([summary['opponent_test']])}.\n"
    return (
        f"Evolved to generation {summary['generations']}: {summary['steps']:,} control steps in "
        f"{summary['cpu_seconds']:.1f} CPU seconds.\n{_speed_note([planned])}"
        f"The champion on {planned.settings.test_trials} unseen layouts: "
        f"{_results([summary['test']])}.\n{rival}Run it: {shlex.join(command)}"
    )


def _describe_batch(batch: Batch) -> str:
    conditions = defaultdict(list)
    for member in batch.members:
        name = ", ".join(f"{path}={value_text(v)}" for path, v in member.condition.items())
        conditions[name or "all"].append(member.evolution.summary["test"])
    lines = [f"  {name}: {_results(tests)}" for name, tests in conditions.items()]
    files = f"{batch.folder / 'results.csv'} and {batch.folder / 'results.svg'}"
    where = "Each run's champion.json and scenario.yaml are in the folder that its row names."
    note = _speed_note([member.evolution for member in batch.members])
    return "\n".join([f"{note}Champions on unseen layouts:", *lines, f"Wrote {files}", where])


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
