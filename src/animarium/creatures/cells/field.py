"""The world and the tools use a field of cells through the `CellField` class."""

import math
from collections.abc import Callable, Container, Iterator, Sequence
from functools import partial
from typing import Any

import numpy as np
from scipy import ndimage

from animarium.core.compiled import bound
from animarium.core.compiled.sharing import helping
from animarium.core.documents import dump_yaml
from animarium.core.errors import InputError, unknown
from animarium.core.seeds import stream, stream_seed
from animarium.core.shapes import CellShapes
from animarium.core.state import State
from animarium.creatures.cells import arrays, reading, storage
from animarium.creatures.cells.arrays import (
    BOOK_LENGTH,
    EVENTS,
    FLOWS,
    LIVING,
    LOG_A,
    MASS,
    ROUND,
    STEP_SECONDS,
    STEPS,
    TRIBE,
    Cells,
    Parameters,
    Singles,
)
from animarium.creatures.cells.bodies import bond_pairs
from animarium.creatures.cells.descent.survey import PERIOD, Survey, survey
from animarium.creatures.cells.engine.grid import count_strips, make_grid
from animarium.creatures.cells.engine.step import work
from animarium.creatures.cells.settings import CellSettings, Founders
from animarium.creatures.cells.specimens import lift, release

MAX_SIDE = 1000
UNDULATION = 2.5
"""The ground's heights are smoothed over this many blocks, each about a metre wide."""


def _undulating(size: tuple[float, float], relief: float, seed: int) -> Singles:
    """Return smooth random ground, as a height at the corner of each block of about a metre."""
    noise = stream(seed, "world", "ground").normal(size=[math.ceil(side) + 1 for side in size])
    heights = ndimage.gaussian_filter(noise, UNDULATION)
    return np.asarray(relief * (heights - heights.min()) / np.ptp(heights), np.float32)


STRAYING = 1.0
"""A cell that is being watched moves fewer metres than this between two looks."""


