"""These functions charge upkeep, price births, remove the dead and regulate the upkeep base A."""

import math

from animarium.core.compiled import inlined, unsigned
from animarium.creatures.cells.arrays import (
    DEATHS,
    DIED,
    FED,
    FREE,
    INTEGRAL,
    LIVING,
    LOG_A,
    SPARE,
    STEP_SECONDS,
    TOP,
    UPKEEP,
    Cells,
    Parameters,
)
from animarium.creatures.cells.book import MAX_BONDS
from animarium.creatures.cells.engine.bonds import unbind
from animarium.creatures.cells.engine.grid import MOBILE, Grid, indices


@inlined
def _upkeep(params: Parameters, log_a: float, bonds: int) -> float:
    """Return the share of its energy that a cell spends per second, which is U of Eq. 2."""
    return params.upkeep * math.exp(log_a * (bonds - MAX_BONDS))


@inlined
def peak_energy(gain: float, upkeep: float, photons_per_second: float) -> float:
    """Return the energy at which a cell peaks when its light and its upkeep balance (Eq. 4)."""
    return gain / -math.expm1(-upkeep / photons_per_second)


@inlined
def birth_cost(params: Parameters, log_a: float, gain: float, radius: float) -> float:
    """Return the energy that a parent gives a new cell: a share of its peak with one bond (Eq. 4).

    `log_a` is only the slow part of the upkeep base A, or a crowd would cheapen births at once.
    """
    peak = peak_energy(gain, _upkeep(params, log_a, 1), params.flux * math.pi * radius**2)
    return max(params.birth_share * peak, params.least_endowment * params.death_energy)


@inlined
def _bury(cells: Cells, cell: int) -> None:
    for socket in range(MAX_BONDS):
        if cells.partners[cell, socket] != FREE:
            unbind(cells, cell, socket)
    cells.ledger[DIED] += cells.energy[cell]
    cells.alive[cell], cells.energy[cell], cells.spare[cells.counts[SPARE]] = False, 0, cell
    cells.counts[SPARE] += 1
    cells.counts[LIVING] -= 1
    cells.counts[DEATHS] += 1


@inlined
def price_upkeep(cells: Cells, params: Parameters, grid: Grid) -> None:
    for bonds in range(len(grid.upkeep_shares)):
        grid.upkeep_shares[bonds] = _upkeep(params, cells.regulator[LOG_A], bonds) * STEP_SECONDS


@inlined
def metabolise(cells: Cells, grid: Grid, strip: int) -> None:
    shares, energy, total, (start, end) = grid.upkeep_shares, grid.energy, 0.0, indices(grid, strip)
    for index in range(unsigned(start), unsigned(end)):
        cell = unsigned(grid.slots[index])
        spent = shares[unsigned(cells.degree[cell])] * energy[index]
        energy[index] -= spent
        total += spent
        if not grid.motion[MOBILE, index]:
            grid.ledgers[strip, FED] += cells.pinned[cell] - energy[index]
            energy[index] = cells.pinned[cell]
    grid.ledgers[strip, UPKEEP] += total


@inlined
def bury_the_starved(cells: Cells, params: Parameters) -> None:
    for cell in range(cells.counts[TOP]):
        if (
            cells.energy[cell] < params.death_energy
            and cells.alive[cell]
            and not cells.pinned[cell]
        ):
            _bury(cells, cell)


@inlined
def regulate(cells: Cells, params: Parameters) -> None:
    """Steer the population by the upkeep base A. Upkeep falls as A rises, so a crowd lowers A."""
    if params.target:
        low, high, room = (
            math.log(params.a_range[0]),
            math.log(params.a_range[1]),
            1 - cells.counts[LIVING] / params.target,
        )
        integral = cells.regulator[INTEGRAL] = min(
            max(cells.regulator[INTEGRAL] + params.gains[1] * STEP_SECONDS * room, low), high
        )
        cells.regulator[LOG_A] = min(max(integral + params.gains[0] * room, low), high)
