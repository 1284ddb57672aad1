"""Fields of cells evolve apart, with their own mutation rates, and are mixed between epochs."""

import time
from collections.abc import Callable
from concurrent.futures import wait
from pathlib import Path
from typing import Any, NamedTuple

from animarium import __version__
from animarium.core.documents import check_format
from animarium.core.errors import InputError
from animarium.core.seeds import stream
from animarium.core.settings import parse
from animarium.core.state import State, explaining_damage, pack, read_state, unpack
from animarium.core.storage import check_unused, table_text, write_atomically, write_json
from animarium.creatures.cells.bodies import bodies, mix
from animarium.creatures.cells.descent.phylogeny import FILE, Phylogeny
from animarium.creatures.cells.descent.survey import Survey
from animarium.creatures.cells.field import CellField
from animarium.creatures.cells.settings import CellSettings
from animarium.creatures.cells.storage import save
from animarium.evolution.checkpoint import NAME
from animarium.evolution.executors import Workers, result_of
from animarium.runtime.run_folder import SCENES
from animarium.scenario.comparison import first_difference
from animarium.scenario.files import write_scenario
from animarium.scenario.schema import Scenario

FORMAT = 1
LEG_STEPS = 25_000
"""A checkpoint is written after this many steps of an epoch."""
ROWS_PER_EPOCH = 10

Row = dict[str, Any]


def settings_of(scenario: Scenario) -> CellSettings:
    assert isinstance(scenario.world.cells, CellSettings)
    return scenario.world.cells


def make_field(scenario: Scenario, number: int, state: State | None = None) -> CellField:
    settings = settings_of(scenario)
    field = CellField(
        settings.changed(mutation=settings.fields[number]),
        scenario.world.size,
        scenario.seed,
        number,
    )
    if state is not None:
        field.restore(state)
    return field


class _Leg(NamedTuple):
    state: bytes
    rows: list[Row]
    surveys: list[Survey]
    cpu_seconds: float


