"""A phylogeny holds the living types, the forks of their lines, and notable types of the past."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import astuple, dataclass
from typing import Any

import numpy as np

from animarium.core.errors import InputError
from animarium.core.settings import parse
from animarium.core.state import State
from animarium.core.storage import csv_text
from animarium.creatures.cells.descent.survey import PERIOD, SIZES, Survey, founding_type
from animarium.creatures.cells.description import Specimen

FILE = "phylogeny.csv"
NOTABLE = 0.05
"""A type is notable once it has this share of all cells, with descendants that are not notable."""
MOST_NOTABLE, MOST_SAMPLES, MOST_ROWS = 200, 24, 400
"""These bound its memory. What has counted for least is dropped, and the rows are thinned."""
NONE, LIVING = 0, -1


@dataclass(slots=True)
class Type:
    id: int
    """Users see this serial number, since libraries refuse the long random ones."""
    parent: int
    born: int
    extinct: int = LIVING
    """This is the step of the first survey that did not find it."""
    cells: int = 0
    total: int = 0
    """This sums the thousandths of all cells that it has counted at each survey while notable."""


class Phylogeny:
    def __init__(self, tribes: Sequence[str]) -> None:
        self.tribes = list(tribes)
        self.types = {int(founding_type(n)): Type(n + 1, NONE, 0) for n in range(len(tribes))}
        """A parent comes before its children."""
        self.notable: dict[int, Counter[int]] = {number: Counter() for number in self.types}
        """A notable type counts its cells by step, with its descendants that are not notable."""
        self.sizes: dict[int, list[int]] = {}
        """Each row of the history is a step, with the cells in each class of body."""
        self.samples: dict[int, State] = {}
        self.period, self._recorded = PERIOD, len(tribes)

    def add(self, surveys: Sequence[Survey]) -> None:
        """Take in the surveys of all fields at one step."""
        step = surveys[0].step
        for own in self.types.values():
            own.cells = 0
        for number, parent, born, cells in np.concatenate([s.types for s in surveys]).tolist():
            if number not in self.types:
                self._recorded += 1
                self.types[number] = Type(self._recorded, parent, born)
            own = self.types[number]
            own.cells, own.extinct = own.cells + cells, LIVING
        for number, sample in (item for survey in surveys for item in survey.samples.items()):
            self.samples.setdefault(number, sample)
            self.notable.setdefault(number, Counter())
        counted = self._count()
        if step % self.period == 0:
            self.sizes[step] = np.sum([survey.sizes for survey in surveys], axis=0).tolist()
            for number, cells in counted.items():
                self.notable[number][step] = cells
        self._forget(counted)
        self._prune(step)

    def _count(self) -> dict[int, int]:
        """Return the cells of each notable type that has any, and find newly notable ones."""
        everyone = max(sum(own.cells for own in self.types.values()), 1)
        below, counted = Counter[int](), {}
        for number, own in reversed(self.types.items()):
            if (cells := own.cells + below[number]) >= NOTABLE * everyone:
                self.notable.setdefault(number, Counter())
            if number not in self.notable:
                below[own.parent] += cells
            elif cells:
                counted[number] = cells
                own.total += 1000 * cells // everyone
        return counted

    def notable_ancestor(self, number: int) -> int:
        """Return the nearest notable type before this one, or NONE for a founder."""
        number = self.types[number].parent
        while number != NONE and number not in self.notable:
            number = self.types[number].parent
        return number

    def _forget(self, counted: dict[int, int]) -> None:
        def weight(number: int) -> int:
            return self.types[number].total

        while len(self.samples) > MOST_SAMPLES:
            # Of the two that were born closest together the lesser goes, so all ages keep some.
            ordered = sorted(self.samples, key=lambda number: self.types[number].born)
            closest = int(np.diff([self.types[number].born for number in ordered]).argmin())
            del self.samples[min(ordered[closest : closest + 2], key=weight)]
        spare = [n for n in self.notable if self.types[n].parent != NONE and n not in self.samples]
        # One that has just become notable has had no time to count for much.
        spare.sort(key=lambda number: (counted.get(number, 0), weight(number)))
        for number in spare[: max(len(self.notable) - len(self.tribes) - MOST_NOTABLE, 0)]:
            self.notable[self.notable_ancestor(number)].update(self.notable.pop(number))
        if len(self.sizes) > MOST_ROWS:
            self.period *= 2
            for step in [step for step in self.sizes if step % self.period]:
                del self.sizes[step]
                for history in self.notable.values():
                    history.pop(step, None)

    def _prune(self, step: int) -> None:
        """Drop each extinct type that is neither notable nor a fork, and link up its child."""
        children, dropped = Counter[int](), {}
        for number, own in reversed(self.types.items()):
            if not own.cells and own.extinct == LIVING:
                own.extinct = step
            if own.cells or number in self.notable or children[number] > 1:
                children[own.parent] += 1
            else:
                children[own.parent] += children[number]
                dropped[number] = own.parent
        self.types = {number: own for number, own in self.types.items() if number not in dropped}
        for own in self.types.values():
            while own.parent in dropped:
                own.parent = dropped[own.parent]

    def specimen(self, wanted: int) -> Specimen:
        """Return the body that was sampled while the type of this id was a field's commonest."""
        samples = {self.types[number].id: sample for number, sample in self.samples.items()}
        if wanted not in samples:
            kept = ", ".join(map(str, sorted(samples))) or "none yet"
            raise InputError(f"no body of the type {wanted} was kept; these types have one: {kept}")
        return parse(Specimen, samples[wanted] | {"label": f"Type {wanted}"}, "")

    def table(self) -> str:
        """Return the types as the phylogeny CSV of the ALife data standard. Times are steps."""
        rows: list[Sequence[Any]] = [
            ("id", "ancestor_list", "origin_time", "destruction_time", "num_orgs", "sampled")
        ]
        for number, own in self.types.items():
            extinct = "inf" if own.extinct == LIVING else own.extinct
            parent = "NONE" if own.parent == NONE else self.types[own.parent].id
            sampled = int(number in self.samples)
            rows.append((own.id, f"[{parent}]", own.born, extinct, own.cells, sampled))
        return csv_text(rows)

    def save(self) -> State:
        types = [(number, *astuple(own)) for number, own in self.types.items()]
        history = [[own[step] for step in self.sizes] for own in self.notable.values()]
        return {
            "types": np.array(types, np.int64),
            "notable": list(self.notable),
            "history": np.array(history, np.int64),
            "sizes": np.array([(step, *row) for step, row in self.sizes.items()], np.int64),
            "samples": [[number, sample] for number, sample in self.samples.items()],
            "period": self.period,
            "recorded": self._recorded,
        }

    def restore(self, state: State | None) -> None:
        """Take up a saved phylogeny. Older files have none, and theirs starts at the founders."""
        if state is None:
            vars(self).update(vars(Phylogeny(self.tribes)))
            return
        types: dict[int, Type] = {}
        for number, serial, parent, *rest in state["types"].tolist():
            if number in types or not (parent == NONE or parent in types):
                raise ValueError("the types do not form a tree")
            types[number] = Type(serial, parent, *rest)
        sizes = {step: row for step, *row in state["sizes"].reshape(-1, 1 + len(SIZES)).tolist()}
        notable = {
            number: +Counter(dict(zip(sizes, row, strict=True)))
            for number, row in zip(state["notable"], state["history"].tolist(), strict=True)
        }
        if not dict(state["samples"]).keys() <= notable.keys() <= types.keys():
            raise ValueError("a notable type is not in the tree")
        self.types, self.sizes, self.notable = types, sizes, notable
        self.samples, self.period = dict(state["samples"]), max(int(state["period"]), PERIOD)
        self._recorded = int(state["recorded"])
