"""A batch of replicates and sweeps is many evolutions in one folder, with one table of results."""

import itertools
import json
import re
import shlex
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from animarium import __version__
from animarium.core.documents import check_format, parse_json, read_text
from animarium.core.errors import InputError
from animarium.core.storage import check_unused, table_text, write_atomically, write_json
from animarium.evolution.evolution import Evolution
from animarium.evolution.sides import evolving_agents
from animarium.scenario.files import load_scenario
from animarium.scenario.schema import Scenario

FORMAT = 1
MAX_RUNS = 10_000
_OWN_FLAGS = ("seed", "evolution.generations")


def value_text(value: Any) -> str:
    """Return a value as `--set` would spell it."""
    return str(value) if isinstance(value, str | Path) else json.dumps(value, default=str)


def _check_overrides(scenario: Scenario, overrides: Mapping[str, Any]) -> None:
    """Refuse a change that evolution would ignore, since a sweep over it would compare nothing."""
    settings, ignored = scenario.evolution, {"duration": "evolution.lifetime"}
    if scenario.world.physics != settings.physics:
        ignored["world.physics"] = "evolution.physics"
    agents = evolving_agents(scenario) if scenario.agents else ()
    for agent, prefix in zip(agents, ("", "opponent_"), strict=False):
        if not getattr(settings, f"{prefix}parameters"):
            ignored[f"agents.{agent.name}.controller.genome"] = f"evolution.{prefix}start_from"
    if settings.algorithm == "cma":
        unused = ("crossover", "mutation", "mutation_sigma")
        ignored |= {f"evolution.{key}": "evolution.sigma" for key in unused}
    for path in overrides.keys() & ignored.keys():
        raise InputError(f"{path} has no effect on evolution; set {ignored[path]} instead")


def plan_one(
    scenario: str | Path, overrides: Mapping[str, Any], folder: Path, resume: bool
) -> Evolution:
    loaded = load_scenario(scenario, overrides)
    _check_overrides(loaded, overrides)
    words = ["animarium", "evolve", str(scenario), "--seed", str(loaded.seed)]
    for path, value in overrides.items():
        words += [] if path in _OWN_FLAGS else ["--set", f"{path}={value_text(value)}"]
    try:
        return Evolution(loaded, folder, shlex.join(words), resume)
    except InputError as error:
        about_folder = str(folder) in str(error)
        raise InputError(str(error) if about_folder else f"{scenario}: {error}") from None


@dataclass(frozen=True)
class Member:
    condition: Mapping[str, Any]
    """This is the member's value of each swept setting."""
    replicate: int
    evolution: Evolution


class Batch:
    """A batch runs each condition several times. Replicate N has the scenario's seed plus N."""

    def __init__(
        self,
        scenario: str | Path,
        overrides: Mapping[str, Any],
        folder: Path,
        resume: bool,
        replicates: int,
        sweep: Mapping[str, Sequence[Any]],
    ) -> None:
        self.folder, self.summary = folder, dict[str, Any]()
        self._sweep = {path: list(map(value_text, values)) for path, values in sweep.items()}
        for path, texts in self._sweep.items():
            if path == "seed" or not texts or len(set(texts)) < len(texts):
                raise InputError(f"--sweep {path}: give distinct values; --replicates varies seed")
        conditions = [dict(zip(sweep, v, strict=True)) for v in itertools.product(*sweep.values())]
        if not 1 <= replicates * len(conditions) <= MAX_RUNS:
            raise InputError(f"--replicates and --sweep must make from 1 to {MAX_RUNS} runs")
        first = load_scenario(scenario, {**overrides, **conditions[0]}).seed
        self._seeds = list(range(first, first + replicates))
        self._check_folder(resume)
        self.members = []
        for replicate, seed in enumerate(self._seeds):
            for number, condition in enumerate(conditions):
                place = folder / _folder_name(number, condition) / f"seed_{seed}"
                changes = {**overrides, **condition, "seed": seed}
                evolution = plan_one(scenario, changes, place, resume)
                self.members.append(Member(condition, replicate, evolution))
        self.members.sort(key=lambda member: conditions.index(dict(member.condition)))

    def _check_folder(self, resume: bool) -> None:
        path = self.folder / "summary.json"
        if not (resume and path.exists()):
            check_unused(self.folder, "holds no summary.json to resume" if resume else None)
            return
        began = parse_json(read_text(path), str(path))
        check_format(began, str(path), FORMAT)
        seeds, problem = began.get("seeds"), None
        if not isinstance(seeds, list):
            problem = "it was started without --replicates or --sweep"
        elif list(began.get("sweep", {}).items()) != list(self._sweep.items()):
            problem = f"--sweep was {began.get('sweep')} and is now {self._sweep}"
        elif seeds != self._seeds[: len(seeds)]:
            problem = f"--seed and --replicates were {seeds[0]} and {len(seeds)}"
        if problem:
            raise InputError(f"cannot resume {self.folder}: {problem}")

    def rows(self) -> list[dict[str, Any]]:
        """Return a row for each finished run, with its champion's means on unseen layouts."""
        return [
            {path: value_text(value) for path, value in member.condition.items()}
            | {"replicate": member.replicate}
            | {key: summary[key] for key in ("seed", "generations", "steps")}
            | summary["test"]
            | {f"opponent_{key}": value for key, value in summary.get("opponent_test", {}).items()}
            | {
                "version": __version__,
                "folder": str(member.evolution.folder.relative_to(self.folder)),
            }
            for member in self.members
            if "test" in (summary := member.evolution.summary)
        ]

    def save(self, ended: str) -> None:
        self.summary = {
            "format": FORMAT,
            "version": __version__,
            "ended": ended,
            "seeds": self._seeds,
            "sweep": self._sweep,
        }
        write_json(self.folder / "summary.json", self.summary)
        if rows := self.rows():
            write_atomically(self.folder / "results.csv", table_text(rows))


def _folder_name(number: int, condition: Mapping[str, Any]) -> str:
    """Return the name of a condition's folder, which is empty when nothing is swept."""
    parts = [f"{path.rpartition('.')[2]}={value_text(value)}" for path, value in condition.items()]
    return re.sub(r"[^\w.=-]+", "_", f"{number}_{'_'.join(parts)}")[:80] if parts else ""