def _run_leg(document: State, number: int, packed: bytes, start: int, end: int) -> _Leg:
    began, scenario = time.process_time(), parse(Scenario, document, "")
    field, rows = make_field(scenario, number, unpack(packed, NAME)), []
    surveys, sampled = [], set[int]()
    period = max(settings_of(scenario).epoch_steps // ROWS_PER_EPOCH, 1)
    while start < end:
        steps = min(end - start, period - start % period)
        for survey in field.advance_surveying(steps, sampled):
            surveys.append(survey)
            sampled.update(survey.samples)
        if (start := start + steps) % period == 0:
            rows.append({"field": number} | field.statistics())
    return _Leg(pack(field.save()), rows, surveys, time.process_time() - began)


def read_fields(folder: Path) -> tuple[Scenario, list[CellField], State]:
    state = read_state(folder / NAME)
    check_format(state, str(folder / NAME), FORMAT)
    with explaining_damage(folder / NAME):
        scenario = parse(Scenario, state["scenario"], "")
        if scenario.world.cells is None:
            raise InputError("it holds no cells")
        return (
            scenario,
            [make_field(scenario, n, own) for n, own in enumerate(state["fields"])],
            state,
        )


class FieldEvolution:
    """This is an evolution of fields. Building one checks everything, and writes nothing."""

    def __init__(self, scenario: Scenario, folder: Path, resume: bool) -> None:
        self.scenario, self.folder, self._settings = scenario, folder, settings_of(scenario)
        if scenario.world.rules:
            raise InputError("world.rules: fields evolve without rules; `animarium run` obeys them")
        self.total = scenario.evolution.generations * self._settings.epoch_steps
        self.steps, self._cpu_seconds = 0, 0.0
        self._history: list[Row] = []
        self._population: list[Row] = []
        if not (resume and (folder / NAME).is_file()):
            check_unused(folder, "holds no evolution to resume" if resume else None)
            self.fields = [make_field(scenario, n) for n in range(len(self._settings.fields))]
            self.phylogeny = Phylogeny(self.fields[0].tribes)
            return
        began, self.fields, state = read_fields(folder)
        if problem := first_difference(
            began, scenario, ("label", "duration", "evolution.generations")
        ):
            raise InputError(
                f"cannot resume {folder}: {problem}. Only --generations and the workers may change"
            )
        with explaining_damage(folder / NAME):
            self.steps, self._cpu_seconds = int(state["steps"]), float(state["cpu_seconds"])
            self._history, self._population = list(state["history"]), list(state["population"])
            self.phylogeny = Phylogeny(self.fields[0].tribes)
            self.phylogeny.restore(state.get("phylogeny"))
        if self.steps > self.total:
            raise InputError(f"{folder} is past that many epochs; --generations is the total")

    def run(self, workers: Workers, poll: Callable[[], None]) -> None:
        self._checkpoint()
        write_scenario(self.scenario, self.folder)
        epoch_steps, document = self._settings.epoch_steps, self.scenario.document()
        while self.steps < self.total and not all(field.extinct for field in self.fields):
            self.report("running")
            epoch, into = divmod(self.steps, epoch_steps)
            cells = [field.cells for field in self.fields]
            if epoch and not into:
                cells = mix(cells, stream(self.scenario.seed, "mixing", str(epoch)))
            end = self.steps + min(LEG_STEPS, epoch_steps - into)
            futures = [
                workers.executor.submit(
                    _run_leg, document, number, pack(save(own)), self.steps, end
                )
                for number, own in enumerate(cells)
            ]
            while wait(futures, timeout=0.2).not_done:
                poll()
            self._take(list(map(result_of, futures)), end)
            poll()
        self.report("generations" if self.steps == self.total else "extinct")

    def _take(self, legs: list[_Leg], steps: int) -> None:
        for field, leg in zip(self.fields, legs, strict=True):
            field.restore(unpack(leg.state, NAME))
        for surveys in zip(*(leg.surveys for leg in legs), strict=True):
            self.phylogeny.add(surveys)
        if steps * SCENES // self.total > self.steps * SCENES // self.total:
            scene = pack(self.fields[0].shapes()._asdict())
            write_atomically(self.folder / f"scenes/{steps:012d}.npz", scene)
        self._population += sorted(
            (row for leg in legs for row in leg.rows), key=lambda row: row["steps"]
        )
        self.steps, self._cpu_seconds = (
            steps,
            self._cpu_seconds + sum(leg.cpu_seconds for leg in legs),
        )
        if steps % self._settings.epoch_steps == 0:
            sizes = [len(body) for field in self.fields for body in bodies(field.cells)]
            self._history.append(
                {
                    "generation": len(self._history),
                    "best": max(sizes, default=0),
                    "mean": sum(sizes) / max(len(sizes), 1),
                    "steps": self._settings.epoch_steps * len(self.fields),
                    "cells": sum(sizes),
                }
            )
        self._checkpoint()

    def _checkpoint(self) -> None:
        state = {"format": FORMAT, "version": __version__, "scenario": self.scenario.document()}
        state |= {"fields": [field.save() for field in self.fields], "steps": self.steps}
        state |= {"history": self._history, "population": self._population}
        state |= {"phylogeny": self.phylogeny.save()}
        write_atomically(self.folder / NAME, pack(state | {"cpu_seconds": self._cpu_seconds}))

    def report(self, ended: str) -> None:
        """Bring the tables and summary.json up to date."""
        write_atomically(
            self.folder / "history.csv",
            table_text(self._history) if self._history else "generation,best,mean,steps,cells\n",
        )
        write_atomically(self.folder / "population.csv", table_text(self._population))
        write_atomically(self.folder / FILE, self.phylogeny.table())
        fields = [field.statistics() for field in self.fields]
        self.summary = {
            "format": FORMAT,
            "version": __version__,
            "ended": ended,
            "generations": len(self._history),
            "steps": self.steps * len(fields),
            "cells": sum(field["cells"] for field in fields),
            "cpu_seconds": self._cpu_seconds,
            "fields": fields,
        }
        write_json(self.folder / "summary.json", self.summary)
