"""This module reads the fields of cells that a run or an evolution has left in its folder."""

from pathlib import Path

from animarium.core.errors import InputError
from animarium.core.settings import parse
from animarium.core.state import State, explaining_damage, read_state
from animarium.creatures.cells.descent.phylogeny import Phylogeny
from animarium.creatures.cells.field import CellField
from animarium.evolution.cells import read_fields, settings_of
from animarium.scenario.schema import Scenario
from animarium.viz.recorded import read_summary, without_rules


def _stored(folder: Path) -> tuple[list[CellField], State]:
    """Return the fields, and the part of the saved state that holds their phylogeny."""
    summary = read_summary(folder)
    if "fields" in summary:
        return read_fields(folder)[1:]
    if "field" not in summary:
        raise InputError(f"{folder}: holds no cells")
    with explaining_damage(path := folder / "state.npz"):
        state = read_state(path)
        world = without_rules(state["scenario"]["world"])
        scenario = parse(Scenario, state["scenario"] | {"world": world}, "")
        field = CellField(settings_of(scenario), scenario.world.size, scenario.seed)
        field.restore(state["world"]["ecosystem"])
    return [field], state["world"]["ecosystem"]


def stored_fields(folder: Path) -> list[CellField]:
    return _stored(folder)[0]


def stored_phylogeny(folder: Path) -> Phylogeny:
    fields, state = _stored(folder)
    phylogeny = Phylogeny(fields[0].tribes)
    with explaining_damage(folder):
        phylogeny.restore(state.get("phylogeny"))
    return phylogeny


def stored_field(folder: Path, number: int) -> CellField:
    fields = stored_fields(folder)
    if not 0 <= number < len(fields):
        raise InputError(f"--field: found {number}; {folder} has the fields 0 to {len(fields) - 1}")
    return fields[number]
