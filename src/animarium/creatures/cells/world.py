"""A field of cells is a kind of world, whose inhabitants are cells in place of agents."""

from typing import Any

from animarium.core.settings import Origin, Settings, parse
from animarium.core.shapes import CellShapes
from animarium.core.state import State
from animarium.creatures.cells.descent.phylogeny import FILE, Phylogeny
from animarium.creatures.cells.field import CellField
from animarium.creatures.cells.settings import CellSettings, Founders
from animarium.scenario.world import WorldSettings
from animarium.world.physics import Contact
from animarium.world.spawning import AddAgents
from animarium.world.terrain import Heightfield
from animarium.world.world import World


class Arrivals(Settings):
    founders: tuple[Founders, ...]


class CellWorld(World):
    divisible = False

    def __init__(self, settings: WorldSettings, seed: int) -> None:
        super().__init__(settings, seed)
        assert isinstance(settings.cells, CellSettings)
        self.field = CellField(settings.cells, settings.size, seed)
        self.walls, self.phylogeny = [], Phylogeny(self.field.tribes)

    @property
    def hills(self) -> list[Heightfield]:
        return [Heightfield(0, 0, *self.settings.size, self.field.params.ground.astype(float))]

    @property
    def extinct(self) -> bool:
        return self.field.extinct

    def _move(self, steps: int) -> set[Contact]:
        for survey in self.field.advance_surveying(steps, self.phylogeny.samples):
            self.phylogeny.add([survey])
        return set()

    def spawn(self, document: Any, origin: Origin, add_agents: AddAgents) -> list[str]:
        entries = parse(Arrivals, document, "", origin).founders
        self.field.found(entries, "founders")
        for entry in entries:
            self.note("world", "spawned", entry.name)
        return [entry.name for entry in entries]

    def cells(self) -> CellShapes:
        return self.field.shapes()

    def census(self) -> dict[str, float]:
        return self.field.statistics()

    def documents(self) -> dict[str, str]:
        return {FILE: self.phylogeny.table()}

    def summary(self) -> dict[str, Any]:
        return super().summary() | self.field.results()

    def describe(self, point: tuple[float, float, float], cell: tuple[int, int] | None) -> State:
        return self.field.describe(point, cell)

    def save_population(self) -> State:
        return self.field.save() | {"phylogeny": self.phylogeny.save()}

    def restore_population(self, state: Any) -> None:
        self.field.restore(state)
        self.phylogeny.restore(state.get("phylogeny"))