class CellField:
    """A field holds cells in arrays, and steps them in compiled code."""

    def __init__(
        self, settings: CellSettings, size: tuple[float, float], seed: int, number: int = 0
    ) -> None:
        """Create a field. Those of one seed share their ground; `number` varies the rest."""
        if max(size) > MAX_SIDE:
            raise InputError(
                f"world.size: found {list(size)}; a field's side is at most {MAX_SIDE}"
            )
        self.settings, self._seed, self._number = settings, seed, number
        self.threads = settings.threads
        self.params = Parameters(
            half_x=size[0] / 2,
            half_y=size[1] / 2,
            ground=_undulating(size, settings.relief, seed),
            friction=settings.friction,
            photons=0.0 if settings.dark else settings.sunlight * size[0] * size[1] * STEP_SECONDS,
            flux=settings.sunlight,
            sun_period=settings.sun_period,
            conversion=settings.conversion,
            upkeep=settings.upkeep,
            death_energy=settings.death_energy,
            birth_share=settings.birth_share,
            least_endowment=settings.least_endowment,
            target=float(settings.population or 0),
            a_range=settings.a_range,
            gains=settings.gains,
            delta_s=settings.delta_s,
            alpha=settings.mutation.alpha,
            beta=settings.mutation.beta,
            predation=settings.predation,
            fusion=settings.fusion,
        )
        self.cells = arrays.make_cells(settings.max_cells, settings.max_book_length)
        self.cells.regulator[:], self.cells.random[0] = (
            math.log(settings.a),
            stream_seed(seed, "cells", str(number)),
        )
        self.grid = make_grid(self.params, settings.max_cells)
        self._work: tuple[Cells, Callable[[int, int, int], None]] | None = None
        self.tribes = list(dict.fromkeys(founders.name for founders in settings.founders))
        self.found(settings.founders, "world.cells.founders")

    def found(self, entries: Sequence[Founders], source: str) -> None:
        """Release all of these founders or none. `source` names them in messages."""
        count = sum(entry.count * len(entry.book.specimen.cells) for entry in entries)
        if count + self.cells.counts[LIVING] > self.settings.max_cells:
            raise InputError(f"{source}: their {count} cells would exceed max_cells")
        for entry in entries:
            if entry.name not in self.tribes:
                raise InputError(f"{source}: {unknown('name', entry.name, self.tribes)}")
            if (
                length := max(len(cell.book) for cell in entry.book.specimen.cells)
            ) > self.settings.max_book_length:
                raise InputError(f"{source}: a Book of {length} characters exceeds max_book_length")
            if entry.at and (np.abs(entry.at) > self.params[:2]).any():
                raise InputError(f"{source}: at: found {list(entry.at)}, which is off the field")
        random = stream(
            self._seed,
            "founders",
            f"{self._number}/{self.cells.random[0]}/{self.cells.counts[LIVING]}",
        )
        for entry in entries:
            for _ in range(entry.count):
                x, y = entry.at or (random.uniform(-0.95, 0.95, 2) * self.params[:2]).tolist()
                release(
                    self.cells,
                    self.params,
                    entry.book.specimen,
                    x,
                    y,
                    self.tribes.index(entry.name),
                    entry.pinned,
                )

    @property
    def extinct(self) -> bool:
        return bool(self.cells.counts[arrays.DEATHS] and not self.cells.counts[LIVING])

    def advance(self, steps: int) -> None:
        if steps <= 0:
            return
        if self._work is None or self._work[0] is not self.cells:
            arguments = self.cells, self.params, self.grid
            self._work = self.cells, bound(work, *arguments, later=(0, 0, 0))
        run, done = self._work[1], int(self.cells.counts[STEPS])
        threads, end = min(self.threads, count_strips(self.cells.counts[LIVING])), done + steps
        with helping(self.grid.board, [partial(run, n, threads, 0) for n in range(1, threads)]):
            while done < end:
                run(0, threads, more := min(end - done, ROUND - done % ROUND))
                done += more

    def advance_surveying(self, steps: int, sampled: Container[int]) -> Iterator[Survey]:
        """Step the field, and yield a survey whenever one is due."""
        done = int(self.cells.counts[STEPS])
        for due in range(done - done % PERIOD + PERIOD, done + steps + 1, PERIOD):
            self.advance(due - int(self.cells.counts[STEPS]))
            yield survey(self.cells, sampled)
        self.advance(done + steps - int(self.cells.counts[STEPS]))

    def statistics(self) -> dict[str, float]:
        """Return totals of events and flows since the start, and measures of the living cells."""
        cells, living = self.cells, np.flatnonzero(self.cells.alive)
        count = max(len(living), 1)
        means = cells.traits[living].sum(axis=0, dtype=float) / count
        tribes = np.bincount(cells.pedigree[living, TRIBE], minlength=len(self.tribes))
        return {
            "steps": int(cells.counts[STEPS]),
            "cells": len(living),
            "bonds": int(cells.degree.sum()) // 2,
            "a": math.exp(cells.regulator[LOG_A]),
            "energy": float(cells.energy.sum()),
            **{
                f"absorbs_{name}": float(part)
                for name, part in zip(("red", "green", "blue"), means, strict=False)
            },
            "radius": float(means[MASS + 1]),
            "book_length": int(cells.reading[living, BOOK_LENGTH].sum()) / count,
            **dict(zip(EVENTS, cells.counts[arrays.BIRTHS :].tolist(), strict=True)),
            **dict(zip(FLOWS, cells.ledger.tolist(), strict=True)),
            **{f"cells/{name}": int(own) for name, own in zip(self.tribes, tribes, strict=True)},
        }

    def results(self) -> dict[str, Any]:
        statistics = self.statistics()
        return {key: statistics[key] for key in ("steps", "cells")} | {"field": statistics}

    def shapes(self) -> CellShapes:
        """Return the shapes to draw. A cell has the colour of the light it does not absorb."""
        living = np.flatnonzero(self.cells.alive)
        colours = np.rint(255 * (1 - self.cells.traits[living, :3])).astype(np.uint8)
        bonds = np.searchsorted(living, bond_pairs(self.cells)).astype(np.int32)
        return CellShapes(self.cells.place[living], colours, bonds, self.params.ground)

    def describe(self, point: tuple[float, float, float], known: tuple[int, int] | None) -> State:
        """Return the nearest cell's `text`, `at`, `radius` and `cell`, its slot and generation.

        Slots are used again, so a `known` cell must also be near the point where it last was.
        """
        cells = self.cells
        if not len(living := np.flatnonzero(cells.alive)):
            raise InputError("no cell is alive")
        distances = np.linalg.norm(cells.place[living, :3] - point, axis=1)
        if known:
            same = (living == known[0]) & (cells.pedigree[living, arrays.GENERATION] == known[1])
            distances[~same] = math.inf
            if distances.min() > STRAYING:
                raise InputError("that cell has died")
        cell = int(living[distances.argmin()])
        body, (*at, radius) = lift(cells, cell, "").cells, cells.place[cell].tolist()
        facts = f"one of {len(body)} in its body, with energy {cells.energy[cell]:.2f}"
        book = f"# {len(body[0].book)} characters\n{dump_yaml(reading.read(body[0])[0])}"
        identity = cell, int(cells.pedigree[cell, arrays.GENERATION])
        return {
            "text": f"# Cell {cell}: {facts}\n{book}",
            "at": at,
            "radius": radius,
            "cell": identity,
        }

    def save(self) -> State:
        return storage.save(self.cells)

    def restore(self, state: State) -> None:
        self.cells = storage.restore(
            state, self.settings.max_cells, self.settings.max_book_length, len(self.tribes)
        )
