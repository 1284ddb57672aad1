"""A notebook is the lab.json of a world's folder. It holds the results of all its episodes."""

from collections.abc import Iterator, Mapping, Sequence
from pathlib import Path
from typing import Any, Literal

from animarium.core.documents import parse_json, read_text
from animarium.core.settings import Settings, parse
from animarium.core.storage import write_json
from animarium.lab.experiments import CALM
from animarium.runtime.simulation import Observer, Simulation
from animarium.world.world import Event

NAME = "lab.json"
CHANGES_KEPT = 30
Row = dict[str, Any]


class Notes(Settings):
    format: Literal[1] = 1
    finished: list[Row] = []
    current: list[Row] = []
    """These rows are of the episode that state.npz continues."""
    changes: list[str] = []
    """These values have been set by hand since the scenario was loaded."""
    carried: tuple[str, dict[str, Any]] | None = None
    obeyed: int = 0
    """This is the number of the teacher's latest order that the world has been given."""


def read_notes(folder: Path) -> Notes:
    if not (path := folder / NAME).is_file():
        return Notes()
    return parse(Notes, parse_json(read_text(path), str(path)), str(path))


def _flat(results: Mapping[str, Any], prefix: str = "") -> Iterator[tuple[str, Any]]:
    for key, value in results.items():
        if isinstance(value, Mapping):
            yield from _flat(value, f"{prefix}{key}/")
        elif isinstance(value, bool | int | float | str):
            yield prefix + key, round(value, 4) if isinstance(value, float) else value


class Notebook(Observer):
    def __init__(self, folder: Path, simulation: Simulation) -> None:
        self._folder, notes = folder, read_notes(folder)
        self._finished, self._changes = list(notes.finished), list(notes.changes)
        self.carried, self.obeyed = notes.carried, notes.obeyed
        self._world, self._label = simulation.world, simulation.scenario.label
        self._written: Notes | None = None

    def observe(self, simulation: Simulation, events: Sequence[Event]) -> None:
        if simulation.world is not self._world:
            self._finished += self._rows()
            if simulation.scenario.label != self._label:
                self._changes = []
            self._world, self._label = simulation.world, simulation.scenario.label
        for _, agent, event, detail in events:
            if event == "set":
                self._changes = [*self._changes[1 - CHANGES_KEPT :], f"{agent}.{detail}"]

    def _rows(self) -> list[Row]:
        """Return a row for each agent of the episode, or with none one for the world."""
        if not self._world.time or self._label == CALM:
            return []
        run = self._finished[-1]["run"] + 1 if self._finished else 1
        head = {"run": run, "scenario": self._label, "seconds": round(self._world.time, 2)}
        head["changes"] = "; ".join(self._changes)
        summary = self._world.summary()
        agents = summary.pop("agents") or {"": summary}
        return [head | {"agent": name} | dict(_flat(own)) for name, own in agents.items()]

    def write(self) -> bool:
        """Write the notes if they have changed, and return that. Call this only between steps."""
        notes = Notes(
            finished=self._finished,
            current=self._rows(),
            changes=self._changes,
            carried=self.carried,
            obeyed=self.obeyed,
        )
        if changed := notes != self._written:
            write_json(self._folder / NAME, notes.document())
            self._written = notes
        return changed
