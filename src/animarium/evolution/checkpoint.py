"""The state of an evolution between generations, and whether a scenario may continue it."""

from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

import numpy as np

from animarium import __version__
from animarium.core.documents import check_format
from animarium.core.errors import InputError
from animarium.core.settings import Origin, parse
from animarium.core.state import explaining_damage, pack, read_state
from animarium.core.storage import write_atomically
from animarium.evolution.genetic import Fitness, Population
from animarium.scenario.comparison import first_difference
from animarium.scenario.own_code import own_sources
from animarium.scenario.schema import Scenario

FORMAT = 1
NAME = "checkpoint.npz"


@dataclass
class Checkpoint:
    """No generator is saved: each generation's streams derive from the seed and its number."""

    scenario: dict[str, Any]
    command: str
    """What started it, without --generations and --out."""
    code: dict[str, str]
    """The text of the user's own modules."""
    history: list[tuple[int, float, float, int]] = field(default_factory=list)
    population: Population = field(default_factory=lambda: np.zeros((0, 0), np.uint8))
    fitness: Fitness = field(default_factory=lambda: np.zeros(0))
    """These two are of the last generation in the history."""
    cpu_seconds: float = 0.0

    def write(self, folder: Path) -> None:
        write_atomically(
            folder / NAME, pack({"format": FORMAT, "version": __version__} | vars(self))
        )

    @classmethod
    def read(
        cls, folder: Path, scenario: Scenario, ignored: str, length: int
    ) -> "Checkpoint | None":
        """One that `scenario` may continue, with genomes of `length` bytes; None if empty."""
        state, source = read_state(folder / NAME), str(folder / NAME)
        check_format(state, source, FORMAT)
        with explaining_damage(source):
            checkpoint = cls(**{name: state[name] for name in cls.__dataclass_fields__})
            if not checkpoint.history:
                return None
            # Through the schema, so that defaults added by a later version are filled in.
            began = parse(Scenario, checkpoint.scenario, "", Origin(None, scenario.own_types))
            code = own_sources(scenario.own_types)
            edited = [f"{n} has changed" for n in code if code[n] != checkpoint.code.get(n)]
            shapes = checkpoint.population.shape, checkpoint.fitness.shape
        free = ("label", "duration", "evolution.generations", ignored)
        if problem := first_difference(began, scenario, free) or "; ".join(edited):
            raise InputError(
                f"cannot resume {folder}: {problem}. Only --generations and the workers may change"
            )
        size = scenario.evolution.population
        if shapes != ((size, length), (size,)):
            raise InputError(f"{source}: damaged: its population has the shapes {shapes}")
        return checkpoint
