"""A checkpoint is the state of an evolution between generations."""

from dataclasses import dataclass, field
from pathlib import Path
from typing import Any, Self

from animarium import __version__
from animarium.core.documents import check_format
from animarium.core.errors import InputError
from animarium.core.settings import Origin, parse
from animarium.core.state import explaining_damage, pack, read_state
from animarium.core.storage import write_atomically
from animarium.evolution.searches import Lineage
from animarium.evolution.task import Task
from animarium.scenario.comparison import first_difference
from animarium.scenario.own_code import own_sources
from animarium.scenario.schema import Scenario

FORMAT = 2
NAME = "checkpoint.npz"


@dataclass
class Checkpoint:
    """No generator is saved: each generation's streams derive from the seed and its number."""

    scenario: dict[str, Any]
    command: str
    """This command started it, but for --generations and --out."""
    code: dict[str, str]
    """This holds the text of the user's own modules."""
    history: list[tuple[Any, ...]] = field(default_factory=list)
    lineages: list[Lineage] = field(default_factory=list)
    cpu_seconds: float = 0.0
    plain_seconds: dict[str, float] = field(default_factory=dict)
    added_senses: bool = True
    """In an evolution of format 1, the forager's network has only the paper's senses."""

    def write(self, folder: Path) -> None:
        state = vars(self) | {"lineages": [vars(lineage) for lineage in self.lineages]}
        write_atomically(folder / NAME, pack({"format": FORMAT, "version": __version__} | state))

    @classmethod
    def read(cls, folder: Path) -> Self | None:
        """Return a folder's checkpoint, or None if it has no generation yet."""
        state, source = read_state(folder / NAME), str(folder / NAME)
        check_format(state, source, FORMAT)
        with explaining_damage(source):
            if state["format"] == 1:
                own = {name: state[name] for name in ("population", "fitness")}
                state |= {"lineages": [own], "plain_seconds": {}, "added_senses": False}
            state["lineages"] = [Lineage(**lineage) for lineage in state["lineages"]]
            checkpoint = cls(**{name: state[name] for name in cls.__dataclass_fields__})
        return checkpoint if checkpoint.history else None

    def check(self, folder: Path, scenario: Scenario, task: Task) -> None:
        """Raise InputError unless this scenario may continue the evolution."""
        source, settings = str(folder / NAME), scenario.evolution
        with explaining_damage(source):
            # It goes through the schema, so that defaults added by a later version are filled in.
            began = parse(Scenario, self.scenario, "", Origin(None, scenario.own_types))
            code = own_sources(scenario.own_types)
            edited = [f"{n} has changed" for n in code if code[n] != self.code.get(n)]
            shapes = [
                (own.population.shape, own.fitness.shape, len(own.past_fitness), len(own.hall))
                for own in self.lineages
            ]
        free = [f"agents.{s.agent.name}.controller.{s.encoding.replaces}" for s in task.sides]
        free += ["label", "duration", "evolution.generations"]
        if problem := first_difference(began, scenario, free) or "; ".join(edited):
            raise InputError(
                f"cannot resume {folder}: {problem}. Only --generations and the workers may change"
            )
        size, done = settings.population, len(self.history)
        kept = done * (settings.algorithm == "cma"), done * bool(settings.opponent)
        if shapes != [((size, side.encoding.length), (size,), *kept) for side in task.sides]:
            raise InputError(f"{source}: damaged: its population has the shapes {shapes}")
