"""This module runs the parts of a field's step in order."""

from animarium.core.compiled import compiled
from animarium.creatures.cells.arrays import STEPS, Cells, Parameters
from animarium.creatures.cells.engine.bonds import work_bonds
from animarium.creatures.cells.engine.development import develop
from animarium.creatures.cells.engine.grid import Grid, sort
from animarium.creatures.cells.engine.heredity import irradiate
from animarium.creatures.cells.engine.light import glow, shine
from animarium.creatures.cells.engine.mechanics import collide, move
from animarium.creatures.cells.engine.metabolism import metabolise, regulate
from animarium.creatures.cells.engine.network import think


@compiled
def advance(cells: Cells, params: Parameters, grid: Grid, steps: int) -> None:
    """Step the field. Cells die only at the end of a step, so the grid never holds a dead one."""
    for _ in range(steps):
        sort(cells, params, grid)
        collide(cells, params, grid)
        work_bonds(cells, params, grid.forces)
        shine(cells, params, grid, move(cells, params, grid))
        glow(cells, params, grid)
        think(cells)
        develop(cells, params, grid)
        irradiate(cells, params)
        metabolise(cells, params, grid)
        regulate(cells, params)
        cells.counts[STEPS] += 1
