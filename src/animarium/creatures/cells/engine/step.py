"""This module runs the parts of a field's step in order."""

import numpy as np

from animarium.core.compiled import compiled
from animarium.core.compiled.references import reference
from animarium.creatures.cells.arrays import (
    FREE,
    IDLE,
    LIVING,
    ROUND,
    STEPS,
    TOP,
    WAITING,
    Cells,
    Parameters,
)
from animarium.creatures.cells.book import CONNECT, DISCONNECT, EXPAND, MAX_BONDS
from animarium.creatures.cells.engine.bonds import converse
from animarium.creatures.cells.engine.development import (
    bud,
    connect,
    disconnect,
    inherit,
    next_action,
    read_on,
)
from animarium.creatures.cells.engine.grid import READING, Grid, empty, fill
from animarium.creatures.cells.engine.heredity import irradiate
from animarium.creatures.cells.engine.light import glow, shine
from animarium.creatures.cells.engine.mechanics import collide, move, stretch
from animarium.creatures.cells.engine.metabolism import bury_the_starved, metabolise, regulate
from animarium.creatures.cells.engine.network import think


@compiled
def step_within_round(field: Cells, settings: Parameters, room: Grid, steps: int) -> None:
    """Take some steps, in which no cell comes or goes. They may not pass the end of a round."""
    cells, params, grid = reference(field), reference(settings), reference(room)
    for cell in range(0 if cells.counts[STEPS] % ROUND else cells.counts[TOP]):
        for axis in range(3):
            cells.anchor[cell, axis] = cells.place[cell, axis]
    fill(cells, params, grid)
    for _ in range(steps):
        collide(cells, params, grid)
        converse(cells, params, grid)
        stretch(cells, grid)
        move(grid.motion, params, cells.counts[LIVING])
        shine(cells, params, grid)
        glow(cells, params, grid)
        think(cells, grid)
        irradiate(cells, params)
        metabolise(cells, params, grid)
        regulate(cells, params)
        cells.counts[STEPS] += 1
    empty(cells, grid)


@compiled
def end_round(field: Cells, settings: Parameters, room: Grid) -> None:
    """Let each cell act on its Book, and remove those that have starved."""
    cells, params, grid = reference(field), reference(settings), reference(room)
    for index in range(cells.counts[LIVING]):
        cell = np.int64(grid.slots[index]).item()
        if cells.reading[cell, WAITING] == IDLE and grid.flags[index] & READING:
            action = next_action(cells, cell)
            child = bud(cells, params, cell) if action == EXPAND else FREE
            if child != FREE:
                inherit(cells, params, cell, child)
            if child != FREE or action > EXPAND:
                read_on(cells, cell, action)
        if cells.reading[cell, WAITING] == CONNECT and cells.degree[cell] < MAX_BONDS:
            connect(cells, params, grid, cell)
        elif cells.reading[cell, WAITING] == DISCONNECT:
            disconnect(cells, cell)
    bury_the_starved(cells, params)
