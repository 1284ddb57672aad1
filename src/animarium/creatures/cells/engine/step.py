"""This module runs the parts of a field's step in order, and shares its strips among threads."""

from animarium.core.compiled import compiled, inlined
from animarium.core.compiled.references import reference
from animarium.core.compiled.sharing import DONE, NONE, await_part, finish, next_part, offer
from animarium.creatures.cells.arrays import ROUND, STEPS, TOP, Cells, Parameters
from animarium.creatures.cells.engine.bonds import converse
from animarium.creatures.cells.engine.development import develop, reach_across
from animarium.creatures.cells.engine.grid import ACROSS, STRIPS, WITHIN, Grid
from animarium.creatures.cells.engine.heredity import irradiate
from animarium.creatures.cells.engine.light import aim_sunbeams, deliver_strays, glow, shine
from animarium.creatures.cells.engine.mechanics import collide, move, stretch
from animarium.creatures.cells.engine.metabolism import (
    bury_the_starved,
    metabolise,
    price_upkeep,
    regulate,
)
from animarium.creatures.cells.engine.network import think
from animarium.creatures.cells.engine.slots import count_births
from animarium.creatures.cells.engine.sorting import (
    catch_up,
    copy_back,
    gather,
    list_bonds,
    list_pairs,
    sort,
)
from animarium.creatures.cells.engine.strips import cut, deal_seeds, join_totals

GATHER, LIST, CATCH_UP, PUSH, LIVE, COPY_BACK, DEVELOP = range(1, 8)
"""Threads share these jobs, strip by strip. Each step is PUSH_ACROSS, PUSH and LIVE."""
PUSH_ACROSS = -2
"""The leader alone does this job, which touches cells in two strips."""


@inlined
def _after(cells: Cells, params: Parameters, grid: Grid, job: int, last_step: int) -> int:
    """Do what concerns the whole field once a job is done, and return the next job."""
    strips = grid.strips[0, STRIPS]
    if job == DONE:
        for cell in range(0 if cells.counts[STEPS] % ROUND else cells.counts[TOP]):
            for axis in range(3):
                cells.anchor[cell, axis] = cells.place[cell, axis]
        sort(cells, params, grid)
        cut(cells, grid)
    elif job == GATHER:
        for strip in range(strips):
            grid.tallest[0] = max(grid.tallest[0], grid.tallest[strip])
    elif job == LIVE:
        for strip in range(strips):
            deliver_strays(cells, params, grid, strip)
        irradiate(cells, params, grid)
        regulate(cells, params)
        join_totals(cells, grid, strips)
        cells.counts[STEPS] += 1
    elif job == COPY_BACK:
        if cells.counts[STEPS] % ROUND:
            return DONE
        deal_seeds(cells, grid, strips)
    elif job == DEVELOP:
        for strip in range(strips):
            reach_across(cells, params, grid, strip)
        count_births(cells, grid, strips)
        join_totals(cells, grid, strips)
        bury_the_starved(cells, params)
        return DONE
    if job in (CATCH_UP, LIVE) and cells.counts[STEPS] < last_step:
        deal_seeds(cells, grid, strips)
        price_upkeep(cells, params, grid)
        return PUSH_ACROSS
    return PUSH if job == PUSH_ACROSS else job + 1


@compiled
def work(
    field: Cells, settings: Parameters, room: Grid, thread: int, threads: int, steps: int
) -> None:
    """As thread 0, take some steps, which may not pass the end of a round. Otherwise, help.

    Leader and helpers share this one function, since each further one takes as long to compile.
    """
    cells, params, grid = reference(field), reference(settings), reference(room)
    job, last_step = DONE, cells.counts[STEPS] + steps
    while True:
        if thread:
            job, strip = await_part(grid.board, thread, threads)
        else:
            strip = next_part(grid.board, job)
            if strip == NONE:
                job = _after(cells, params, grid, job, last_step)
                offer(grid.board, job)
        if job == DONE:
            return
        if strip == NONE:
            continue
        if job == GATHER:
            gather(cells, params, grid, strip)
        elif job == LIST:
            list_pairs(grid, strip)
            list_bonds(cells, grid, strip)
        elif job == CATCH_UP:
            catch_up(cells, grid, strip)
        elif job in (PUSH_ACROSS, PUSH):
            side = WITHIN if job == PUSH else ACROSS
            collide(cells, params, grid, strip, side)
            converse(cells, params, grid, strip, side)
            stretch(cells, grid, strip, side)
            if job == PUSH:
                move(params, grid, strip)
            if job == PUSH and strip == 0:
                aim_sunbeams(cells, params, grid)
        elif job == LIVE:
            shine(cells, params, grid, strip)
            glow(cells, params, grid, strip)
            think(cells, grid, strip)
            metabolise(cells, grid, strip)
        elif job == COPY_BACK:
            copy_back(cells, grid, strip)
        else:
            develop(cells, params, grid, strip)
        finish(grid.board, strip)
